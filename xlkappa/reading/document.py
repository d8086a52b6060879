"""A grid of cells, with whatever its source says for certain about them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from xlkappa.reading.grid import Grid
from xlkappa.study import Source

Merge = tuple[int, int, int, int]  # its first row and column, and its last, from 1


@dataclass(frozen=True)
class Form:
    """What a rating form recorded when it was issued."""

    rater: str
    subjects: tuple[str, ...]


@dataclass(frozen=True)
class Levels:
    """The categories of a data frame's column."""

    labels: tuple[str, ...]
    ordered: bool


@dataclass(frozen=True)
class Document:
    grid: Grid
    source: Source | None = None
    header: bool | None = None  # when known, the grid is the table: no title and no notes
    id_column: int | None = None  # its place in the source, from 1
    all_values: bool = False  # every other column is known to hold values
    layout: str | None = None
    categories: tuple[str, ...] = ()
    order_given: bool = False  # somebody has ordered the categories, even if they look sorted
    levels: Mapping[int, Levels] = field(default_factory=dict)  # by place in the source
    form: Form | None = None
    merges: Sequence[Merge] = ()
    unread_rows: int = 0  # so many at least, if this is only the start of a large file
