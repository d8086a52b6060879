"""`xlkappa exercise` and `xlkappa grade`, with the files that teachers and students really send."""

import shutil
from unittest.mock import Mock
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from tests.teaching import by_hand
from tests.teaching.classroom import cells, fill, grade, hand_out, read, run


@pytest.fixture(scope="module")
def issued(tmp_path_factory):
    return hand_out(tmp_path_factory.mktemp("issued"), "fleiss", "--graded", students=4)


def copy(issued, number):
    return issued / f"students/student-{number}.xlsx"


def files_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def statuses(report):
    return [line["status"] for line in report["students"]]


def test_a_seed_gives_the_same_files_and_a_larger_class_keeps_them(issued, tmp_path):
    again = files_in(hand_out(tmp_path / "a", "fleiss", "--graded", students=5))
    assert all(again[name] == content for name, content in files_in(issued).items() if "student-" in name)
    other = hand_out(tmp_path / "b", "fleiss", "--graded", "--seed", 8, students=1)
    assert copy(other, 1).read_bytes() != copy(issued, 1).read_bytes()


def test_an_earlier_class_is_replaced_only_with_force_and_then_wholly(tmp_path):
    (hand_out(tmp_path, "fleiss", "--graded") / "students/notes.txt").write_text("mine")
    before = files_in(tmp_path)
    assert run("exercise", "cohen", "-o", tmp_path, "--students", 1).exit_code == 2
    assert files_in(tmp_path) == before
    hand_out(tmp_path, "cohen", "--force", students=1)
    assert sorted(files_in(tmp_path)) == ["key.xlsx", "students/notes.txt", "students/student-1.xlsx"]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["fleiss", "--subjects", 2], "from 4 to 30"),
        (["cohen", "--columns", 3], "from 2 to 2"),
        (["fleiss", "--ties"], "no part"),
        (["fleiss", "--students", 2, "--class", "names.txt"], "not both"),
        (["fleiss", "--class", "absent.txt"], "absent.txt"),
        (["friedman", "--subjects", 99, "--lang", "fr"], "de 4 à 30"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_nothing(tmp_path, words, said):
    done = run("exercise", *words, "-o", tmp_path / "new/class")
    assert (done.exit_code, said in done.stderr, list(tmp_path.iterdir())) == (2, True, [])


def test_a_failure_while_writing_leaves_nothing(tmp_path, monkeypatch):
    outcomes = [None, OSError(28, "No space left on device")]
    monkeypatch.setattr("os.fsync", Mock(side_effect=outcomes))
    done = run("exercise", "fleiss", "--students", 2, "-o", tmp_path / "new/class")
    assert (done.exit_code, "student-2.xlsx was not written: No space" in done.stderr, list(tmp_path.iterdir())) == (
        2,
        True,
        [],
    )


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("Ada King\nLi Wei\n", ["Ada King", "Li Wei"]),
        ("Name\nAda King\n\nAda King\n", ["Ada King", "Ada King"]),
        ("N°;Nom;Prénom;Né le\n1;Durand;Zoé;2001\n2;N’Diaye;Awa;2002\n", ["Durand Zoé", "N’Diaye Awa"]),
        ("Student ID,First name,Surname,Email\n7,Ada,King,a@example.org\n", ["Ada King"]),
    ],
)
def test_a_class_list_gives_the_names_and_nothing_else(tmp_path, content, names):
    (tmp_path / "class.csv").write_text(content, encoding="utf-8")
    folder = hand_out(tmp_path / "out", "fleiss", "--graded", "--class", tmp_path / "class.csv", students=0)
    assert [line["name"] for line in grade(folder / "students", folder)["students"]] == names


def test_names_stay_text_and_make_safe_file_names(tmp_path):
    names = ["=1+1", "../../up", "@title", "Éloïse: O'Neil?", "李伟"]
    (tmp_path / "class.txt").write_text("\n".join(names), encoding="utf-8")
    folder = hand_out(tmp_path / "out", "fleiss", "--graded", "--class", tmp_path / "class.txt", students=0)
    files = sorted(files_in(folder / "students"))
    assert files == [f"student-{end}.xlsx" for end in ("1-1-1", "2-up", "3-title", "4-eloise-o-neil", "5")]
    grade(folder / "students", folder)
    for path, count in ((folder / "key.xlsx", 5), (folder / "marks.xlsx", 5), (folder / "students" / files[0], 1)):
        found = cells(openpyxl.load_workbook(path), "student_name")
        assert [(cell.value, cell.data_type) for cell in found] == [(name, "s") for name in names[:count]]


def test_changed_data_and_another_students_file_are_noticed(issued, tmp_path):
    def with_easier_data(book):
        for cell in cells(book, "data")[:20]:
            cell.value = "Normal"
        return by_hand.fleiss(book)

    fill(copy(issued, 1), tmp_path / "student-1.xlsx", by_hand.fleiss)
    shutil.copy(tmp_path / "student-1.xlsx", tmp_path / "student-2.xlsx")
    fill(copy(issued, 3), tmp_path / "student-3.xlsx", with_easier_data)
    report = grade(tmp_path, issued)
    assert statuses(report) == ["marked", "other_student", "data_changed", "missing"]
    assert [line["right"].get("kappa") for line in report["students"]] == [1, 0, 0, None]
    assert "student 1" in report["students"][1]["notes"][0]


