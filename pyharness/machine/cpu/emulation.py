"""Instructions carried out in Python, where Unicorn is not the processor that is wanted."""

from collections.abc import Callable

from pyharness.machine.cpu.decoding import Decoded
from pyharness.machine.cpu.state import (
    ADJUST,
    ARITHMETIC,
    CARRY,
    INTERRUPTS,
    OVERFLOW,
    PARITY,
    SIGN,
    ZERO,
    State,
)

Emulation = Callable[[State, Decoded], None]

_BYTE_REGISTERS = ("al", "cl", "dl", "bl", "ah", "ch", "dh", "bh")
_WORD_REGISTERS = ("ax", "cx", "dx", "bx", "sp", "bp", "si", "di")
_BASES = (
    ("bx", "si"),
    ("bx", "di"),
    ("bp", "si"),
    ("bp", "di"),
    ("si",),
    ("di",),
    ("bp",),
    ("bx",),
)
_OVERRIDES = {0x26: "es", 0x2E: "cs", 0x36: "ss", 0x3E: "ds", 0x64: "fs", 0x65: "gs"}
_ROL, _ROR, _RCL, _RCR, _SHL, _SHR, _SAL, _SAR = range(8)


class DivideError(Exception):
    pass


class _Operand:
    """The register or memory that ModR/M names."""

    def __init__(self, cpu: State, instruction: Decoded, size: int) -> None:
        self._cpu, self._size, self._register = cpu, size, ""
        mod, rm, prefixes = instruction.mod, instruction.rm, instruction.prefixes
        if mod == 3:
            self._register = (_WORD_REGISTERS if size == 2 else _BYTE_REGISTERS)[rm]
            return
        bases = () if (mod, rm) == (0, 6) else _BASES[rm]
        displacement = int.from_bytes(instruction.code[len(prefixes) + 2 :], "little", signed=True)
        segments = ["ss" if "bp" in bases else "ds", *filter(None, map(_OVERRIDES.get, prefixes))]
        self._segment: int = getattr(cpu, segments[-1])
        self._offset: int = displacement + sum(getattr(cpu, base) for base in bases)

    def get(self) -> int:
        if self._register:
            return int(getattr(self._cpu, self._register))
        return int.from_bytes(self._cpu.read(self._segment, self._offset, self._size), "little")

    def set(self, value: int) -> None:
        if self._register:
            setattr(self._cpu, self._register, value)
        else:
            self._cpu.write(self._segment, self._offset, value.to_bytes(self._size, "little"))


def _signed(value: int, bits: int) -> int:
    return value - (value >> bits - 1 << bits)


def _flags_of(result: int, bits: int) -> int:
    is_even = (result & 0xFF).bit_count() % 2 == 0
    return PARITY * is_even | ZERO * (result == 0) | SIGN * (result >> bits - 1)


def _enable_interrupts(cpu: State, _instruction: Decoded) -> None:
    cpu.flags |= INTERRUPTS


def _pop_stack_segment(cpu: State, instruction: Decoded) -> None:
    cpu.ss = cpu.read_word(cpu.ss, cpu.sp)
    cpu.sp += 4 if 0x66 in instruction.prefixes else 2


def _move_to_stack_segment(cpu: State, instruction: Decoded) -> None:
    cpu.ss = _Operand(cpu, instruction, 2).get()


def holding_interrupts_off(instruction: Decoded) -> Emulation | None:
    """For STI, POP SS and MOV SS: no interrupt comes between one and the next instruction."""
    if (instruction.opcode, instruction.reg) == (0x8E, 2):
        return _move_to_stack_segment
    return {0xFB: _enable_interrupts, 0x17: _pop_stack_segment}.get(instruction.opcode)


def _push_flags(cpu: State, _instruction: Decoded) -> None:
    cpu.push(cpu.flags)


def _push_stack_pointer(cpu: State, _instruction: Decoded) -> None:
    cpu.push(cpu.sp - 2)


