"""Rows that are less like subjects than like a second header, a total or another table. They are asked about."""

import numpy as np

from xlkappa.reading.grid import Grid
from xlkappa.reading.messages import refusal, shortened
from xlkappa.reading.options import Request
from xlkappa.reading.series import is_finely_written, is_mean_of, is_sum_of
from xlkappa.reading.tables import headings
from xlkappa.reading.tables.table import Table
from xlkappa.reading.text import is_numbered

_GAPS = 20  # beyond so many, empty rows are the table's style


def check_edges(table: Table, id_column: int | None, values: list[int], request: Request) -> None:
    body = table.body
    if not table.found_in_a_sheet or request.options.range or body.height < 4:
        return

    def numbered(row: int) -> bool:
        return id_column is not None and is_numbered(body.text(row, id_column))

    block, last = body.take(columns=values), body.height - 1
    after_gaps = (np.flatnonzero(np.diff(body.rows) > 1) + 1).tolist()[-_GAPS:]
    odd = [row for row in [0] * table.headed + after_gaps if not numbered(row) and _is_wordy(block, row, request)]
    if odd:
        raise refusal("ask.odd_row", place=body.row_place(odd[0]))
    if id_column is not None:
        odd = _unlike_ids(body.column_texts(id_column), table.headed)
        if odd and (subject := body.text(odd[0], id_column)):
            raise refusal("ask.odd_id", place=body.row_place(odd[0]), subject=shortened(subject))
        if odd and not _is_rated_like_the_others(block, odd):
            raise refusal("ask.no_id", place=body.row_place(odd[0]))
    if block.width > 1 and not numbered(last):
        _check_foot(block, request)


def _check_foot(block: Grid, request: Request) -> None:
    """Without a label, totals and means show only by their values. Means may have standard deviations under them."""
    numbers, last = block.numbers, block.height - 1
    if is_sum_of(numbers[last], numbers[:last].T):
        raise refusal("ask.total_row", place=block.row_place(last))
    for row in (last, last - 1):
        means, parts = numbers[row], numbers[:row].T
        if row < 3 or not is_mean_of(means, parts):
            continue
        if block.is_number[row].all() and is_finely_written(means, parts):
            raise refusal("ask.mean_row", place=block.row_place(row))
        if row == last and (means % 1 > 0).any():
            request.note("note.mean_row", place=block.row_place(row))


def _unlike_ids(ids: list[str], headed: bool) -> list[int]:
    """A row without an id under the header; at the foot, those without an id, or without a number like the others'."""
    if headed and not ids[0] and all(ids[1:]):
        return [0]
    for like in (is_numbered, bool):
        foot = len(ids)
        while foot and (not like(ids[foot - 1]) or headings.mentions_a_summary(ids[foot - 1])):
            foot -= 1
        if len(ids) / 2 <= foot < len(ids) and all(map(like, ids[:foot])):
            return list(range(foot, len(ids)))
    return []


def _is_rated_like_the_others(block: Grid, rows: list[int]) -> bool:
    """Numbers may be totals or doses, but words that the other subjects get too are ratings."""
    words = block.keys[rows]
    return bool(words.all() and np.isin(words, np.delete(block.keys, rows, axis=0)).all())


def _is_wordy(block: Grid, row: int, request: Request) -> bool:
    """Whether every rating of the row is a word that no other row uses: headings, or units over numeric codes."""
    cells = block.keys[row][block.filled[row]]
    if request.wanted.kind != "ratings" or request.categories or len(cells) < 2 or not cells.all():
        return False
    unanimous = len(set(cells.tolist())) == 1 and not block.is_number.any()
    elsewhere = np.isin(block.keys, cells).sum() > len(cells) or block.take([row]).holds(request.markers()).any()
    return not unanimous and not elsewhere
