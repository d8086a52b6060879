"""A workbook in memory: what each cell holds. The writer saves it, and `verify` compares a file with it."""

from collections.abc import Iterator
from functools import cache
from itertools import repeat
from typing import Any

from xlsxwriter.utility import xl_rowcol_to_cell

from xlkappa.formula.functions import as_typed
from xlkappa.model.sheets import Text
from xlkappa.workbook.layout import Layout
from xlkappa.workbook.places import Area, Label
from xlkappa.workbook.references import References, absolute
from xlkappa.workbook.values import Grid, Values

_LONGEST_FORMULA_SHOWN = 240


class Book:
    def __init__(self, values: Values) -> None:
        self.values, self.design = values, values.design
        self.layout = Layout(self.design)
        self._references = References(self.layout)
        self._typed_formula = cache(self._first_formula)

    def names(self) -> dict[str, str]:
        """Every step is a defined name, so that a formula reads `(p_bar-p_e)/(1-p_e)`."""
        return {key: absolute(area) for key, area in self.layout.homes.items()}

    def formulas(self, area: Area, offset: int) -> Iterator[str | None]:
        """Down one column of an area, without the `=`; None where the cell holds a plain value."""
        if area.has_formulas:
            return self._references.column(area, offset)
        return repeat(None, area.height)

    def computed(self, area: Area) -> Grid:
        """What the area shows once a spreadsheet has recalculated it."""
        return self.values[area.step.key].reshape(area.height, area.width)

    def stored(self, area: Area) -> Grid:
        """The same, except that a new file must not claim a comparison that no spreadsheet has made yet."""
        cells = self.computed(area)
        if area.step.key.startswith("cross_check"):
            cells = cells.copy()
            cells.fill(self.design.texts["not_recalculated"])
        return cells

    def text(self, label: Label) -> str:
        content, texts = label.content, self.design.texts
        if isinstance(content, Text):
            return content.key and texts[content.key]
        home = self.layout.homes[content.step]
        step, number = home.step, self.layout.numbers.get(content.step)
        match content.field:
            case "name":
                return step.key
            case "label":
                return texts[step.text_key("label")]
            case "numbered":
                symbol = f" {step.symbol}" if step.symbol and label.in_table and step.across else ""
                return (f"{number}. " if number else "") + texts[step.text_key("label")] + symbol
            case "why":
                return texts[step.text_key("why")] if step.maths else texts.get(step.text_key("why"), "")
            case "place":
                return home.sheet
            case "formula":
                return self._typed_formula(home)
            case "symbol":
                return step.symbol
            case "maths":
                return str(self.design.translated(step.maths))

    def _first_formula(self, home: Area) -> str:
        formula: Any = next(self.formulas(home, 0))
        name = xl_rowcol_to_cell(home.row, home.column) if home.step.axes else home.step.key
        if formula is None or len(formula) > _LONGEST_FORMULA_SHOWN:
            return name
        return f"{name} {as_typed(formula, self.design.lang)}"
