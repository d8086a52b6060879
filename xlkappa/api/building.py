"""Sizes a workbook and fills its inputs: from a result, or blank as a template."""

import math
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from xlkappa import limits
from xlkappa.api.command_line import command_line
from xlkappa.api.options import whole_number
from xlkappa.api.privacy import Pseudonyms, without_unused_names
from xlkappa.api.provenance import changed_settings, source_contents
from xlkappa.errors import InputError
from xlkappa.i18n import Message
from xlkappa.model.analysis import Analysis, Settings
from xlkappa.model.axes import Frame, FrameKind
from xlkappa.model.design import Design
from xlkappa.parts.assembly import design_of
from xlkappa.parts.contents import either_contents, engine_in, settings_contents, study_contents
from xlkappa.reading.text import spelled
from xlkappa.reading.values.categories import check_declared
from xlkappa.study import Forecast
from xlkappa.version import VERSION
from xlkappa.workbook.book import Book
from xlkappa.workbook.values import Values

if TYPE_CHECKING:
    from xlkappa.api.result import Result

SPARE_ROWS = 20
TEMPLATE_ROWS, TEMPLATE_CATEGORIES = 300, 12
_ROWS_WORTH_A_SPARE_COLUMN = 2000
_MISTAKEN_COLUMNS = 3  # remarks may pass for values in the first rows


def study_book(result: "Result", lang: str, spare_rows: int | None, codes: Pseudonyms | None = None) -> Book:
    analysis, study = result.analysis, without_unused_names(codes.study if codes else result.study)
    rows, columns = study.values.shape
    if spare_rows is not None:
        spare_rows = whole_number("spare_rows", spare_rows)
        _require("--spare-rows", spare_rows, 0, limits.MAX_ROWS)
    room = rows + (SPARE_ROWS if spare_rows is None else spare_rows)
    spare = rows <= _ROWS_WORTH_A_SPARE_COLUMN
    columns = min(columns + spare, analysis.most_columns or limits.MAX_COLUMNS)
    if spare_rows is None:
        room = max(rows, min(room, analysis.row_limit(columns)))
    categories = min(len(study.categories) + spare, limits.MAX_CATEGORIES)
    kind: FrameKind = study.kind
    if analysis.takes_either:
        kind, categories = "either", max(categories, TEMPLATE_CATEGORIES)
    frame = _frame(kind, room, columns, categories, True, len(study.notes), len(study.sources))
    design = checked_design(analysis, frame, lang)
    files, reading = (codes.files, codes.options) if codes else (result.files, result.options)
    options = {**reading, **changed_settings(analysis, result.settings)}
    options |= {"spare_rows": spare_rows, "lang": lang, "pseudonymise": bool(codes)}
    contents = study_contents(study) | _record(analysis, result.settings, design)
    if kind == "either":
        contents |= either_contents(study, analysis.wanted(result.settings).ordered, design)
    contents |= source_contents(analysis, study, files, options, lang)
    values = Values(design, contents, lambda _: result.engine)
    if not values.single("data_ok"):
        raise InputError(Message("api", "refused", reason=values.single("problem"), read=study.notes[0]))
    return Book(values)


def template_book(
    analysis: Analysis,
    settings: Settings,
    lang: str,
    *,
    layout: str | None = None,
    subjects: int | None = None,
    columns: int | None = None,
    categories: Sequence[str] = (),
) -> Book:
    """In a table of counts, `columns` is the room for categories."""
    wanted = analysis.wanted(settings)
    if layout == "counts" and not wanted.counts:
        raise InputError(Message("api", "no_counts", analysis=analysis.name))
    kind: FrameKind = "counts" if layout == "counts" else "either" if analysis.takes_either else wanted.kind
    if categories and kind == "numbers":
        raise InputError(Message("api", "no_categories", analysis=analysis.name))
    categories = tuple(map(spelled, categories))
    check_declared(categories)
    width = analysis.template_columns if columns is None else columns
    most_columns = limits.MAX_CATEGORIES if kind == "counts" else analysis.most_columns or limits.MAX_COLUMNS
    slots = max(len(categories), width if kind == "counts" else TEMPLATE_CATEGORIES)
    _require("--columns", width, analysis.least_columns, most_columns)
    rows = min(TEMPLATE_ROWS, analysis.row_limit(width)) if subjects is None else subjects
    _require("--subjects", rows, analysis.least_subjects, analysis.row_limit(width))
    design = checked_design(analysis, _frame(kind, rows, width, slots, False, 0, 0), lang)
    options = {"layout": layout, "subjects": subjects, "columns": columns, "categories": categories, "lang": lang}
    options |= changed_settings(analysis, settings)
    contents = _record(analysis, settings, design) | {
        "categories": categories,
        "headings": [f"{design.texts['step.column.label']} {number}" for number in range(1, width + 1)],
        "rebuild_command": command_line(["template", analysis.name], options),
    }
    return Book(Values(design, contents, partial(engine_in, analysis)))


def refuse_early(analysis: Analysis, forecast: Forecast) -> None:
    """Refuses data whose workbook is bound to be past the limits."""
    start, widest = forecast.start, analysis.most_columns or limits.MAX_COLUMNS
    if forecast.long_rows > (limit := analysis.row_limit(widest) * widest):
        raise InputError(Message("api", "many_values", analysis=analysis.name, rows=forecast.long_rows, limit=limit))
    if forecast.columns > widest + _MISTAKEN_COLUMNS:
        raise InputError(Message("api", "many_columns", analysis=analysis.name, limit=widest))
    if forecast.columns >= analysis.least_columns:
        kind: FrameKind = "either" if analysis.takes_either else start.kind
        frame = _frame(kind, forecast.subjects, min(forecast.columns, widest), len(start.categories), True, 0, 0)
        checked_design(analysis, frame, "en")


def checked_design(analysis: Analysis, frame: Frame, lang: str) -> Design:
    """Refuses a workbook past the limits, before any of its cells is computed."""
    if frame.rows > (limit := analysis.row_limit(frame.columns)):
        raise InputError(Message("api", "many_rows", analysis=analysis.name, rows=frame.rows, limit=limit))
    design = design_of(analysis, frame, lang)
    cells = sum(math.prod(design.shape(step)) for step in design.steps.values())
    if cells > limits.MAX_CELLS_WRITTEN:
        raise InputError(Message("api", "many_cells", cells=cells, limit=limits.MAX_CELLS_WRITTEN))
    return design


def _frame(
    kind: FrameKind, rows: int, columns: int, categories: int, has_data: bool, notes: int, sources: int
) -> Frame:
    columns = categories if kind == "counts" else columns
    return Frame(kind, rows, columns, 0 if kind == "numbers" else categories, has_data, notes, sources)


def _require(option: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise InputError(Message("api", "size", option=option, value=value, least=least, most=most))


def _record(analysis: Analysis, settings: Settings, design: Design) -> dict[str, Any]:
    return settings_contents(analysis, settings, design) | {"xlkappa_version": VERSION}
