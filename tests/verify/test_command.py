"""What the command says, and what it refuses."""

import zipfile

import openpyxl
import pytest

from tests.support import analyse, small_template
from tests.verify.conftest import RATINGS
from xlkappa import limits
from xlkappa.choosing.book import choice_book
from xlkappa.workbook.writer import write


def test_json_of_a_sound_workbook(run, sources, friedman):
    report = run("verify", sources / "friedman.xlsx", "--json").json
    assert (report["ok"], report["data_changed"], report["findings"]) == (True, False, [])
    assert report["results"] == analyse("friedman", sources / "scores.csv").to_dict()
    assert report["formulas"] == sum(text.count("<f>") for text in friedman.parts.values())


def test_a_finding_gives_its_cell_its_step_and_both_values(run, fleiss, tmp_path):
    sheet, cell = fleiss.home("p_bar")
    formula = fleiss.cell(sheet, cell)["inside"].partition("<v>")[0]
    path = fleiss.with_cell(sheet, cell, f"{formula}<v>0.9</v>").save(tmp_path / "book.xlsx")
    done = run("verify", path)
    assert done.exit_code == 1
    assert f"{sheet}!{cell}: the stored value of p_bar is 0.9, but the data give 0.7333333" in done.stdout
    assert "la valeur enregistrée de p_bar" in run("verify", path, "--lang", "fr").stdout


def test_a_blank_template(run, tmp_path):
    write(small_template("wilcoxon", "ratings", "fr", subjects=3), tmp_path / "blank.xlsx")
    report = run("verify", tmp_path / "blank.xlsx", "--json").json
    assert (report["ok"], report["data_changed"], set(report["results"].values())) == (True, False, {None})


def test_the_report(run, fleiss, tmp_path):
    book = fleiss.with_value(*fleiss.home("study_title"), "<script>x_x001B_[2J").save(tmp_path / "book.xlsx")
    sha256 = run("verify", book, "--json", "--report", tmp_path / "report.html").json["sha256"]
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert sha256 in page and "honestly collected" in page and "&lt;script&gt;x[2J" in page
    for name in ("report.html", "report.pdf", "book.xlsx"):
        assert run("verify", book, "--report", tmp_path / name).exit_code == 2
    assert (tmp_path / "report.html").read_text(encoding="utf-8") == page


def test_the_report_never_replaces_a_source(run, sources, fleiss, tmp_path):
    source = tmp_path / "ratings.txt"
    source.write_text(RATINGS)
    assert run("verify", sources / "fleiss.xlsx", "--data", source, "--report", source, "--force").exit_code == 2
    assert source.read_text() == RATINGS


def _twice(path, fleiss):
    with zipfile.ZipFile(fleiss.save(path), "a") as parts:
        parts.writestr("XL/workbook.xml", "")


_ENTITIES = '<!DOCTYPE w [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><workbook '


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path, _: None, "book.xlsx"),
        (lambda path, _: path.write_text("a,b\n1,2\n"), "not an .xlsx workbook"),
        (lambda path, _: openpyxl.Workbook().save(path), "not made by xlkappa"),
        (lambda path, _: write(choice_book("en"), path), "not an analysis"),
        (lambda path, book: path.write_bytes(book.stream().getvalue()[:-300]), "damaged"),
        (lambda path, book: book.changed(book.part_of("Data"), "</sheetData>", "").save(path), "damaged"),
        (lambda path, book: book.changed(book.part_of("Data"), '<c r="C2"', '<c r="B2"').save(path), "damaged"),
        (lambda path, book: book.changed("xl/workbook.xml", "<workbook ", _ENTITIES).save(path), "damaged"),
        (lambda path, book: book.with_value(*book.home("xlkappa_format"), 99).save(path), "Install the latest"),
        (
            lambda path, book: book.changed(book.part_of("Data"), "<sheetData>", "<sheetData/><sheetData>").save(path),
            "damaged",
        ),
        (
            lambda path, book: book.changed("xl/workbook.xml", "</sheets>", '<sheet name="x"/></sheets>').save(path),
            "damaged",
        ),
        (_twice, "damaged"),
    ],
)
def test_refusals(make, words, run, fleiss, tmp_path):
    make(tmp_path / "book.xlsx", fleiss)
    done = run("verify", tmp_path / "book.xlsx", "--json")
    assert (done.exit_code, done.stdout) == (2, "")
    assert words in done.stderr


@pytest.mark.parametrize("limit", ["MAX_FILE_BYTES", "MAX_UNPACKED_BYTES", "MAX_CELLS_WRITTEN"])
def test_the_size_limits_apply(limit, run, sources, fleiss, monkeypatch):
    monkeypatch.setattr(limits, limit, 10)
    assert run("verify", sources / "fleiss.xlsx").exit_code == 2
