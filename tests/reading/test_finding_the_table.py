"""Titles, notes, headers, totals, ids and columns that hold no values."""

import pytest


def table(*columns):
    return " / ".join(",".join(map(str, row)) for row in zip(*columns, strict=True))


RATED = [["a", "a"], ["b", "b"], ["a", "b"], ["b", "b"]]
BODY = "1,a,a / 2,b,b / 3,a,b / 4,b,b"
MEASURED = [[5, 2, 4], [3, 4, 5], [6, 1, 1], [2, 2, 9]]
NUMBERS = "P1,5,2,4 / P2,3,4,5 / P3,6,1,1 / P4,2,2,9"
SOME, OTHERS = [4, 2, 9, 3, 7, 1, 8, 2, 6, 5, 3, 3], [5, 5, 1, 8, 2, 6, 4, 9, 3, 7, 1, 2]
CODES, OTHER_CODES = [1, 2, 2, 1, 3, 1, 2, 3, 1, 1, 2, 2], [1, 2, 1, 1, 3, 2, 2, 3, 1, 1, 3, 2]


@pytest.mark.parametrize(
    "text",
    [
        f"Study,2026 /  / id,r1,r2 / {BODY}",
        f",Raters, / id,r1,r2 / {BODY}",
        f"id,r1,r2 / {BODY} / Source: ward B / Kappa,0.5",
        f"id,r1,r2 / {BODY} /  / a = absent,b = bad",
        "id,r1,r2 / 1,a,a / 2,b,b / id,r1,r2 / 3,a,b / 4,b,b",
        "r1,r2 / a,a / b,b / a,b / b,b / end",
        "Exported,2026-03-02 / r1,r2 / a,a / b,b / a,b / b,b",
        ",id,r1,r2 / 0,P1,a,a / 1,P2,b,b / 2,P3,a,b / 3,P4,b,b",
        ",who,r1,r2 / 0,Ann,a,a / 1,Bob,b,b / 2,Cy,a,b / 3,Di,b,b",
        "id,name,r1,r2 / 1,Ann,a,a / 2,Bob,b,b / 3,Cy,a,b / 4,Di,b,b",
        "id,r1,r2,comment / 1,a,a,a / 2,b,b, / 3,a,b, / 4,b,b,",
        "id,r1,r2,seen / 1,a,a,too dark / 2,b,b, / 3,a,b,to be checked / 4,b,b,",
        "id,r1,r2,centre / 1,a,a,Lyon / 2,b,b,Lyon / 3,a,b,Nice / 4,b,b,Nice",
        "id,r1,r2,r3 / 1,a,a, / 2,b,b, / 3,a,b,NA / 4,b,b,",
        "id,date,r1,r2 / 1,2026-01-05,a,a / 2,2026-01-05,b,b / 3,2026-01-06,a,b / 4,2026-01-09,b,b",
    ],
)
def test_what_surrounds_ratings_is_left_out_and_said(reading, text):
    result = reading(text)
    assert (result.rows, result.columns) == (RATED, ["r1", "r2"])
    assert any("left out" in note for note in result.notes.values())


@pytest.mark.parametrize(
    "text",
    [
        f"id,a,b,c / {NUMBERS} / Moyenne,4,2.25,4.75 / Écart-type,1,1,1 / Max,6,4,9",
        f"Weights,,, / id,a,b,c / {NUMBERS}",
        "id,a,b,c,Total / 1,5,2,4,11 / 2,3,4,5,12 / 3,6,1,1,8 / 4,2,2,9,13",
        "id,a,b,c,mean / 1,5,2,4,3.7 / 2,3,4,5,4 / 3,6,1,1,2.7 / 4,2,2,9,4.3",
        "id,sex,a,b,c / 1,F,5,2,4 / 2,M,3,4,5 / 3,F,6,1,1 / 4,F,2,2,9",
        "id,a,b,c,mood / 1,5,2,4,calm / 2,3,4,5, / 3,6,1,1,calm / 4,2,2,9,",
    ],
)
def test_what_surrounds_numbers_is_left_out_and_said(reading, text):
    result = reading(text, "numbers")
    assert (result.rows, result.columns) == (MEASURED, ["a", "b", "c"])
    assert any("left out" in note for note in result.notes.values())


def test_a_column_left_out_is_known_by_its_letter_too(reading):
    fields = reading("id,r1,r2,comment / 1,a,a,dark / 2,b,a,").study.notes[1].fields
    assert (fields["columns"], fields["letters"]) == ("comment", "D")


def test_the_first_note_says_what_was_read(reading):
    assert next(iter(reading(f"id,r1,r2 / {BODY}").notes.values())) == (
        "data.csv: ratings, with a header, ids in “id”. Subjects: 4. Raters: r1, r2. Categories: a, b."
    )


