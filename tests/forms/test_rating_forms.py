import shutil

import numpy as np
import openpyxl
import pytest
from click.testing import CliRunner
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa

import xlkappa
from tests.support import saved_by_libreoffice
from xlkappa.cli.forms import command
from xlkappa.errors import InputError
from xlkappa.reading import ReadOptions, read, read_subjects
from xlkappa.study import Wanted

IDS = [f"P{number}" for number in range(1, 13)]
CATEGORIES = ["sévère", "=x", "1-2", "a*"]
RATERS = ["Dr A", "Zoé", "../C"]
CODES = np.random.default_rng(4).integers(0, 3, (len(IDS), len(RATERS)))


@pytest.fixture
def issue(tmp_path):
    def issue(*options, ids=IDS, raters=RATERS, categories=CATEGORIES, folder="forms"):
        subjects = tmp_path / "subjects.csv"
        subjects.write_text("patient,diagnosis\n" + "".join(f"{subject},secret\n" for subject in reversed(ids)))
        lists = ["--raters", ",".join(raters), "--categories", ",".join(categories)]
        arguments = ["--subjects", subjects, *lists, "-o", tmp_path / folder, "--lang", "en", *options]
        CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
        return sorted((tmp_path / folder).iterdir())

    return issue


def rows_of(book):
    """The cells of each subject: its id and its rating."""
    sheet, cells = next(book.defined_names["data"].destinations)
    return [(cell.offset(column=-1), cell) for (cell,) in book[sheet][cells]]


def order_in(path):
    return [subject.value for subject, _ in rows_of(openpyxl.load_workbook(path))]


def filled(path, changes=()):
    book = openpyxl.load_workbook(path)
    rater = RATERS.index(book.worksheets[1]["A5"].value)
    for subject, rating in rows_of(book):
        given = subject.value, CATEGORIES[CODES[IDS.index(subject.value), rater]]
        subject.value, rating.value = dict(changes).get(subject.value, given)
        rating.data_type = "s"
    book.save(path)
    return path


def joined(paths):
    return read(paths, Wanted("ratings"), ReadOptions())


def test_each_rater_has_an_order_of_their_own_which_the_seed_fixes(issue):
    first, again, reseeded = issue(), issue(folder="again"), issue("--seed", "2", folder="reseeded")
    assert [path.name for path in first] == ["form-c.xlsx", "form-dr-a.xlsx", "form-zoé.xlsx"]
    assert [path.read_bytes() for path in first] == [path.read_bytes() for path in again]
    orders = [order_in(path) for path in first + reseeded]
    assert all(sorted(order) == sorted(IDS) for order in orders)
    assert len({*map(tuple, orders), tuple(IDS)}) == 7
    assert order_in(issue(raters=["Zoé"], folder="late")[0]) == orders[2]


def test_a_form_shows_nothing_of_the_other_raters_or_of_the_subjects_file(issue):
    book = openpyxl.load_workbook(issue()[1])
    text = " ".join(str(cell) for sheet in book for row in sheet.values for cell in row)
    assert "Dr A" in text
    assert not any(word in text for word in ("Zoé", "secret", "diagnosis"))
    assert " ".join(word for word in text.split() if word in IDS).endswith(" ".join(IDS))


def test_only_the_ratings_can_be_typed_and_they_have_a_drop_down_list(issue):
    book = openpyxl.load_workbook(issue()[0])
    (rule,) = book.active.data_validations.dataValidation
    assert (rule.type, rule.formula1) == ("list", "categories")
    assert book.active.protection.sheet
    for subject, rating in rows_of(book):
        assert subject.protection.locked
        assert not rating.protection.locked and rating.coordinate in rule.sqref and rating.number_format == "@"


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_returned_forms_give_the_kappa_of_the_ratings(issue, lang):
    paths = [filled(path) for path in issue("--lang", lang)]
    study = joined(paths)
    assert (study.categories, list(study.ids), set(study.columns)) == (tuple(CATEGORIES), IDS, set(RATERS))
    assert study.values.tolist() == CODES[:, [RATERS.index(rater) for rater in study.columns]].tolist()
    assert len(study.notes) == 1
    assert xlkappa.fleiss(paths).kappa == pytest.approx(fleiss_kappa(aggregate_raters(CODES)[0]))


def test_missing_ratings_unknown_ids_and_blank_forms_are_named(issue):
    paths = issue()
    filled(paths[0], {"P3": ("P3", None)})
    filled(paths[1], {"P7": ("P77", "a*")})
    study = joined(paths)
    assert [note.text("en") for note in study.notes[1:]] == [
        "form-zoé.xlsx: left out because the form has no ratings.",
        "form-c.xlsx: no value for P3.",
        "form-dr-a.xlsx: left out because these ids were not on the form: P77.",
        "form-dr-a.xlsx: no value for P7.",
    ]
    assert np.argwhere(np.isnan(study.values)).tolist() == [[2, 0], [6, 1]]