def _shift(cpu: State, instruction: Decoded) -> None:
    """The 8086 shifts a bit at a time, as often as CL says. Undefined flags are Unicorn's."""
    count, kind, bits = cpu.cl, instruction.reg, 8 << (instruction.opcode & 1)
    if count == 0:
        return
    operand, flags = _Operand(cpu, instruction, bits // 8), cpu.flags
    value, carry, top = operand.get(), flags & CARRY, bits - 1
    if kind <= _RCR:
        count = (count - 1) % (bits if kind <= _ROR else bits + 1) + 1
    for _ in range(min(count, bits + 2)):  # by then a shift has nothing left to change
        before = value
        if kind % 2 == 0:
            entering = value >> top if kind == _ROL else carry if kind == _RCL else 0
            carry, value = value >> top, (value << 1 | entering) & (1 << bits) - 1
        else:
            entering = {_ROR: value & 1, _RCR: carry, _SHR: 0, _SAR: value >> top}[kind]
            carry, value = value & 1, value >> 1 | entering << top
    operand.set(value)
    if kind > _RCR:
        flags = flags & ~ARITHMETIC | _flags_of(value, bits)
    cpu.flags = flags & ~(CARRY | OVERFLOW) | carry | OVERFLOW * ((before ^ value) >> top)


def _divide_signed(cpu: State, instruction: Decoded) -> None:
    """The most negative quotient does not fit, and a REP prefix turns the quotient's sign."""
    bits = 8 << (instruction.opcode & 1)
    divisor = _signed(_Operand(cpu, instruction, bits // 8).get(), bits)
    dividend = _signed(cpu.ax if bits == 8 else cpu.dx << 16 | cpu.ax, 2 * bits)
    if abs(dividend) >= abs(divisor) << bits - 1:
        raise DivideError
    quotient, remainder = divmod(abs(dividend), abs(divisor))
    if (dividend < 0) ^ (divisor < 0) ^ instruction.is_repeated:
        quotient = -quotient
    if dividend < 0:
        remainder = -remainder
    if bits == 8:
        cpu.al, cpu.ah = quotient, remainder
    else:
        cpu.ax, cpu.dx = quotient, remainder


def _adjust_unpacked(cpu: State, instruction: Decoded) -> None:
    """AAA and AAS. What carries out of AL does not reach AH."""
    step, flags = 1 if instruction.opcode == 0x37 else -1, cpu.flags
    is_needed = cpu.al & 0x0F > 9 or bool(flags & ADJUST)
    cpu.al = (cpu.al + 6 * step * is_needed) & 0x0F
    cpu.ah += step * is_needed
    cpu.flags = flags & ~(CARRY | ADJUST) | (CARRY | ADJUST) * is_needed


def _adjust_packed(cpu: State, instruction: Decoded) -> None:
    """DAA and DAS. With AF set, the high digit is corrected only above 9Fh."""
    step, flags, value = 1 if instruction.opcode == 0x27 else -1, cpu.flags, cpu.al
    low = value & 0x0F > 9 or bool(flags & ADJUST)
    high = value > (0x9F if flags & ADJUST else 0x99) or bool(flags & CARRY)
    cpu.al = value = (value + step * (0x06 * low + 0x60 * high)) & 0xFF
    cpu.flags = flags & ~ARITHMETIC | _flags_of(value, 8) | ADJUST * low | CARRY * high


_ON_8086: dict[int, Emulation] = {
    0x27: _adjust_packed,
    0x2F: _adjust_packed,
    0x37: _adjust_unpacked,
    0x3F: _adjust_unpacked,
    0x54: _push_stack_pointer,
    0x9C: _push_flags,
    0xD2: _shift,
    0xD3: _shift,
}


def as_on_8086(instruction: Decoded) -> Emulation | None:
    """For the instructions that later processors carry out differently."""
    opcode, reg = instruction.opcode, instruction.reg
    if opcode in (0xF6, 0xF7) and reg == 7:
        return _divide_signed
    if (opcode, instruction.mod, reg, instruction.rm) == (0xFF, 3, 6, 4):
        return _push_stack_pointer
    return _ON_8086.get(opcode)


def is_ordinary_shift(instruction: Decoded, before: bytes) -> bool:
    """Whether the two bytes before a shift give it a count on which all processors agree."""
    return (
        instruction.opcode in (0xD2, 0xD3)
        and instruction.mod == 3  # a store has its own prices, which only Unicorn's would pay
        and instruction.reg not in (_RCL, _RCR)  # their undefined OF is not the same
        and before[0] == 0xB1  # mov cl, ...
        and before[1] < 32
    )
