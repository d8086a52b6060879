"""The texts of cells, which most files keep in one shared list."""

import re
from collections.abc import Sequence
from itertools import islice
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from xlkappa.xlsx.streaming import Children, chunks_of

_ESCAPE = re.compile("_x((?![Dd][89A-Fa-f])[0-9A-Fa-f]{4})_")  # half a surrogate pair is no character
_AHEAD = 1000  # texts


class Texts:
    def __init__(self, parts: ZipFile, lists: Sequence[str], namespace: str) -> None:
        self._text, self._run = f"{namespace}t", f"{namespace}r"
        self._unread = (item for part in lists for item in Children(chunks_of(parts.open(part)), "."))
        self._shared: list[str] = []

    def shared(self, number: int) -> str:
        """The list is parsed no further than needed, so that the first rows of a large sheet come at once."""
        if number >= len(self._shared):
            self._shared += map(self.of, islice(self._unread, number - len(self._shared) + _AHEAD))
        return self._shared[number]

    def of(self, item: Element) -> str:
        """Plain, or in runs of different fonts."""
        text = item.findtext(self._text, "")
        for run in item.findall(self._run):
            text += run.findtext(self._text, "")
        return unescaped(text)


def unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text
