"""A workbook of nothing but cells and names, so that an engine sees no other part of a stranger's file."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from xlsxwriter.utility import xl_col_to_name

from xlkappa.xlsx.cells import CellError
from xlkappa.xlsx.ranges import Position

BareCell = tuple[Position, str | None, Any]  # a formula, or else a value

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN, _LINKS = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"', f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_letters = cache(xl_col_to_name)


def write_bare(path: Path, sheets: Mapping[str, Iterable[BareCell]], names: Mapping[str, str]) -> None:
    numbers = range(1, len(sheets) + 1)
    tabs = (f'<sheet name="{escape(name)}" sheetId="{n}" r:id="rId{n}"/>' for n, name in enumerate(sheets, 1))
    defined = (f'<definedName name="{escape(name)}">{_text(cells)}</definedName>' for name, cells in names.items())
    types = (f'<Override PartName="/xl/sheet{n}.xml" ContentType="{_TYPE}.worksheet+xml"/>' for n in numbers)
    with ZipFile(path, "w") as parts:
        parts.writestr(
            "[Content_Types].xml",
            f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
            '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>{"".join(types)}</Types>',
        )
        parts.writestr("_rels/.rels", _links("officeDocument", ["xl/workbook.xml"]))
        parts.writestr("xl/_rels/workbook.xml.rels", _links("worksheet", [f"sheet{n}.xml" for n in numbers]))
        parts.writestr(
            "xl/workbook.xml",
            f'<workbook {_MAIN} xmlns:r="{_LINKS}"><sheets>{"".join(tabs)}</sheets>'
            f"<definedNames>{''.join(defined)}</definedNames></workbook>",
        )
        for number, cells in enumerate(sheets.values(), 1):
            rows = "".join(_rows(cells))
            parts.writestr(f"xl/sheet{number}.xml", f"<worksheet {_MAIN}><sheetData>{rows}</sheetData></worksheet>")


def _links(kind: str, targets: list[str]) -> str:
    links = (f'<Relationship Id="rId{n}" Type="{_LINKS}/{kind}" Target="{to}"/>' for n, to in enumerate(targets, 1))
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(links)}</Relationships>'


def _rows(cells: Iterable[BareCell]) -> Iterator[str]:
    for row, members in groupby(sorted(cells, key=lambda cell: cell[0]), key=lambda cell: cell[0][0] + 1):
        written = (
            f'<c r="{_letters(place[1])}{row}"{_content(formula, value)}</c>' for place, formula, value in members
        )
        yield f'<row r="{row}">{"".join(written)}</row>'


def _content(formula: str | None, value: Any) -> str:
    if formula:
        return f"><f>{_text(formula)}</f>"
    if isinstance(value, str):
        return f' t="inlineStr"><is><t xml:space="preserve">{_text(value)}</t></is>'
    if isinstance(value, CellError):
        return ' t="e"><v>#N/A</v>'
    return f' t="b"><v>{value:d}</v>' if isinstance(value, bool) else f"><v>{value}</v>"


def _text(text: str) -> str:
    if "_x" in text or not text.isprintable():
        text = _NEEDS_ESCAPE.sub(lambda sign: f"_x{ord(sign[0]):04X}_", text)
    return escape(text, quote=False)
