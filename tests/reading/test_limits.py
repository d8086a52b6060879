"""Input past a limit is refused before most of it is read."""

import random
import zipfile

import numpy as np
import pytest
import xlsxwriter
from click.testing import CliRunner

from xlkappa import limits
from xlkappa.cli import main
from xlkappa.reading import ReadOptions, read
from xlkappa.study import Wanted

TABLE = [["id", "r1", "r2"], ["P1", 1, 1], ["P2", 2, 3], ["P3", "#N/A", 3]]
BROKEN_END = '"never closed'  # a reader that gets this far refuses the file for it


@pytest.fixture
def workbook(tmp_path):
    def workbook(rows=TABLE):
        with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        return tmp_path / "book.xlsx"

    return workbook


@pytest.mark.parametrize(
    ("limit", "value", "key"),
    [
        ("MAX_FILE_BYTES", 10, "limit.file"),
        ("MAX_ROWS", 2, "limit.rows"),
        ("MAX_COLUMNS", 1, "limit.columns"),
        ("MAX_LINE_CELLS", 2, "limit.line"),
        ("MAX_CELLS_READ", 8, "limit.cells"),
        ("MAX_CATEGORIES", 2, "limit.categories"),
    ],
)
def test_limits(refusal, workbook, monkeypatch, limit, value, key):
    monkeypatch.setattr(limits, limit, value)
    assert refusal(workbook()).startswith(key)
    assert refusal(" / ".join(",".join(map(str, row)) for row in TABLE)).startswith(key)


@pytest.mark.parametrize("limit", ["MAX_UNPACKED_BYTES", "MAX_PART_BYTES"])
def test_the_unpacked_size_is_limited(refusal, workbook, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1000)
    assert refusal(workbook()).startswith("limit.unpacked")


def test_a_vast_array_is_refused_before_it_is_copied(refusal):
    assert refusal(np.broadcast_to(1, (900_000, 900))).startswith("limit.cells")


def test_a_large_file_of_measurements_is_refused_by_its_start(refusal):
    rows = " / ".join(f"{number}.25,{number}.5" for number in range(30_000))
    assert refusal(f"r1,r2 / {rows} / {BROKEN_END}").startswith("limit.categories")


def test_a_quote_left_open_deep_in_a_large_file(refusal):
    rows = [f"P{number},a,b" for number in range(40_000)]
    rows[9999] = 'P9999,"a,b'
    assert refusal(" / ".join(["id,r1,r2", *rows])).startswith("text.quote data.csv, row 10001")


def test_a_text_file_padded_as_far_as_a_stray_cell(reading):
    assert len(reading("id,r1,r2,,, / 1,a,a,,, / 2,b,a,,, / " + ",,,,, / " * 500_000 + ",,,,,x").rows) == 2


def test_a_large_workbook_of_free_text_is_refused_by_its_start(refusal, workbook, tmp_path):
    rows = [["r1", "r2"], *([f"seen on day {number}", f"room {number}"] for number in range(15_000))]
    with zipfile.ZipFile(workbook(rows)) as whole, zipfile.ZipFile(tmp_path / "cut.xlsx", "w") as cut:
        for name in whole.namelist():
            cut.writestr(name, whole.read(name).replace(b"</sst>", b"").replace(b"</sheetData>", b""))
    assert refusal(tmp_path / "cut.xlsx").startswith("limit.categories")


def wide(subjects, columns, codes):
    rng = random.Random(0)
    rows = ([f"P{number}", *rng.choices(range(codes), k=columns)] for number in range(subjects))
    return [["id", *(f"r{number}" for number in range(columns))], *rows]


def long(subjects, by_condition):
    cells = [[number, condition, number * condition % 97] for number in range(1, subjects + 1) for condition in (1, 2)]
    return [["id", "condition", "value"], *sorted(cells, key=lambda cell: cell[by_condition])]


def lines(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("analysis", "rows", "words"),
    [
        ("fleiss", lambda: wide(60_000, 2, 200), "cells, and the limit is 10000000"),
        ("fleiss --transpose", lambda: zip(*wide(3000, 20, 10**6), strict=True), "more than 200 categories"),
        ("friedman --transpose", lambda: zip(*wide(3000, 100, 50), strict=True), "at most 50 columns"),
        ("fleiss --layout long", lambda: ([n // 2, "ab"[n % 2], n % 199] for n in range(120_000)), "cells, and the"),
        ("wilcoxon", lambda: wide(11_000, 2, 50), "at most 10000 rows"),
        ("wilcoxon", lambda: long(11_000, by_condition=False), "at most 20000 values"),
    ],
)
def test_a_workbook_past_the_limits_is_refused_by_the_start_of_its_data(tmp_path, analysis, rows, words):
    (tmp_path / "data.csv").write_text(lines(rows()) + BROKEN_END)
    done = CliRunner().invoke(main, [*analysis.split(), str(tmp_path / "data.csv"), "--lang", "en"])
    assert (done.exit_code, words in done.output) == (2, True)


@pytest.mark.parametrize(
    ("saved", "expected"),
    [
        (lambda workbook: lines(wide(9000, 2, 50)), 9000),
        (lambda workbook: lines([*row, '"a\ncomment"'] for row in wide(9000, 2, 50)), 9000),
        (lambda workbook: lines(wide(9000, 2, 50)) + '"","",""\n' * 9000, 9000),
        (lambda workbook: lines(long(9000, by_condition=True)), None),
        (lambda workbook: lines(long(9000, by_condition=False)), 9000),
        (lambda workbook: workbook(wide(9000, 2, 50)), 9000),
    ],
)
def test_a_forecast_never_overstates(workbook, tmp_path, saved, expected):
    path, forecasts = saved(workbook), []
    if isinstance(path, str):
        text, path = path, tmp_path / "data.csv"
        path.write_text(text)
    assert len(read(path, Wanted("numbers"), ReadOptions(), forecasts.append).values) == 9000
    assert [expected - 10 < forecast.subjects <= expected for forecast in forecasts] == [True] * bool(expected)


def test_long_data_sorted_by_rater_are_not_refused_by_their_start(reading):
    coded = [[f"D{number}", rater, number % 200] for rater in ("Ann", "Bob") for number in range(7000)]
    assert len(reading(lines([["subject", "rater", "rating"], *coded])).categories) == 200
    rows = [[rater, f"D{number}", "ab"[number % 2]] for rater in ("Ann", "Bob") for number in range(7000)]
    assert reading(lines([["radiologue", "dossier", "avis"], *rows]), layout="long").columns == ["Ann", "Bob"]
