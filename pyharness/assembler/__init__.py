"""An assembler for 16-bit DOS programs in NASM's or MASM's syntax, with Keystone as its encoder.

`building` finds the dialect of the `source`. Its front end, `nasm` or `masm`, reads it into
statements, which the one `backend` lays out, encodes and links.
"""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from pyharness.values.program import Program


def assemble(
    source: str | os.PathLike[str],
    syntax: str | None = None,
    cpu: int | str | None = None,
    link: Iterable[str | os.PathLike[str]] = (),
    *,
    defines: Mapping[str, str | int] | None = None,
    include_dirs: Iterable[str | os.PathLike[str]] = (),
) -> Program:
    """Assemble a file, or raise an AssemblyError that holds all its errors.

    `syntax` is "nasm" or "masm", if it is not to be detected. `cpu` is 8086, 186 or 286. `link`
    names other MASM modules. `defines` and `include_dirs` are -D and -I.
    """
    from pyharness.assembler.building import build  # slow to load, and playing does not need it

    others = [link] if isinstance(link, str | os.PathLike) else link
    sources = [Path(source), *map(Path, others)]
    return build(sources, syntax, cpu, defines or {}, [Path(folder) for folder in include_dirs])
