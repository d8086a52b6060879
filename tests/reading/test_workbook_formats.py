"""The same cells, stored in each of the ways that .xlsx, .ods and .xls allow."""

import datetime
import random
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
import xlwt
from python_calamine import CalamineWorkbook

from tests.support import saved_by_libreoffice
from xlkappa import limits
from xlkappa.reading.options import ReadOptions, Request
from xlkappa.reading.sources.files import load_file
from xlkappa.reading.text import spelled
from xlkappa.study import Wanted

TABLE = [["id", "r1", "r2"], ["P1", 1, 1], ["P2", 2, 3], ["P3", 3, 3]]
ROWS = [["1", "1"], ["2", "3"], ["3", "3"]]
VALUES = [None, None, 0, 1, 1, -2.5, 1e-7, 123456789012, True, False, "a", "a", "é  <&> _x", "1", "two\nlines"]
VALUES += [datetime.datetime(2026, 1, 2), datetime.datetime(1999, 12, 31, 8, 30), datetime.time(1, 2)]
FORMATS = ["General", "0.00", '0" days"', "[Red]0", "0.0\\h", "0.00E+00", "0%", "#,##0_s"]
RESAVED = [pytest.param(suffix, marks=pytest.mark.libreoffice) for suffix in ("xlsx", "ods", "xls")]


def cells_of(path, sheet=None):
    grid = load_file(Path(path), Request(Wanted("ratings"), ReadOptions(sheet=sheet))).grid
    places = zip(*grid.filled.nonzero(), strict=True)
    return {(grid.rows[row], grid.columns[column]): grid.text(row, column) for row, column in places}


def rewritten(path, change):
    with zipfile.ZipFile(path) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    with zipfile.ZipFile(path, "w") as target:
        for name, part in parts.items():
            target.writestr(name, change(part))
    return path


def xlsx(path, rows=TABLE, **options):
    with xlsxwriter.Workbook(path / "book.xlsx", options) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return path / "book.xlsx"


@pytest.mark.parametrize("target", [None, *RESAVED])
def test_random_sheets_are_read_as_calamine_reads_them(tmp_path, target):
    rng, book = random.Random(0), openpyxl.Workbook()
    for number in range(20):
        sheet, top, left = book.create_sheet(f"l’<{number}>"), rng.randint(1, 4), rng.randint(1, 4)
        row = [1]
        for down in range(top, top + 12):
            row = row if rng.random() < 0.3 else rng.choices(VALUES, k=rng.randint(0, 8))  # an .ods merges repeats
            for across, value in enumerate(row, left):
                cell = sheet.cell(down, across, value)
                if type(value) in (int, float):
                    cell.number_format = rng.choice(FORMATS)
    book.save(tmp_path / "book.xlsx")
    path = saved_by_libreoffice(tmp_path / "book.xlsx", target) if target else tmp_path / "book.xlsx"
    oracle = CalamineWorkbook.from_path(path)
    for name in book.sheetnames[1:]:
        rows = oracle.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
        expected = {(i, j): spelled(v) for i, row in enumerate(rows, 1) for j, v in enumerate(row, 1) if v != ""}
        found = {place: re.sub(r"^(\d:)", r"0\1", text) for place, text in cells_of(path, name).items()}
        assert {place: re.sub(r"(\d)T(\d)", r"\1 \2", text) for place, text in found.items()} == expected


