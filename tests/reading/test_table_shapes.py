"""Counts, cross-tables, long data, groups, transposed tables, and one file a rater."""

import pytest

COUNTS = "id,absent,doubtful,present / 1,4,,0 / 2,0,3,1 / 3,1,1,2"
LONG = "P2,B,x / P1,A,x / P1,B,y / P2,A,y"


@pytest.mark.parametrize(
    "text",
    [
        COUNTS,
        "0,0,3 / 1,2,0 / 3,0,0",
        "id,yes,no / 1,5,1 / 2,1,3 / 3,2,2 / 4,6,1",
        "id,ink,oak,elm / 1,3,, / 2,,2,1 / 3,,,3",
        "ink,oak,elm / 6,0,0 / 0,2,0 / 0,1,9 / 3,0,0 / 0,7,1 / 0,0,4",
    ],
)
def test_counts_without_a_layout_are_asked_about(refusal, text):
    assert "--layout counts" in refusal(text)
    assert refusal(text, "pair").startswith(("ask.counts_unusable", "ask.cross_table"))


@pytest.mark.parametrize(
    "text",
    [
        "1,0,0 / 0,1,0 / 0,0,1 / 1,0,0 / 0,1,0",
        "1,2 / 2,1 / 1,2 / 2,1",
        "r1,r2,r3 / 0,1,2 / 2,1,0 / 1,0,2",
        "Ann,Bob,Cy / 0,1,2 / 2,2,0 / 1,0,0 / 2,1,1 / 0,2,1 / 1,1,1",
        "Ann,Bob,Cy / 3,3, / ,1,1 / 2,,3 / 2,2, / ,3,1 / 1,,1",
    ],
)
def test_numeric_ratings_are_not_counts(reading, text):
    assert reading(text).study.kind == "ratings"


def test_counts(reading):
    result = reading("id,no,average,yes,NA,Total / 1,4,,0,1,5 / 2,0,3,1,0,4 / Total,4,3,1,1,9", layout="counts")
    assert (result.categories, result.rows) == (["no", "average (1)", "yes"], [[4, 0, 0], [0, 3, 1]])
    assert reading(COUNTS, layout="counts", categories=["present", "x", "Absent", "doubtful"]).rows[1] == [1, 0, 0, 3]
    assert reading("4,0 / 1,3", layout="counts").categories == ["1", "2"]
    assert reading("id,1,2,4 / a,4,0,1 / b,1,3,1", "scale", layout="counts").rows[0] == [4, 0, 0, 1]


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        *((COUNTS.replace(",3,", f",{cell},"), {}, f"“{cell}” is not a count") for cell in ("-1", "1.5", "NA", "two")),
        (COUNTS.replace("doubtful", "Absent"), {}, "counts.headings"),
        (COUNTS, {"categories": ["absent", "present"]}, "“doubtful” is not one of the categories"),
        ("id,NA / 1,2 / 2,3", {}, "table.no_values"),
        ("4,0 / 1,3", {"categories": ["a", "b", "c"]}, "counts.width"),
    ],
)
def test_wrong_counts(refusal, text, options, words):
    assert words in refusal(text, layout="counts", **options)


def test_cross_tables(reading, refusal):
    text = ",yes,no,Total / no,0,1,1 / yes,2,1,3 / Total,2,2,4"
    assert sorted(reading(text, "pair").rows) == [["no", "no"], ["yes", "no"], ["yes", "yes"], ["yes", "yes"]]
    assert refusal(text).startswith("ask.cross_table")
    assert len(reading("20,5 / 10,15", "pair", layout="table").rows) == 50
    assert refusal("20,5 / 10,15", "pair").startswith("ask.cross_table")
    assert refusal(",a,b / a,1,2 / c,3,4", "pair", layout="table").startswith("counts.not_square")
    assert refusal("20,5,25 / 10,15,25 / 30,20,50", "pair", layout="table").startswith("ask.total_row")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (f"item,rater,label / {LONG}", {}),
        (f"photo,who,what / {LONG}", {"layout": "long"}),
        ("value,patient,juge,comment / x,P2,B, / x,P1,A,dark / y,P1,B, / y,P2,A,", {}),
        ("u,v,w,z / x,P2,B,1 / x,P1,A,2 / y,P1,B,1 / y,P2,A,1", {"layout": "long", "columns": ["v", "w", "u"]}),
    ],
)
def test_long_data(reading, text, options):
    result = reading(text, **options)
    assert (result.ids, result.columns, result.rows) == (["P2", "P1"], ["B", "A"], [["x", "y"], ["y", "x"]])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"item,rater,label / {LONG} / p1,a,y", "“P1” already has a value for “A”, in row 3"),
        (f"item,rater,label / {LONG} / ,A,y", "id.absent data.csv, row 6"),
        (f"item,rater,label / {LONG} / P1,Total,2", "ask.total_row"),
        ("u,v,w,z / x,P2,B,1 / x,P1,A,2 / y,P1,B,1", "ask.long_columns"),
    ],
)
def test_wrong_long_data(refusal, text, words):
    assert words in refusal(text, layout="long")


