"""The pace of grading. `CLASS_SIZE=1000 make bench ARGS=grading` measures a larger class."""

import contextlib
import os
import subprocess
import sys
import time

from tests.benchmarks.speed import peak_megabytes, report
from tests.manual import block

TESTS = """
import pytest
from pyharness import PC

@pytest.mark.parametrize("n", range(5))
def test_sum(submission, n):
    assert PC(submission, start=False).call("sum", n, 1).ax == n + 1

@pytest.mark.parametrize("n", range(5))
def test_dialogue(submission, n):
    pc = PC(submission)
    pc.type(str(n))
    assert pc.output == str(2 * n)
"""


def measure(folder):
    size = int(os.environ.get("CLASS_SIZE", "100"))
    (folder / "test_it.py").write_text(TESTS)
    (folder / "class").mkdir()
    answer = block("grading.md", "asm")
    for student in range(size):
        work = answer if student % 4 else answer.replace("add     ax", "sub ax")
        (folder / "class" / f"s{student}.asm").write_text(work)
    command = [sys.executable, "-m", "pyharness.grade", "test_it.py", "class"]
    start = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:  # `wait4` would report this process's peak, if that is higher
        with contextlib.suppress(OSError, IndexError):
            peak = peak_megabytes(process.pid)
        time.sleep(0.01)
    assert process.returncode == 0
    figures = f"{time.perf_counter() - start:.0f} s, {peak:.0f} MB in the grader's own process"
    report(f"Grading {size:,} submissions with 10 tests, a quarter wrong", figures)
