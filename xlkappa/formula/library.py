"""The spreadsheet functions that helper cells use. Statistical steps take their values from an engine instead."""

import math
import operator
import re
import statistics
from collections.abc import Callable
from decimal import ROUND_HALF_UP, ROUND_UP, Context, Decimal
from functools import reduce
from typing import Any

import numpy as np
from xlsxwriter.utility import xl_rowcol_to_cell

from xlkappa.formula.coercion import (
    ERROR,
    ErrorValue,
    cell_by_cell,
    compare,
    is_number,
    number,
    numbers_in,
    spreading_errors,
    text,
)
from xlkappa.numerics.tails import chi_square_p, t_p

Function = Callable[..., Any]


def _numeric(function: Function) -> Function:
    return cell_by_cell(lambda *values: function(*map(number, values)))


def _is_text(value: Any) -> bool:
    return isinstance(value, str) or (isinstance(value, np.ndarray) and value.dtype.kind == "T")


def _is_numeric_range(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind in "bf"


def _holds_error(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return value.dtype == object and ErrorValue in map(type, value.flat)
    return value is ERROR


def _vectorised(applies: Callable[..., bool], quick: Function, general: Function) -> Function:
    """Ranges of one type skip the cell-by-cell loop, which matters in the steps that run on every row."""
    return lambda *values: quick(*values) if applies(*values) else general(*values)


def _arithmetic(function: Function) -> Function:
    return _vectorised(
        lambda *values: all(map(_is_numeric_range, values)),
        lambda *ranges: function(*(cells.astype(float) for cells in ranges)),
        _numeric(function),
    )


def _comparison(test: Function) -> Function:
    return _vectorised(
        lambda left, right: (
            test in (operator.eq, operator.ne) and isinstance(right, str) and not right and not _holds_error(left)
        ),
        test,
        cell_by_cell(lambda left, right: test(compare(left, right), 0)),
    )


def _rounder(mode: str) -> Function:
    def rounded(value: float, decimals: float) -> float:
        exact = Decimal(f"{value:.16g}").quantize(Decimal(1).scaleb(-int(decimals)), mode, Context(prec=700))
        return float(exact) + 0.0

    return rounded


def _index(cells: Any, first: float, second: float | None = None) -> Any:
    if second is None:
        return cells.item(_position(first))
    down, across = (slice(None) if place == 0 else _position(place) for place in (first, second))
    return cells.item(down, across) if first and second else np.atleast_2d(cells[down, across])


def _position(place: float) -> int:
    if number(place) < 1:
        raise IndexError(place)
    return int(place) - 1


def _match(wanted: Any, cells: Any, exact: float) -> int:
    if exact != 0:
        raise NotImplementedError("MATCH is only used for exact matches")
    return [compare(cell, wanted) == 0 for cell in cells.ravel().tolist()].index(True) + 1


def _count_equal(cells: Any, wanted: Any) -> Any:
    """COUNTIF, for numbers only: with text it would read wildcards and comparisons."""
    values = np.array(numbers_in(cells), dtype=float)
    return _numeric(lambda one: int(np.count_nonzero(values == one)))(wanted)


def _sum_product(*ranges: Any) -> float:
    factors = [np.asarray(cells) for cells in ranges]
    if len({factor.shape for factor in factors}) > 1:
        raise ValueError("ranges of different shapes")
    return float(reduce(operator.mul, map(_numbers_or_zero, factors)).sum())


def _numbers_or_zero(cells: Any) -> Any:
    if cells.dtype.kind == "f":
        return cells
    values = [0.0 if type(cell) in (str, bool) else cell for cell in cells.ravel().tolist()]
    return np.array(values, dtype=float).reshape(cells.shape)


def _squared_deviations(values: list[float]) -> float:
    mean = statistics.fmean(values)
    return math.fsum((value - mean) ** 2 for value in values)


def _mean_rank(value: float, cells: Any, ascending: float) -> float:
    ordered = sorted(numbers_in(cells), reverse=not ascending)
    return ordered.index(value) + (ordered.count(value) + 1) / 2


def _tail(area: Function, statistic: float, df: float) -> float:
    if statistic < 0 or df < 1:
        raise ValueError(statistic)
    return float(area(statistic, int(df)))


def _sum_if(cells: Any, criterion: str, summed: Any) -> float:
    """For a comparison with a number only, such as ">0"."""
    test, bound = OPERATORS[criterion[0]], float(criterion[1:])
    pairs = zip(cells.ravel().tolist(), summed.ravel().tolist(), strict=True)
    return math.fsum(numbers_in(*(value for cell, value in pairs if is_number(cell) and test(cell, bound))))


def _truths(*values: Any) -> list[bool]:
    cells = (value.ravel().tolist() if isinstance(value, np.ndarray) else [value] for value in values)
    return [bool(number(cell)) for each in cells for cell in each]


negate = _arithmetic(operator.neg)

OPERATORS: dict[str, Function] = {
    "+": _arithmetic(operator.add),
    "-": _arithmetic(operator.sub),
    "*": _arithmetic(operator.mul),
    "/": _numeric(operator.truediv),
    "^": _numeric(math.pow),
    "&": cell_by_cell(lambda left, right: text(left) + text(right)),
    "=": _comparison(operator.eq),
    "<>": _comparison(operator.ne),
    "<": _comparison(operator.lt),
    ">": _comparison(operator.gt),
    "<=": _comparison(operator.le),
    ">=": _comparison(operator.ge),
}

_ON_NUMBERS: dict[str, Function] = {
    "ABS": abs,
    "ADDRESS": lambda row, column, _relative: xl_rowcol_to_cell(_position(row), _position(column)),
    "CHAR": lambda code: chr(int(code)),
    "CHISQ.DIST.RT": lambda x, df: _tail(chi_square_p, x, df),
    "EXP": math.exp,
    "FIXED": lambda value, decimals, _no_commas: f"{value + 0.0:.{int(decimals)}f}",
    "INT": math.floor,
    "LN": math.log,
    "LOG10": math.log10,
    "MOD": operator.mod,
    "NORM.S.INV": statistics.NormalDist().inv_cdf,
    "NORMSDIST": lambda z: math.erfc(-z / math.sqrt(2)) / 2,
    "NOT": operator.not_,
    "PI": lambda: math.pi,
    "ROUND": _rounder(ROUND_HALF_UP),
    "ROUNDUP": _rounder(ROUND_UP),
    "SIGN": lambda value: (value > 0) - (value < 0),
    "SQRT": math.sqrt,
    "T.DIST.2T": lambda t, df: _tail(t_p, t, df),
}

_ON_CELLS: dict[str, Function] = {
    "FIND": lambda part, whole: text(whole).index(text(part)) + 1,
    "LEFT": lambda value, length: text(value)[: int(length)],
    "LEN": lambda value: len(text(value)),
    "LOWER": lambda value: text(value).lower(),
    "MID": lambda value, start, length: text(value)[_position(start) :][: int(length)],
    "N": lambda value: 0 if isinstance(value, str) else number(value),
    "REPT": lambda value, times: text(value) * int(number(times)),
    "SUBSTITUTE": lambda value, old, new: text(value).replace(text(old), text(new)),
    "VALUE": lambda value: int(text(value)),  # whole numbers only: any other reading depends on the locale
    "TRIM": lambda value: re.sub(" +", " ", text(value)).strip(" "),
}

_ON_RANGES: dict[str, Any] = {
    "AND": lambda *values: all(_truths(*values)),
    "AVERAGE": lambda *values: statistics.fmean(numbers_in(*values)),
    "CHOOSE": lambda place, *options: options[_position(place)],
    "COUNT": lambda *values: len(numbers_in(*values)),
    "COUNTIF": _count_equal,
    "DEVSQ": lambda *values: _squared_deviations(numbers_in(*values)),
    "IF": lambda test, then, otherwise: then if number(test) else otherwise,
    "IFERROR": lambda value, otherwise: otherwise if value is ERROR else value,
    "INDEX": _index,
    "LARGE": lambda cells, place: sorted(numbers_in(cells), reverse=True)[_position(place)],
    "MATCH": _match,
    "MAX": lambda *values: max(numbers_in(*values), default=0),
    "MIN": lambda *values: min(numbers_in(*values), default=0),
    "OR": lambda *values: any(_truths(*values)),
    "RANK.AVG": _mean_rank,
    "SMALL": lambda cells, place: sorted(numbers_in(cells))[_position(place)],
    "SUM": lambda *values: math.fsum(numbers_in(*values)),
    "SUMIF": _sum_if,
    "SUMPRODUCT": _sum_product,
    "SUMSQ": lambda *values: math.fsum(value * value for value in numbers_in(*values)),
}

FUNCTIONS: dict[str, Function] = {
    **{name: _numeric(function) for name, function in _ON_NUMBERS.items()},
    **{name: cell_by_cell(function) for name, function in _ON_CELLS.items()},
    **{name: spreading_errors(function) for name, function in _ON_RANGES.items()},
    "ISNUMBER": _vectorised(
        lambda value: isinstance(value, np.ndarray),
        lambda cells: np.array(list(map(is_number, cells.ravel().tolist()))).reshape(cells.shape),
        is_number,
    ),
    "EXACT": _vectorised(
        lambda left, right: _is_text(left) and _is_text(right),
        operator.eq,
        cell_by_cell(lambda left, right: text(left) == text(right)),
    ),
}
