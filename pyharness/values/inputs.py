"""Everything that can enter a machine from outside. A key is its BIOS code, a plain number."""

from pyharness.values.records import Value


class Hold(Value):
    """A key goes down and stays there, or comes up."""

    scan_code: int
    is_down: bool


class Click(Value):
    row: int
    column: int
    button: int = 0  # 1 is the right one


class Received(Value):
    port: int  # 1 for COM1
    data: bytes


class Idle(Value):
    """Time passes for a guest that is waiting."""

    until: int


class Store(Value):
    segment: int
    offset: int
    data: bytes


class SetRegister(Value):
    name: str
    value: int


class Detour(Value):
    """The program is put aside, and the CPU goes on with these registers and words pushed."""

    registers: tuple[tuple[str, int], ...]
    pushed: tuple[int, ...]


class Resume(Value):
    """The program goes on from where the last detour found it."""


Gesture = int | Hold | Click  # what a person does
Input = Gesture | Received | Idle | Store | SetRegister | Detour | Resume
