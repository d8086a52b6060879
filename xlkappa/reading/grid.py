"""Cells as two matrices, numbers and words, so that a rule looks at each distinct text once and not at each cell."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from xlkappa import limits
from xlkappa.i18n import Message
from xlkappa.reading.lexicon import Lexicon, classified, distinct
from xlkappa.reading.messages import check_count, say
from xlkappa.reading.numerals import as_number
from xlkappa.reading.text import fold, number_text
from xlkappa.study import Floats

Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
Selection = slice | Mask | Ints | list[int]
ALL = slice(None)


def column_letter(number: int) -> str:
    return (column_letter((number - 1) // 26) + chr(ord("A") + (number - 1) % 26)) if number else ""


@dataclass(frozen=True)
class Origin:
    medium: Literal["text", "sheet", "python"]
    file: str = ""
    sheet: str = ""
    semicolons: bool = False  # the sign of a locale where 1.234 may be a thousand and more
    typed: bool = False  # with spaces between the values, which no program saves

    @property
    def name(self) -> Message:
        if self.sheet:
            return say("place.sheet", file=self.file, file_sheet=self.sheet)
        return say("place.file", file=self.file) if self.file else say("place.data")


@dataclass(frozen=True, eq=False)
class Grid:
    origin: Origin
    lexicon: Lexicon
    words: Ints  # positions in the lexicon; 0 for an empty cell or a true number
    numbers: Floats  # true numbers and numbers written as text; NaN elsewhere
    rows: Ints  # where each row and column is in the source, from 1
    columns: Ints
    transposed: bool = False

    @classmethod
    def of_numbers(cls, origin: Origin, numbers: Floats) -> "Grid":
        return cls(origin, Lexicon([""]), np.broadcast_to(np.intp(0), numbers.shape), numbers, *_places(numbers))

    @classmethod
    def of_distinct(cls, origin: Origin, values: Sequence[object], which: Ints) -> "Grid":
        """`which` gives each cell as a position in `values`."""
        lexicon, words, numbers = classified(values)
        return cls(origin, lexicon, words[which], numbers[which], *_places(which))

    @classmethod
    def of_rows(cls, origin: Origin, rows: Sequence[Sequence[object]]) -> "Grid":
        width = max(map(len, rows), default=0)
        padded = rows if min(map(len, rows), default=0) == width else ([*r, *[""] * (width - len(r))] for r in rows)
        values, which = distinct(list(chain.from_iterable(padded)))
        return cls.of_distinct(origin, values, which.reshape(len(rows), width))

    @classmethod
    def of_cells(cls, origin: Origin, cells: list[object], down: Ints, across: Ints) -> "Grid":
        """Only rows and columns that hold something are kept, so a stray cell far away costs nothing."""
        values, which = distinct(cells)
        lexicon, words, numbers = classified(values)
        filled = ((words > 0) | ~np.isnan(numbers))[which]
        check_count(int(filled.sum()), limits.MAX_CELLS_READ, "limit.cells", origin.name)
        (rows, row_of), (columns, column_of) = _compacted(down[filled]), _compacted(across[filled])
        check_count(len(rows), limits.MAX_ROWS, "limit.rows", origin.name)
        # Empty cells inside the table count too, with room for a few stray columns.
        check_count(len(rows) * len(columns) // 2, limits.MAX_CELLS_READ, "limit.cells", origin.name)
        size, which = (len(rows), len(columns)), which[filled]
        grid = cls(origin, lexicon, np.zeros(size, np.intp), np.full(size, np.nan), rows, columns)
        grid.words[row_of, column_of], grid.numbers[row_of, column_of] = words[which], numbers[which]
        return grid

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.columns)

    @cached_property
    def is_number(self) -> Mask:
        return ~np.isnan(self.numbers)

    @cached_property
    def has_text(self) -> bool:
        return len(self.lexicon.texts) > 1 and bool(self.words.any())

    @cached_property
    def filled(self) -> Mask:
        return self.is_number | (self.words > 0) if self.has_text else self.is_number

    @cached_property
    def keys(self) -> Ints:
        """Equal for the spellings of one word; 0 for numbers and empty cells."""
        return self.lexicon.keys[self.words]

    def take(self, rows: Selection = ALL, columns: Selection = ALL) -> "Grid":
        if isinstance(columns, list) and columns == list(range(self.width)):
            columns = ALL  # a view, not a copy
        words, numbers = self.words[rows][:, columns], self.numbers[rows][:, columns]
        return replace(self, words=words, numbers=numbers, rows=self.rows[rows], columns=self.columns[columns])

    def without_empty_lines(self) -> "Grid":
        rows, columns = np.flatnonzero(self.filled.any(axis=1)), np.flatnonzero(self.filled.any(axis=0))
        return self if (len(rows), len(columns)) == self.words.shape else self.take(rows, columns)

    def transpose(self) -> "Grid":
        return Grid(self.origin, self.lexicon, self.words.T, self.numbers.T, self.columns, self.rows, transposed=True)

    def holds(self, labels: Iterable[str]) -> Mask:
        """The cells that spell one of these labels."""
        found = np.zeros(self.words.shape, bool)
        for label in labels:
            if key := self.lexicon.key_of.get(fold(label)):
                found |= self.keys == key
            elif not np.isnan(number := as_number(label)):
                found |= self.numbers == number
        return found

    def text(self, row: int, column: int) -> str:
        if word := self.words[row, column]:
            return str(self.lexicon.texts[word])
        number = self.numbers[row, column]
        return "" if np.isnan(number) else number_text(number)

    def row_texts(self, row: int) -> list[str]:
        return [self.text(row, column) for column in range(self.width)]

    def column_texts(self, column: int) -> list[str]:
        texts = self.lexicon.texts
        cells = zip(self.words[:, column].tolist(), self.numbers[:, column].tolist(), strict=True)
        return [texts[word] if word or number != number else number_text(number) for word, number in cells]

    def row_name(self, row: int) -> str:
        return column_letter(int(self.rows[row])) if self.transposed else str(self.rows[row])

    def column_name(self, column: int) -> str:
        return str(self.columns[column]) if self.transposed else column_letter(int(self.columns[column]))

    def place(self, row: int, column: int) -> Message:
        number, letter = self.row_name(row), self.column_name(column)
        if self.transposed:
            number, letter = letter, number
        return say(f"place.cell.{self.origin.medium}", source=self.origin.name, row=number, letter=letter)

    def row_place(self, row: int) -> Message:
        return say("place.column" if self.transposed else "place.row", source=self.origin.name, name=self.row_name(row))

    def first(self, cells: Mask) -> tuple[Message, str]:
        """The place and the text of the first of these cells."""
        row, column = divmod(int(cells.argmax()), self.width)
        return self.place(row, column), self.text(row, column)


def _places(matrix: Ints | Floats) -> tuple[Ints, Ints]:
    return np.arange(1, matrix.shape[0] + 1), np.arange(1, matrix.shape[1] + 1)


def _compacted(positions: Ints) -> tuple[Ints, Ints]:
    """The positions in use, and the rank of each given position among them."""
    used = np.bincount(positions) > 0
    return np.flatnonzero(used), (np.cumsum(used) - 1)[positions]
