"""How soon a scripted game starts, and a runaway program is given up."""

import contextlib
import statistics
import subprocess
import sys
import time

from pyharness import PC, GuestError
from tests.benchmarks.speed import report, timed
from tests.programs import program

HOOK = "mov ax, 25{:02X}h | mov dx, hook | int 21h"
RUNAWAYS = (
    "jmp $",
    "again: inc byte [patch + 1] | patch: mov al, 0 | jmp again",
    f"{HOOK.format(0x60)} | again: int 60h | jmp again | hook: iret",
    f"{HOOK.format(0)} | xor bl, bl | div bl | hook: iret",
    f"{HOOK.format(0x1C)} | mov al, 34h | out 43h, al | mov al, 2 | out 40h, al | mov al, 0"
    " | out 40h, al | jmp $ | hook: iret",
    "cli | mov al, 20h | again: out 20h, al | jmp again",
    "again: mov ah, 86h | xor cx, cx | mov dx, 10 | int 15h | jmp again",
    "mov dx, 3F8h | again: out dx, al | jmp again",
    "again: mov ax, 0E41h | int 10h | jmp again",
)


def measure(_folder):
    def run(*arguments):
        return timed(lambda: subprocess.run([sys.executable, *arguments], capture_output=True))

    # Pair by pair, since a shared machine changes speed from one second to the next.
    ratio = statistics.median(
        run("-m", "pyharness.run", "--keys", "") / run("-c", "import unicorn") for _ in range(61)
    )
    report("A scripted start, against `import unicorn` (61 pairs)", f"{ratio:.2f} times")

    def patience(source):
        start = time.process_time()
        with contextlib.suppress(GuestError):
            PC(program(source))
        return time.process_time() - start

    times = ", ".join(f"{patience(source):.1f}" for source in RUNAWAYS)
    report('CPU until "never settled", for each runaway', f"{times} s")