def test_a_column_inserted_in_a_form_is_not_taken_for_the_ratings(issue):
    paths = [filled(path) for path in issue()]
    expected = joined(paths).values
    book = openpyxl.load_workbook(paths[0])
    book.active.insert_cols(2)
    book.active["B7"] = "my own note"
    book.defined_names["xlkappa_rating_heading"].value = "Ratings!$C$5"
    book.save(paths[0])
    assert joined(paths).values.tolist() == expected.tolist()


def test_forms_that_do_not_belong_together_are_refused(issue, tmp_path):
    paths = issue()
    with pytest.raises(InputError, match="no column of values"):
        joined(paths)
    copy = shutil.copy(filled(paths[0]), tmp_path / "copy.xlsx")
    with pytest.raises(InputError, match=r"form-c\.xlsx and copy\.xlsx are both the form of"):
        joined([*paths, copy])
    with pytest.raises(InputError, match="not issued with the same subjects"):
        joined([paths[0], issue(ids=IDS[1:], folder="other")[1]])
    with pytest.raises(InputError, match=r"form-dr-a\.xlsx.*cell B\d+: “maybe” is not one of the categories"):
        joined([paths[0], filled(paths[1], {"P1": ("P1", "maybe")})])


@pytest.mark.parametrize(
    ("changes", "key"),
    [
        ({"raters": ["Dr A", "dr. a"]}, "refusal.same_name"),
        ({"raters": ["Ann", ""]}, "refusal.raters"),
        ({"categories": ["yes"]}, "refusal.few_categories"),
        ({"categories": ["yes", "Yes"]}, "categories.repeated"),
        ({"ids": ["P1", "P2", "p1"]}, "id.repeated"),
        ({"ids": []}, "id.none"),
        ({"ids": range(20_001)}, "refusal.too_many"),
        ({"folder": "subjects.csv"}, "refusal.folder"),
    ],
)
def test_a_refusal_leaves_nothing_behind(issue, tmp_path, changes, key):
    with pytest.raises(InputError) as caught:
        issue(**changes)
    assert caught.value.message.key == key
    assert caught.value.message.text("fr")
    assert [path.name for path in tmp_path.iterdir()] == ["subjects.csv"]


def test_returned_forms_are_not_overwritten(issue):
    paths = issue()
    paths[0].unlink()
    returned = filled(paths[2]).read_bytes()
    with pytest.raises(InputError, match="--force"):
        issue()
    assert not paths[0].exists()
    with pytest.raises(InputError, match="never replaced"):
        issue("--force", "--subjects", paths[2], "--sheet", "Ratings")
    assert paths[2].read_bytes() == returned


@pytest.mark.parametrize(
    ("text", "options", "ids"),
    [
        ("P1\nP2\nP3", {}, ["P1", "P2", "P3"]),
        ("007\n012\n", {}, ["007", "012"]),
        ("radio\n1\n2\n", {}, ["1", "2"]),
        ("Ann Lee\nBob Ray\nMax", {}, ["Ann Lee", "Bob Ray", "Max"]),
        ("Étude 2026\n\nNom;N° dossier\nAnn;12\nBob;15\n;Total", {}, ["12", "15"]),
        ("who,photo\nAnn,x\nBob,y", {"id": "Photo"}, ["x", "y"]),
        ("who,photo\nAnn,x\nBob,y", {"id": "b", "header": True}, ["x", "y"]),
    ],
)
def test_lists_of_subjects(tmp_path, text, options, ids):
    (tmp_path / "ids.csv").write_text(text, encoding="utf-8")
    assert read_subjects(tmp_path / "ids.csv", ReadOptions(**options)).ids == ids


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [("id\nP1\nP2\n\nDrawn at random in May", {}, "row 5"), ("id\nP1", {"id": "name"}, "no column “name”")],
)
def test_doubtful_lists_of_subjects(tmp_path, text, options, words):
    (tmp_path / "ids.csv").write_text(text)
    with pytest.raises(InputError, match=words):
        read_subjects(tmp_path / "ids.csv", ReadOptions(**options))


@pytest.mark.libreoffice
def test_the_count_of_what_is_left_and_a_form_saved_by_libreoffice(issue):
    paths = issue()
    filled(paths[0], {"P1": ("P1", None), "P2": ("P2", "about"), "P3": ("P3", " SÉVÈRE")})
    filled(paths[1])
    saved = [saved_by_libreoffice(path, "xlsx") for path in paths[:2]]
    partly, fully = (openpyxl.load_workbook(path, data_only=True) for path in saved)
    assert (partly.active["B3"].value, fully.active["B3"].value) == (2, 0)
    assert fully.active["C3"].value.startswith("All rated")
    assert [subject.value for subject, rating in rows_of(partly) if rating.offset(column=1).value] == ["P2"]
    assert joined(saved[1:]).values[:, 0].tolist() == CODES[:, 0].tolist()
