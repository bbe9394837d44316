"""Each service, in a small program, against DOSBox: the same video memory, byte for byte."""

import pytest

from pyharness import PC
from tests.dosbox.probes import TOOLS
from tests.programs import program

SHOW_LINE = "show word [line], word [line + 2], word [line + 4], word [line + 6]"
# The oracle's own use of DOS would spoil a read from a handle, so that test types for itself.
TYPE_AHEAD = """mov ax, 40h | mov es, ax | mov word [es:1Ah], 1Eh | mov word [es:1Ch], 24h
    mov word [es:1Eh], 2368h | mov word [es:20h], 1769h | mov word [es:22h], 1C0Dh"""

# Each is a program, and after a # the keys that are typed at it.
CASES = {
    "10h/00 clears": "call pattern | bios 0200h, 0, 0, 0505h | bios 0003h",
    "10h/00 keeps": "call pattern | bios 0083h",
    "10h/01-03": "bios 0100h, 0, 0205h | bios 0200h, 0, 0, 0A14h | bios 0300h | show cx, dx",
    "10h/04, 0B-0D": """bios 0400h | mov al, 0 | show ax | bios 0B00h, 1 | bios 0C01h, 0, 5, 5
        bios 0D00h""",
    "10h/05": """bios 0200h, 0100h, 0, 0203h | bios 0941h, 011Eh, 2 | bios 0501h | bios 0F00h
        show bx | bios 0800h, 0100h | show ax | bios 0300h, 0100h | show dx | bios 0500h""",
    "10h/06": "call pattern | bios 0602h, 1E00h, 0305h, 0A20h | bios 0600h, 4F00h, 0C00h, 0E4Fh",
    "10h/06 past the edge": """call pattern | bios 0601h, 2000h, 1040h, 3070h
        bios 0601h, 0, 0505h, 0202h""",
    "10h/07": "call pattern | bios 0703h, 2F00h, 0102h, 1428h | bios 0700h, 1000h, 1630h, 184Fh",
    "10h/08": "call pattern | bios 0200h, 0, 0, 0307h | bios 0800h | show ax",
    "10h/09-0A": """bios 0200h, 0, 0, 0146h | bios 0907h, 1Eh, 90 | bios 0A0Dh, 4Fh, 20
        bios 0941h, 7, 0""",
    "10h/0E": """bios 0E41h | bios 0E08h | bios 0E08h | bios 0E42h | bios 0E0Ah | bios 0E01h
        bios 0E0Dh""",
    "10h/0E scrolls": "bios 0200h, 0, 0, 184Eh | bios 0E41h | bios 0E42h | bios 0E43h | bios 0E0Ah",
    "10h/0F": "bios 0F00h | show ax, bx | bios 0002h | bios 0F00h | show ax",
    "10h/12": "bios 1200h, 10h | show bx, cx",
    "10h/13": """mov bp, text | bios 1300h, 1Eh, 8, 024Eh | bios 0300h | show dx
        bios 1301h, 2Fh, 3, 0505h | bios 0300h | show dx | mov bp, pairs
        bios 1303h, 0, 5, 0808h""",
    "11h, 12h": "int 11h | and ax, 30h | show ax | int 12h | show ax",
    "15h/86": "mov ax, 8600h | mov cx, 1 | xor dx, dx | stc | int 15h | show_flag 1",
    "16h/00-02": """mov ah, 1 | int 16h | show_flag 40h | mov ah, 2 | int 16h | and ax, 0Fh
        show ax | .poll: sti | hlt | mov ah, 1 | int 16h | jz .poll | show ax | mov ah, 0
        int 16h | show ax | mov ah, 0 | int 16h | show ax # Q<Up>""",
    "16h/10-12": """mov ah, 10h | int 16h | show ax | mov ah, 11h | int 16h | show_flag 40h
        mov ah, 12h | int 16h | and ax, 0F0Fh | show ax # <F11>""",
    "1Ah": """mov ah, 1 | mov cx, 3 | mov dx, 0FFFFh | int 1Ah | sti | hlt | mov ah, 0 | int 1Ah
        mov ah, 0 | show ax, cx, dx""",
    "20h": "int 20h",
    "21h/00": "dos 0",
    "21h/4C": "dos 4C2Ah",
    "21h/01, 07, 08": """dos 0100h | show ax | dos 0700h | show ax | dos 0800h | show ax
        dos 0800h | show ax # aB<Left>""",
    "21h/02, 09": "dos 0200h, 'x' | dos 0900h, text | dos 0200h, 1",
    "21h/06, 0B": """dos 0600h, 'y' | dos 0600h, 0FFh | show_flag 40h | dos 0B00h | show ax
        .poll: sti | hlt | dos 0B00h | test al, al | jz .poll | show ax | dos 0600h, 0FFh
        show_flag 40h | show ax # z""",
    "21h/0A": f"dos 0A00h, line | {SHOW_LINE} # ab<Backspace>cde<Enter>",
    "21h/0C": """.poll: sti | hlt | dos 0B00h | test al, al | jz .poll | dos 0C01h | mov ah, 0
        show ax # ab""",
    "21h/25, 35": """dos 2560h, .handler | dos 3560h | show bx | int 60h | show ax | ret
        .handler: mov ax, 1234h | iret""",
    "21h/2A": """dos 2A00h | cmp cx, 1980 | show_flag 1 | cmp al, 7 | show_flag 1 | cmp dh, 13
        show_flag 1""",
    "21h/2C": """mov ah, 1 | mov cx, 0Dh | mov dx, 5000h | int 1Ah | dos 2C00h | mov dl, 0
        show cx, dx""",
    "21h/30": "dos 3000h | show ax",
    "21h/3F": f"{TYPE_AHEAD} | xor bx, bx | mov cx, 8 | dos 3F00h, line | show ax | {SHOW_LINE}",
    "21h/40": """mov bx, 1 | mov cx, 8 | dos 4000h, text | show ax | mov bx, 2 | dos 4000h, text
        mov bx, 9 | dos 4000h, text | show_flag 1 | show ax""",
    "21h/66": "dos 6601h | show_flag 1 | show bx, dx",
    "the PSP": "show word [0], word [80h], word [82h], word [84h], sp",
    "a hook on 1Ch": """dos 251Ch, .tick | .wait: sti | hlt | cmp word [count], 5 | jb .wait
        dos 251Ch, .done | mov ah, 0 | int 1Ah | show dx, word [count] | ret
        .tick: inc word [cs:count] | .done: iret""",
    "a hook on 16h": """dos 3516h | mov [old], bx | mov [old + 2], es | dos 2516h, .hook
        mov ah, 1 | int 16h | show_flag 40h | mov ah, 0 | int 16h | show ax, word [count]
        lds dx, [old] | mov ax, 2516h | int 21h | ret | .hook: inc word [cs:count]
        jmp far [cs:old] # k""",
    "a hook on 00h": """dos 2500h, .hook | xor bl, bl | div bl | div bl | div bl
        show word [count] | ret | .hook: inc word [cs:count] | mov bp, sp | add word [bp], 2
        iret""",
    "10h/00, 40 columns": "bios 0001h | bios 0F00h | push ax | bios 0003h | pop ax | show ax",
    "10h/10": """bios 1000h, 2A05h | bios 1007h, 5 | show bx | bios 1010h, 9, 0203h, 0100h
        bios 1015h, 9 | mov dl, 0 | show cx, dx""",
    "10h/1A": "bios 1A00h | mov ah, 0 | show ax, bx",
    "14h": "mov ax, 0E3h | xor dx, dx | int 14h | and ax, 6000h | show ax",
    "the UART's divisor": """mov dx, 3FBh | mov al, 83h | out dx, al | mov dx, 3F8h | mov al, 12
        out dx, al | in al, dx | mov ah, 0 | show ax | mov dx, 3FBh | mov al, 3 | out dx, al
        in al, dx | show ax | mov dx, 3FDh | in al, dx | show ax""",
    "1Ah/02, 04": """mov ah, 2 | stc | int 1Ah | show_flag 1 | mov ah, 4 | stc | int 1Ah
        show_flag 1 | cmp ch, 19h | show_flag 1""",
    "29h": "mov al, 'k' | int 29h",
    "33h": """xor ax, ax | int 33h | show ax | mov ax, 7 | mov cx, 80 | mov dx, 160 | int 33h
        mov ax, 4 | mov cx, 400 | mov dx, 24 | int 33h | mov ax, 3 | int 33h | show bx, cx, dx""",
    "the interrupt controller": """cli | in al, 21h | mov bl, al | mov al, 0A5h | out 21h, al
        in al, 21h | mov ah, 0 | show ax | mov al, bl | out 21h, al | mov al, 0Bh | out 20h, al
        in al, 20h | show ax | sti""",
    "the speaker's gate": """mov al, 0B6h | out 43h, al | mov al, 5 | out 42h, al | out 42h, al
        in al, 61h | or al, 3 | out 61h, al | in al, 61h | and ax, 3 | show ax""",
    "21h/48-4A": """mov bx, 10h | try 4800h | mov bx, 1000h | try 4A00h | mov bx, 20h | try 4800h
        mov es, ax | mov bx, cs | sub ax, bx | show ax | mov bx, 40h | try 4A00h | try 4900h""",
    "21h/3C-42": """xor cx, cx | try 3C00h, one | mov bx, ax | mov cx, 8 | try 4000h, text | show ax
        xor cx, cx | try 4200h, 2 | show ax, dx | mov cx, 20 | try 3F00h, room | show ax
        show word [room] | xor cx, cx | try 4202h, 0 | show ax | try 3E00h | try 3E00h
        try 3D00h, one | mov bx, ax | try 3E00h | try 4100h, one | try 3D00h, one""",
    "21h/45, 46": """xor cx, cx | try 3C00h, one | mov di, ax | mov bx, 1 | try 4500h | mov si, ax
        mov bx, di | mov cx, 1 | try 4600h | dos 0200h, 'r' | mov bx, si | try 4600h
        dos 0200h, 's' | mov bx, di | xor cx, cx | try 4202h, 0 | show ax""",
    "21h/39-3B, 47, 4E, 4F, 56": """xor cx, cx | try 3C00h, two | try 3900h, sub_ | try 3900h, sub_
        try 3C00h, one | mov bx, ax | try 3E00h | mov di, two | try 5600h, one
        dos 1A00h, room | xor cx, cx | try 4E00h, wild | show word [room + 30], word [room + 34]
        try 4F00h | try 3A00h, sub_ | try 3B00h, sub_ | mov si, room | try 4700h, 0
        show word [room], word [room + 2]""",
    "cursor ports": """bios 0200h, 0, 0, 0C21h | mov dx, 3D4h | mov al, 0Eh | out dx, al
        inc dx | in al, dx | mov bh, al | dec dx | mov al, 0Fh | out dx, al | inc dx | in al, dx
        mov bl, al | show bx""",
}


@pytest.mark.parametrize("name", CASES)
def test_a_service_behaves_as_in_dosbox(dosbox, name):
    source, _, keys = CASES[name].partition(" # ")
    built = program(TOOLS + source + " | ret")
    expected = dosbox(built.image, keys, args="/a b", serial="dummy")[-1]
    pc = PC(built, args="/a b")
    pc.type(keys)
    assert pc.screen.raw.hex(" ", -160).split() == expected.screen.raw.hex(" ", -160).split()
    assert (pc.screen.cursor, pc.exit_code) == (expected.cursor, expected.exit_code)
