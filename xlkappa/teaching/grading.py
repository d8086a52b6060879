"""Finds each student's returned file, and marks it against the data in the key."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from xlkappa.errors import InputError
from xlkappa.i18n import Message
from xlkappa.reading.messages import shortened
from xlkappa.reading.numerals import as_number
from xlkappa.reading.text import clean
from xlkappa.teaching.key import Key
from xlkappa.teaching.marking import State
from xlkappa.teaching.messages import say
from xlkappa.teaching.opening import UNCALCULATED, StoredBook, stored_book
from xlkappa.teaching.roster import number_in
from xlkappa.teaching.worksheet import Worksheet
from xlkappa.workbook.layout import Layout


@dataclass
class Paper:
    """One student's outcome. Unless it was marked, `right` is empty: no mark is not a mark of 0."""

    number: int
    name: str
    file: str = ""
    status: str = "missing"  # the catalogue has `status.<status>`
    notes: list[Message] = field(default_factory=list)
    right: dict[str, int] = field(default_factory=dict)  # by step
    follows: dict[str, int] = field(default_factory=dict)
    mistakes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Returned:
    file: str
    number: Any  # as the workbook states it
    name: str
    data: list[list[Any]]
    answers: dict[str, list[list[Any]]]


class Grading:
    def __init__(self, key: Key, folder: Path, own_files: Sequence[Path] = ()) -> None:
        """`own_files`, such as the key, are passed over in silence."""
        self.assignment = key.assignment
        self.papers = [Paper(number, name) for number, name in enumerate(key.names, 1)]
        self.unused: list[Message] = []  # files that belong to no student
        self._worksheet = Worksheet(key.assignment, graded=False)
        self._homes = Layout(self._worksheet.design).homes
        self._solved = list(map(key.assignment.solve, key.tables))
        self._issued = [solved["data"].tolist() for solved in self._solved]
        returns: dict[int, list[_Returned]] = {}
        for path in _files_in(folder, own_files):
            for paper, returned in self._receive(path, clean(path.relative_to(folder).as_posix())):
                returns.setdefault(paper.number, []).append(returned)
        for number, files in returns.items():
            self._settle(self.papers[number - 1], files)

    def _paper(self, number: Any) -> Paper | None:
        return self.papers[int(number) - 1] if number in range(1, len(self.papers) + 1) else None

    def _receive(self, path: Path, file: str) -> Iterator[tuple[Paper, _Returned]]:
        """A file belongs to the student whose number is in its name or, failing that, inside it."""
        paper = self._paper(number_in(path.name))
        try:
            if path.suffix.lower() not in (".xlsx", ".xlsm"):
                raise InputError(say("refusal.not_xlsx", file=clean(path.name)))
            with stored_book(path, "not_an_exercise") as book:
                returned = self._read(book, file)
        except InputError as error:
            if paper:
                paper.file, paper.status = file, "unreadable"
            (paper.notes if paper else self.unused).append(error.message)
            return
        if paper := paper or self._paper(returned.number):
            yield paper, returned
        else:
            self.unused.append(say("remark.no_student", file=file))

    def _read(self, book: StoredBook, file: str) -> _Returned:
        """Answers are found from their question: cutting and pasting an answer would take its name along."""

        def beside(anchor: str, key: str) -> list[list[Any]]:
            start, cells = self._homes[anchor], self._homes[key]
            return book.block(anchor, (cells.height, cells.width), (cells.row - start.row, cells.column - start.column))

        answers = {key: beside(f"question_{key}", key) for key in self.assignment.asked}
        data, [[name]] = beside("data", "data"), beside("student_number", "student_name")
        typed_name = shortened(clean(name)) if isinstance(name, str) else ""
        return _Returned(file, book.single("student_number"), typed_name, data, answers)

    def _settle(self, paper: Paper, files: list[_Returned]) -> None:
        # An untouched copy competes with nothing.
        filled = [each for each in files if any(cell != "" for cell in _cells(each))]
        if not filled and paper.status == "unreadable":
            return
        filled = filled or files[:1]
        returned = filled[0]
        paper.file, paper.name = returned.file, paper.name or returned.name
        if any((each.data, each.answers) != (returned.data, returned.answers) for each in filled):
            paper.status = "several_files"
            paper.notes.append(say("remark.several_files", files=", ".join(each.file for each in filled)))
        elif any(cell is UNCALCULATED for cell in _cells(returned)):
            paper.status = "not_calculated"
            paper.notes.append(say("remark.not_calculated"))
        else:
            if len(filled) > 1:
                paper.notes.append(say("remark.same_files", files=", ".join(each.file for each in filled)))
            self._identify(paper, returned)
            self._mark(paper, returned)

    def _identify(self, paper: Paper, returned: _Returned) -> None:
        owner = self._issued.index(returned.data) + 1 if returned.data in self._issued else None
        if owner == paper.number:
            paper.status = "marked" if any(cell != "" for cell in _cells(returned)) else "blank"
        else:
            paper.status = "other_student" if owner else "data_changed"
            paper.notes.append(say(f"remark.{paper.status}", number=owner))

    def _mark(self, paper: Paper, returned: _Returned) -> None:
        answers = {key: [list(map(_as_answer, row)) for row in rows] for key, rows in returned.answers.items()}
        values = self._worksheet.values(self._solved[paper.number - 1], answers)
        for key in self.assignment.asked:
            paper.right[key] = int(values.single(f"right_{key}"))
            paper.follows[key] = int(np.count_nonzero(values[f"state_{key}"] == State.FOLLOWS))
        paper.mistakes = [each.key for each in self.assignment.mistakes if values.single(f"made_{each.key}")]


def _files_in(folder: Path, own_files: Sequence[Path]) -> Iterator[Path]:
    """At any depth, as course platforms give each student a folder. Lock files and hidden ones are no returns."""
    own = {path.resolve() for path in own_files}
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        if path.is_file() and not hidden and path.resolve() not in own:
            yield path


def _cells(returned: _Returned) -> Iterator[Any]:
    return (cell for rows in returned.answers.values() for row in rows for cell in row)


def _as_answer(cell: Any) -> float | str:
    """0.25 typed in a French Excel is text there, but its meaning is plain."""
    text = clean(str(cell))
    number = cell if type(cell) is float else as_number(text)
    return number if math.isfinite(number) else text
