"""Cells that are neither a value nor missing: errors, dates, and formulas that were never computed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from xlkappa.errors import InputError
from xlkappa.reading.grid import Grid, Mask
from xlkappa.reading.messages import refusal

UNCALCULATED = "#UNCALCULATED"

_ERROR = re.compile(r"#[A-ZÉ/0_]{3,}[!?]|#{3,}|Err ?: ?\d{3}")
_MONTH = r"(jan|f[eé][bv]|mar|a[pv]r|ma[iy]|jui?n|jui?l|aug|ao[uû]|sep|oct|nov|d[eé]c)[a-zû]{0,6}\.?"
# As a spreadsheet stores a date, or writes to CSV what it made of 1-2, 1/2 or 1:2. Those three themselves are labels.
_DATE = re.compile(
    rf"(\d{{4}}[-/]\d\d[-/]\d\d|\d\d?/\d\d?/(\d\d|\d{{4}})|\d\d\.\d\d\.\d{{4}})([ T]\d\d?:\d\d.*)?"
    rf"|\d\d?-{_MONTH}(-\d{{2,4}})?|\d\d? {_MONTH} \d{{4}}|{_MONTH}-\d\d|(\d+ days?, )?\d\d?:\d\d:\d\d(\.\d+| [AP]M)?",
    re.IGNORECASE,
)


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


def is_fault(text: str) -> bool:
    return _fault(text) is not None


def _fault(text: str) -> str | None:
    if text == UNCALCULATED:
        return "cell.uncalculated"
    if _ERROR.fullmatch(text):
        return "cell.error"
    return "cell.date" if is_date(text) else None


def refuse_faults(grid: Grid, cells: Mask) -> None:
    """Refuse the first fault among these cells."""
    for key in np.unique(grid.keys[cells]).tolist():
        if fault := _fault(grid.lexicon.texts[key]):
            place, value = grid.first(cells & (grid.keys == key))
            raise refusal(fault, place=place, value=value)


@contextmanager
def blaming_uncalculated(grid: Grid) -> Iterator[None]:
    """Formulas without values make a table look odd in many ways, so they are the cause to name."""
    try:
        yield
    except InputError as error:
        if error.message.key.startswith(("ask.", "doubt.", "id.", "table.")):
            refuse_faults(grid, grid.holds([UNCALCULATED]))
        raise
