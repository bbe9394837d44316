import hashlib

import pytest

from pyharness import PC
from tests.game.pc.drivers import BUFFER, WAIT
from tests.programs import program

# The short examples of FIPS 180-2, appendix B, and two more that NIST publishes with them.
PUBLISHED = {
    b"": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
    b"abc": "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
    b"abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq": (
        "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"
    ),
    b"abcdefghbcdefghicdefghijdefghijkefghijklfghijklmghijklmn"
    b"hijklmnoijklmnopjklmnopqklmnopqrlmnopqrsmnopqrstnopqrstu": (
        "cf5b16a778af8380036ce59e7b0492370b249b11e8f07a51afac45037afee9d1"
    ),
}


def hasher():
    source = f'cpu 8086\n%include "macros.inc"\n{WAIT}\n%include "game/link/sha256.asm"'
    return PC(program(source))


def sha256(pc, *parts):
    pc.call("sha256_begin")
    for part in filter(None, parts):
        pc.write(BUFFER, part)
        pc.call("sha256_add", si=BUFFER, cx=len(part))
    pc.call("sha256_finish", di=BUFFER)
    return pc.read(BUFFER, 32).hex()


@pytest.mark.parametrize("message", PUBLISHED, ids=len)
def test_the_published_vectors(message):
    assert sha256(hasher(), message) == PUBLISHED[message]


def test_every_way_of_padding_and_a_length_past_16_bits():
    pc, data = hasher(), bytes(range(256)) * 33
    for size in (1, 26, 54, 55, 56, 57, 63, 64, 65, 119, 120, 8200):
        assert sha256(pc, data[:5][:size], data[5:size]) == hashlib.sha256(data[:size]).hexdigest()
