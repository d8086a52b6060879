"""Which rows are subjects, and what they are called."""

import re
from collections.abc import Sequence

import numpy as np

from xlkappa import limits
from xlkappa.reading.faults import UNCALCULATED
from xlkappa.reading.grid import Grid, Mask
from xlkappa.reading.messages import listed, refusal
from xlkappa.reading.options import Request
from xlkappa.reading.series import adds_up, is_mean_of
from xlkappa.reading.tables import headings
from xlkappa.reading.tables.table import Table
from xlkappa.reading.text import fold, is_numbered
from xlkappa.vocabulary import ID_WORDS

_WHOLE = re.compile(r"0*(\d+?)(?:[.,]0+)?")
_QUARTILES = ("25%", "50%", "75%")
_SURNAMES = ("moy", "somme", "sum")
_FOOT = 12  # rows at the end of a table, where statistics go


def id_key(text: str) -> str:
    """The same for 007, 7 and 7.0, which is what spreadsheets make of one id; but not for 1.1 and 1.10."""
    whole = _WHOLE.fullmatch(text) if text[:1] == "0" or text[-1:] == "0" else None
    return whole[1] if whole else fold(text)


def ids_of(body: Grid, column: int) -> list[str]:
    ids = body.column_texts(column)
    if UNCALCULATED in ids:
        raise refusal("cell.uncalculated", place=body.place(ids.index(UNCALCULATED), column))
    longest = max(ids, key=len, default="")
    if len(longest) > limits.MAX_LABEL_LENGTH:
        raise refusal("cell.too_long", place=body.place(ids.index(longest), column), limit=limits.MAX_LABEL_LENGTH)
    return ids


def refuse_headings_as_ids(body: Grid, column: int) -> None:
    """A subject called `patient` is a header among the data, and a workbook's own checks would stop at it."""
    ids = body.take(columns=[column])
    if (found := ids.holds(ID_WORDS)).any():
        place, subject = ids.first(found)
        raise refusal("id.heading", place=place, subject=subject)


def refuse_repeats(body: Grid, column: int, ids: Sequence[str]) -> None:
    seen: dict[str, int] = {}
    for row, key in enumerate(map(id_key, ids)):
        if key and seen.setdefault(key, row) != row:
            raise refusal("id.repeated", place=body.place(row, column), subject=ids[row], row=body.row_name(seen[key]))


def without_summary_rows(table: Table, label_columns: Sequence[int], request: Request) -> Table:
    """Totals and means that are labelled as such."""
    body = table.body
    summary = np.zeros(body.height, bool)
    for column in label_columns if body.has_text and not table.document.form else ():
        keys = body.keys[:, column]
        texts = body.lexicon.texts
        # A label that ends in a digit is an id. That spares a large table nearly all the work.
        words = [key for key in np.flatnonzero(np.bincount(keys)).tolist() if not texts[key][-1:].isdigit()]
        summary |= np.isin(keys, [key for key in words if headings.is_summary(texts[key])])
        summary[_statistics_at_the_foot(body, column, summary[-_FOOT:].tolist())] = True
    if not summary.any():
        return table
    for column in label_columns:
        _refuse_surnames(body, column, summary)
    rows = listed(map(body.row_name, np.flatnonzero(summary).tolist()))
    request.note("left_out.summary_rows", source=body.origin.name, rows=rows)
    if summary.all():
        raise refusal("table.empty", source=body.origin.name)
    return table.keep_rows(~summary)


def _refuse_surnames(body: Grid, column: int, summary: Mask) -> None:
    """Among names, Moy is a patient as likely as a mean, unless its numbers are those of one."""
    if is_numbered(body.text(0, column)):
        return
    for row in np.flatnonzero(summary & body.take(columns=[column]).holds(_SURNAMES)[:, 0]).tolist():
        own, parts = body.numbers[row], body.numbers[~summary].T
        if not body.is_number[row].any() or not (is_mean_of(own, parts) or adds_up(own, parts)):
            raise refusal("ask.surname", place=body.place(row, column), subject=body.text(row, column))


def _statistics_at_the_foot(body: Grid, column: int, summary: list[bool]) -> list[int]:
    """Min, Max and N, under numbered subjects or under a row of totals. Among first names, Max is a patient."""
    rows = range(body.height - len(summary), body.height)
    known = [row for row, found in zip(rows, summary, strict=True) if found]
    numbered = is_numbered(body.text(0, column)) or not body.text(0, column)
    totals = known[0] if known else body.height - (body.text(body.height - 1, column) == "All")  # pandas' margin
    labels = {row: body.text(row, column) for row in range(rows[0] if numbered else totals, body.height)}
    return [
        row for row, label in labels.items() if headings.is_statistic(label) or (row > totals and label in _QUARTILES)
    ]
