"""A whole scripted match, against DOSBox."""

import shutil

from pyharness import PC
from tests.benchmarks.speed import report, timed
from tests.dosbox import oracle
from tests.game.player import winning_script
from tests.programs import game


def measure(_folder):
    if not shutil.which("dosbox"):
        report("A scripted match, against DOSBox", "skipped: dosbox is not installed")
        return
    script = winning_script("/S:7")

    def ours():
        pc = PC(game(), args="/S:7")
        pc.type(script)
        assert "FIM DE JOGO" in pc.screen

    def theirs():
        oracle.run(game().image, script, args="/S:7")

    here, there = map(min, zip(*[(timed(ours), timed(theirs)) for _ in range(7)], strict=True))
    report(
        "A scripted match, against DOSBox (best of 7)",
        f"{there / here:.1f}x as fast ({here:.2f} s, {there:.2f} s)",
    )
