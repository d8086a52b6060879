"""What keeps a cell from view: hidden sheets, rows and columns, merges, and conditional formats."""

import re
from itertools import product
from xml.etree.ElementTree import Element

from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name

from xlkappa.verify.file.document import EMPTY, Document, Sheet
from xlkappa.verify.file.styles import Style
from xlkappa.verify.findings import Findings
from xlkappa.workbook.places import Page
from xlkappa.xlsx.archive import MAIN, is_set
from xlkappa.xlsx.ranges import Position, corners

_LOWEST_ROW, _NARROWEST_COLUMN = 5, 1.5  # points, and characters
_EXCEL_2010 = "{http://schemas.microsoft.com/office/spreadsheetml/2009/9/main}"


def check_visibility(document: Document, page: Page, findings: Findings) -> None:
    sheet, width = document.sheet(page.name), max(item.column + item.width for item in page.items)
    if document.archive.tabs[page.name].is_hidden:
        findings.add("hidden_sheet", page.name)
    if any(view.get("showZeros") in ("0", "false") for view in sheet.root.iter(f"{MAIN}sheetView")):
        findings.add("hidden_zeros", page.name)
    defaults = {name: value for item in sheet.root.iter(f"{MAIN}sheetFormatPr") for name, value in item.items()}
    with document.parsing():
        for row in sheet.rows:
            number = int(row.attrib["r"])
            if number <= page.rows and _is_hidden(row, "ht", defaults.get("defaultRowHeight"), _LOWEST_ROW):
                findings.add("hidden_row", page.name, (number - 1, 0), row=number)
        spans = sheet.root.findall(f"{MAIN}cols/{MAIN}col")
        for column in range(width):
            own = [span for span in spans if int(span.attrib["min"]) <= column + 1 <= int(span.attrib["max"])]
            default = defaults.get("defaultColWidth")
            if any(_is_hidden(span, "width", default, _NARROWEST_COLUMN) for span in own or [Element("col")]):
                findings.add("hidden_column", page.name, (0, column), column=xl_col_to_name(column))
        for merge in sheet.root.iterfind(f"{MAIN}mergeCells/{MAIN}mergeCell"):
            if place := _covered(sheet, merge.attrib["ref"], page.rows, width):
                findings.add("merged", page.name, place)
        _check_conditional(document, page.name, sheet.root, findings)


def _is_hidden(line: Element, size: str, default: str | None, least: float) -> bool:
    return is_set(line, "hidden") or float(line.get(size) or default or least) < least


def _covered(sheet: Sheet, merged: str, rows: int, columns: int) -> Position | None:
    """A merge shows its first cell only, but formulas still read the others."""
    (top, left), (bottom, right) = corners(merged)
    inside = product(range(top, min(bottom + 1, rows)), range(left, min(right + 1, columns)))
    filled = (place for place in inside if sheet.cells.get(place, EMPTY)[1:] != EMPTY[1:])
    return next((place for place in filled if place != (top, left)), None)


def _check_conditional(document: Document, name: str, root: Element, findings: Findings) -> None:
    """Rules that read other sheets are kept apart by Excel, each with its own style."""
    styles = document.styles
    for group in (*root.iter(f"{MAIN}conditionalFormatting"), *root.iter(f"{_EXCEL_2010}conditionalFormatting")):
        used: list[Style] = [styles.conditional[int(rule.attrib["dxfId"])] for rule in group if "dxfId" in rule.attrib]
        used += map(styles.conditional_style, group.iter(f"{_EXCEL_2010}dxf"))
        drops_value = any(item.get("showValue") in ("0", "false") for item in group.iter())
        if drops_value or any(not style.is_legible or style.number_format not in ("", "General") for style in used):
            first = re.match("[A-Z]+[0-9]+", group.get("sqref") or group.findtext("{*}sqref") or "")
            findings.add("conditional", name, xl_cell_to_rowcol(first[0] if first else "A1"))