@pytest.mark.parametrize(
    ("wanted", "text", "columns"),
    [
        ("numbers", f"id,0,10,20 / {NUMBERS}", ["0", "10", "20"]),
        ("numbers", f"mouse,0,10,20 / {NUMBERS}", ["0", "10", "20"]),
        ("numbers", f",1,2,3 / {NUMBERS}", ["1", "2", "3"]),
        ("numbers", NUMBERS, ["", "", ""]),
        ("numbers", "1 2 3 / 2 3 1 / 3 1 2", ["", "", ""]),
        ("numbers", "1; 2; 3 / 2; 3; 1 / 3; 1; 2", ["", "", ""]),
        ("numbers", "10 20 30 / 15 25 35 / 40 50 60", ["", "", ""]),
        ("numbers", "id,x,x,Total hip / 1,5,2,4 / 2,3,4,5", ["x", "x (2)", "Total hip"]),
        ("ratings", "1,2,3 / a,a,a / b,b,a / a,b,b", ["1", "2", "3"]),
        ("ratings", "Ann,Bob / yes,yes / no,no", ["Ann", "Bob"]),
        ("ratings", "yes,yes / no,no", ["", ""]),
        ("ratings", "yes,no / no,no", ["", ""]),
        ("ratings", "yes yes no / no no no / yes yes yes", ["", "", ""]),
    ],
)
def test_headers(reading, wanted, text, columns):
    assert reading(text, wanted).columns == columns


@pytest.mark.parametrize(
    ("wanted", "text"),
    [
        ("numbers", "0,10,20 / 15,22,31 / 22,33,41 / 41,23,12"),
        ("numbers", "5,10,20 / 150,220,310 / 220,330,410"),
        ("numbers", "2019,2020,2021 / 5,2,3 / 2,3,4"),
        ("numbers", "1,2,4 / 1.5,2.2,3.1 / 2.2,3.3,4.1"),
        ("numbers", "1,2,3 / 2,3,1 / 3,1,2"),
        ("numbers", "judge;1;2;3 / Ann;2;3;1 / Bob;3;1;2"),
        ("numbers", "control,8,12 / 1,2,3 / 3,2,2 / 1,5,5"),
        ("ratings", "1,2,3 / 1,1,1 / 2,2,3 / 3,3,3"),
        ("ratings", "A,B,C / A,A,B / C,C,C / B,B,B"),
        ("ratings", "rare,rare / a,a / a,b / b,b"),
        ("ratings", "rare,odd / a,a / a,odd / b,b / b,a"),
    ],
)
def test_a_first_row_that_could_be_either_is_asked_about(reading, refusal, wanted, text):
    assert "--header or --no-header" in refusal(text, wanted)
    assert len(reading(text, wanted, header=True).rows) == text.count(" / ")


@pytest.mark.parametrize(
    ("wanted", "text"),
    [
        ("numbers", "N° patient,a,b / 101,5,2 / 107,3,4"),
        ("numbers", "a,b,patientID / 5,2,7 / 3,4,2"),
        ("numbers", "code,a,b / 12,11,22 / 15,13,22 / 18,22,12"),
        ("numbers", "Taster,a,b / 1,3,2 / 2,1,2 / 3,2,1"),
        ("numbers", "a b / 1 7 6 / 2 9 7 / 3 2 1"),
        ("numbers", "judge,a,b / Ann,1,2 / Max,2,1"),
        ("numbers", "patient,a,b / 70,1,2 / 51,2,1"),
        ("numbers", table(["judge", *range(1, 13)], ["a", *SOME], ["b", *OTHERS])),
        ("numbers", table(range(1, 6), [0.5, 2.1, 1.3, 7.7, 2.2], [1.5, 0.1, 3.3, 2.7, 1.2])),
        ("ratings", "P1,a,a / P2,b,a / P3,b,b"),
        ("ratings", "1,a,a / 2,b,a / 3,b,b"),
        ("ratings", table(range(1, 13), CODES, OTHER_CODES)),
    ],
)
def test_id_columns(reading, wanted, text):
    result = reading(text, wanted)
    assert len(result.columns) == 2
    assert len(result.ids) == len(result.rows)


