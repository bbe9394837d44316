"""Small programs that show what a service or a device did."""

import struct

from pyharness import PC
from tests.programs import program

# `show` copies registers to the lower half of video memory, where they are compared too.
FIRST_ROW = 15
TOOLS = (
    f"FIRST_ROW equ {FIRST_ROW}"
    + r"""
%macro show 1-*
  %rep %0
    push %1 | call record
    %rotate 1
  %endrep
%endmacro
%macro show_flag 1
    pushf | pushf | mov bp, sp | and word [bp], %1 | call record | popf
%endmacro
%macro show_room 1                      ; so many words of `room`
  %assign place 0
  %rep %1
    show word [room + place]
    %assign place place + 2
  %endrep
%endmacro
%macro bios 1-4 0, 0, 0
    mov ax, %1 | mov bx, %2 | mov cx, %3 | mov dx, %4 | int 10h
%endmacro
%macro dos 1-2 0
    mov dx, %2 | mov ax, %1 | int 21h
%endmacro
%macro try 1-2 0                        ; shows the carry, and the error if there is one
    dos %1, %2 | show_flag 1 | jnc %%done | show ax | %%done:
%endmacro
    jmp start
record:
    push bp | mov bp, sp | push di | push es | push ax
    mov ax, 0B800h | mov es, ax | mov di, [cs:slot] | mov ax, [bp + 4] | stosw | mov [cs:slot], di
    pop ax | pop es | pop di | pop bp | ret 2
pattern:
    push es | mov ax, 0B800h | mov es, ax | xor di, di | mov cx, 2000
    .next: stosw | add ax, 0107h | loop .next
    pop es | ret
slot: dw 160 * FIRST_ROW
text: db "one", 13, 10, "two", 8, "O", 7, 9, "!$"
pairs: db "A", 1Eh, "B", 2Fh, 13, 0, 10, 0, "C", 4Ah
line: db 6, 0, "..........."
count: dw 0
old: dd 0
one: db "one.txt", 0
two: db "sub\TWO.TXT", 0
sub_: db "SUB", 0
wild: db "sub\*.T?T", 0
room: times 64 db 0
start:
"""
)


def shown(video_memory):
    """The words that `show` has put there, in hex."""
    words = (f"{word:04X}" for (word,) in struct.iter_unpack("<H", video_memory[160 * FIRST_ROW :]))
    return " ".join(words).replace(" 0720", "")


def assert_alike(dosbox, case):
    """The same video memory, byte for byte, and the same cursor and exit code."""
    source, _, keys = case.partition(" # ")
    built = program(TOOLS + source + " | ret")
    expected = dosbox(built.image, keys, args="/a b", serial="dummy")[-1]
    pc = PC(built, args="/a b")
    pc.type(keys)
    assert shown(pc.screen.raw) == shown(expected.screen.raw)
    assert pc.screen.raw.hex(" ", -160).split() == expected.screen.raw.hex(" ", -160).split()
    assert (pc.screen.cursor, pc.exit_code) == (expected.cursor, expected.exit_code)
