import signal

import pytest

from pyharness import PC
from pyharness.machine.core import Machine
from pyharness.machine.cpu import PostponedSignals
from tests.programs import program


def test_a_signal_waits_for_the_innermost_run_to_end_and_the_handler_comes_back():
    handler, reached = signal.getsignal(signal.SIGINT), []
    with pytest.raises(KeyboardInterrupt), PostponedSignals():
        with PostponedSignals():
            signal.raise_signal(signal.SIGINT)
            reached.append("the end of the run")
        reached.append("the next run")
    assert (reached, signal.getsignal(signal.SIGINT)) == (["the end of the run"], handler)


def test_ctrl_c_ends_a_scripts_delay_in_which_no_instruction_runs(monkeypatch):
    pc, run = PC(program("mov ah, 0 | int 16h | ret")), Machine.run

    def interrupted(machine):
        result = run(machine)
        signal.raise_signal(signal.SIGINT)
        return result

    monkeypatch.setattr(Machine, "run", interrupted)
    with pytest.raises(KeyboardInterrupt):
        pc.type("<60s>")
    assert pc.seconds < 0.1
