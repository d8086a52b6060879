"""Where things are on a sheet: what the layout produces."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from xlkappa.model.design import Design
from xlkappa.model.sheets import About, Chart, Entry, Role, Sheet, Text
from xlkappa.model.steps import Cells, Formula, Style

Look = Role | Literal["cell", "link"]


@dataclass(eq=False)
class Area:
    """A step's cells on a sheet. Rows and columns count from 0."""

    step: Cells
    sheet: str
    row: int
    column: int
    height: int
    width: int
    look: Look
    style: Style
    is_copy: bool = False
    in_table: bool = False
    neighbours: dict[str, "Area"] = field(default_factory=dict)  # the same table's steps, nearer than their homes

    @property
    def has_formulas(self) -> bool:
        return self.is_copy or isinstance(self.step, Formula)


@dataclass(frozen=True)
class Label:
    content: Text | About
    row: int
    column: int
    look: Look
    width: int = 1  # in columns
    in_table: bool = False


@dataclass
class Page:
    design: Design
    sheet: Sheet
    name: str
    widths: Sequence[float]
    areas: list[Area] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    charts: dict[int, Chart] = field(default_factory=dict)  # by row
    stretched: dict[int, int] = field(default_factory=dict)  # the least number of lines, by row
    header_rows: range = range(0)  # of the sheet's only table: frozen, and repeated in print
    gaps: set[int] = field(default_factory=set)  # the columns that a table leaves empty
    rows: int = 0

    @property
    def is_entry(self) -> bool:
        return isinstance(self.sheet.blocks[0], Entry)

    @property
    def items(self) -> list[Label | Area]:
        return [*self.labels, *self.areas]

    def place(self, item: Cells | str, row: int, column: int, look: Look) -> Area:
        step = self.design.step(item)
        area = Area(step, self.name, row, column, *self.design.shape(step), look, step.style, isinstance(item, str))
        self.areas.append(area)
        return area
