"""What every cell should show, given the inputs now in the file and the values frozen there at build time."""

import math
import re
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from xlkappa.formula.coercion import ERROR
from xlkappa.formula.program import compile_formula
from xlkappa.model.analysis import Analysis
from xlkappa.model.steps import Frozen, Input, Observed
from xlkappa.parts.contents import engine_in
from xlkappa.verify.file.document import EMPTY, Content, Document
from xlkappa.verify.findings import Findings, shown
from xlkappa.verify.tolerance import agree, noise
from xlkappa.workbook.layout import Layout
from xlkappa.workbook.places import Area
from xlkappa.workbook.values import Grid, Values
from xlkappa.xlsx.cells import CellError
from xlkappa.xlsx.ranges import Position

_ARITHMETIC = re.compile(r"[-+*/^(). 0-9]{1,200}")


def places(area: Area) -> Iterator[Position]:
    return product(range(area.row, area.row + area.height), range(area.column, area.column + area.width))


def typed_value(content: Content) -> Any:
    """What an input cell holds. A sum of plain numbers, such as =(12+13)/2, is worked out; no other formula is."""
    _, formula, value = content
    if formula and _ARITHMETIC.fullmatch(formula):
        try:
            value = compile_formula(formula.removeprefix("+")).run(())
        except (IndexError, RecursionError, ValueError):
            value = ERROR
    if value is ERROR or (isinstance(value, float) and not math.isfinite(value)):
        return CellError("#NUM!")
    return str(value).upper() if isinstance(value, bool) else value


def is_arithmetic(formula: str) -> bool:
    return bool(_ARITHMETIC.fullmatch(formula))


def held_in(document: Document, area: Area) -> Grid:
    cells = document.sheet(area.sheet).cells
    held = (typed_value(cells.get(place, EMPTY)) for place in places(area))
    grid = np.fromiter(("" if v is None else ERROR if isinstance(v, CellError) else v for v in held), dtype=object)
    return grid.reshape(area.height, area.width)


def strays(document: Document, layout: Layout, sheet: str) -> list[Position]:
    """The filled cells of an input sheet that are outside its table."""
    block = next(page for page in layout.pages if page.name == sheet).areas[-1]
    return [
        (row, column)
        for (row, column), content in document.sheet(sheet).cells.items()
        if (row >= block.row + block.height or column >= block.column + block.width)
        and typed_value(content) is not None
    ]


def present_values(document: Document, analysis: Analysis, layout: Layout, findings: Findings) -> Values:
    """All computed. The statistical steps come from the engine, whatever a frozen cell or its guard may say."""
    inputs: dict[str, Any] = {}
    frozen, computed = {}, []
    for key, area in layout.homes.items():
        if isinstance(area.step, Observed) and key.endswith("_strays"):
            inputs[key] = len(strays(document, layout, layout.homes[key.removesuffix("_strays")].sheet))
        elif isinstance(area.step, Input) or is_recorded(area, layout):
            inputs[key] = held_in(document, area)
        elif isinstance(area.step, Frozen):
            frozen[key] = held_in(document, area)
            computed.append(area)
    rebuilt = Values(layout.design, inputs, partial(engine_in, analysis))
    try:
        values = _whole(Values(layout.design, inputs | frozen, partial(engine_in, analysis)))
    except ValueError:  # a frozen cell holds what no build can have put there
        values = _whole(rebuilt)
    else:
        if not (layout.design.frame.has_data and values.single("inputs_unchanged")):
            return values
        # A frozen text holds labels, which may be respelled throughout with no change to the data.
        computed = [area for area in computed if area.style != "text"]
        known = {key: values[key] for key in layout.homes if key not in frozen}
        rebuilt = Values(layout.design, known, lambda _: values.engine)
    for area in computed:
        _compare_frozen(area, frozen[area.step.key], rebuilt, findings)
    return values


def is_recorded(area: Area, layout: Layout) -> bool:
    """A fact of the build, such as a file's name, which nothing in the workbook can confirm."""
    is_on_record = area.sheet == layout.homes["xlkappa_format"].sheet
    return is_on_record and isinstance(area.step, Frozen) and not area.step.of


def _whole(values: Values) -> Values:
    for key in values.design.steps:
        values[key]
    return values


def _compare_frozen(area: Area, held: Grid, rebuilt: Values, findings: Findings) -> None:
    allowed = noise(rebuilt, area.step)
    for place, found, expected in zip(places(area), held.flat, rebuilt[area.step.key].flat, strict=True):
        if found != expected and not agree(found, expected, allowed):
            findings.add("frozen", area.sheet, place, step=area.step.key, found=shown(found), expected=shown(expected))
