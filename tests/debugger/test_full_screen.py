import asyncio
import re

import pytest
from textual.events import Key

from pyharness import assemble
from pyharness.debugger.session import Session
from pyharness.debugger.tui import panes
from pyharness.debugger.tui.app import Debugger, _script_of
from pyharness.driver.pilot import Pilot
from pyharness.machine.core import Machine
from pyharness.values.keys import parse_script
from tests.assembler.masm.programs import lines, small

SOURCE = small(
    "mov cx, 2 | again: inc total | loop again | mov ah, 1 | int 21h | mov key, al | show '['"
    " | forever: jmp forever",
    "total dw 40 | text db '[bold]x$' | key db 0",
)


in_both_sizes = pytest.mark.parametrize("size", [(80, 24), (160, 50)])


@pytest.fixture
def size():
    return 80, 24


@pytest.fixture
def drive(size, tmp_path):
    """Runs a coroutine that gets `press`, which returns all the text on the terminal."""
    (tmp_path / "a.asm").write_text(lines(SOURCE))
    session = Session(lambda: Pilot(Machine(assemble(tmp_path / "a.asm"))))

    async def run(script):
        app = Debugger(session)
        async with app.run_test(size=size) as pilot:

            async def press(*keys, wait=True):
                for key in keys:
                    await pilot.press(key)
                    if wait:
                        await app.workers.wait_for_complete()
                await pilot.pause()
                return "\n".join(strip.text for strip in app.screen._compositor.render_strips())

            await script(press, app)

    return lambda script: asyncio.run(run(script))


@in_both_sizes
def test_every_pane_and_key_is_in_view_and_follows_a_step(drive):
    async def script(press, app):
        start = await press()
        wanted = "Registers Stack Variables Memory Screen Step Back Break Quit [bold]x"
        assert [text for text in wanted.split() if text not in start] == []
        assert "CX 0002" in await press("s", "n", "s")
        registers = app.query_one("#registers").content
        marked = [registers.plain[a:b] for a, b, style in registers.spans if style == panes.CHANGED]
        assert marked == ["0002"]
        assert "unsigned 41" in await press("s")
        assert "unsigned 40" in await press("u")

    drive(script)


def test_a_breakpoint_is_toggled_and_run_to_in_both_directions(drive):
    async def script(press, _app):
        assert "●" in await press("down", "down", "down", "b")
        assert "CX 0001" in await press("c", "c")
        assert "CX 0002" in await press("r")
        assert "●" not in await press("b")

    drive(script)


@in_both_sizes
def test_keys_go_to_a_waiting_program_and_esc_stops_a_run(drive):
    async def script(press, _app):
        assert "Keys go to the program" in await press("c")
        await press("q", wait=False)
        await asyncio.sleep(0.3)
        shown = await press("escape")
        assert "Interrupted." in shown
        assert "q[" in shown

    drive(script)


def test_commands_are_typed_after_a_colon(drive):
    async def script(press, _app):
        assert "unsigned 7" in await press(":", *"set total = 7", "enter")
        assert "no command 'zz'" in await press(":", *"zz", "enter")

    drive(script)


@pytest.mark.parametrize(
    ("key", "character", "script"),
    [
        ("less_than_sign", "<", "<lt>"),
        ("space", " ", " "),
        ("enter", "\r", "<Enter>"),
        ("escape", "\x1b", "<Esc>"),
        ("shift+tab", None, "<ShiftTab>"),
        ("ctrl+c", "\x03", "<CtrlC>"),
        ("pagedown", None, "<PgDn>"),
    ],
)
def test_any_key_can_be_typed_into_the_program(key, character, script):
    assert parse_script(_script_of(Key(key, character))) == parse_script(script)


def test_space_reaches_the_program_and_f2_comes_back(drive):
    async def script(press, _app):
        assert "Keys go to the program" in await press("f2")
        assert "Keys go to the program" not in await press("f2")
        await press("c")
        await press("space", wait=False)
        await asyncio.sleep(0.3)
        await press("escape")
        assert "unsigned 32 " in await press(":", *"p key", "enter")

    drive(script)


def test_a_long_answer_scrolls_and_esc_puts_it_away(drive):
    async def script(press, _app):
        assert "break [PLACE]" in await press("question_mark")
        assert re.search("quit +leave", await press("pagedown"))
        assert "help [COMMAND]" not in await press("escape")

    drive(script)
