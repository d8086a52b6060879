"""One formula under the spellings that different programs give it."""

import re
from collections.abc import Callable
from functools import cache
from xml.etree.ElementTree import Element

from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name

from xlkappa.xlsx.ranges import Position
from xlkappa.xlsx.texts import unescaped

_QUOTED = r""""(?:[^"]|"")*"|'(?:[^']|'')*'"""
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:[Ee][-+]?\d+)?"
_TOKEN = re.compile(rf"{_QUOTED}|\$A:\$XFD\b|(?:TRUE|FALSE)\(\)|{_NUMBER}(?![\w:])|[\w.$]+\(?|\S")
_ONE_CELL_RANGE = re.compile(r"(\$[A-Z]+\$\d+):\1(?!\d)")
_REFERENCE = re.compile(rf"{_QUOTED}|(?<![\w.$])(\$?)([A-Z]{{1,3}})(\$?)(\d+)(?![\w.(!])")


def tokens(formula: str) -> list[str]:
    return list(map(_spelling, _TOKEN.findall(formula)))


@cache
def _spelling(token: str) -> str:
    if token[0] == '"':
        return token
    if token[0] == "'":
        return token[1:-1].replace("''", "'").upper() + "'" * (not re.fullmatch(r"'\w+'", token))
    if re.fullmatch(_NUMBER, token):
        return f"{float(token):.15g}"
    return token.upper().removeprefix("_XLFN.").removesuffix("()")


def same_formula(found: str, expected: str) -> bool:
    """Spaces, case, the spelling of numbers and the quotes around a sheet's name are free."""
    if found == expected or found == expected.replace("!$A:$XFD", "!$1:$1048576"):
        return True
    return _normal(found) == _normal(expected)


def _normal(formula: str) -> list[str]:
    return tokens(_ONE_CELL_RANGE.sub(r"\1", formula).replace("!$1:$1048576", "!$A:$XFD"))


class FormulaReader:
    """Excel writes a run of like formulas once, in its first cell (ECMA-376, 18.3.1.40)."""

    def __init__(self) -> None:
        self._shared: dict[str | None, Callable[[Position], str]] = {}

    def text(self, element: Element, place: Position) -> str:
        kind, text = element.get("t", "normal"), unescaped(element.text or "")
        if kind == "normal":
            return text
        if kind != "shared":
            return f"{{{text}}}"  # an array formula, as Excel shows it
        if text:
            self._shared[element.get("si")] = _filling(text, place)
        return text or self._shared[element.get("si")](place)


def _filling(formula: str, origin: Position) -> Callable[[Position], str]:
    """The formula as it reads when copied to another cell."""

    def copied_to(place: Position) -> str:
        def moved(reference: re.Match[str]) -> str:
            fixed_column, letters, fixed_row, digits = reference.groups()
            if letters is None:
                return reference[0]
            if not fixed_column and place[1] != origin[1]:
                letters = xl_col_to_name(xl_cell_to_rowcol(f"{letters}1")[1] + place[1] - origin[1])
            return f"{fixed_column}{letters}{fixed_row}{digits if fixed_row else int(digits) + place[0] - origin[0]}"

        return _REFERENCE.sub(moved, formula)

    return copied_to