def strict(part):
    for usual, rare in [
        (b"schemas.openxmlformats.org/spreadsheetml/2006", b"purl.oclc.org/ooxml/spreadsheetml"),
        (b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"),
    ]:
        part = part.replace(usual, rare)
    return part


def prefixed(part):
    main = b'xmlns="http://schemas.openxmlformats.org/spreadsheetml'
    return re.sub(rb"<(/?)(?=\w+[ />])", rb"<\1x:", part).replace(b"xmlns=", b"xmlns:x=") if main in part else part


@pytest.mark.parametrize(
    "change",
    [
        strict,
        prefixed,
        lambda part: re.sub(rb'(<row|<c) r="\w+"', rb"\1", part),
        lambda part: part.replace(b"><c ", b">\n  <c "),
        lambda part: part.replace(b"<t>P2</t>", b"<r><t>P</t></r><r><rPr/><t>2</t></r><rPh><t>pi</t></rPh>"),
    ],
)
@pytest.mark.parametrize("inline", [False, True])
def test_the_spellings_of_an_xlsx(reading, tmp_path, change, inline):
    result = reading(rewritten(xlsx(tmp_path, constant_memory=inline), change))
    assert (result.ids, result.rows) == (["P1", "P2", "P3"], ROWS)


@pytest.mark.parametrize("from_1904", [False, True])
@pytest.mark.parametrize("code", [14, 16, "d-mmm", "[$-40C]d\\ mmmm", "DD/MM/YYYY"])
def test_a_date_is_told_by_its_format(refusal, tmp_path, code, from_1904):
    rows = [*TABLE, ["P4", 1, datetime.date(2026, 2, 1)]]
    assert "C5: “2026-02-01” is a date" in refusal(xlsx(tmp_path, rows, default_date_format=code, date_1904=from_1904))


def test_a_document_is_not_a_workbook(refusal, tmp_path):
    document = rewritten(xlsx(tmp_path), lambda part: part.replace(b"sheets>", b"body>"))
    assert refusal(document).startswith("file.damaged")


def ods(path, *sheets, hidden=()):
    names = ("office", "style", "table", "text")
    spaces = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in names)
    style = '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>'
    tables = "".join(
        f'<table:table table:name="S>{number}" table:style-name="{"h" if number in hidden else "v"}"'
        + (f">{rows}</table:table>" if rows else "/>")
        for number, rows in enumerate(sheets, 1)
    )
    with zipfile.ZipFile(path / "book.ods", "w") as archive:
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:automatic-styles>{style}</office:automatic-styles><office:body>"
            f"<office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
        )
    return path / "book.ods"


def cell(text="", repeats=1, attributes=""):
    paragraph = f"<text:p>{text}</text:p>" if text else ""
    return f'<table:table-cell table:number-columns-repeated="{repeats}" {attributes}>{paragraph}</table:table-cell>'


