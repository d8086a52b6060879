"""Spellings, missing values and the list of categories."""

import pytest


def rated(*labels):
    return "id;r1;r2 / " + " / ".join(f"{number};{label};{labels[0]}" for number, label in enumerate(labels, 1))


@pytest.mark.parametrize(
    "spellings",
    [
        ["modéré", "MODÉRÉ", " Modéré\u00a0", "mode\u0301re\u0301", "mod\u200béré"],
        ["1", "1.0", "1,0", "01"],
        ["d'accord", "d’accord"],
        ["very mild", "very  mild"],
    ],
)
def test_spellings_are_merged(reading, spellings):
    assert reading(rated(*spellings)).categories == spellings[:1]


def test_merging_is_said(reading):
    assert reading(rated("yes", "Yes")).notes["note.merged"] == "Spellings merged as “yes”: yes | Yes."


def test_labels_stay_text(reading):
    labels = ["<5", "1-2", "01-02", "a*", "=x", "1/2", "None", "0", "TRUE", "+", "-"]
    result = reading(rated(*labels))
    assert [row[0] for row in result.rows] == labels
    assert list(result.notes) == ["read.ratings"]


def test_missing_values(reading):
    text = rated("1", "", "NA", "n/a", "#N/A", "99", "2")
    assert [row[0] for row in reading(text, missing=[99]).rows] == ["1", None, None, None, None, None, "2"]
    assert reading(text).notes["note.maybe_missing"].startswith("data.csv: kept as real values: 99.")
    assert reading(text, categories=[1, 2, 99, "NA"]).rows[2][0] == "NA"
    assert "?" in reading(rated("a", "?")).notes["note.maybe_missing"]
    assert "999" in reading(rated("1", "999", "3"), "numbers").notes["note.maybe_missing"]
    assert reading(rated("1", "999", "ND"), "numbers", missing=["999", "nd"]).rows[1:] == [[None, 1], [None, 1]]


@pytest.mark.parametrize(
    ("first", "second", "near"),
    [
        ("modéré", "modere", True),
        ("severe", "sevree", True),
        ("moderate", "moderat", True),
        ("non-stop", "non stop", True),
        ("Grade I", "Grade II", False),
        ("typical", "typical 2", False),
        ("mild", "wild", False),
    ],
)
def test_near_misses_are_pointed_out_and_kept_apart(reading, first, second, near):
    result = reading(rated(first, second))
    assert (len(result.categories), "note.near_miss" in result.notes) == (2, near)


def test_a_full_stop_after_a_word_is_merged(reading):
    assert reading(rated("mild", "mild", "Mild.", "n.d.")).categories == ["mild", "n.d."]
    assert reading(rated("abs", "abs."), categories=["abs.", "abs"]).rows[0][0] == "abs"


def test_booleans_are_one_label_in_both_languages(reading):
    assert reading(rated("VRAI", "VRAI", "TRUE", "FAUX", "FAUX", "FALSE")).categories == ["FAUX", "VRAI"]


def test_a_stray_word_among_codes_is_pointed_out(reading):
    assert "2?" in reading(rated(*"12312", "2?")).notes["note.words_among_codes"]


def test_the_order_of_categories(reading, refusal):
    assert reading(rated("10", "b", "2", "É", "a")).categories == ["2", "10", "a", "b", "É"]
    assert reading(rated("1", "4", "2"), "scale").categories == ["1", "2", "3", "4"]
    assert reading(rated("low", "high"), "scale", categories=["Low", "mid", "High"]).study.values[1, 0] == 2
    assert reading(rated("1.1", "1.10"), categories=["1.1", "1.10"]).study.values[:, 0].tolist() == [0, 1]
    assert refusal(rated("low", "high"), "scale").startswith("ask.order")
    assert refusal(rated("1", "999"), "scale").startswith("ask.wide_scale")


@pytest.mark.parametrize("date", ["01-Feb", "02-janv.", "2026-01-02", "02/01/2026", "01:02:00"])
def test_a_grade_turned_into_a_date_is_reported(refusal, date):
    assert refusal(rated("0", date, "3")).startswith("cell.date data.csv, row 3, column B")


@pytest.mark.parametrize(
    ("label", "categories", "key"),
    [
        ("c", ["a", "b"], "cell.not_a_category"),
        ("b", ["a", "b", "A"], "categories.repeated"),
        ("b", ["a", "b", ""], "categories.length"),
        ("b" * 256, [], "cell.too_long"),
        ("#VALEUR!", [], "cell.error"),
    ],
)
def test_wrong_labels(refusal, label, categories, key):
    assert refusal(rated("a", label), categories=categories).startswith(key)


def test_measurements_are_not_ratings(reading, refusal):
    def measured(subjects):
        return "Ann,Bob,Cy,Di / " + " / ".join(f"{n}.1,{n}.2,{n}.3,{n}.4" for n in range(subjects))

    assert "xlkappa icc" in reading(measured(10)).notes["note.many_categories"]
    assert "measurements or free text" in refusal(measured(60))
