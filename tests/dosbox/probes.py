"""Macros and data for small programs that show what a service or a device did."""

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
    pushf | mov bp, sp | and word [bp], %1 | call record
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
