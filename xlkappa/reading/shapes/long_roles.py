"""In long data, which column is the subject, which the rater, condition or group, and which the value."""

from collections.abc import Callable
from typing import NamedTuple

from xlkappa.reading.messages import refusal
from xlkappa.reading.options import Request
from xlkappa.reading.tables import headings
from xlkappa.reading.tables.id_column import is_exported_index
from xlkappa.reading.tables.profiles import Column, Columns


class Roles(NamedTuple):
    subject: int | None  # independent groups need none
    key: int
    value: int


def find_roles(columns: Columns, request: Request) -> Roles:
    """By the options, then by the headings, then by the usual order."""
    table, options, groups = columns.table, request.options, request.wanted.groups
    key = "ask.groups_columns" if groups else "ask.long_columns"
    doubt = refusal(key, source=table.body.origin.name, columns=table.names(list(range(len(columns)))))
    named = table.find_all([*([] if options.id is None else [options.id]), *options.columns])
    if len(named) > 3 or len(options.columns) == 1:
        raise doubt
    roles = dict(zip(("value", "key", "subject") if options.columns else ("subject",), named[::-1], strict=False))
    free = [c for c in columns if c.size and c.position not in named and not c.is_remark]
    free = [column for column in free if not is_exported_index(column)]
    for role, test in _tests(request):
        passing = [column for column in free if test(column)]
        if role not in roles and len(passing) == 1:
            roles[role] = passing[0].position
            free.remove(passing[0])
    vacant = [role for role in Roles._fields if role not in roles]
    if groups and "subject" in vacant and (len(free) < len(vacant) or len(vacant) == 1 or options.no_id):
        vacant.remove("subject")
    if vacant and len(vacant) != len(free):
        raise doubt
    # Judges are the columns of an agreement study, but the subjects of a tasting.
    if vacant[:1] == ["subject"] and roles.get("key") == 0 and request.wanted.kind == "numbers" and not groups:
        raise doubt
    roles.update(zip(vacant, (column.position for column in free), strict=False))
    # Only their order tells these two apart, and subjects usually outnumber raters or conditions.
    if {"subject", "key"} <= set(vacant) and columns[roles["key"]].distinct > columns[roles["subject"]].distinct:
        raise doubt
    return Roles(roles.get("subject"), roles["key"], roles["value"])


def _tests(request: Request) -> list[tuple[str, Callable[[Column], bool]]]:
    groups = request.wanted.groups

    def holds_subjects(column: Column) -> bool:
        possible = not request.options.no_id and (groups or not column.all_differ)
        return possible and headings.is_id(column.heading) and not headings.lists_raters(column.heading)

    return [
        ("subject", holds_subjects),
        ("key", lambda column: (headings.lists_groups if groups else headings.lists_raters)(column.heading)),
        ("key", lambda column: headings.lists_conditions(column.heading)),
        ("value", lambda column: headings.lists_values(column.heading)),
        ("value", lambda column: request.wanted.kind == "numbers" and column.is_numeric),
    ]
