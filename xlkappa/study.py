"""Shaped data: what reading produces, and what engines and workbooks consume."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from xlkappa.i18n import Message

Floats = NDArray[np.float64]
Kind = Literal["ratings", "counts", "numbers"]


@dataclass(frozen=True)
class Wanted:
    """The data that an analysis can use."""

    kind: Literal["ratings", "numbers"]
    counts: bool = False  # a table of subjects by categories will do instead of ratings
    cross_table: bool = False  # so will two raters' categories by categories, which is unfolded into ratings
    ordered: bool = False  # the order of the categories changes the result
    groups: bool = False  # columns are independent groups, so a row is not a subject


@dataclass(frozen=True)
class Source:
    name: str  # never a path, which could name a person or a ward
    sha256: str


@dataclass(frozen=True, eq=False)
class Study:
    """Subjects by columns, with NaN where a value is missing. Incomplete subjects are still here.

    A rating is the position of its label in `categories`, from 0. In counts, the columns are the categories.
    """

    kind: Kind
    values: Floats
    columns: tuple[str, ...]  # "" where the source gives no heading
    categories: tuple[str, ...] = ()
    ids: Sequence[str] = ()  # one a subject, or none at all
    id_heading: str = ""
    sources: tuple[Source, ...] = ()
    notes: tuple[Message, ...] = ()  # how it was read; then all that was left out, merged or taken as missing


@dataclass(frozen=True)
class Forecast:
    """What the first rows of a large file hold, and the least that the whole does."""

    start: Study
    subjects: int
    columns: int
    long_rows: int = 0  # in long data, where this is known even if the other two are not
