"""No trick for speed, and nothing that ran before, may change what code does."""

import pytest

from pyharness.machine.cpu.counter import EngineCounter, best_counter
from pyharness.machine.cpu.engine import Engine
from tests.cpu.random_code import WAYS, outcome


def test_this_unicorn_lets_its_own_count_be_read():
    """Or everything here would compare the documented way with itself."""
    assert isinstance(best_counter(Engine()), EngineCounter)


@pytest.mark.parametrize("is_8086", [False, True], ids=["386", "8086"])
@pytest.mark.parametrize("seed", range(12))
def test_random_code_ends_alike_however_it_is_run(seed, is_8086):
    expected = outcome(seed, is_8086, "plain", count=3000)
    assert [way for way in WAYS if outcome(seed, is_8086, way, count=3000) != expected] == []