def row(*cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{"".join(cells)}</table:table-row>'


ODS_ROWS = [row(*map(cell, values)) for values in TABLE]
ODS_TABLE = "".join(ODS_ROWS)


def test_a_stray_cell_in_the_last_corner_of_an_ods(reading, tmp_path):
    result = reading(ods(tmp_path, ODS_TABLE + row(cell("", 16384), repeats=999_995) + row(cell("", 16383), cell("x"))))
    assert result.rows == ROWS
    assert result.notes["note.margins"].endswith(" 1000000.")


def test_the_sheets_of_an_ods(reading, refusal, tmp_path):
    assert "S>3" in reading(ods(tmp_path, "", ODS_TABLE, ODS_TABLE, hidden=[3])).notes["note.other_sheets"]
    assert "S>1, S>3. Choose" in refusal(ods(tmp_path, ODS_TABLE, "", ODS_TABLE))


def test_groups_comments_and_merged_cells_of_an_ods(tmp_path):
    commented = cell("a<text:s/><text:span>b</text:span>c").replace(
        "<text:p>", "<office:annotation><text:p>unsure</text:p></office:annotation><text:p>"
    )
    merged = row("<table:covered-table-cell/>", cell("d", 2), repeats=2)
    rows = f"<table:table-header-rows>{row(commented)}</table:table-header-rows>"
    rows += f"<table:table-row-group>{merged}</table:table-row-group>"
    assert cells_of(ods(tmp_path, rows)) == {(1, 1): "a bc", (2, 2): "d", (2, 3): "d", (3, 2): "d", (3, 3): "d"}


@pytest.mark.parametrize(
    ("last", "words"),
    [
        (row(cell("P4"), cell("1"), cell(attributes='table:formula="of:=1+2"')), "cell C5: a formula has no stored"),
        (row(cell("1", 10**9)), "limit.cells"),
        (row(cell("1", 1000), repeats=10**6), "limit.cells"),
        (row(cell(), repeats=10**12) + row(cell("1")), "file.damaged"),
        (row(cell(), repeats=-3) + row(cell("1")), "file.damaged"),
    ],
)
def test_faults_of_an_ods(refusal, tmp_path, last, words):
    assert words in refusal(ods(tmp_path, ODS_TABLE + last))


@pytest.fixture
def xls_with_a_formula(tmp_path):
    def written(formula):
        book = xlwt.Workbook()
        book.add_sheet("Notes").write(0, 0, "Read me")
        sheet = book.add_sheet("Data")
        for down, values in enumerate([*TABLE[:3], ["P3", 3, xlwt.Formula(formula)]], 2):
            for across, value in enumerate(values, 1):
                sheet.write(down, across, value)
        book.save(tmp_path / "book.xls")
        return tmp_path / "book.xls"

    return written


def test_an_xls_formula_without_a_stored_value(reading, refusal, xls_with_a_formula):
    assert refusal(xls_with_a_formula("1+2")).startswith("cell.uncalculated book.xls, sheet “Data”, cell D6")
    assert reading(xls_with_a_formula("1+2"), range="B3:D5").rows == ROWS[:2]


@pytest.mark.parametrize("target", RESAVED)
@pytest.mark.parametrize(("formula", "value"), [("=1-1", "0"), ("=T(1)", None), ("=NA()", None)])
def test_a_calculated_zero_or_blank_is_no_placeholder(reading, tmp_path, target, formula, value):
    book = openpyxl.Workbook()
    for values in [*TABLE[:3], ["P3", 3, formula]]:
        book.active.append(values)
    book.save(tmp_path / "book.xlsx")
    assert reading(saved_by_libreoffice(tmp_path / "book.xlsx", target)).rows == [*ROWS[:2], ["3", value]]


def test_passwords_in_the_container_of_an_xls(refusal, xls_with_a_formula, tmp_path):
    plain = xls_with_a_formula("1").read_bytes()
    entry = "Workbook".encode("utf-16-le").ljust(64, b"\0") + b"\x12\0"
    package = "EncryptedPackage".encode("utf-16-le").ljust(64, b"\0") + b"\x22\0"
    code_page, file_pass = b"\x42\0\x02\0\xb0\x04", b"\x2f\0\x02\0\x01\0"
    for name, usual, locked in [("a.xlsx", entry, package), ("a.xls", code_page, file_pass)]:
        (tmp_path / name).write_bytes(plain.replace(usual, locked))
        assert refusal(tmp_path / name).startswith("file.password")


def test_a_record_cut_short_is_damage(refusal, xls_with_a_formula):
    path = xls_with_a_formula("1")
    path.write_bytes(path.read_bytes().replace(b"\xe0\0\x14\0", b"\x85\0\x01\0", 1))
    assert refusal(path).startswith("file.damaged")


def test_an_empty_xls(refusal, tmp_path):
    book = xlwt.Workbook()
    book.add_sheet("Empty")
    book.save(tmp_path / "book.xls")
    assert refusal(tmp_path / "book.xls").startswith("table.empty")


def test_sizes_that_are_loaded_whole(refusal, xls_with_a_formula, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_XLS_BYTES", 100)
    monkeypatch.setattr(limits, "MAX_TEXT_BYTES", 100)
    assert refusal(xls_with_a_formula("1")).startswith("limit.xls")
    assert refusal(xlsx(tmp_path)).startswith("limit.unpacked")


@pytest.mark.parametrize("target", [None, *RESAVED])
def test_merged_cells_are_refused_only_among_the_values(reading, refusal, tmp_path, target):
    book = openpyxl.Workbook()
    for name, merged in {"Title": "A1:C1", "Across": "B3:C3", "Down": "C4:C5", "Absent": "B6:C6"}.items():
        sheet = book.create_sheet(name)
        for values in [["Study of the ward"], *TABLE, ["P4", "NA"]]:
            sheet.append(values)
        sheet.merge_cells(merged)
    book.save(tmp_path / "book.xlsx")
    path = saved_by_libreoffice(tmp_path / "book.xlsx", target) if target else tmp_path / "book.xlsx"
    assert reading(path, sheet="Title").rows == reading(path, sheet="Absent").rows == [*ROWS, [None, None]]
    assert "cell B3: merged" in refusal(path, sheet="Across", columns=["r2", "r1"])
    assert "cell C4: merged" in refusal(path, sheet="Down")
    assert "cell C4: merged" in refusal(path, sheet="Down", transpose=True, layout="ratings")


def test_an_uncalculated_total_is_named_as_the_cause(refusal, tmp_path):
    assert "cell B5: a formula" in refusal(xlsx(tmp_path, [*TABLE, [None, "=SUM(B2:B4)", "=SUM(C2:C4)"]]), "numbers")
