import re

from pyharness.assembler.listings import listing


def test_a_listing_shows_address_bytes_disassembly_and_source(save, build):
    save("text: db 'Hello, DOS'", "text.inc")
    program = build("org 9000h\nstart:\n\tcbw\n\tjz text + 200\n\trep\n%include 'text.inc'")
    assert [re.sub(" {2,}", " | ", row) for row in listing(program).splitlines()] == [
        "; main.asm",
        "start:",
        "9000 | 98 | cbw | 3 | cbw",
        "9001 | 75 03 | jne 0x9006 | 4 | jz text + 200",
        "9003 | E9 C9 00 | jmp 0x90cf",
        "9006 | F3 | 5 | rep",
        "; text.inc",
        "text:",
        "9007 | 48 65 6C 6C 6F 2C 20 44 | 1 | text: db 'Hello, DOS'",
        "900F | 4F 53",
    ]
