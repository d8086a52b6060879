"""Defined names. Formulas read them, so a redirected name changes a result and no formula."""

from collections import Counter

from xlkappa.model.steps import Input
from xlkappa.verify.file.document import Document
from xlkappa.verify.findings import Findings, shown
from xlkappa.workbook.book import Book
from xlkappa.workbook.places import Area
from xlkappa.xlsx.ranges import Range, parsed_range


def check_names(document: Document, book: Book, findings: Findings) -> None:
    homes = book.layout.homes
    # Within its sheet, a local name takes the place of the workbook's.
    uses = Counter(item.get("name", "").lower() for item in document.archive.definitions)
    movable = [home for home in homes.values() if isinstance(home.step, Input) and home.step.at]
    for key, expected in book.names().items():
        home, found = homes[key], document.archive.names.get(key.lower(), "")
        if uses[key.lower()] > 1:
            findings.add("name_twice", home.sheet, (home.row, home.column), name=key)
        elif parsed_range(found) != parsed_range(expected) and not (
            home in movable and _follows_edits(document, home, movable)
        ):
            findings.add("name", home.sheet, (home.row, home.column), name=key, found=shown(found), expected=expected)


def _follows_edits(document: Document, home: Area, movable: list[Area]) -> bool:
    """Inserted and deleted rows or columns stretch the names of an input sheet, all alike. No formula reads them."""
    if not (found := document.archive.range_of(home.step.key)):
        return document.archive.names.get(home.step.key, "").endswith("#REF!")  # all its rows were deleted

    def stretches_with_the_others(side: str, start: int, lines: range) -> bool:
        if not getattr(home.step, side):
            return lines == range(start, start + 1)
        others = [area for area in movable if area.sheet == home.sheet and getattr(area.step, side)]
        ranges = filter(None, (document.archive.range_of(area.step.key) for area in others))
        return lines.start >= start and all(_lines(cells, side) == lines for cells in ranges)

    return (
        found.sheet == home.sheet
        and stretches_with_the_others("down", home.row, found.rows)
        and stretches_with_the_others("across", home.column, found.columns)
    )


def _lines(cells: Range, side: str) -> range:
    return cells.rows if side == "down" else cells.columns
