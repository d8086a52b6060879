"""Workbooks: sheets, formulas, other formats, our own, and the limits."""

import datetime
import shutil
import zipfile

import openpyxl
import pytest
import xlsxwriter

import xlkappa
from tests.support import saved_by_libreoffice

TABLE = [["id", "r1", "r2"], ["P1", 1, "1"], ["P2", 2.0, 3], ["P3", "#N/A", 3]]
ROWS = [["1", "1"], ["2", "3"], [None, "3"]]


@pytest.fixture
def workbook(tmp_path):
    def workbook(cells=(), **sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for name, rows in (sheets or {"Data": TABLE}).items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        for address, value in dict(cells).items():
            book.worksheets[0][address] = value
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return workbook


def test_a_source_is_a_name_and_a_digest(reading, workbook, tmp_path):
    result = reading(shutil.copy(workbook(), tmp_path / "macros.xlsm"))
    assert result.rows == ROWS
    assert [(source.name, len(source.sha256)) for source in result.study.sources] == [("macros.xlsm", 64)]
    assert tmp_path.name not in "".join(result.notes.values())


def test_choosing_a_sheet(reading, refusal, workbook):
    assert "Notes" in reading(workbook(Notes=[["Read me"]], Data=TABLE, Empty=[])).notes["note.other_sheets"]
    two = workbook(May=TABLE[:3], June=TABLE)
    assert "May, June. Choose one with --sheet" in refusal(two)
    assert reading(two, sheet="june").rows == ROWS
    assert refusal(two, sheet="July").startswith("sheet.absent")
    assert refusal(workbook(One=[], Two=[])).startswith("file.empty")


@pytest.mark.parametrize("address", ["A1000000", "B1000000", "XFD1000000", "XFD2"])
def test_a_stray_cell_far_away(reading, workbook, address):
    assert reading(workbook({address: "x"})).rows == ROWS


@pytest.mark.parametrize(
    ("value", "key"),
    [("=B2", "cell.uncalculated"), ("#DIV/0!", "cell.error"), (datetime.datetime(2026, 1, 2), "cell.date")],
)
def test_cells_that_are_not_values(refusal, workbook, value, key):
    assert refusal(workbook({"C3": value})).startswith(f"{key} book.xlsx, sheet “Data”, cell C3")


def test_formulas_need_a_real_stored_value(reading, refusal, tmp_path):
    def written(*stored):
        with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
            sheet = book.add_worksheet()
            for number, row in enumerate([["a", "b"], [4, 5], [6]]):
                sheet.write_row(number, 0, row)
            sheet.write_formula("B3", "=A3+1", None, *stored)
        return tmp_path / "book.xlsx"

    assert reading(written(7), "numbers").rows == [[4, 5], [6, 7]]
    assert refusal(written(), "numbers").startswith("cell.uncalculated")


def test_files_that_are_not_what_they_seem(refusal, workbook, tmp_path):
    real = workbook().read_bytes()
    for name, content, key in [
        ("a.xlsx", b"id,r1\n1,2", "file.not_a_workbook"),
        ("a.csv", real, "file.not_text"),
        ("a.xlsx", real[:500], "file.damaged"),
        ("a.xls", b"\xd0\xcf\x11\xe0" + bytes(600), "file.damaged"),
    ]:
        (tmp_path / name).write_bytes(content)
        assert refusal(tmp_path / name).startswith(key)
    assert refusal(tmp_path).startswith("file.folder")
    assert refusal(tmp_path / "absent.csv").startswith("file.absent")


def test_a_file_with_a_password(refusal, tmp_path):
    with zipfile.ZipFile(tmp_path / "locked.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        entry = "<manifest:file-entry><manifest:encryption-data/></manifest:file-entry>"
        archive.writestr("META-INF/manifest.xml", f"<manifest:manifest>{entry}</manifest:manifest>")
    assert refusal(tmp_path / "locked.ods").startswith("file.password")


@pytest.mark.libreoffice
@pytest.mark.parametrize("suffix", ["xls", "ods"])
def test_other_formats(reading, refusal, workbook, tmp_path, suffix):
    offset = [[], *([None, *row] for row in TABLE)]
    source = workbook({"D4": "=1/0"}, Faulty=offset, Good=offset)
    path = saved_by_libreoffice(source, suffix)
    assert reading(path, sheet="Good").rows == ROWS
    assert refusal(path, sheet="Faulty").startswith(f"cell.error book.{suffix}, sheet “Faulty”, cell D4")


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_a_workbook_of_ours_is_read_as_it_now_stands(reading, tmp_path, lang):
    path = tmp_path / "ours.xlsx"
    xlkappa.fleiss(TABLE, categories=[3, 2, 1, "NA"]).save(path, lang=lang)
    book = openpyxl.load_workbook(path)
    sheet = book[next(book.defined_names["data"].destinations)[0]]
    sheet["B6"], sheet["C6"] = "NA", 2
    book.save(path)
    result = reading(path)
    assert [row for row in result.rows if any(row)] == [*ROWS, ["NA", "2"]]
    assert (result.columns, result.categories) == (["r1", "r2"], ["3", "2", "1", "NA"])


def test_a_workbook_of_ours_with_counts(reading, refusal, tmp_path):
    counts = [[3, 0, 0], [1, 2, 0], [0, 3, 0]]
    xlkappa.fleiss(counts, layout="counts", categories=["a", "b", "c"]).save(tmp_path / "ours.xlsx")
    result = reading(tmp_path / "ours.xlsx")
    assert (result.rows, result.categories) == (counts, ["a", "b", "c"])
    assert refusal(tmp_path / "ours.xlsx", "numbers").startswith("counts.unusable")
