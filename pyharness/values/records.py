"""Classes that list their fields, as dataclasses do, for all that is loaded when a program starts.

`dataclasses` writes and compiles methods for each class. For the machine's forty that took a fifth
of a start. These share theirs.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, TypeVar

if TYPE_CHECKING:
    from typing_extensions import dataclass_transform
else:  # only the type checker needs it, and Python 3.10 has none

    def dataclass_transform(**_options):
        return lambda cls: cls


_T = TypeVar("_T")
_REQUIRED = object()


class _Fresh:
    def __init__(self, make: Callable[[], Any]) -> None:
        self.make = make


def fresh(make: Callable[[], _T]) -> _T:
    """A default that is made anew for each instance."""
    return _Fresh(make)  # type: ignore[return-value]


class _Fields:
    __match_args__: ClassVar[tuple[str, ...]] = ()
    _defaults: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        own = {name: vars(cls).get(name, _REQUIRED) for name in cls.__annotations__}
        cls._defaults = cls._defaults | own
        cls.__match_args__ = tuple(cls._defaults)  # type: ignore[misc]

    def __init__(self, *values: Any, **named: Any) -> None:
        for index, (name, default) in enumerate(self._defaults.items()):
            value = values[index] if index < len(values) else named.pop(name, default)
            if value is _REQUIRED:
                raise TypeError(f"{type(self).__name__} needs {name!r}")
            object.__setattr__(self, name, value.make() if type(value) is _Fresh else value)
        if named or len(values) > len(self._defaults):
            raise TypeError(f"{type(self).__name__} takes {', '.join(self._defaults)}, each once")

    def __repr__(self) -> str:
        fields = (f"{name}={getattr(self, name)!r}" for name in self._defaults)
        return f"{type(self).__name__}({', '.join(fields)})"


@dataclass_transform(eq_default=False)
class Record(_Fields):
    """Can be changed, and equals only itself."""


@dataclass_transform(frozen_default=True)
class Value(_Fields):
    """Cannot be changed, and equals any of its class with the same fields."""

    def __setattr__(self, name: str, _value: object) -> NoReturn:
        raise AttributeError(f"cannot set {name!r}: a {type(self).__name__} does not change")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Value) or type(other) is not type(self):
            return NotImplemented
        return self._fields() == other._fields()

    def __hash__(self) -> int:
        return hash(self._fields())

    def _fields(self) -> tuple[Any, ...]:
        return tuple([getattr(self, name) for name in self._defaults])


_V = TypeVar("_V", bound=Value)


def replace(value: _V, **changes: Any) -> _V:
    """A copy with these fields changed."""
    return type(value)(**{name: getattr(value, name) for name in value._defaults} | changes)
