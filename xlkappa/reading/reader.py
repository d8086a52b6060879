"""The way from the user's data to a study: load, find the table, tell its layout, read the values."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from xlkappa.errors import InputError
from xlkappa.i18n import Message
from xlkappa.reading.document import Document
from xlkappa.reading.faults import blaming_uncalculated
from xlkappa.reading.forecast import forecast_of, may_turn_out_long
from xlkappa.reading.messages import listed, refusal, say
from xlkappa.reading.options import ReadOptions, Request
from xlkappa.reading.shapes.counts import counts_study, cross_table_study
from xlkappa.reading.shapes.joining import joined_study
from xlkappa.reading.shapes.layouts import recognise, refuse_counts_as_ratings
from xlkappa.reading.shapes.long import long_study
from xlkappa.reading.shapes.wide import Wide, sort_out
from xlkappa.reading.sources.files import load_file
from xlkappa.reading.sources.objects import load_object, refuse_misaligned
from xlkappa.reading.tables import headings
from xlkappa.reading.tables.profiles import Columns
from xlkappa.reading.tables.table import find_table
from xlkappa.reading.values.blocks import values_of
from xlkappa.reading.values.categories import declared_for
from xlkappa.study import Forecast, Study, Wanted


@np.errstate(over="ignore", invalid="ignore")  # a test for totals may overflow on a number that is refused later
def read(
    data: object, wanted: Wanted, options: ReadOptions, check_forecast: Callable[[Forecast], None] = lambda _: None
) -> Study:
    """`data` is a path, "-" for standard input, a list of paths, rows, an array, a mapping or a data frame."""
    request = Request(wanted, options)
    documents = _load(data, request, partial(_check_start, request=request, check_forecast=check_forecast))
    if len(documents) > 1 or documents[0].form:
        if options.layout not in (None, "ratings"):
            raise refusal("join.layout")
        study, how = joined_study(documents, request), say("how.joined")
        source = say("place.file", file=listed(document.grid.origin.file for document in documents))
    else:
        with blaming_uncalculated(documents[0].grid):
            study, how = _single_study(*_laid_out(documents[0], request), request)
        source = documents[0].grid.origin.name
    names = listed(study.columns) if all(study.columns) else str(len(study.columns))
    key = "read.groups" if wanted.groups else f"read.{study.kind}"
    summary = say(
        key, source=source, how=how, count=len(study.values), columns=names, categories=listed(study.categories)
    )
    sources = tuple(document.source for document in documents if document.source)
    return replace(study, sources=sources, notes=(summary, *request.notes))


def _load(data: object, request: Request, check_start: Callable[[Document], None]) -> list[Document]:
    items = [data] if isinstance(data, str | os.PathLike) else data
    if not (isinstance(items, list | tuple) and items and all(isinstance(item, str | os.PathLike) for item in items)):
        if request.options.sheet is not None or request.options.range:
            raise refusal("option.files_only")
        if not request.wanted.groups:
            refuse_misaligned(data)
        return [load_object(data)]
    paths: dict[str, Path] = {}
    for path in map(Path, items):
        # Beside an open workbook, Excel keeps a lock file that FOLDER/*.xlsx picks up.
        if len(items) > 1 and path.name.startswith("~$"):
            continue
        if paths.setdefault(os.path.realpath(path), path) is not path:
            raise refusal("join.same_file", file=path.name)
    return [load_file(path, request, check_start) for path in paths.values() or map(Path, items)]


def _check_start(start: Document, request: Request, check_forecast: Callable[[Forecast], None]) -> None:
    """Too many columns, categories or subjects show from the first rows. Any other fault waits for the whole."""
    request = replace(request, notes=[])
    try:
        columns, layout = _laid_out(start, request)
        if layout == "ratings" and may_turn_out_long(columns):
            return
        study, _ = _single_study(columns, layout, request)
    except InputError as error:
        if error.message.key.startswith("limit."):
            raise
    else:
        check_forecast(forecast_of(study, columns, layout, request))


def _laid_out(document: Document, request: Request) -> tuple[Columns, str]:
    columns = Columns(find_table(document, request), request)
    return columns, request.options.layout or document.layout or recognise(columns, request)


def _single_study(columns: Columns, layout: str, request: Request) -> tuple[Study, Message]:
    table = columns.table
    if layout not in request.layouts:
        raise refusal("counts.unusable", source=table.body.origin.name)
    if layout == "table":
        return cross_table_study(table, request), say("how.table")
    if layout == "long":
        return long_study(columns, request)
    if layout == "counts":
        wide = sort_out(columns, "counts", request)
        return counts_study(wide, request), _how(wide)
    kind = request.wanted.kind
    wide = sort_out(columns, kind, request)
    if kind == "ratings" and not (request.options.layout or table.document.layout):
        refuse_counts_as_ratings(wide.table, wide.value_columns, request)
    (values,), categories = values_of([wide.block], declared_for(wide.table, wide.value_columns, request), request)
    names = headings.made_distinct(wide.headings)
    if renamed := [name for name, heading in zip(names, wide.headings, strict=True) if name != heading]:
        request.note("note.renamed", columns=listed(renamed))
    return Study(kind, values, names, categories, wide.ids, wide.id_heading), _how(wide)


def _how(wide: Wide) -> Message:
    table = wide.table
    header = say("how.header" if table.headed else "how.no_header")
    ids = say("how.no_id") if wide.id_column is None else say("how.id", column=table.name(wide.id_column))
    return say("how.transposed" if table.body.transposed else "how.wide", header=header, ids=ids)
