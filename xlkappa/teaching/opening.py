"""Reads the stored values of a key or a returned file. Nothing in the file is run or fetched."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from xlkappa import limits
from xlkappa.errors import InputError
from xlkappa.reading import check_workbook_size
from xlkappa.reading.sources.guard import check_bytes
from xlkappa.teaching.messages import refusal
from xlkappa.xlsx.archive import Archive
from xlkappa.xlsx.cells import SheetStream
from xlkappa.xlsx.ranges import Position

UNCALCULATED = object()  # a formula that no spreadsheet has computed
_LARGEST_PART = 30 * limits.MEGABYTE


class StoredBook:
    def __init__(self, parts: ZipFile) -> None:
        self._archive = Archive(parts)
        self._sheets: dict[str, dict[Position, Any]] = {}

    def block(self, name: str, shape: tuple[int, int], shift: Position = (0, 0)) -> list[list[Any]]:
        """The cells from where a defined name starts, or from a little further. An empty one is ""."""
        if not (found := self._archive.range_of(name)):
            raise LookupError(name)
        cells = self._cells(found.sheet)
        top, left = (start + more for start, more in zip(found.corner, shift, strict=True))
        return [[cells.get((top + row, left + column), "") for column in range(shape[1])] for row in range(shape[0])]

    def single(self, name: str) -> Any:
        return self.block(name, (1, 1))[0][0]

    def _cells(self, sheet: str) -> dict[Position, Any]:
        if sheet not in self._sheets:
            self._sheets[sheet] = {
                (row, column): UNCALCULATED if value is None else value
                for row, _, cells in SheetStream(self._archive, sheet)
                for column, _, formula, value in cells
                if value is not None or formula is not None
            }
        return self._sheets[sheet]


@contextmanager
def stored_book(path: Path, otherwise: str) -> Iterator[StoredBook]:
    """Whatever goes wrong within becomes the refusal named by `otherwise`."""
    check_workbook_size(path)
    try:
        with ZipFile(path) as parts:
            largest = max(part.file_size for part in parts.infolist())
            check_bytes(largest, _LARGEST_PART, "limit.unpacked", path.name)
            yield StoredBook(parts)
    except InputError:
        raise
    except Exception as error:  # a broken archive or part raises whatever its parser trips on
        raise refusal(otherwise, file=path.name) from error
