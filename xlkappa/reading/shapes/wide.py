"""A row for each subject, and a column for each rater, condition, group or category."""

from dataclasses import dataclass

from xlkappa.reading.grid import Grid
from xlkappa.reading.messages import refusal
from xlkappa.reading.options import Request
from xlkappa.reading.tables import headings
from xlkappa.reading.tables.edges import check_edges
from xlkappa.reading.tables.id_column import find_id_column
from xlkappa.reading.tables.merges import refuse_merged_values
from xlkappa.reading.tables.profiles import Columns
from xlkappa.reading.tables.subjects import ids_of, refuse_headings_as_ids, refuse_repeats, without_summary_rows
from xlkappa.reading.tables.table import Table
from xlkappa.reading.tables.value_columns import find_value_columns


@dataclass(frozen=True)
class Wide:
    table: Table
    id_column: int | None
    value_columns: list[int]
    ids: list[str]

    @property
    def block(self) -> Grid:
        return self.table.body.take(columns=self.value_columns)

    @property
    def headings(self) -> list[str]:
        return [self.table.headings[column] for column in self.value_columns]

    @property
    def id_heading(self) -> str:
        heading = "" if self.id_column is None else self.table.headings[self.id_column]
        return "" if headings.is_summary(heading) else heading


def sort_out(columns: Columns, kind: str, request: Request) -> Wide:
    """Set the ids and the values apart from everything else. `kind` is ratings, numbers or counts."""
    table, options = columns.table, request.options
    named = table.find_all([*options.columns, *([] if options.id is None else [options.id])])[: len(options.columns)]
    id_column = find_id_column(columns, named, kind == "ratings", request)
    label_columns = set() if id_column is None else {id_column}
    if 0 not in named and (named or not (kind == "ratings" or columns[0].is_numeric)):
        label_columns.add(0)  # it holds no values, and is where a total would be labelled
    subjects = without_summary_rows(table, sorted(label_columns), request)
    if subjects is not table:
        table, columns = subjects, Columns(subjects, request)
    values = (
        _named(columns, named, id_column, kind, request)
        if named
        else find_value_columns(columns, id_column, kind, request)
    )
    if not values:
        raise refusal("table.no_values", source=table.body.origin.name)
    if id_column is not None and not table.body.filled[:, id_column].any():
        id_column = None
    refuse_merged_values(table, values, request)
    check_edges(table, id_column, values, request)
    ids = [] if id_column is None else ids_of(table.body, id_column)
    if id_column is not None:
        refuse_headings_as_ids(table.body, id_column)
        refuse_repeats(table.body, id_column, ids)
    return Wide(table, id_column, values, ids)


def _named(columns: Columns, named: list[int], id_column: int | None, kind: str, request: Request) -> list[int]:
    table = columns.table
    empty = [position for position in named if not columns[position].size and kind != "counts"]
    others = [column.position for column in columns if column.position not in (*named, id_column)]
    for reason, positions in (("left_out.empty", empty), ("left_out.unnamed", others)):
        if positions:
            table.note_left_out(reason, positions, request)
    return [position for position in named if position not in empty]
