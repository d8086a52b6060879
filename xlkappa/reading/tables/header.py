"""Where a table starts, and whether its first row is a header."""

import numpy as np

from xlkappa.reading.faults import is_date
from xlkappa.reading.grid import Grid
from xlkappa.reading.messages import listed, refusal
from xlkappa.reading.options import Request
from xlkappa.reading.series import is_monotonic, is_serial, is_whole, lies_far_from
from xlkappa.reading.tables import headings
from xlkappa.reading.tables.likeness import Likeness
from xlkappa.reading.text import fold, is_numbered

_DEEPEST_TITLE = 100  # rows


def find_top(likeness: Likeness) -> int:
    """The first row of the table, header or not. Above it are titles."""
    grid = likeness.grid
    rows = range(min(grid.height, _DEEPEST_TITLE))
    width = int(likeness.filled[: len(rows)].max())
    # An export's details, such as "Rows, 12", are too narrow to be taken for the start of the data.
    wide = [row for row in rows if likeness.is_data(row) and likeness.filled[row] >= min(3, width)]
    data = next((row for row in wide if not likeness.strangers[row]), wide[0] if wide else len(rows))
    above = [row for row in range(data) if not likeness.is_data(row) and _spans_the_table(likeness, row, width)]
    if wide and any(map(headings.is_id, _unfitting(likeness, wide[0]))):
        above.append(wide[0])  # a header with numbers in it
    if above:
        return max(above, key=lambda row: _worth_as_header(grid, row))
    if wide and _numbers_are_headings(likeness, wide[0]):
        return wide[0]
    return next((row for row in rows if likeness.is_data(row)), 0)


def _spans_the_table(likeness: Likeness, row: int, width: int) -> bool:
    beyond_first = int(likeness.grid.filled[row, 1:].sum())
    return beyond_first == width - 1 or (likeness.filled[row] >= 2 and 2 * likeness.filled[row] >= width)


def _worth_as_header(grid: Grid, row: int) -> tuple[int, bool, bool, bool]:
    """Group names above the header, and units below it, are fewer or repeated. A title is dated or set apart."""
    texts = grid.row_texts(row)
    telling = any(headings.is_id(text) or headings.names_values(text) for text in texts)
    set_apart = row + 1 < grid.height and grid.rows[row + 1] > grid.rows[row] + 1
    return len(set(texts[1:]) - {""}), telling, not any(map(is_date, texts[1:2])), not set_apart


def _unfitting(likeness: Likeness, row: int) -> list[str]:
    return [text for text, fits in zip(likeness.grid.row_texts(row), likeness.fits[row], strict=True) if not fits]


def starts_with_header(likeness: Likeness, request: Request) -> bool:
    """For a grid that is a table and nothing else."""
    grid = likeness.grid
    texts = grid.row_texts(0)
    if any(map(headings.is_id, _unfitting(likeness, 0))) or _numbers_are_headings(likeness, 0):
        return True
    if likeness.has_serial_id(0):
        return False
    values = [text for text, used in zip(texts, likeness.value_columns, strict=True) if used and text]
    numeric = grid.is_number[1:, likeness.value_columns].any()
    if not likeness.fitting[0]:
        # One word all along the row, or a word that comes back below, may be a rare rating.
        words = set(map(fold, values or texts))
        alike = len(words) == 1 and grid.width > 1 and (likeness.value_columns.all() or not values)
        recurring = 0 < np.isin(grid.keys[0], grid.keys[1:][grid.keys[1:] > 0]).sum() < len(words)
        if numeric or not (alike or recurring) or any(map(headings.names_a_rater, texts)) or grid.height == 1:
            return True
        if not values:
            return False  # too few rows for any label to recur
    elif not (numeric and likeness.strangers[0]) and not _could_be_headings(likeness, request):
        return False
    raise refusal("ask.header", place=grid.row_place(0), column_values=listed(filter(None, values or texts)))


def _numbers_are_headings(likeness: Likeness, row: int) -> bool:
    """Doses or numbered raters head a table if the cell before them is no id, unlike all those below it."""
    below = likeness.grid.take(slice(row + 1, row + 1 + _DEEPEST_TITLE), [0])
    ids = [text for text in below.column_texts(0) if not headings.is_summary(text)]
    corner, *others = likeness.grid.row_texts(row)
    others = list(filter(None, others))
    if len(ids) < 2 or not all(ids) or len(set(ids)) < len(ids) or not others or len(set(others)) < len(others):
        return False
    around_numbers = likeness.grid.is_number[row + 1, 1:].any() and not likeness.grid.is_number[row, 0]
    if around_numbers and set(map(fold, others)) >= set(map(fold, ids)):
        return True  # a cross-table
    if likeness.value_columns[0] and not is_serial(below.numbers[below.is_number]):
        return False
    numbers = likeness.grid.numbers[row, likeness.grid.is_number[row]]
    unlike_ids = not is_numbered(corner) and all(map(is_numbered, ids))
    return not corner or (unlike_ids and not likeness.fits[row, 0] and is_monotonic(numbers))


def _could_be_headings(likeness: Likeness, request: Request) -> bool:
    """Whether a first row that fits the data is as likely to be doses, years, or raters called 1, 2, 3 or A, B, C."""
    grid = likeness.grid.take(columns=likeness.value_columns)
    if grid.origin.medium == "python" or grid.height < 3 or grid.width < 2:
        return False
    if not grid.is_number[0].all():
        letters = "".join(map(fold, grid.row_texts(0)))
        return grid.width > 2 and len(letters) == grid.width and "abcdefghijklmnopqrstuvwxyz".startswith(letters)
    first, rest = grid.numbers[0], grid.numbers[1:][grid.is_number[1:]]
    if not is_monotonic(first) or not rest.size:
        return False
    counting = is_serial(first) and first[0] in (0, 1) and grid.width > 2
    # Rankings often start 1, 2, 3, and nobody types such a header over them.
    ranked = grid.origin.typed and first[0] == 1 and (grid.numbers.sum(axis=1) == first.sum()).all()
    if counting and (request.wanted.kind == "ratings" or not ranked):
        return True
    rounder = is_whole(first) and np.mean(rest % 1 != 0) > 0.8 and (grid.width > 2 or first[0] == 1)
    in_fives = not (first % 5).any()
    unlike_the_rest = np.mean(rest % 5 != 0) > 0.5 or 0 < 3 * first.max() < rest.min()
    doses = grid.width > 2 and ((in_fives and unlike_the_rest) or first[0] == 0 < first[1] < rest.min())
    far = lies_far_from(first, rest)
    if rounder or doses or (far.any() if grid.height > 4 else far.all() and grid.width > 2 and not counting):
        return True
    if counting or in_fives:
        request.note("note.first_row_is_data", place=grid.row_place(0))
    return False
