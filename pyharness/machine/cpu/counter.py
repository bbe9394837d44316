"""Counting instructions: by reading Unicorn's private state, or else with a hook on each one."""

import ctypes
import struct
from ctypes import c_size_t, c_uint32
from typing import NamedTuple, Protocol

from pyharness.machine.cpu.engine import INSTRUCTION, Engine, register_id

_FLAGS = register_id("eflags")

_FLAGS_FROM_EAX, _HIDDEN_FROM_EAX = 152, 176  # QEMU's cc_src and hflags in CPUX86State
_SHADOW = 1 << 3  # HF_INHIBIT_IRQ_MASK

_MARKER = 0x1B2C3D4E
_SPIN = b"\x66\xb8" + struct.pack("<I", _MARKER) + b"\xeb\xfe"  # mov eax, _MARKER; jmp $
_STC_STI, _CLC_NOP = b"\xf9\xfb\x90", b"\xf8\x90\x90"


class Counter(Protocol):
    started: c_size_t  # instructions begun in this run, the one that is refused included
    limit: c_size_t  # the run ends before any instruction past this; a hook may lower it
    sees_shadow: bool  # whether `in_shadow` works; if not, STI and its kin have to be emulated

    def run(self, address: int, count: int) -> bool:
        """As Engine.run."""

    def flags_before(self) -> int:
        """The arithmetic flags as the current instruction found them, if it has not set any."""

    def in_shadow(self) -> bool:
        """Whether the engine has just run an instruction that holds interrupts off."""


class _Layout(NamedTuple):
    counter: int  # in the engine's structure; the limit follows it
    eax: int  # in a saved context


class EngineCounter:
    """Unicorn counts in C for its own limit. This reads and writes those two fields in place."""

    sees_shadow = True

    def __init__(self, engine: Engine, layout: _Layout) -> None:
        self._engine, self._eax = engine, layout.eax
        address = engine.address + layout.counter
        self.started = c_size_t.from_address(address)
        self.limit = c_size_t.from_address(address + ctypes.sizeof(c_size_t))

    def run(self, address: int, count: int) -> bool:
        return self._engine.run(address, count)

    def flags_before(self) -> int:
        return self._field(_FLAGS_FROM_EAX)

    def in_shadow(self) -> bool:
        return bool(self._field(_HIDDEN_FROM_EAX) & _SHADOW)

    def _field(self, offset: int) -> int:
        return c_uint32.from_address(self._engine.context()[0] + self._eax + offset).value


class HookCounter:
    """The same results from Unicorn's documented interface alone, at a call for each one."""

    sees_shadow = False

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._flags = c_uint32()
        self.started, self.limit = c_size_t(), c_size_t()
        engine.hook(INSTRUCTION, self._count)

    def run(self, address: int, count: int) -> bool:
        self.started.value, self.limit.value = 0, count
        return self._engine.run(address, 0)

    def flags_before(self) -> int:
        return self._flags.value

    def in_shadow(self) -> bool:
        return False

    def _count(self, _handle: int, _address: int) -> None:
        self._engine.read_register(_FLAGS, ctypes.byref(self._flags))
        self.started.value += 1
        if self.started.value > self.limit.value:
            self._engine.stop()


def best_counter(engine: Engine) -> Counter:
    """For an engine that has run nothing yet."""
    layout = _find_layout(engine)
    engine.reset()
    return EngineCounter(engine, layout) if layout else HookCounter(engine)


def _find_layout(engine: Engine) -> _Layout | None:
    """Run a known count and look for it, then check what was found on other programs."""
    count = 1009
    engine.run_unchecked(_SPIN, count)
    structure, context = engine.structure(), ctypes.string_at(*engine.context())
    layout = _Layout(
        counter=structure.find(struct.pack("NN", count + 1, count)),
        eax=context.find(struct.pack("Q", _MARKER)),
    )
    if min(layout) < 0 or layout.eax + _HIDDEN_FROM_EAX + 4 > len(context):
        return None
    counter = EngineCounter(engine, layout)
    for code, count, is_set in (_STC_STI, 2, True), (_CLC_NOP, 1, False):
        engine.reset()
        engine.run_unchecked(code, count)
        found = counter.started.value, counter.limit.value, counter.flags_before() & 1
        if (*found, counter.in_shadow()) != (count + 1, count, is_set, is_set):
            return None
    return layout
