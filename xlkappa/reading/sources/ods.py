""".ods workbooks (OpenDocument 1.3, part 3). calamine would hold every empty cell as far as a stray one."""

import datetime
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import Any
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from defusedxml.ElementTree import fromstring

from xlkappa import limits
from xlkappa.reading.document import Document, Merge
from xlkappa.reading.faults import UNCALCULATED
from xlkappa.reading.grid import Origin
from xlkappa.reading.messages import check_count, refusal, say
from xlkappa.reading.options import Request
from xlkappa.reading.sources.rows import Row, documents_of
from xlkappa.reading.sources.sheets import choose_sheet
from xlkappa.xlsx.streaming import CHUNK, Children, chunks_of

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)
_KIND, _NUMBER, _STRING = (_OFFICE + name for name in ("value-type", "value", "string-value"))
_PARAGRAPH = f"{_TEXT}p"
_CALC_KIND = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_ROW, _ROWS, _COLUMNS = (_TABLE + name for name in ("table-row", "number-rows-repeated", "number-columns-repeated"))
_GROUPS = {_TABLE + name for name in ("table-header-rows", "table-row-group", "table-rows")}
_SPACES = {_TEXT + name for name in ("s", "tab", "line-break")}
_SHEET = "{*}body/{*}spreadsheet/{*}table"
_SHEET_START = re.compile(rb'(<table:table\s(?:[^>"]|"[^"]*")*?)/?>')
_DURATION = re.compile(r"-?PT(\d+)H(\d+)M([\d.]+)S")


class OdsBook:
    """All the sheets are in one part. Each is cut out of it, so that reading one does not wait for those before."""

    def __init__(self, parts: ZipFile, file: str, request: Request) -> None:
        self._file, self._request, self._content = file, request, bytearray()
        self._place = say("place.file", file=file)
        if "META-INF/manifest.xml" in parts.namelist() and b":encryption-data" in parts.read("META-INF/manifest.xml"):
            raise refusal("file.password", file=file)
        for chunk in chunks_of(parts.open("content.xml")):
            self._content += chunk
        starts, end = list(_SHEET_START.finditer(self._content)), self._content.rindex(b"</office:spreadsheet>")
        self._head, self._tail = bytes(self._content[: starts[0].start()]), bytes(self._content[end:])
        outline = fromstring(b"".join([self._head, *(start[1] + b"/>" for start in starts), self._tail]))
        styles = outline.findall(f".//{_STYLE}table-properties[@{_TABLE}display='false']/..")
        hidden = {style.attrib[f"{_STYLE}name"] for style in styles}
        self._visible = {
            sheet.attrib[f"{_TABLE}name"]: sheet.get(f"{_TABLE}style-name") not in hidden
            for sheet in outline.iterfind(_SHEET)
            if sheet.attrib
        }
        self._spans = dict(zip(self._visible, pairwise([*(start.start() for start in starts), end]), strict=True))

    def documents(self) -> Iterator[Document]:
        name = choose_sheet(self._visible, self._rows, self._file, self._request)
        cells = self._content.count(b"</text:p></table:table-cell>", *self._spans[name])
        cells -= self._content.count(b"<text:p></text:p>", *self._spans[name])
        merges: list[Merge] = []
        has_merges = self._content.find(b"-spanned", *self._spans[name]) >= 0
        rows = self._rows(name, merges if has_merges else None)
        return documents_of(Origin("sheet", self._file, name), rows, lambda width: cells // width, merges)

    def _rows(self, name: str, merges: list[Merge] | None = None) -> Iterator[Row]:
        start, end = self._spans[name]
        body = (bytes(self._content[at : min(at + CHUNK, end)]) for at in range(start, end, CHUNK))
        number = 1
        for row in _rows_among(Children(chain([self._head], body, [self._tail]), _SHEET)):
            (columns, values), repeats = self._cells(row), _repeats(row, _ROWS)
            if values:
                check_count(repeats * len(values), limits.MAX_CELLS_READ, "limit.cells", self._place)
                yield from ((copy, columns, values) for copy in range(number, number + repeats))
                if merges is not None:
                    merges += _merges(row, number)
            number += repeats

    def _cells(self, row: Element) -> tuple[list[int], list[object]]:
        columns: list[int] = []
        values: list[object] = []
        column = 1
        for cell in row:
            value, repeats = _value(cell), 1 if cell.get(_COLUMNS) is None else _repeats(cell, _COLUMNS)
            if value != "" and repeats == 1:
                columns.append(column)
                values.append(value)
            elif value != "":
                check_count(len(values) + repeats, limits.MAX_CELLS_READ, "limit.cells", self._place)
                columns += range(column, column + repeats)
                values += [value] * repeats
            column += repeats
        return columns, values


def _rows_among(elements: Iterable[Element]) -> Iterator[Element]:
    for element in elements:
        if element.tag == _ROW:
            yield element
        elif element.tag in _GROUPS:
            yield from _rows_among(element)


def _merges(row: Element, top: int) -> Iterator[Merge]:
    left = 1
    for cell in row:
        height, width = (_repeats(cell, f"{_TABLE}number-{side}-spanned") for side in ("rows", "columns"))
        if height * width > 1:
            yield top, left, top + height - 1, left + width - 1
        left += _repeats(cell, _COLUMNS)


def _repeats(element: Element, attribute: str) -> int:
    if (repeats := int(element.get(attribute, 1))) < 1:
        raise ValueError("repeated less than once")
    return repeats


def _value(cell: Element) -> Any:
    kind = cell.get(_KIND)
    if cell.get(_CALC_KIND) != "error":  # which LibreOffice also stores as 0, or as an empty text
        if kind in ("float", "percentage", "currency"):
            return float(cell.attrib[_NUMBER])
        if kind == "boolean":
            return cell.attrib[f"{_OFFICE}boolean-value"].lower() in ("true", "1")
        if kind == "date":
            return cell.attrib[f"{_OFFICE}date-value"].removesuffix("T00:00:00")
        if kind == "time":
            hours, minutes, seconds = map(float, _DURATION.findall(cell.attrib[f"{_OFFICE}time-value"])[0])
            return datetime.timedelta(hours=hours, minutes=minutes, seconds=seconds)
        if stored := cell.get(_STRING):
            return stored
    if paragraphs := cell.findall(_PARAGRAPH):
        return " ".join(map(_text, paragraphs))
    return UNCALCULATED if kind is None and cell.get(f"{_TABLE}formula") else ""


def _text(element: Element) -> str:
    """Runs of spaces need not be counted, since reading makes one of each."""
    text = " " if element.tag in _SPACES else element.text or ""
    for child in element:
        text += _text(child) + (child.tail or "")
    return text