def test_numeric_long_data_are_asked_about(refusal):
    rows = (f"{subject},{time},{subject * time % 7}" for subject in (1, 2, 3) for time in (1, 2, 3))
    assert "--layout long" in refusal(" / ".join(rows), "numbers")


def test_groups(reading, refusal):
    rows = [[1.5, 4], [2, 5], [3, None]]
    assert reading("a,b / 1.5,4 / 2,5 / 3,", "groups").rows == rows
    assert reading("arm,days / a,1.5 / b,4 / a,2 / a,3 / b,5", "groups").rows == rows
    assert reading("id,group,value / 1,1,1.5 / 2,2,4 / 3,1,2 / 4,1,3 / 5,2,5", "groups").rows == rows
    assert refusal("kind,days / 1,1.5 / 2,4 / 1,2 / 1,3 / 2,5", "groups").startswith("ask.long")
    assert refusal([[1.5, 2, 3], [4, 5]], "groups").startswith("ask.groups_in_rows")
    assert reading([[1.5, 2, 3], [4, 5]], "groups", transpose=True).rows == rows


@pytest.mark.parametrize("text", [",s1,s2,s3 / Dr A,x,y,x / Dr B,x,y,y", "name,Case 1,Case 2 / Ann,x,y / Bob,x,x"])
def test_raters_in_rows_are_asked_about(reading, refusal, text):
    assert "--transpose" in refusal(text)
    assert len(reading(text, layout="ratings").rows) == 2


@pytest.mark.parametrize(
    "text", ["cases,controls / 12,4 / 13,5 / 15,1", "patients,controls / 5.1,4 / 3,5", "1,4,7 / 2,5,8 / 3,6,9"]
)
def test_a_first_group_is_not_taken_for_ids(reading, text):
    assert reading(text, "groups").ids == []


def test_transposed(reading, refusal):
    text = "rater,s1,s2,s3 / Ann,x,y,x / Bob,x,y,y"
    assert "--transpose" in refusal(text)
    result = reading(text, transpose=True)
    assert (result.ids, result.columns, result.rows[2]) == (["s1", "s2", "s3"], ["Ann", "Bob"], ["x", "y"])
    assert "row 3, column D" in refusal(text[:-1] + "#REF!", transpose=True)


@pytest.fixture
def files(tmp_path):
    def files(*texts):
        paths = [tmp_path / f"{name}.csv" for name in ("ann", "bob", "cy")[: len(texts)]]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text.replace(" / ", "\n"))
        return paths

    return files


def test_files_are_joined_on_the_id(reading, files, tmp_path):
    paths = files("id,grade / 007,1 / 2,2 / 3,1", "grade;patient / 3;2 / 2;7 / 1;9", "2,1 / 7,3")
    result = reading([*paths, tmp_path / "~$ann.csv"])
    assert (result.ids, result.columns) == (["007", "2", "3", "9"], ["ann", "bob", "cy"])
    assert result.rows == [["1", "2", "3"], ["2", "3", "1"], ["1", None, None], [None, "1", None]]
    assert result.notes["join.unrated"] == "cy.csv: no value for 3, 9."
    assert result.notes["join.alone"] == "bob.csv: no other file has a value for 9. Check these ids."
    assert "join.identical" in reading(files("id,r / 1,x / 2,y", "id,r / 1,x / 2,y")).notes


@pytest.mark.parametrize(
    ("second", "key"),
    [
        ("grade / x / y / x", "join.no_id"),
        ("id,r1,r2 / 1,x,x / 2,y,x", "join.several_columns"),
        ("id,grade / P1,x / P2,y", "join.no_common_id"),
        ("id,grade / 1,x / 1,y", "id.repeated"),
        ("id,grade / 1,x / ,y / 2,y", "id.absent"),
    ],
)
def test_files_that_cannot_be_joined(refusal, files, second, key):
    assert refusal(files("id,grade / 1,x / 2,y", second)).startswith(key)


def test_a_file_given_twice_or_with_a_layout(refusal, files):
    paths = files("id,grade / 1,x / 2,y", "id,grade / 1,x / 2,x")
    assert refusal([*paths, paths[0]]).startswith("join.same_file")
    assert refusal(paths, layout="long").startswith("join.layout")


def test_long_data_that_may_start_with_the_rater_are_asked_about(reading, refusal):
    rows = (f"{name};E{n};{'ab'[n % 2]}" for name in ("Ann", "Bob") for n in range(5))
    text = " / ".join(["teacher;essay;mark", *rows])
    assert refusal(text, layout="long").startswith("ask.long_columns")
    assert reading(text, layout="long", columns=["essay", "teacher", "mark"]).columns == ["Ann", "Bob"]
