"""Live play's pace, by a wall clock that only the test moves."""

import contextlib
from types import SimpleNamespace

import pytest

from pyharness.machine.clock import TICKS_PER_SECOND
from pyharness.machine.core import Machine
from pyharness.terminal import clock
from pyharness.terminal.live import Play
from pyharness.values.keys import NAMED
from tests.programs import program

THIRD_OF_A_TICK = "mov cx, 33000 | loop $"
ANSWER = "mov ax, 0E21h | int 10h | mov ah, 86h | mov cx, 3 | int 15h | ret"


def ticks_when_answered(monkeypatch, source, key_at):
    """The wall clock, in ticks, when "!" is first shown and when the program ends."""
    wall, shown = SimpleNamespace(ticks=0.0), []
    monkeypatch.setattr(
        clock, "time", SimpleNamespace(monotonic=lambda: wall.ticks / TICKS_PER_SECOND)
    )

    def wait(seconds, _sockets):
        until = wall.ticks + max(seconds * TICKS_PER_SECOND, 0) + 1e-6
        is_pressed = wall.ticks < key_at <= until
        wall.ticks = key_at if is_pressed else until
        return [NAMED["Enter"]] * is_pressed

    def show(screen, with_mouse):
        if "!" in screen:
            shown.append(wall.ticks)

    window = SimpleNamespace(
        fits=True, opened=contextlib.nullcontext, wait=wait, show=show, print=list
    )
    assert Play(Machine(program(source)), window).run() == 0
    return round(shown[0], 2), round(wall.ticks, 2)


@pytest.mark.parametrize(("key_at", "ends_at"), [(2.1, 6), (2.8, 6)])
def test_a_key_is_answered_at_once_however_late_in_a_tick_it_comes(monkeypatch, key_at, ends_at):
    source = f"xor dx, dx | mov ah, 0 | int 16h | {THIRD_OF_A_TICK} | {ANSWER}"
    assert ticks_when_answered(monkeypatch, source, key_at) == (key_at, ends_at)


def test_keys_do_not_hurry_a_program_that_was_not_waiting_for_them(monkeypatch):
    source = f"mov dx, 10 | again: {THIRD_OF_A_TICK} | dec dx | jnz again | {ANSWER}"
    assert ticks_when_answered(monkeypatch, source, 2.5)[0] == 3


def test_nor_does_a_key_hurry_one_that_goes_back_to_sleep(monkeypatch):
    source = f"xor dx, dx | mov ah, 0 | int 16h | hlt | {ANSWER}"
    assert ticks_when_answered(monkeypatch, source, 2.5)[0] == 3


def test_ticks_that_were_dozed_through_are_counted_before_a_key(monkeypatch):
    source = f"""mov ah, 0 | int 16h | mov ah, 0 | int 1Ah | cmp dx, 7 | jne $ | xor dx, dx
        {ANSWER}"""
    assert ticks_when_answered(monkeypatch, source, 7.2)[0] == 7.2


def test_a_program_with_a_timer_handler_is_shown_at_every_tick(monkeypatch):
    source = """mov ax, 251Ch | mov dx, tick | int 21h | mov ah, 0 | int 16h | ret
        tick: push ax | mov ax, 0E21h | int 10h | pop ax | iret"""
    assert ticks_when_answered(monkeypatch, source, 9.5)[0] == 1
