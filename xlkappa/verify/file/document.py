"""A workbook under examination: its names, its sheets and its styles."""

import hashlib
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError
from zipfile import BadZipFile, ZipFile

from xlkappa import limits
from xlkappa.errors import InputError
from xlkappa.reading.sources.guard import check_unpacked_size, opened
from xlkappa.verify.file.formulas import FormulaReader
from xlkappa.verify.file.styles import Style, Styles
from xlkappa.verify.findings import say
from xlkappa.xlsx.archive import MAIN, Archive
from xlkappa.xlsx.cells import SheetStream
from xlkappa.xlsx.ranges import Position

Content = tuple[int, str | None, Any]  # a style's number, a formula, and a stored value
EMPTY: Content = (0, None, None)

# RuntimeError is zipfile's for an encrypted part, and LookupError stands for a part or an attribute that is missing.
_BREAKAGES = (BadZipFile, EOFError, LookupError, OverflowError, ParseError, RuntimeError, ValueError, zlib.error)


class Sheet(NamedTuple):
    cells: dict[Position, Content]
    rows: list[Element]  # emptied
    root: Element  # all the rest


class Document:
    def __init__(self, parts: ZipFile, name: str, sha256: str) -> None:
        self.name, self.sha256 = name, sha256
        self._sheets: dict[str, Sheet] = {}
        self._cells_read = 0
        with self.parsing():
            self.archive = Archive(parts)
            if self.archive.workbook.tag != f"{MAIN}workbook":  # another kind of document, or Excel's Strict format
                raise InputError(say("refused.not_xlsx", file=name))
            if len(self.archive.tabs) < len(self.archive.workbook.findall(f"{MAIN}sheets/{MAIN}sheet")):
                raise ValueError("a tab without a part of its own")
            self.styles = Styles(self.archive)

    @contextmanager
    def parsing(self) -> Iterator[None]:
        """Around any code that takes the file's XML apart."""
        try:
            yield
        except InputError:
            raise
        except _BREAKAGES as error:
            raise InputError(say("refused.damaged", file=self.name)) from error

    def value_of(self, name: str) -> Any:
        found = self.archive.range_of(name)
        return found and self.sheet(found.sheet).cells.get(found.corner, EMPTY)[2]

    def style(self, number: int) -> Style:
        if not 0 <= number < len(self.styles.of_cells):
            raise InputError(say("refused.damaged", file=self.name))
        return self.styles.of_cells[number]

    def sheet(self, name: str) -> Sheet:
        if name not in self._sheets:
            with self.parsing():
                self._sheets[name] = self._read(name)
        return self._sheets[name]

    def forget(self, name: str) -> None:
        """So that a large workbook is never in memory whole."""
        del self._sheets[name]

    def _read(self, name: str) -> Sheet:
        stream, formulas, cells, rows = SheetStream(self.archive, name), FormulaReader(), {}, []
        for row, element, found in stream:
            rows.append(element)
            for column, style, formula, value in found:
                place = row, column
                cells[place] = style, None if formula is None else formulas.text(formula, place), value
            self._cells_read += len(found)
            if self._cells_read > 2 * limits.MAX_CELLS_WRITTEN:  # labels and formatted empty cells count here
                raise InputError(say("refused.too_large", file=self.name))
        return Sheet(cells, rows, stream.root)


@contextmanager
def opened_document(path: Path) -> Iterator[Document]:
    with opened(path) as stream:
        if stream.read(2) != b"PK":
            raise InputError(say("refused.not_xlsx", file=path.name))
        parts = check_unpacked_size(stream, path.name)
        if "_rels/.rels" not in parts:
            raise InputError(say("refused.not_xlsx", file=path.name))
        if len(set(map(str.lower, parts))) < len(ZipFile(stream).infolist()):  # programs differ on which twin they open
            raise InputError(say("refused.damaged", file=path.name))
        stream.seek(0)
        sha256 = hashlib.sha256(stream.read()).hexdigest()
        with ZipFile(stream) as archive:
            yield Document(archive, path.name, sha256)
