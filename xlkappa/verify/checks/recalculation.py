"""The cross-check: a spreadsheet engine computes the program's formulas from the file's inputs, and meets NumPy."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from xlkappa.formula.coercion import ERROR
from xlkappa.verify.checks.cells import cells_of, difference
from xlkappa.verify.engines import CellError, Engine, Recalculated, recalculate
from xlkappa.verify.engines.bare import BareCell, write_bare
from xlkappa.verify.findings import Findings
from xlkappa.verify.present import places
from xlkappa.verify.tolerance import agree, noise
from xlkappa.workbook.book import Book
from xlkappa.workbook.places import Area, Page
from xlkappa.xlsx.ranges import Position


def formula_areas(book: Book) -> list[Area]:
    areas = (area for page in book.layout.pages for area in page.areas)
    return [area for area in areas if area.has_formulas]


def recalculated_bare(
    sheets: Mapping[str, Iterable[BareCell]], names: Mapping[str, str], engine: Engine
) -> Recalculated:
    with tempfile.TemporaryDirectory(prefix="xlkappa-", ignore_cleanup_errors=True) as scratch:
        write_bare(Path(scratch, "bare.xlsx"), sheets, names)
        return recalculate(Path(scratch, "bare.xlsx"), engine)


def recalculated_book(book: Book, strays: Mapping[str, list[Position]], engine: Engine) -> Recalculated:
    """No formula of the file's own is run: where one differs from the program's, that is a finding already."""

    def cells(page: Page) -> Iterator[BareCell]:
        for area in page.areas:
            for place, formula, value in cells_of(book, area):
                if formula or value != "":
                    yield place, formula, CellError("#N/A") if value is ERROR else value
        # Only their number matters. In one column, they cannot widen the sheet.
        yield from (((page.rows + number, 0), None, 1) for number in range(len(strays.get(page.name, ()))))

    return recalculated_bare({page.name: cells(page) for page in book.layout.pages}, book.names(), engine)


def check_recalculated(book: Book, recalculated: Recalculated, findings: Findings) -> None:
    for area in formula_areas(book):
        cells, allowed = recalculated[area.sheet], noise(book.values, area.step)
        for place, expected in zip(places(area), book.computed(area).flat, strict=True):
            if (found := cells.get(place)) != expected and not agree(found, expected, allowed):
                findings.add("recalculated", area.sheet, place, step=area.step.key, **difference(found, expected))
