"""Live play: how soon it starts and answers, and what it costs while it waits."""

import socket
import statistics
import subprocess
import sys
import time
from pathlib import Path

import pexpect

from tests.benchmarks.speed import peak_megabytes, report, timed
from tests.programs import write_source
from tests.terminal.console import PATIENCE, Console, free_port

SPINNERS = {
    "the keyboard": "again: mov ah, 1 | int 16h | jz again",
    "INT 1Ah": "again: mov ah, 0 | int 1Ah | jmp again",
    "INT 21h/2Ch": "again: mov ah, 2Ch | int 21h | jmp again",
    "0040:006C": "mov ax, 40h | mov ds, ax | again: mov ax, [6Ch] | jmp again",
    "port 3DAh": "mov dx, 3DAh | again: in al, dx | jmp again",
}
# Guests that ignore Ctrl-C, and are slow to emulate.
STUBBORN = (
    "cli | jmp $",
    "again: inc byte [patch + 1] | patch: mov al, 0 | jmp again",
    "mov ax, 2560h | mov dx, hook | int 21h | again: int 60h | jmp again | hook: iret",
    "again: mov ax, 0E41h | int 10h | jmp again",
)
ECHO_ON_COM1 = (
    "xor dx, dx | again: mov ah, 2 | int 14h | test ah, 80h | jnz again | "
    "mov ah, 1 | int 14h | jmp again"
)
SAY_READY = "mov ax, 0E21h | int 10h | "


def share_of_a_core(console, seconds):
    def used():  # the scheduler's own nanoseconds: clock ticks are too coarse for 1%
        threads = Path(f"/proc/{console.child.pid}/task").glob("*/schedstat")
        return sum(int(path.read_text().split()[0]) for path in threads) / 1e9

    before, start = used(), time.monotonic()
    while time.monotonic() < start + seconds:
        console.drain(0.01)  # or a full terminal would hold the painter up
    return f"{(used() - before) / (time.monotonic() - start):.1%} of a core"


def start_up():
    def title():
        start = time.perf_counter()
        with Console() as console:
            console.child.expect("Autores")
            return time.perf_counter() - start

    def imports():
        return timed(lambda: subprocess.run([sys.executable, "-c", "import unicorn, blessed"]))

    ours, floor = map(
        statistics.median, zip(*[(title(), imports()) for _ in range(11)], strict=True)
    )
    report("Command to title screen (median of 11)", f"{ours:.2f} s")
    report("  against `import unicorn, blessed`", f"{ours / floor:.2f} times")


def the_game():
    with Console("--args", "/S:7", COLORTERM="truecolor") as console:
        console.type("Ja", until="SUA VEZ!")

        def press(key):
            console.child.send(key)
            console.child.read_nonblocking(65536, 5)

        delays = []
        for key in "5\x7f" * 50:
            console.drain(0.02)
            delays.append(timed(lambda key=key: press(key)))
        report("Key to paint (median of 100)", f"{statistics.median(delays) * 1000:.1f} ms")
        if sys.platform == "linux":
            report("At a prompt", share_of_a_core(console, 3))
            console.child.send("99")
            report("During the effects of a turn", share_of_a_core(console, 3))
            report("Peak resident memory", f"{peak_megabytes(console.child.pid):.0f} MB")


def interrupting(folder):
    def delay(loop):
        with Console(write_source(folder, SAY_READY + loop)) as console:
            console.child.expect("[!A]")
            time.sleep(0.3)
            console.child.send("\x03")
            return timed(lambda: console.child.expect(pexpect.EOF))

    slowest = max(map(delay, STUBBORN))
    report(f"Ctrl-C to exit (slowest of {len(STUBBORN)} stubborn guests)", f"{slowest:.2f} s")


def cable(folder):
    port, source = free_port(), write_source(folder, SAY_READY + ECHO_ON_COM1)
    with Console(source, "--serial", f"listen:{port}") as console:
        console.wait_for("!")
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as peer:
            delays = []
            for _ in range(100):
                time.sleep(0.02)
                delays.append(timed(lambda: peer.send(b"?") and peer.recv(1)))
    report("A byte to COM1 and back (median of 100)", f"{statistics.median(delays) * 1000:.1f} ms")


def spinning(folder):
    for name, loop in SPINNERS.items():
        with Console(write_source(folder, SAY_READY + loop)) as console:
            console.wait_for("!")
            report(f"Spinning on {name}", share_of_a_core(console, 2))


def measure(folder):
    start_up()
    the_game()
    interrupting(folder)
    cable(folder)
    if sys.platform == "linux":
        spinning(folder)
