"""A workbook of an older format. Its layout is unknown, so only its named results can be checked."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from xlkappa.api.building import checked_design
from xlkappa.formula.functions import ALLOWED
from xlkappa.model.analysis import Analysis
from xlkappa.model.steps import Input
from xlkappa.parts.contents import engine_in
from xlkappa.verify.checks.recalculation import recalculated_bare
from xlkappa.verify.engines.bare import BareCell
from xlkappa.verify.file.document import Document
from xlkappa.verify.file.formulas import tokens
from xlkappa.verify.findings import Findings, shown
from xlkappa.verify.present import held_in, is_recorded, typed_value
from xlkappa.verify.tolerance import agree, noise
from xlkappa.workbook.layout import Layout
from xlkappa.workbook.values import Values
from xlkappa.xlsx.ranges import Range


def values_by_name(document: Document, analysis: Analysis, layout: Layout) -> Values:
    """Today's design, filled from the cells that bear the same names in the file."""
    contents = {}
    for key, home in layout.homes.items():
        if (isinstance(home.step, Input) or is_recorded(home, layout)) and (cells := document.archive.range_of(key)):
            there = replace(home, sheet=cells.sheet, row=cells.rows.start, column=cells.columns.start)
            contents[key] = held_in(document, there)
    return Values(layout.design, contents, partial(engine_in, analysis))


class NamedResults:
    """The formulas are the file's own, so only the sealed, built-in engine may run them."""

    def __init__(self, document: Document, analysis: Analysis, values: Values, findings: Findings) -> None:
        self.document, self.findings = document, findings
        sheets = {name: list(self._harmless_cells(name)) for name in document.archive.tabs}
        names = {
            name: reference
            for name, reference in document.archive.names.items()
            if name.isidentifier() and document.archive.range_of(name)
        }
        self.recalculated = recalculated_bare(sheets, names, "builtin")
        # What a workbook shows once the exact p-values stored at its build have lapsed.
        design = checked_design(analysis, replace(values.design.frame, has_data=False), values.design.lang)
        inputs = {key: values[key] for key, step in design.steps.items() if isinstance(step, Input)}
        self.live = Values(design, inputs, lambda _: values.engine)

    @property
    def formulas(self) -> int:
        return sum(map(len, self.recalculated.values()))

    @property
    def inputs_unchanged(self) -> bool:
        flag = self.document.archive.range_of("inputs_unchanged")
        return flag is not None and self.recalculated[flag.sheet].get(flag.corner) is True

    def check(self, results: dict[str, Any]) -> None:
        for key, result in results.items():
            if cells := self.document.archive.range_of(key):
                self._compare(key, cells, list(result.values()) if isinstance(result, dict) else result)
            else:
                self.findings.note("not_shown", name=key)

    def _compare(self, key: str, cells: Range, result: Any) -> None:
        held, computed = self.document.sheet(cells.sheet).cells, self.recalculated[cells.sheet]
        places = (place for place in held if place[0] in cells.rows and place[1] in cells.columns)
        showing = {place: value for place in places if (value := computed.get(place, held[place][2])) not in (None, "")}
        live = [value for value in self.live.line(key) if value != ""]
        if len(showing) != len(live):
            self.findings.add(
                "result_count", cells.sheet, cells.corner, step=key, found=len(showing), expected=len(live)
            )
            return
        exact, allowed = result if isinstance(result, list) else [result], noise(self.live, self.live.design.steps[key])
        for (place, value), *right in zip(
            showing.items(), live, exact if len(exact) == len(live) else live, strict=True
        ):
            stored = held[place][2]
            for kind, found in (("recalculated", value), ("stored", value if stored is None else stored)):
                if not any(_fits(found, expected, allowed) for expected in right):
                    self.findings.add(kind, cells.sheet, place, step=key, found=shown(found), expected=shown(right[0]))

    def _harmless_cells(self, sheet: str) -> Iterator[BareCell]:
        for place, content in self.document.sheet(sheet).cells.items():
            formula = content[1]
            if formula and not all(map(_is_harmless, tokens(formula))):
                self.findings.add("foreign_formula", sheet, place, found=shown(f"={formula}"))
            elif formula or content[2] is not None:
                yield place, formula, typed_value(content)


def _fits(found: Any, expected: Any, allowed: float) -> bool:
    """The words for an undefined result may have changed since."""
    if isinstance(expected, str):
        return isinstance(found, str) and (found == expected or not any(map(str.isdigit, found)))
    return expected is not None and agree(found, expected, allowed)


def _is_harmless(token: str) -> bool:
    """Brackets name another file, and a bar another program."""
    if token[0] == '"' or token == "(":
        return True
    return token[:-1] in ALLOWED if token[-1] == "(" else not set(token) & set("[|{")
