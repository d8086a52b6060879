"""Encodings, separators and numbers in text files."""

import io
import math

import pytest

from xlkappa.reading.numerals import as_number

ROWS = [[7.5, 6, 5], [9, 7.25, 4]]


@pytest.mark.parametrize(
    "text",
    [
        "7.5,6,5 / 9,7.25,4",
        "7.5, 6, 5 / 9, 7.25, 4",
        "7,5, 6, 5 / 9, 7,25, 4",
        "7.5,6, 5 / 9, 7.25, 4",
        "7.5 6. 5. / 9. 7.25 4.",
        "7,5;6;5 / 9;7,25;4",
        "7,5; 6; 5 / 9; 7,25; 4",
        "7,5 6 5 / 9 7,25 4",
        "  7.5   6 5  / 9   7.25 4 ",
        "7,5\t6\t5\r9\t7,25\t4\r",
        '"7,5",6,5 / 9,"7,25" ,4',
        "sep=: / 7.5:6:5 / 9:7.25:4",
        "| a | b | c | / |---|---|---| / | 7.5 | 6 | 5 | / | 9 | 7.25 | 4 |",
        "Scores of the tasting panel / 7.5 6 5 / 9 7.25 4",
        "7.5,6,5,,,, / ,,,,,, / 9,7.25,4,,,, / ",
    ],
)
def test_separators(reading, text):
    assert reading(text, "numbers").rows == ROWS


def test_commas_and_spaces_inside_labels(reading):
    assert reading("r1;r2 / mild, early;late / late;late").rows[0] == ["mild, early", "late"]
    assert reading("very mild,not so / not so,not so / very mild,very mild").rows[0] == ["very mild", "not so"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(reading, tmp_path, encoding):
    (tmp_path / "x.txt").write_bytes("id\tr1\tr2\r\n1\tléger\tœdème\r\n2\tléger\tléger\r\n".encode(encoding))
    assert reading(tmp_path / "x.txt").categories == ["léger", "œdème"]


def test_standard_input(reading, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"7.5 6 5\n9 7.25 4\n")))
    result = reading("-", "numbers")
    assert (result.rows, result.study.sources[0].name) == (ROWS, "stdin")


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("−1,5", -1.5),
        ("+.5", 0.5),
        ("８．５", 8.5),
        ("1 234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("1.234.567", 1234567),
        ("1’234", 1234),
        ("1,5E-3", 0.0015),
        ("1.234E+03", 1234),
    ],
)
def test_numbers_as_people_write_them(text, number):
    assert as_number(text) == number


@pytest.mark.parametrize("text", ["1-2", "<5", "10²", "1_000", "1 2", "1,2,3", "inf", "1e999", "-", "."])
def test_texts_that_are_not_numbers(text):
    assert math.isnan(as_number(text))


@pytest.mark.parametrize(
    ("cells", "options", "first"),
    [
        ("1,234;2,5", {}, 1.234),
        ("1,234;0,987", {}, 1.234),
        ("1,234;2.5", {}, 1234),
        ("1,234;1,234,567", {}, 1234),
        ("1,234;987", {"decimal": "comma"}, 1.234),
        ("1,234;987", {"decimal": "point"}, 1234),
        ("1.234;987", {"decimal": "comma"}, 1234),
        ("12 %;7,5%", {}, 0.12),
    ],
)
def test_a_doubtful_mark_is_settled_by_the_file_or_the_option(reading, cells, options, first):
    assert reading(f"a;b / {cells} / {cells}", "numbers", **options).rows[0][0] == first


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a;b / 1,234;987 / 5;6", "ask.decimal data.csv, row 2, column A"),
        ("a;b / 1.234;987 / 5;6", "ask.decimal"),
        ("a;b / 1.234;7,5 / 5;6", "ask.decimal"),
        ("a,b / 1,2 / 3,12% / 5,6", "“12%” is not a number"),
        ("id,a,b / 1,2,3 / 2,douze,4", "row 3, column B: “douze”"),
        ("id,a,b / 1,2 mg,3 mg / 2,5 mg,4 mg", "“2 mg” is not a number"),
        ("id,a,b / 1,2,3 / 2,#DIV/0!,4", "cell.error"),
        ("id,a,b,c / 1,7,5,3,4 / 2,3,4,5 / 3,2,2,2", "doubt.unheaded"),
        ("7 6 5 / 9 4 / 1 2 3", "text.ragged data.csv, row 2"),
        ('a,b / 1,"2 / 3,4', "text.quote data.csv, row 2"),
        ("<html><table>", "file.unknown_format"),
        ("\x00\x01\x02\x03\x04\x05", "file.encoding"),
        ("", "file.empty"),
        ("a,b,c", "table.empty"),
        (",, / ,,", "table.empty"),
    ],
)
def test_refusals(refusal, text, words):
    assert words in refusal(text, "numbers")
