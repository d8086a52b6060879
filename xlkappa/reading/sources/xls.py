""".xls workbooks, through calamine."""

import struct
from collections.abc import Iterator, Sequence
from functools import cache
from typing import BinaryIO

from olefile import OleFileIO
from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from xlkappa import limits
from xlkappa.reading.document import Document
from xlkappa.reading.faults import UNCALCULATED
from xlkappa.reading.grid import Origin
from xlkappa.reading.messages import check_count, refusal
from xlkappa.reading.options import Request
from xlkappa.reading.sources.guard import check_bytes
from xlkappa.reading.sources.rows import Row, documents_of
from xlkappa.reading.sources.sheets import choose_sheet

# Records, by their numbers in [MS-XLS] 2.3.
_FORMULA, _END, _PASSWORD, _SHEET, _CALCULATED_BY = 6, 10, 47, 133, 449
_PLACEHOLDERS = (bytes(8), b"\x03\0\0\0\0\0\xff\xff")  # zero, and an empty text


def read_xls(stream: BinaryIO, file: str, request: Request) -> Iterator[Document]:
    uncalculated = _uncalculated_cells(_workbook_stream(stream, file))
    stream.seek(0)
    book = CalamineWorkbook.from_filelike(stream)
    sheet = cache(lambda name: book.get_sheet_by_name(name, load_merged_cells=True))

    def rows(name: str) -> Iterator[Row]:
        return _rows(sheet(name), uncalculated.get(book.sheet_names.index(name), {}))

    sheets = (entry for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet)
    visible = {entry.name: entry.visible == SheetVisibleEnum.Visible for entry in sheets}
    name = choose_sheet(visible, rows, file, request)
    origin, cells = Origin("sheet", file, name), sheet(name).iter_rows() if sheet(name).start else ()
    filled = [len(row) - row.count("") for row in cells]
    check_count(sum(filled), limits.MAX_CELLS_READ, "limit.cells", origin.name)
    ranges = sheet(name).merged_cell_ranges
    merges = [(top + 1, left + 1, bottom + 1, right + 1) for (top, left), (bottom, right) in ranges]
    return documents_of(origin, rows(name), lambda _: len(filled) - filled.count(0), merges)


def _workbook_stream(stream: BinaryIO, file: str) -> bytes:
    container = OleFileIO(stream)
    if container.exists("EncryptedPackage"):  # an .xlsx with a password comes in the container of an .xls
        raise refusal("file.password", file=file)
    name = "Workbook" if container.exists("Workbook") else "Book"
    check_bytes(container.get_size(name), limits.MAX_XLS_BYTES, "limit.xls", file)
    content: bytes = container.openstream(name).read()
    if any(kind == _PASSWORD for kind, _ in _records(content, 0)):
        raise refusal("file.password", file=file)
    return content


def _records(content: bytes, start: int) -> Iterator[tuple[int, int]]:
    """The kind of each record of a sheet, or of the workbook itself, and where its fields start."""
    while start + 4 <= len(content):
        kind, size = struct.unpack_from("<HH", content, start)
        if kind == _END:
            return
        yield kind, start + 4
        start += 4 + size


def _uncalculated_cells(content: bytes) -> dict[int, dict[int, list[int]]]:
    """Their columns, by sheet and by row, all from 0.

    Every formula of an .xls has a value. Libraries store a placeholder, and name no engine that calculated it.
    """
    records = list(_records(content, 0))
    if any(kind == _CALCULATED_BY and any(content[at + 4 : at + 8]) for kind, at in records):
        return {}
    cells: dict[int, dict[int, list[int]]] = {}
    starts = [struct.unpack_from("<I", content, at)[0] for kind, at in records if kind == _SHEET]
    for sheet, start in enumerate(starts):
        for at in (at for kind, at in _records(content, start) if kind == _FORMULA):
            row, column, _, value = struct.unpack_from("<3H8s", content, at)
            if value not in _PLACEHOLDERS:
                return {}
            cells.setdefault(sheet, {}).setdefault(row, []).append(column)
    return cells


def _rows(sheet: CalamineSheet, uncalculated: dict[int, list[int]]) -> Iterator[Row]:
    if sheet.start is None:
        return
    # calamine yields the empty rows above the first cell, but not the empty columns to its left.
    rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    for row, found in enumerate(rows):
        if row in uncalculated or found.count("") < len(found):
            cells = {column: cell for column, cell in enumerate(found, sheet.start[1] + 1) if cell != ""}
            cells |= {column + 1: UNCALCULATED for column in uncalculated.get(row, ())}
            yield row + 1, list(cells), [cell.value if isinstance(cell, CellError) else cell for cell in cells.values()]
