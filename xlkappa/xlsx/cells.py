"""Streams the cells of a sheet, each with its formula and its stored value."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

from xlsxwriter.utility import xl_cell_to_rowcol

from xlkappa.xlsx.archive import Archive
from xlkappa.xlsx.streaming import Children, chunks_of
from xlkappa.xlsx.texts import unescaped

# Its column, from 0; its style's number; its <f>, if any; and its value, which is None where the file stores none.
Cell = tuple[int, int, Element | None, Any]


@dataclass(frozen=True)
class CellError:
    code: str  # such as #DIV/0!

    def __str__(self) -> str:
        return self.code


class SheetStream:
    """Each row's number from 0, its emptied element, and its cells. Afterwards, `root` holds the rest of the sheet."""

    root: Element

    def __init__(self, archive: Archive, sheet: str) -> None:
        self._archive, self._part = archive, archive.tabs[sheet].part
        self._row, self._cell, self._formula, self._value = map(archive.tag, ("row", "c", "f", "v"))

    def __iter__(self) -> Iterator[tuple[int, Element, list[Cell]]]:
        rows = Children(chunks_of(self._archive.parts.open(self._part)), self._archive.tag("sheetData"))
        row = -1
        for element in rows:
            above, row = row, int(element.attrib.setdefault("r", str(row + 2))) - 1
            # Programs disagree on which of two cells with one address they show.
            if element.tag != self._row or row <= above:
                raise ValueError("rows out of order")
            cells = self._cells(element, str(row + 1))
            del element[:]
            yield row, element, cells
        self.root = rows.root
        if next(self.root.iter(self._row), None) is not None:
            raise ValueError("rows that no program would show")

    def _cells(self, row: Element, digits: str) -> list[Cell]:
        cells: list[Cell] = []
        column, string, formula, value = -1, self._archive.texts.shared, self._formula, self._value
        for cell in row.findall(self._cell):
            address, kind, text = cell.get("r"), cell.get("t", "n"), cell.findtext(value)
            left, column = column, _column(address.removesuffix(digits)) if address else column + 1
            if column <= left:
                raise ValueError("cells out of order")
            if text and kind == "n":
                stored: Any = float(text)
            else:
                stored = string(int(text)) if text and kind == "s" else self._rarer_value(cell, kind, text)
            cells.append((column, int(cell.get("s", 0)), cell.find(formula), stored))
        return cells

    def _rarer_value(self, cell: Element, kind: str, text: str | None) -> Any:
        if kind == "str":
            return text and unescaped(text)
        if kind == "inlineStr" and (inline := cell.find(self._archive.tag("is"))) is not None:
            return self._archive.texts.of(inline)
        if not text:
            return None
        if kind == "b":
            return text.strip() in ("1", "true")
        return CellError(text) if kind == "e" else text


@cache
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError("a cell outside its row")
    return int(xl_cell_to_rowcol(f"{letters}1")[1])
