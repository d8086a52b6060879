"""Reading each format, and refusing what is past a limit."""

import csv
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.measure import RNG, process, random_table, xlkappa
from tests.support import saved_by_libreoffice
from xlkappa.analyses import analysis_named

FORMATS = ("csv", "xlsx", "ods", "xls")
_XLS_ROWS, _XLS_COLUMNS = 65_536, 256
_OURS = "import sys, xlkappa; xlkappa.fleiss(sys.argv[1]).kappa"
_THEIRS = """
import sys
import pandas as pd
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa
data = (pd.read_csv if sys.argv[1].endswith("csv") else pd.read_excel)(sys.argv[1], index_col=0)
fleiss_kappa(aggregate_raters(data.to_numpy(str))[0])
"""


def saved(table: list[list[Any]], folder: Path) -> Iterator[Path]:
    """As CSV, and then by LibreOffice in each format that has room for it."""
    path = folder / "table.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(table)
    yield path
    for suffix in FORMATS[1 : 4 if len(table) <= _XLS_ROWS and len(table[0]) <= _XLS_COLUMNS else 3]:
        yield saved_by_libreoffice(path, suffix)


def reading(folder: Path) -> Iterator[list[str]]:
    yield ["κ of 60,000 by 6, whole process", "xlkappa", "pandas and statsmodels", "Speed"]
    for path in saved(random_table(analysis_named("fleiss"), 60_000), folder):
        ours, theirs = process("-c", _OURS, path, repeats=3), process("-c", _THEIRS, path)
        yield [path.suffix, str(ours), str(theirs), f"{theirs.seconds / ours.seconds:.1f}×"]


def _table(rows: int, columns: int, codes: int, pattern: str = "{}") -> list[list[Any]]:
    body = ([pattern.format(code) for code in row] for row in RNG.integers(codes, size=(rows, columns)).tolist())
    return [[f"rater {number + 1}" for number in range(columns)], *body]


def refusals(folder: Path) -> Iterator[list[str]]:
    yield ["Past the limit on", *(f".{suffix}" for suffix in FORMATS)]
    for limit, analysis, *shape in [
        ("Categories: free text, 60,000 by 6", "fleiss", 60_000, 6, 10**9, "seen on day {}"),
        ("Categories: free text, 100,000 by 6", "fleiss", 100_000, 6, 10**9, "seen on day {}"),
        ("Cells written: 200 categories, 60,000 by 6", "fleiss", 60_000, 6, 200),
        ("The rows of `wilcoxon`: 200,000 by 2", "wilcoxon", 200_000, 2, 100),
        ("Columns: 500 by 1,010", "fleiss", 500, 1010, 5),
        ("Rows: 1,040,000 by 1", "fleiss", 1_040_000, 1, 5),
        ("Cells read: 60,000 by 40", "fleiss", 60_000, 40, 5),
    ]:
        costs = [str(xlkappa(analysis, path, status=2)) for path in saved(_table(*shape), folder)]
        yield [limit, *costs, *["—"] * (len(FORMATS) - len(costs))]