@pytest.mark.parametrize(
    ("wanted", "text"),
    [
        ("numbers", "1 3 2 / 2 3 1 / 3 1 2 / 4 4 4"),
        ("numbers", table(range(1, 13), SOME)),
        ("numbers", table(["A", *range(1, 13)], ["B", *SOME], ["C", *OTHERS])),
        ("numbers", table(["before", *range(1, 13)], ["during", *SOME], ["after", *OTHERS])),
        ("numbers", "ink,oak,elm / 10,15,16 / 12,13,11 / 13,11,12 / 14,14,14 / 19,15,12"),
        ("numbers", "ink,oak,elm / 1,25,36 / 3,23,31 / 2,21,32 / 4,24,34"),
        ("numbers", "index,middle,ring / 12,15,11 / 14,13,12 / 9,11,12"),
        ("numbers", "rank_A,rank_B,rank_C / 2,1,3 / 1,2,3"),
        ("numbers", "baseline,30min,2h / 2,1,3 / 1,2,3"),
        ("numbers", "a,b,c / 1,1,1 / 1,1,1 / 1,1,1 / 1,1,1"),
        ("ratings", "1,1,1 / 2,2,2 / 3,3,3"),
        ("ratings", "Ann,Bob / 1,1 / 2,2 / 3,2 / 4,4 / 5,4"),
        ("ratings", "Ann,Bob,Cy / 3,4,4 / 3,1,4 / 3,2,1 / 2,2,1 / 3,5,1"),
        ("ratings", "Ann,Bob,Cy" + " / yes,no,no" * 6),
        ("ratings", "Ann,Bob / cat,dog / bird,fish"),
        ("ratings", "r1,r2 / average,good / poor,average / good,good / total,partial"),
    ],
)
def test_a_first_rater_or_condition_is_not_swallowed(reading, wanted, text):
    result = reading(text, wanted)
    assert not result.ids
    assert len(result.columns) == len(text.split(" / ")[0].replace(" ", ",").split(","))


@pytest.mark.parametrize(
    ("wanted", "text"),
    [
        ("numbers", table(range(1, 7), SOME[:6], OTHERS[:6])),
        ("numbers", table(["V1", *range(1, 7)], ["V2", *SOME[:6]], ["V3", *OTHERS[:6]])),
        ("numbers", "mouse,a,b / 1045,1,2 / 2210,3,2 / 1877,2,2"),
        ("numbers", table(["mouse", 3, 17, 22, 40, 41], ["a", *SOME[:5]], ["b", *OTHERS[:5]])),
        ("numbers", "patient,nurse,doctor / 5,4,5 / 3,3,2 / 7,8,7 / 2,2,2"),
        ("ratings", "1,1,1 / 2,1,1 / 3,2,1 / 4,1,2"),
        ("ratings", "1,1,2 / 2,2,2 / 3,3,4 / 4,4,4 / 5,1,1"),
    ],
)
def test_a_first_column_that_could_be_either_is_asked_about(reading, refusal, wanted, text):
    assert "or --no-id" in refusal(text, wanted)
    assert len(reading(text, wanted, id="A").columns) == 2
    assert len(reading(text, wanted, no_id=True).columns) == 3


@pytest.mark.parametrize(
    ("wanted", "text", "key"),
    [
        ("numbers", "id,age,a,b / 1,55,1,2 / 2,61,3,4", "doubt.other"),
        ("numbers", "id,group,a,b / 1,1,1,2 / 2,2,3,4", "doubt.other"),
        ("numbers", "id,a,b,rank a,rank b / 1,5,2,2,1 / 2,3,4,1,2", "doubt.other"),
        ("numbers", "id,a,b,,alpha / 1,5,2,,0.05 / 2,3,4 / 3,1,1", "doubt.aside"),
        ("ratings", "id,a,b,n x,n y / 1,x,x,2,0 / 2,x,y,1,1 / 3,y,y,0,2", "doubt.labels"),
        ("numbers", "id,average,a,b / 1,5,1,2 / 2,6,3,4", "doubt.summary"),
        ("numbers", "id,a,id,b / 1,5,1,2 / 2,6,2,4", "doubt.second_table"),
        ("numbers", table(["a", *SOME], ["b", *OTHERS], ["mouse", *range(1, 13)]), "doubt.row_numbers"),
        ("numbers", table(["a", *SOME], ["b", *OTHERS], ["both", *map(int.__add__, SOME, OTHERS)]), "doubt.computed"),
        ("ratings", "id,a,b,town / 1,x,x,Lyon / 2,y,y,Lyon / 3,x,y,Nice", "doubt.labels"),
        ("ratings", "id,a,b,consensus / 1,x,x,x / 2,y,y,y / 3,x,y,x", "doubt.other"),
        ("ratings", "id,a,b,seen / 1,x,x,01-Feb / 2,y,y,02-Mar", "doubt.dates"),
        ("ratings", "a,b,Diagnostic retenu" + " / x,y,x / y,y,y / x,x,x" * 2, "doubt.other"),
        ("ratings", "a,b,sure,certain" + " / x,y,oui,non / y,y,non,non / x,x,oui,oui" * 2, "doubt.labels"),
    ],
)
def test_a_doubtful_column_is_asked_about(reading, refusal, wanted, text, key):
    assert refusal(text, wanted).startswith(key)
    assert reading(text, wanted, columns=["a", "b"]).columns == ["a", "b"]


