"""Keeps the last build of the game, as Python keeps bytecode: assembling takes seconds.

The cache is keyed by all that goes into a build, and can be deleted at any time. After a line with
the key comes what playing needs. The labels and source lines are unpacked only when asked for.
"""

import contextlib
import marshal
import os
import zlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

from pyharness.assembler import assemble
from pyharness.values.errors import HarnessError
from pyharness.values.files import write_file
from pyharness.values.program import Address, Label, Program, SourceLine

_PACKAGE = Path(__file__).resolve().parents[1]
CACHE = _PACKAGE / "__pycache__" / "game.cache"


class _Cached(Program):
    def __init__(self, packed: bytes) -> None:
        vars(self).update(marshal.loads(packed))

    @cached_property
    def _details(self) -> Any:
        return marshal.loads(zlib.decompress(vars(self)["_packed_details"]))

    @cached_property  # type: ignore[misc]
    def lines(self) -> tuple[SourceLine, ...]:
        return tuple(SourceLine(Address(*at), *rest) for at, *rest in self._details["lines"])

    @cached_property  # type: ignore[misc]
    def labels(self) -> dict[str, Label]:
        saved = self._details["labels"].items()
        return {name: Label(Address(*at), *rest) for name, (at, *rest) in saved}

    @cached_property  # type: ignore[misc]
    def constants(self) -> dict[str, int]:
        return dict(self._details["constants"])


def assemble_cached(source: Path, cache: Path = CACHE) -> Program:
    folder = source.parent.resolve()
    try:
        key = _key(source, folder)
    except OSError:
        return assemble(source)
    with contextlib.suppress(OSError):
        heading, _, packed = cache.read_bytes().partition(b"\n")
        if heading == _heading(key, packed):
            return _Cached(packed)
    program = assemble(source)
    if all(Path(file).resolve().is_relative_to(folder) for file in program.files):
        with contextlib.suppress(HarnessError):  # a read-only installation just goes without
            packed = _pack(program)
            write_file(cache, _heading(key, packed) + b"\n" + packed)
    return program


def _heading(key: bytes, packed: bytes) -> bytes:
    return b"%s %d %x" % (key, marshal.version, zlib.crc32(packed))


def _pack(program: Program) -> bytes:
    """Marshal takes only the plainest types, but costs nothing to import."""
    fields = dict(vars(program))
    lines = (vars(line).values() for line in fields.pop("lines"))
    details = {
        "lines": [(tuple(at), *rest) for at, *rest in lines],
        "labels": {name: (tuple(at), *rest) for name, (at, *rest) in fields.pop("labels").items()},
        "constants": dict(fields.pop("constants")),
    }
    return marshal.dumps({**fields, "_packed_details": zlib.compress(marshal.dumps(details))})


def _key(source: Path, folder: Path) -> bytes:
    """The game's files by their contents. The assembler's by date and size, as Python does."""
    sums = [(each.path, _checksum(each)) for each in _files(folder)]
    tools = [each for part in ("assembler", "values") for each in _files(_PACKAGE / part)]
    dates = [(each.path, each.stat().st_mtime_ns, each.stat().st_size) for each in tools]
    packing = Path(__file__).stat().st_mtime_ns
    return ascii([str(source), sorted(sums), sorted(dates), packing]).encode()


def _checksum(entry: os.DirEntry[str]) -> int:
    with open(entry, "rb", buffering=0) as file:  # noqa: PTH123
        return zlib.crc32(file.read())


def _files(folder: str | Path) -> Iterator[os.DirEntry[str]]:
    for entry in list(os.scandir(folder)):
        if entry.is_dir(follow_symlinks=False) and entry.name != "__pycache__":
            yield from _files(entry.path)
        elif entry.is_file():
            yield entry
