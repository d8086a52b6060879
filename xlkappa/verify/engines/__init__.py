"""Real spreadsheet engines. They run every formula that they are given, so give them only the program's own."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal
from zipfile import ZipFile

from xlkappa.verify.engines import builtin, libreoffice
from xlkappa.verify.engines.libreoffice import find_libreoffice
from xlkappa.xlsx.archive import Archive
from xlkappa.xlsx.cells import CellError, SheetStream
from xlkappa.xlsx.ranges import Position

__all__ = ["CellError", "Engine", "Recalculated", "find_libreoffice", "recalculate", "recalculate_all"]

Engine = Literal["builtin", "libreoffice"]
Recalculated = dict[str, dict[Position, Any]]  # every formula cell, by sheet

_STORED_VALUE = re.compile(rb'(?: t="[a-z]+")?>(<f[ >][^<]*</f>)<v>[^<]*</v>')


def recalculate(path: Path, engine: Engine) -> Recalculated:
    return recalculate_all([path], engine)[0]


def recalculate_all(paths: Sequence[Path], engine: Engine, locale: str = "en-US") -> list[Recalculated]:
    """The engine starts once for all the files, and never sees their stored values."""
    with tempfile.TemporaryDirectory(prefix="xlkappa-", ignore_cleanup_errors=True) as scratch:
        copies = [Path(scratch, f"{number}.xlsx") for number in range(len(paths))]
        for path, copy in zip(paths, copies, strict=True):
            with ZipFile(path) as source, ZipFile(copy, "w") as target:
                parts = {name: _STORED_VALUE.sub(rb">\1", source.read(name)) for name in source.namelist()}
                for name, part in (builtin.adapted(parts) if engine == "builtin" else parts).items():
                    target.writestr(name, part)
        compute = builtin.compute if engine == "builtin" else libreoffice.compute
        return [_formula_values(computed) for computed in compute(copies, locale)]


def _formula_values(path: Path) -> Recalculated:
    with ZipFile(path) as parts:
        archive = Archive(parts)
        return {
            sheet: {
                (row, column): value
                for row, _, cells in SheetStream(archive, sheet)
                for column, _, formula, value in cells
                if formula is not None
            }
            for sheet in archive.tabs
        }