@pytest.mark.parametrize(
    ("wanted", "text", "words"),
    [
        ("numbers", "a,b,c / 1,2,3 / 3,4,5 / 1,1,1 / 2,2,2 / 7,9,11", "ask.total_row data.csv, row 6"),
        ("numbers", "a,b / 1,2 / 2,2 / 2,6 / 1.67,3.33", "ask.mean_row data.csv, row 5"),
        ("numbers", "a,b / 1,2 / 2,2 / 2,6 / ,1 / 1.67,2.75 / 0.58,2.22", "ask.mean_row data.csv, row 6"),
        ("numbers", "a,b,c / 120,131,99 / 161,140,152 / 139,170,118 / 140,147,123", "ask.mean_row data.csv, row 5"),
        ("numbers", "nom,a,b / Roy,1,2 / MOY,5,1 / Foy,2,6", "ask.surname data.csv, row 3"),
        ("ratings", "nom,r1,r2 / Roy,a,b / Foy,a,a / Somme,b,b", "ask.surname data.csv, row 4"),
        ("numbers", f"id,a,b,c / {NUMBERS} / ,4,2,5", "ask.no_id data.csv, row 6"),
        ("numbers", f"id,a,b,c / {NUMBERS} /  / weight,4,2,5", "ask.odd_id data.csv, row 7"),
        ("numbers", f"id,a,b,c / {NUMBERS} / M,4,2.25,4.75 / ET,1,1,1", "ask.odd_id data.csv, row 6"),
        ("numbers", "who,a,b / Ann,1,2 / Bob,2,1 / Cy,2,1 / Rang moyen,1.7,1.3", "ask.odd_id data.csv, row 5"),
        ("ratings", f"id,r1,r2 / {BODY} / Total of 1s,2,1", "ask.odd_id data.csv, row 6"),
        ("ratings", f"id,r1,r2 / ,senior,junior / {BODY}", "ask.odd_row data.csv, row 2"),
        ("ratings", f"id,r1,r2 / {BODY} / 01,a,a", "the id “01” is already in row 2"),
        ("ratings", f"id,r1,r2 / {BODY} / patient,a,a / 5,a,b", "id.heading"),
    ],
)
def test_a_doubtful_row_is_asked_about(refusal, wanted, text, words):
    assert words in refusal(text, wanted)


def test_a_last_row_that_is_near_the_means_by_chance_is_a_subject(reading):
    assert len(reading("a,b,c / 1,2,3 / 3,4,5 / 2,3,4 / 2,3,4", "numbers").rows) == 4
    assert "row 5" in reading("a,b / 7.3,7.4 / 7.5,7.2 / 7.4,7.3 / 7.4,7.3", "numbers").notes["note.mean_row"]


def test_a_row_of_means_with_a_gap_is_pointed_out(reading):
    assert "row 5" in reading("a,b,c / 4,1,2 / 5,2,2 / 3,2,6 / ,1.67,3.33", "numbers").notes["note.mean_row"]


def test_a_row_of_ordinary_ratings_needs_no_id(reading):
    assert reading(f"id,r1,r2 / ,a,b / {BODY} / ,b,b").ids == ["", "1", "2", "3", "4", ""]


def test_means_among_names_are_left_out(reading):
    assert reading("nom,a,b / Roy,1,2 / Foy,2,6 / MOY,1.5,4", "numbers").ids == ["Roy", "Foy"]


def test_range_and_columns(reading):
    text = f"id,a,b,c / {NUMBERS} / x,0,0,0"
    assert reading(text, "numbers", range="a1:$D$5").rows == MEASURED
    assert reading(text, "numbers", range="C:D").columns == ["b", "c"]
    chosen = reading(f"id,x,y,z / {NUMBERS}", "numbers", columns=["D", "X"])
    assert (chosen.columns, chosen.rows[0], chosen.ids[0]) == (["z", "x"], [4, 5], "P1")
    assert "y" in chosen.notes["left_out.unnamed"]


@pytest.mark.parametrize(
    ("options", "key"),
    [
        ({"range": "B"}, "option.range"),
        ({"columns": ["nobody"]}, "column.absent"),
        ({"columns": ["r1", "B"]}, "option.column_twice"),
        ({"columns": "r1,r2"}, "option.not_a_list"),
        ({"id": "id", "no_id": True}, "option.id_and_no_id"),
        ({"layout": "table"}, "option.choice"),
        ({"categories": ["a", "b"], "missing": ["B"]}, "option.missing_category"),
        ({"sheet": "Data"}, "sheet.none"),
    ],
)
def test_wrong_options(refusal, options, key):
    assert refusal(f"id,r1,r2 / {BODY}", **options).startswith(key)
