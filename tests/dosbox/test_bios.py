"""Each BIOS service and port, in a small program, against DOSBox."""

import pytest

from tests.dosbox.probes import assert_alike

# Each is a program, and after a # the keys that are typed at it.
CASES = {
    "10h/00 clears": "call pattern | bios 0200h, 0, 0, 0505h | bios 0003h",
    "10h/00 keeps": "call pattern | bios 0083h",
    "10h/00, 40 columns": "bios 0001h | bios 0F00h | push ax | bios 0003h | pop ax | show ax",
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
    "10h/10": """bios 1000h, 2A05h | bios 1007h, 5 | show bx | bios 1010h, 9, 0203h, 0100h
        bios 1015h, 9 | mov dl, 0 | show cx, dx""",
    "10h/10, in blocks": """bios 1001h, 0300h | bios 1008h | show bx | bios 1009h, 0, 0, room
        show_room 9 | mov byte [room + 1], 3Ch | bios 1002h, 0, 0, room | bios 1007h, 1 | show bx
        bios 1017h, 0, 8, room | show_room 12 | bios 1012h, 20h, 2, room + 3 | bios 1015h, 21h
        mov dl, 0 | show cx, dx""",
    "10h/10, blinking": """bios 1003h | bios 1007h, 10h | and bx, 0800h | show bx | bios 1003h, 1
        bios 1007h, 10h | and bx, 0800h | show bx""",
    "10h/12": "bios 1200h, 10h | show bx, cx",
    "10h/13": """mov bp, text | bios 1300h, 1Eh, 8, 024Eh | bios 0300h | show dx
        bios 1301h, 2Fh, 3, 0505h | bios 0300h | show dx | mov bp, pairs
        bios 1303h, 0, 5, 0808h""",
    "10h/1A": "bios 1A00h | mov ah, 0 | show ax, bx",
    "11h, 12h": "int 11h | and ax, 30h | show ax | int 12h | show ax",
    "14h": "mov ax, 0E3h | xor dx, dx | int 14h | and ax, 6000h | show ax",
    "14h/03": """xor dx, dx | mov ax, 0E3h | int 14h | mov ax, 0300h | int 14h | and ax, 7F00h
        show ax""",
    "15h/86": "mov ax, 8600h | mov cx, 1 | xor dx, dx | stc | int 15h | show_flag 1",
    "16h/00-02": """mov ah, 1 | int 16h | show_flag 40h | mov ah, 2 | int 16h | and ax, 0Fh
        show ax | .poll: sti | hlt | mov ah, 1 | int 16h | jz .poll | show ax | mov ah, 0
        int 16h | show ax | mov ah, 0 | int 16h | show ax # Q<Up>""",
    "16h/03, 05": """mov ax, 0305h | xor bx, bx | int 16h | mov ax, 0500h | mov cx, 1E61h | int 16h
        mov ah, 0 | show ax | int 16h | show ax""",
    "16h/10-12": """mov ah, 10h | int 16h | show ax | mov ah, 11h | int 16h | show_flag 40h
        mov ah, 12h | int 16h | and ax, 0F0Fh | show ax # <F11>""",
    "1Ah": """mov ah, 1 | mov cx, 3 | mov dx, 0FFFFh | int 1Ah | sti | hlt | mov ah, 0 | int 1Ah
        mov ah, 0 | show ax, cx, dx""",
    "1Ah/02, 04": """mov ah, 2 | stc | int 1Ah | show_flag 1 | mov ah, 4 | stc | int 1Ah
        show_flag 1 | cmp ch, 19h | show_flag 1""",
    "33h": """xor ax, ax | int 33h | show ax | mov ax, 7 | mov cx, 80 | mov dx, 160 | int 33h
        mov ax, 4 | mov cx, 400 | mov dx, 24 | int 33h | mov ax, 3 | int 33h | show bx, cx, dx""",
    "33h/01, 02, 06, 0B, 14, 21": """mov ax, 21h | int 33h | show ax | mov ax, 1 | int 33h
        mov ax, 2
        int 33h | mov ax, 6 | xor bx, bx | int 33h | show ax, bx | mov ax, 0Bh | int 33h
        show cx, dx | mov ax, 0Ch | mov cx, 2 | mov dx, text | int 33h | mov ax, 14h | xor cx, cx
        xor dx, dx | int 33h | sub dx, text | show cx, dx""",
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
    "the UART's divisor": """mov dx, 3FBh | mov al, 83h | out dx, al | mov dx, 3F8h | mov al, 12
        out dx, al | in al, dx | mov ah, 0 | show ax | mov dx, 3FBh | mov al, 3 | out dx, al
        in al, dx | show ax | mov dx, 3FDh | in al, dx | show ax""",
    "the interrupt controller": """cli | in al, 21h | mov bl, al | mov al, 0A5h | out 21h, al
        in al, 21h | mov ah, 0 | show ax | mov al, bl | out 21h, al | mov al, 0Bh | out 20h, al
        in al, 20h | show ax | sti""",
    "the speaker's gate": """mov al, 0B6h | out 43h, al | mov al, 5 | out 42h, al | out 42h, al
        in al, 61h | or al, 3 | out 61h, al | in al, 61h | and ax, 3 | show ax""",
    "cursor ports": """bios 0200h, 0, 0, 0C21h | mov dx, 3D4h | mov al, 0Eh | out dx, al
        inc dx | in al, dx | mov bh, al | dec dx | mov al, 0Fh | out dx, al | inc dx | in al, dx
        mov bl, al | show bx""",
    "the DAC's ports": """mov dx, 3C8h | mov al, 5 | out dx, al | inc dx | out dx, al | inc ax
        out dx, al | inc ax | out dx, al | mov dx, 3C7h | mov al, 5 | out dx, al | mov dx, 3C9h
        mov ah, 0 | in al, dx | show ax | in al, dx | show ax | in al, dx | show ax""",
    "the battery clock's ports": """mov al, 0Bh | out 70h, al | in al, 71h | and ax, 6 | show ax
        mov ah, 4 | int 1Ah | mov al, 8 | out 70h, al | in al, 71h | cmp al, dh | show_flag 40h
        mov al, 32h | out 70h, al | in al, 71h | cmp al, ch | show_flag 40h""",
    "the UART's loop": """mov dx, 3FCh | mov al, 13h | out dx, al | mov dx, 3FEh | in al, dx
        and ax, 0F0h | show ax | mov dx, 3F8h | mov al, 'z' | out dx, al | mov dx, 3FDh
        .wait: in al, dx | test al, 1 | jz .wait | mov dx, 3F8h | in al, dx | show ax
        mov dx, 3FFh | out dx, al | in al, dx | show ax""",
}


@pytest.mark.parametrize("name", CASES)
def test_a_service_behaves_as_in_dosbox(dosbox, name):
    assert_alike(dosbox, CASES[name])
