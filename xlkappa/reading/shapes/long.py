"""A row for each value: subject, rater or condition, value. Independent groups need no subject."""

from collections.abc import Sequence
from itertools import compress

import numpy as np

from xlkappa import limits
from xlkappa.i18n import Message
from xlkappa.reading.grid import Grid, Ints
from xlkappa.reading.messages import check_count, listed, refusal, say
from xlkappa.reading.options import Request
from xlkappa.reading.shapes.long_roles import Roles, find_roles
from xlkappa.reading.tables import headings
from xlkappa.reading.tables.merges import refuse_merged_values
from xlkappa.reading.tables.profiles import Columns
from xlkappa.reading.tables.subjects import id_key, ids_of, refuse_headings_as_ids, refuse_repeats, without_summary_rows
from xlkappa.reading.tables.table import Table
from xlkappa.reading.values.blocks import values_of
from xlkappa.reading.values.categories import declared_for
from xlkappa.study import Study


def long_study(columns: Columns, request: Request) -> tuple[Study, Message]:
    """The study, and which column served for what."""
    roles = subject, key, value = find_roles(columns, request)
    table = _values_only(columns.table, roles, request)
    body, source = table.body, table.body.origin.name
    names, across = _numbered(body, key)
    refuse_merged_values(table, [value], request)
    check_count(len(names), limits.MAX_COLUMNS, "limit.names", source)
    (cells,), categories = values_of([body.take(columns=[value])], declared_for(table, [value], request), request)
    used = {"column_key": table.name(key), "column_value": table.name(value)}
    if subject is None or request.wanted.groups:
        if subject is not None:
            refuse_repeats(body, subject, ids_of(body, subject))
        ids: list[str] = []
        down, id_heading, how = _rank_in_group(across), "", say("how.groups", **used)
    else:
        ids, down = _numbered(body, subject)
        refuse_headings_as_ids(body, subject)
        _refuse_second_values(body, value, down, across, ids, names)
        id_heading, how = table.headings[subject], say("how.long", column_id=table.name(subject), **used)
    check_count(int(down.max() + 1) * len(names), limits.MAX_CELLS_READ, "limit.cells", source)
    values = np.full((down.max() + 1, len(names)), np.nan)
    values[down, across] = cells[:, 0]
    empty = np.asarray(np.isnan(values).all(axis=0))
    if empty.any():
        request.note("left_out.empty", source=source, columns=listed(compress(names, empty)))
    kept = headings.made_distinct(compress(names, ~empty))
    return Study(request.wanted.kind, values[:, ~empty], kept, categories, ids, id_heading), how


def _values_only(table: Table, roles: Roles, request: Request) -> Table:
    source = table.body.origin.name
    if unused := [column for column in range(table.body.width) if column not in roles]:
        table.note_left_out("left_out.unused", unused, request)
    if roles.subject is not None:
        table = without_summary_rows(table, [roles.subject], request)
    # Here `average` may be a condition or a group, but `Total` is not.
    body = table.body
    totals = [key for key in np.unique(body.keys[:, roles.key]).tolist() if headings.is_total(body.lexicon.texts[key])]
    if totals:
        raise refusal("ask.total_row", place=body.row_place(int(np.isin(body.keys[:, roles.key], totals).argmax())))
    if not body.filled[:, roles.value].any():
        raise refusal("table.no_values", source=source)
    return table.keep_rows(body.filled[:, roles.key] | body.filled[:, roles.value])


def _numbered(body: Grid, column: int) -> tuple[list[str], Ints]:
    """The distinct names in order of appearance, and the number of each row's name."""
    texts = ids_of(body, column)
    if "" in texts:
        raise refusal("id.absent", place=body.place(texts.index(""), column))
    numbers: dict[str, int] = {}
    number_of = {text: numbers.setdefault(id_key(text), len(numbers)) for text in dict.fromkeys(texts)}
    names = {number: text for text, number in reversed(number_of.items())}
    return [names[number] for number in range(len(names))], np.array([number_of[text] for text in texts], np.intp)


def _rank_in_group(groups: Ints) -> Ints:
    order = np.argsort(groups, kind="stable")
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks


def _refuse_second_values(
    body: Grid, value: int, down: Ints, across: Ints, ids: Sequence[str], names: Sequence[str]
) -> None:
    _, firsts, which = np.unique(down * len(names) + across, return_index=True, return_inverse=True)
    again = firsts[which] != np.arange(body.height)
    if again.any():
        row = int(again.argmax())
        place, earlier = body.place(row, value), body.row_name(int(firsts[which[row]]))
        raise refusal("id.second_value", place=place, subject=ids[down[row]], column=names[across[row]], row=earlier)
