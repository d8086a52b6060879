"""Clocks, and fresh random data."""

import csv
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from xlkappa.model.analysis import Analysis

RNG = np.random.default_rng()
GRADES = ["none", "mild", "moderate", "severe", "critical"]


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:.0f} MB"


def best_time(work: Callable[[], object], repeats: int) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def process(*arguments: object, repeats: int = 1, status: int = 0) -> Cost:
    """A whole Python process, started by a small one so that its peak memory is its own. Linux only."""
    command = [sys.executable, "-S", "-c", _TIMER, str(status), sys.executable, *map(str, arguments)]
    runs = [subprocess.run(command, capture_output=True, check=True) for _ in range(repeats)]
    return min(Cost(*map(float, run.stdout.split()[-2:])) for run in runs)


_TIMER = """
import resource, subprocess, sys, time
start = time.perf_counter()
assert subprocess.run(sys.argv[2:], stdout=subprocess.DEVNULL).returncode == int(sys.argv[1])
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1000)
"""


def xlkappa(*arguments: object, repeats: int = 1, status: int = 0) -> Cost:
    return process("-m", "xlkappa", *arguments, repeats=repeats, status=status)


def is_rated(analysis: Analysis) -> bool:
    return analysis.wanted(analysis.defaults).kind == "ratings"


def random_values(analysis: Analysis, rows: int, columns: int = 6) -> Any:
    """Grades from 0 to 4 on which raters often agree, or measurements with one decimal."""
    shape = (rows, min(columns, analysis.most_columns or columns))
    if is_rated(analysis):
        return np.where(RNG.random(shape) < 0.6, RNG.integers(5, size=(rows, 1)), RNG.integers(5, size=shape))
    return np.round(RNG.normal(50, 10, (rows, 1)) + RNG.normal(0, 5, shape), 1)


def random_table(analysis: Analysis, rows: int, columns: int = 6) -> list[list[Any]]:
    values = random_values(analysis, rows, columns)
    body = (np.array(GRADES)[values] if is_rated(analysis) else values).tolist()
    header = ["subject", *(f"column {number + 1}" for number in range(values.shape[1]))]
    return [header, *([f"S{number}", *row] for number, row in enumerate(body, 1))]


def random_file(analysis: Analysis, rows: int, folder: Path) -> Path:
    path = folder / f"{analysis.name}-{rows}.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(random_table(analysis, rows))
    return path


def build(analysis: Analysis, data: Path, repeats: int = 1) -> Cost:
    """The workbook takes the data's name."""
    order = ["--categories", ",".join(GRADES)] * analysis.wanted(analysis.defaults).ordered
    return xlkappa(analysis.name, data, *order, "-o", data.with_suffix(".xlsx"), "--force", repeats=repeats)
