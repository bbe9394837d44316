import copy
import pickle

import pytest

from pyharness.values.records import Record, Value, fresh, replace


class Point(Value):
    x: int
    y: int = 0


class Size(Value):
    x: int
    y: int = 0


class Device(Record):
    port: int = 7


class Printer(Device):
    queue: list = fresh(list)


def test_fields_are_inherited_and_a_fresh_default_is_never_shared():
    first, second = Printer(), Printer(8)
    first.queue.append(1)
    assert repr(first) == "Printer(port=7, queue=[1])"
    assert repr(second) == "Printer(port=8, queue=[])"


def test_values_are_equal_by_class_and_fields_and_records_by_identity():
    assert {Point(1), Point(x=1, y=0), pickle.loads(pickle.dumps(Point(1)))} == {Point(1)}
    assert Point(1) not in (Point(1, 2), Size(1), (1, 0))
    assert copy.deepcopy(device := Device()) != device


def test_a_value_changes_only_into_a_copy():
    with pytest.raises(AttributeError, match="a Point does not change"):
        Point(1).x = 2
    assert replace(Point(1, 2), x=3) == Point(3, 2)


@pytest.mark.parametrize(
    "make", [Point, lambda: Point(1, 2, 3), lambda: Point(1, x=1), lambda: Point(1, z=1)]
)
def test_wrong_arguments_are_refused(make):
    with pytest.raises(TypeError, match=r"Point (needs 'x'|takes x, y)"):
        make()
