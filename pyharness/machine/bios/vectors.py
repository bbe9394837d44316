"""Where each interrupt vector points until a guest changes it."""

import struct

from pyharness.machine.hardware import Hardware

SEGMENT = 0xF000
STUB_SIZE = 16
AT_START = [struct.pack("<HH", number * STUB_SIZE, SEGMENT) for number in range(256)]


def is_hooked(hardware: Hardware, number: int) -> bool:
    return not hardware.cpu.memory.startswith(AT_START[number], number * 4)
