"""What a verification has found, each at its cell."""

from collections import Counter
from typing import Any, NamedTuple

from xlsxwriter.utility import xl_rowcol_to_cell

from xlkappa.i18n import Message
from xlkappa.reading.text import clean, number_text
from xlkappa.xlsx.ranges import Position

_MOST_OF_A_KIND = 200  # one inserted row displaces every formula under it
_LONGEST_SHOWN = 160
_CONSEQUENCES = ("stored", "recalculated")  # often of another finding, so they are listed last


def say(key: str, /, **fields: object) -> Message:
    return Message("verify", key, **fields)


def shown(value: Any) -> str | Message:
    """A stranger's text must not reach a terminal with its control characters."""
    if value is None or value == "":
        return say("nothing")
    if isinstance(value, int | float):
        return str(value).upper() if isinstance(value, bool) else number_text(value)
    text = clean(str(value)[: _LONGEST_SHOWN + 1])
    return say("quoted", text=text if len(text) <= _LONGEST_SHOWN else text[:_LONGEST_SHOWN] + "…")


class Finding(NamedTuple):
    sheet: str | None  # None for the file as a whole
    cell: str | None
    message: Message

    @property
    def kind(self) -> str:
        return self.message.key.removeprefix("found.")


class Findings:
    def __init__(self) -> None:
        self._kept: list[Finding] = []
        self._counts: Counter[str] = Counter()
        self.notes: list[Message] = []  # worth knowing, but no fault

    def add(self, kind: str, sheet: str | None = None, place: Position = (0, 0), /, **fields: object) -> None:
        self._counts[kind] += 1
        if self._counts[kind] <= _MOST_OF_A_KIND:
            cell = None if sheet is None else xl_rowcol_to_cell(*place)
            self._kept.append(Finding(sheet and clean(sheet), cell, say(f"found.{kind}", **fields)))

    def note(self, key: str, /, **fields: object) -> None:
        self.notes.append(say(f"note.{key}", **fields))

    @property
    def total(self) -> int:
        return self._counts.total()

    def listed(self) -> list[Finding]:
        return sorted(self._kept, key=lambda finding: finding.kind in _CONSEQUENCES)
