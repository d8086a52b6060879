"""Each cell against what the program would write there: its formula, its value and its style."""

import math
from collections.abc import Iterator
from typing import Any

from xlkappa.model.steps import Frozen, Input
from xlkappa.verify.checks.number_formats import is_inherited, shows_as_meant, shows_faithfully
from xlkappa.verify.file.document import EMPTY, Content, Document
from xlkappa.verify.file.formulas import same_formula
from xlkappa.verify.findings import Findings, shown
from xlkappa.verify.present import is_arithmetic, places, typed_value
from xlkappa.verify.tolerance import agree, noise
from xlkappa.workbook.book import Book
from xlkappa.workbook.places import Area, Label, Page
from xlkappa.workbook.writer import cell_properties
from xlkappa.xlsx.ranges import Position


def cells_of(book: Book, area: Area) -> Iterator[tuple[Position, str | None, Any]]:
    """Each with its formula, if it has one, and the value that it shows once recalculated."""
    computed, rows = book.computed(area), range(area.row, area.row + area.height)
    for offset in range(area.width):
        column = ((row, area.column + offset) for row in rows)
        yield from zip(column, book.formulas(area, offset), computed[:, offset].tolist(), strict=True)


class CellCheck:
    def __init__(self, document: Document, book: Book, findings: Findings) -> None:
        self.document, self.book, self.findings = document, book, findings
        self.has_stored_values = False
        self._unstored: list[tuple[str, Position, str, Any]] = []
        inputs = (book.layout.homes[key] for key in ("data", "ids", "significance"))
        styles = {document.sheet(area.sheet).cells.get(place, EMPTY)[0] for area in inputs for place in places(area)}
        self._input_formats = {document.style(number).number_format for number in styles}

    def check(self, page: Page) -> None:
        left = dict(self.document.sheet(page.name).cells)
        for label in page.labels:
            self._label(page, label, left.pop((label.row, label.column), EMPTY))
        for area in page.areas:
            if isinstance(area.step, Input) and not area.is_copy:
                for place in places(area):
                    self._input(area, place, left.pop(place, EMPTY))
            else:
                self._area(page, area, left)
        for place, (_, formula, value) in left.items():
            if formula is not None or value not in (None, ""):
                self.findings.add("added", page.name, place, found=shown(value if formula is None else f"={formula}"))

    def finish(self) -> None:
        """Some programs store no value at all, which is honest. Blanking a few of them is not."""
        if not self.has_stored_values:
            self.findings.note("no_stored_values")
            return
        for sheet, place, step, expected in self._unstored:
            self.findings.add("stored", sheet, place, step=step, found=shown(None), expected=shown(expected))

    def _label(self, page: Page, label: Label, content: Content) -> None:
        (style, formula, value), text, place = content, self.book.text(label), (label.row, label.column)
        if formula is not None or ("" if value is None else value) != text:
            found = shown(value if formula is None else f"={formula}")
            self.findings.add("label", page.name, place, found=found, expected=shown(text))
        elif text:
            self._style(page.name, place, style, "General", text)

    def _area(self, page: Page, area: Area, left: dict[Position, Content]) -> None:
        sheet, step, add = page.name, area.step.key, self.findings.add
        meant, allowed = cell_properties(area, page)["num_format"], noise(self.book.values, area.step)
        unchecked = self.book.stored(area).flat[0] if step.startswith("cross_check") else None
        sound_styles: set[int] = set()
        for place, expected_formula, expected in cells_of(self.book, area):
            style, formula, value = left.pop(place, EMPTY)
            if expected_formula is None:
                # Frozen values were compared as they were read.
                if formula is not None or not (isinstance(area.step, Frozen) or _is_constant(value, expected)):
                    found = shown(value if formula is None else f"={formula}")
                    add("constant", sheet, place, step=step, found=found, expected=shown(expected))
            elif formula is None:
                add("pasted", sheet, place, step=step, found=shown(value), expected=shown(f"={expected_formula}"))
            elif not same_formula(formula, expected_formula):
                add("formula", sheet, place, step=step, **difference(f"={formula}", f"={expected_formula}"))
            elif value is None:
                if expected != "":
                    self._unstored.append((sheet, place, step, expected))
            else:
                self.has_stored_values = True
                if value != expected and value != unchecked and not agree(value, expected, allowed):
                    add("stored", sheet, place, step=step, **difference(value, expected))
            is_new_style = style not in sound_styles and (formula is not None or value is not None)
            if is_new_style and self._style(sheet, place, style, meant, expected):
                sound_styles.add(style)

    def _style(self, sheet: str, place: Position, number: int, meant: str, value: Any) -> bool:
        """Returns whether the style would suit any value."""
        style = self.document.style(number)
        if not style.is_legible:
            self.findings.add("illegible", sheet, place)
        elif shows_as_meant(style.number_format, meant, isinstance(value, str), isinstance(value, bool)):
            return style.number_format == meant
        elif not is_inherited(style.number_format, meant, value, self._input_formats):
            self.findings.add("format", sheet, place, found=shown(style.number_format))
        return False

    def _input(self, area: Area, place: Position, content: Content) -> None:
        (number, formula, stored), value, sheet = content, typed_value(content), area.sheet
        if isinstance(stored, bool):
            self.findings.add("boolean", sheet, place)
        elif formula is not None and not is_arithmetic(formula):
            self.findings.add("input_formula", sheet, place, found=shown(f"={formula}"))
        elif formula is not None and stored is not None and isinstance(value, float) and not agree(stored, value, 0):
            self.findings.add("stored", sheet, place, step=area.step.key, found=shown(stored), expected=shown(value))
        if value in (None, ""):
            return
        style = self.document.style(number)
        is_analysed = area.step.key in ("data", "significance")
        if not style.is_legible:
            self.findings.add("illegible", sheet, place)
        elif not shows_faithfully(style.number_format, value, allows_dates=not is_analysed):
            self.findings.add("format", sheet, place, found=shown(style.number_format))


def _is_constant(found: Any, expected: Any) -> bool:
    """To the 15 digits that every program keeps, as a band's floor is a threshold."""
    if isinstance(found, float) and not isinstance(expected, str):
        return math.isclose(found, expected, rel_tol=1e-14)
    return bool(("" if found is None else found) == expected)


def difference(found: Any, expected: Any) -> dict[str, Any]:
    """Two long texts are shown from just before the point where they part."""
    if isinstance(found, str) and isinstance(expected, str):
        common = next((n for n, pair in enumerate(zip(found, expected, strict=False)) if pair[0] != pair[1]), None)
        if (start := (min(len(found), len(expected)) if common is None else common) - 80) > 0:
            found, expected = f"…{found[start:]}", f"…{expected[start:]}"
    return {"found": shown(found), "expected": shown(expected)}
