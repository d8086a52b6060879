"""The cells that a defined name or a chart points at."""

import re
from typing import NamedTuple

from xlsxwriter.utility import xl_cell_to_rowcol

Position = tuple[int, int]  # row and column, from 0

_CELL = r"\$[A-Z]{1,3}\$[1-9][0-9]{0,6}"
_RANGE = re.compile(rf"(?:'((?:[^'\[]|'')+)'|([\w.]+))!({_CELL})(?::({_CELL}))?")


class Range(NamedTuple):
    sheet: str
    rows: range
    columns: range

    @property
    def corner(self) -> Position:
        return self.rows.start, self.columns.start


def parsed_range(reference: str) -> Range | None:
    if not (match := _RANGE.fullmatch(reference.strip())):
        return None
    (top, left), (bottom, right) = xl_cell_to_rowcol(match[3]), xl_cell_to_rowcol(match[4] or match[3])
    return Range(match[2] or match[1].replace("''", "'"), range(top, bottom + 1), range(left, right + 1))
