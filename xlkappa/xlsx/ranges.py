"""The cells that a defined name, a chart or a merge points at."""

import re
from typing import NamedTuple

from xlsxwriter.utility import xl_cell_to_rowcol

Position = tuple[int, int]  # row and column, from 0

_CELL = r"\$[A-Z]{1,3}\$[1-9][0-9]{0,6}"
_RANGE = re.compile(rf"(?:'((?:[^'\[]|'')+)'|([\w.]+))!({_CELL}(?::{_CELL})?)")


class Range(NamedTuple):
    sheet: str
    rows: range
    columns: range

    @property
    def corner(self) -> Position:
        return self.rows.start, self.columns.start


def corners(cells: str) -> tuple[Position, Position]:
    """The first and the last cell of `B2:C3`, or of `B2`."""
    ends = cells.split(":")
    return xl_cell_to_rowcol(ends[0]), xl_cell_to_rowcol(ends[-1])


def parsed_range(reference: str) -> Range | None:
    if not (match := _RANGE.fullmatch(reference.strip())):
        return None
    (top, left), (bottom, right) = corners(match[3])
    return Range(match[2] or match[1].replace("''", "'"), range(top, bottom + 1), range(left, right + 1))