def test_an_untouched_copy_does_not_stand_in_for_unreadable_work(issued, tmp_path):
    for number in (1, 2):
        shutil.copy(copy(issued, number), tmp_path)
    (tmp_path / "student-2.ods").write_text("x")
    lines = grade(tmp_path, issued)["students"][:2]
    assert [(line["status"], line["grade"]) for line in lines] == [("blank", 0), ("unreadable", None)]


def test_files_are_found_however_they_were_renamed_or_filed(issued, tmp_path):
    fill(copy(issued, 1), tmp_path / "King_4471/Student-1 (2).xlsx", by_hand.fleiss)
    fill(copy(issued, 2), tmp_path / "homework.xlsx", lambda book: by_hand.fleiss(book) | {"student_name": "Li Wei"})
    shutil.copy(copy(issued, 2), tmp_path)  # the untouched copy
    for name in ("~$student-1.xlsx", "student-3.ods", "notes.txt"):
        (tmp_path / name).write_text("x")
    report = grade(tmp_path, issued)
    assert [(line["name"], line["grade"]) for line in report["students"][:2]] == [("", 1), ("Li Wei", 1)]
    assert statuses(report)[2:] == ["unreadable", "missing"]
    assert ["notes.txt" in note for note in report["unused_files"]] == [True]


def test_a_file_handed_in_by_two_students_is_pointed_out(issued, tmp_path):
    for owner in ("King", "Wei"):
        fill(copy(issued, 1), tmp_path / owner / "student-1.xlsx", by_hand.fleiss)
    first = grade(tmp_path, issued)["students"][0]
    assert (first["grade"], "Wei/student-1.xlsx" in first["notes"][0]) == (1, True)


def test_doubtful_returns_get_no_mark_rather_than_a_wrong_one(issued, tmp_path):
    fill(copy(issued, 1), tmp_path / "student-1.xlsx", by_hand.fleiss_formulas)
    fill(copy(issued, 2), tmp_path / "student-2.xlsx", by_hand.fleiss)
    fill(copy(issued, 2), tmp_path / "student-2 final.xlsx", lambda _: {"kappa": 0.5})
    openpyxl.Workbook().save(tmp_path / "student-3.xlsx")
    with ZipFile(shutil.copy(copy(issued, 4), tmp_path), "a", ZIP_DEFLATED) as parts:
        parts.writestr("xl/worksheets/sheet9.xml", b" " * 31_000_000)
    report = grade(tmp_path, issued)
    assert statuses(report) == ["not_calculated", "several_files", "unreadable", "unreadable"]
    assert all(line["grade"] is None and line["notes"] for line in report["students"])
    assert report["hardest"] == []


def test_numbers_typed_as_text_count_with_either_decimal_mark(issued, tmp_path):
    def typed(book):
        answers = by_hand.fleiss(book)
        return answers | {"p_bar": f" {answers['p_bar']:.3f}", "kappa": f"{answers['kappa']:.3f}".replace(".", ",")}

    fill(copy(issued, 1), tmp_path / "student-1.xlsx", typed)
    assert grade(tmp_path, issued)["students"][0]["grade"] == 1


def test_the_hardest_step_is_where_the_error_was_made(issued, tmp_path):
    for number, mistake in enumerate(["n_squared", "n_squared", "not_scaled", None], 1):
        fill(copy(issued, number), tmp_path / f"student-{number}.xlsx", lambda book, m=mistake: by_hand.fleiss(book, m))
    report = grade(tmp_path, issued)
    assert report["hardest"] == ["p_i", "kappa"]
    assert [line["grade"] for line in report["students"]] == pytest.approx([5 / 8, 5 / 8, 7 / 8, 1])
    book = openpyxl.load_workbook(issued / "marks.xlsx", data_only=True)
    assert read(book, "hardest_steps") == ["Hardest: 3. Agreement, Pᵢ"]
    assert [who for who in read(book, "mistake_makers") if who] == ["1, 2", "3"]


def test_grade_refuses_a_wrong_key_and_replaces_nothing_unasked(issued, tmp_path):
    key, output, students = issued / "key.xlsx", tmp_path / "marks.xlsx", issued / "students"
    assert run("grade", students, "--key", copy(issued, 1), "-o", output).exit_code == 2
    assert run("grade", tmp_path / "absent", "--key", key, "-o", output).exit_code == 2
    assert not output.exists()
    output.write_text("mine")
    before = files_in(issued)
    for target in ([output], [key, "--force"], [copy(issued, 1), "--force"]):
        assert run("grade", students, "--key", key, "-o", *target).exit_code == 2
    assert (output.read_text(), files_in(issued)) == ("mine", before)
