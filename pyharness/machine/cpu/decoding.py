"""The length and parts of a real-mode instruction. Capstone is too slow to load and to call."""

from collections.abc import Container, Mapping
from typing import NamedTuple

MAX_LENGTH = 15
LOCK, OPERAND_SIZE, _ADDRESS_SIZE = 0xF0, 0x66, 0x67
_INT = 0xCD
_PREFIXES = bytes.fromhex("26 2E 36 3E 64 65 66 67 F0 F2 F3")

# What follows each opcode:
#   .  nothing      b  a byte      w  a word       v  a word, or a double word after 66h
#   a  an address   p  v and w     e  w and b      -  not an instruction that this CPU has
#   m  ModR/M       B  m and b     V  m and v      t  m, and for TEST an immediate
_ONE_BYTE = (
    "mmmmbv..mmmmbv.-"  # 00
    "mmmmbv..mmmmbv.."  # 10
    "mmmmbv-.mmmmbv-."  # 20
    "mmmmbv-.mmmmbv-."  # 30
    "................"  # 40
    "................"  # 50
    "..m-----vVbB...."  # 60
    "bbbbbbbbbbbbbbbb"  # 70
    "BVBBmmmmmmmmmmmm"  # 80
    "..........p....."  # 90
    "aaaa....bv......"  # A0
    "bbbbbbbbvvvvvvvv"  # B0
    "BBw.mmBVe.w..b.."  # C0
    "mmmmbb..mmmmmmmm"  # D0
    "bbbbbbbbvvpb...."  # E0
    "----..tt......mm"  # F0
)
# After 0Fh. Protected mode, MMX and SSE are left out: they hold state that no snapshot has.
_TWO_BYTES = (
    "-m--------------"  # 00
    "---------------m"  # 10
    "----------------"  # 20
    "-.--------------"  # 30
    "mmmmmmmmmmmmmmmm"  # 40
    "----------------"  # 50
    "----------------"  # 60
    "----------------"  # 70
    "vvvvvvvvvvvvvvvv"  # 80
    "mmmmmmmmmmmmmmmm"  # 90
    "...mBm--..-mBm-m"  # A0
    "mmmmmmmm--Bmmmmm"  # B0
    "mm------........"  # C0
    "----------------"  # D0
    "----------------"  # E0
    "----------------"  # F0
)

Opcodes = Mapping[int, Container[int]]  # for each, the values of the `reg` field that are meant

_ALL = range(8)
# Opcodes whose ModR/M `reg` field chooses the instruction, and not all choices exist.
_GROUPS: Opcodes = {
    0x8C: range(6),
    0x8E: (0, 2, 3, 4, 5),
    0xC6: (0,),
    0xC7: (0,),
    0xF6: (0, 2, 3, 4, 5, 6, 7),
    0xF7: (0, 2, 3, 4, 5, 6, 7),
    0xFE: (0, 1),
    0xFF: range(7),
    0x0F01: (4,),
    0x0FBA: (4, 5, 6, 7),
}
_MEMORY_ONLY: Opcodes = {0xFF: (3, 5)} | dict.fromkeys(
    [0x62, 0x8D, 0xC4, 0xC5, 0x0FB2, 0x0FB4, 0x0FB5], _ALL
)
_LOCKABLE: Opcodes = {
    **dict.fromkeys([*range(0x00, 0x38, 8), *range(0x01, 0x38, 8), 0x86, 0x87], _ALL),
    **dict.fromkeys([0x0FAB, 0x0FB0, 0x0FB1, 0x0FB3, 0x0FBB, 0x0FC0, 0x0FC1], _ALL),
    **dict.fromkeys(range(0x80, 0x84), range(7)),
    0xF6: (2, 3),
    0xF7: (2, 3),
    0xFE: (0, 1),
    0xFF: (0, 1),
    0x0FBA: (5, 6, 7),
}
_TRANSFERS: Opcodes = {0xFF: (2, 3, 4, 5)} | dict.fromkeys(
    [
        *range(0x70, 0x80),
        *range(0x0F80, 0x0F90),
        *bytes.fromhex("9A C2 C3 CA CB CC CD CF E0 E1 E2 E3 E8 E9 EA EB F4"),
    ],
    _ALL,
)


class Decoded(NamedTuple):
    code: bytes
    prefixes: bytes
    opcode: int  # 0Fxxh if it has two bytes
    mod: int = 0
    reg: int = 0
    rm: int = 0
    exists: bool = False  # if not, `code` may be only its start

    @property
    def is_repeated(self) -> bool:
        return 0xF2 in self.prefixes or 0xF3 in self.prefixes

    @property
    def is_wrongly_locked(self) -> bool:
        """An 8086 takes LOCK before anything; a 386 only before a change to memory."""
        return LOCK in self.prefixes and (self.mod == 3 or not self.is_among(_LOCKABLE))

    @property
    def transfers_control(self) -> bool:
        return self.is_among(_TRANSFERS)

    def is_among(self, table: Opcodes) -> bool:
        return self.reg in table.get(self.opcode, ())


def telling_start(code: bytes) -> bytes:
    """The opcode, with the next byte if that is a ModR/M or a vector. No later byte is a choice."""
    return code[: 2 if _ONE_BYTE[code[0]] in "mBVt" or code[0] == _INT else 1]


def decode(window: bytes) -> Decoded:
    """Decode the instruction at the start of MAX_LENGTH bytes."""
    body = window.lstrip(_PREFIXES)
    prefixes = window[: len(window) - len(body)]
    body += bytes(4)
    opcode, size, form = body[0], 1, _ONE_BYTE[body[0]]
    if opcode == 0x0F:
        opcode, size, form = 0x0F00 | body[1], 2, _TWO_BYTES[body[1]]

    mod = reg = rm = 0
    wide_address = _ADDRESS_SIZE in prefixes
    if form in "mBVt":
        mod, reg, rm = body[size] >> 6, body[size] >> 3 & 7, body[size] & 7
        size += 1 + _address_size(mod, rm, body[size + 1], wide_address)
    word = 4 if OPERAND_SIZE in prefixes else 2
    if form == "t" and reg == 0:
        form = "v" if opcode & 1 else "b"
    sizes = {"b": 1, "w": 2, "v": word, "a": 4 if wide_address else 2, "p": word + 2, "e": 3}
    size += len(prefixes) + sizes.get(form.lower(), 0)

    exists = (
        form != "-"
        and size <= MAX_LENGTH
        and reg in _GROUPS.get(opcode, _ALL)
        and not (mod == 3 and reg in _MEMORY_ONLY.get(opcode, ()))
    )
    return Decoded(window[:size], prefixes, opcode, mod, reg, rm, exists)


def _address_size(mod: int, rm: int, scale_index_base: int, is_wide: bool) -> int:
    """How many bytes after ModR/M belong to the address."""
    if mod == 3:
        return 0
    if not is_wide:
        return 2 if (mod, rm) == (0, 6) else mod
    base = scale_index_base & 7 if rm == 4 else rm
    return (rm == 4) + (4 if (mod, base) == (0, 5) else (0, 1, 4)[mod])
