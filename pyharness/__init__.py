"""Assemble, run and test text-mode 8086 programs. The names exported here are the public ones."""

from typing import TYPE_CHECKING

from pyharness.assembler import assemble
from pyharness.values.errors import AssemblyError, GuestError, HarnessError
from pyharness.values.program import Program
from pyharness.values.screen import Screen

if TYPE_CHECKING:
    from pyharness.driver.pc import PC

__all__ = ["PC", "AssemblyError", "GuestError", "HarnessError", "Program", "Screen", "assemble"]


def __getattr__(name: str) -> "type[PC]":
    """PC brings the whole machine with it, which a command such as `build` can do without."""
    if name != "PC":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from pyharness.driver.pc import PC

    return PC


def __dir__() -> list[str]:
    return [*globals(), "PC"]
