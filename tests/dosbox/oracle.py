"""Runs an unchanged program in headless DOSBox 0.74 and returns its screen at every key.

Keys are scripted as for `PC`. The tick count moves only when the program runs `sti` then `hlt`,
so runs repeat exactly; a program that spins on the clock needs `free_clock`. Ticks come 256 times
as fast as on a PC, unless `real_time` is given.

Limits: video page 0 only; keys do not pass through INT 09h; the program must not reprogram the
timer, nor wait for keys in INT 21h/3Fh. DOSBox's CPU is a 386, so agreement here does not prove
that code is fit for an 8086.
"""

import contextlib
import os
import struct
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from pyharness import Screen, assemble
from pyharness.driver.pilot import IDLE_SECONDS, to_ticks
from pyharness.machine.dos.loader import command_tail
from pyharness.values.keys import parse_script

LAUNCHER = Path(__file__).with_name("launcher.asm")
FRAME = struct.Struct("<cB256s4000s")
EXITED, NOT_STARTED = b"X", b"F"
TIMEOUT = 60

CONFIG = """\
[sdl]
output=surface
[dosbox]
machine={adapter}
[render]
frameskip=10
scaler=none
[cpu]
core=normal
cycles=fixed {cycles}
[mixer]
nosound=true
[midi]
mpu401=none
mididevice=none
[sblaster]
sbtype=none
oplmode=none
[serial]
serial1={serial}
serial2=disabled
[dos]
keyboardlayout=none
[autoexec]
{keyb}
mount c .
c:
"""


@dataclass(frozen=True)
class Frame:
    """The machine just before a key is typed. The last frame is the exit, or the last wait."""

    screen: Screen
    cursor: tuple[int, int]
    exit_code: int | None
    ticks: int


def run(
    image,
    keys="",
    *,
    args="",
    ticks=0,
    codepage=437,
    adapter="svga_s3",
    free_clock=False,
    real_time=False,
    serial="disabled",
    cycles=50000,
):
    with tempfile.TemporaryDirectory(prefix="oracle") as name:
        drive = Path(name)
        tail = command_tail(args, codepage)
        (drive / "PROG.COM").write_bytes(image)
        (drive / "KEYS.BIN").write_bytes(_script(keys))
        (drive / "TAIL.BIN").write_bytes(bytes([len(tail)]) + tail + b"\r")
        (drive / "FRAMES.BIN").touch()
        keyb = "" if codepage == 437 else f"keyb us {codepage}"
        (drive / "dosbox.conf").write_text(
            CONFIG.format(adapter=adapter, keyb=keyb, serial=serial, cycles=cycles)
            + "LAUNCHER.COM\n"
        )
        video = 0xB000 if adapter == "hercules" else 0xB800
        defines = {"TICKS": ticks, "FREE_CLOCK": int(free_clock or real_time), "VIDEO": video}
        defines["PIT_DIVISOR"] = 0 if real_time else 256
        launcher = assemble(LAUNCHER, defines=defines, include_dirs=[drive])
        (drive / "LAUNCHER.COM").write_bytes(launcher.image)
        run_until_done(drive)
        records = FRAME.iter_unpack((drive / "FRAMES.BIN").read_bytes())
    frames = []
    for kind, code, bios_data, raw in records:
        assert kind != NOT_STARTED, f"DOS could not start the program (error {code})"
        cursor = bios_data[0x51], bios_data[0x50]
        exit_code, ticks = (
            code if kind == EXITED else None,
            struct.unpack_from("<I", bios_data, 0x6C),
        )
        frames.append(Frame(Screen(raw, codepage), cursor, exit_code, *ticks))
    return frames


def _script(keys):
    """Each key with the ticks that a polling program waits for it, then a key of 0."""
    idle = to_ticks(IDLE_SECONDS)
    pairs = [
        (stroke.code, idle if stroke.delay is None else to_ticks(stroke.delay))
        for stroke in parse_script(keys)
    ]
    return b"".join(struct.pack("<HH", *pair) for pair in [*pairs, (0, idle)])


def run_until_done(drive):
    """Start DOSBox on the folder's dosbox.conf, and end it once a file named DONE appears."""
    with started(drive) as wait_for:
        wait_for("DONE")


@contextlib.contextmanager
def started(drive, **environment):
    """Gives a function that waits for the guest to make a file."""
    headless = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "HOME": str(drive)}
    log = drive / "dosbox.log"
    deadline = time.monotonic() + TIMEOUT
    with log.open("wb") as output:
        dosbox = subprocess.Popen(
            ["dosbox", "-conf", "dosbox.conf"],
            cwd=drive,
            env=os.environ | headless | environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )

    def wait_for(name):
        while not (drive / name).exists():
            assert dosbox.poll() is None, "DOSBox quit: " + log.read_text(errors="replace")
            assert time.monotonic() < deadline, "DOSBox hung, or the program needs free_clock"
            time.sleep(0.005)

    try:
        yield wait_for
    finally:
        dosbox.kill()
        dosbox.wait()
