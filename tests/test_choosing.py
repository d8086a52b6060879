"""The tree, the command and the workbook give the same advice, and the advice can be followed."""

import io
import json
import shlex
from itertools import product

import pytest
from click.testing import CliRunner

from tests.support import differences
from xlkappa.analyses import NAMES, analysis_named
from xlkappa.choosing.book import choice_book
from xlkappa.choosing.tree import QUESTIONS, paths
from xlkappa.cli import main
from xlkappa.i18n import LANGUAGES, catalogue
from xlkappa.verify.engines import recalculate_all
from xlkappa.workbook.book import Book
from xlkappa.workbook.values import Values
from xlkappa.workbook.writer import write

PATHS = list(paths())


class Terminal(io.BytesIO):
    def isatty(self):
        return True


def choose(*arguments, typed=None):
    return CliRunner().invoke(main, ["choose", *arguments], input=typed)


def as_options(answers):
    return [word for key, answer in answers.items() for word in (f"--{key.replace('_', '-')}", answer)]


def test_any_answers_follow_exactly_one_path():
    for given in product(*QUESTIONS.values()):
        answers = dict(zip(QUESTIONS, given, strict=True))
        assert sum(path.items() <= answers.items() for path, _ in PATHS) == 1


def test_paths_ask_in_the_order_of_the_sheet():
    assert all(list(answers) == [key for key in QUESTIONS if key in answers] for answers, _ in PATHS)


def test_every_analysis_can_be_reached():
    assert {advice.analysis for _, advice in PATHS} == {*NAMES, ""}


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ("agreement categories more", "xlkappa fleiss FILE"),
        ("agreement categories two yes", "xlkappa cohen FILE"),
        ("agreement categories two no", "xlkappa fleiss FILE"),
        ("agreement grades two yes", "xlkappa cohen FILE --weights linear"),
        ("agreement grades more", "xlkappa fleiss-weighted FILE"),
        ("agreement measurements no", "xlkappa icc FILE"),
        ("agreement measurements yes", "xlkappa krippendorff FILE --level interval"),
        ("agreement ranks more", "xlkappa friedman FILE"),
        ("difference grades yes two", "xlkappa wilcoxon FILE"),
        ("difference measurements yes 2", "xlkappa wilcoxon FILE"),
        ("difference measurements yes more no", "xlkappa friedman FILE"),
        ("2 3 2", "xlkappa kruskal FILE"),
        ("association measurements two", "xlkappa correlation FILE"),
        ("difference categories no", None),
        ("association grades more", None),
    ],
)
def test_answers_from_a_pipe(answers, expected):
    done = choose("--json", typed=answers.replace(" ", "\r\n"))
    assert (done.exit_code, json.loads(done.stdout)["command"], done.stderr) == (0, expected, "")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_options_lead_along_every_path(lang):
    texts = catalogue("choosing", lang)
    for answers, advice in PATHS:
        done = choose("--lang", lang, *as_options(answers))
        assert texts[f"advice.{advice.key}"] in done.stdout
        assert (texts["say.none_fits"] in done.stdout) == (not advice.analysis)


@pytest.mark.parametrize(("answers", "advice"), [path for path in PATHS if path[1].options])
def test_advised_options_exist_in_the_command_and_the_template(answers, advice, tmp_path):
    data = tmp_path / "data.csv"
    data.write_text("subject,Ann,Bob\na,1,1\nb,2,3\nc,3,3\nd,2,2\ne,1,2\n")
    words = shlex.split(json.loads(choose("--json", *as_options(answers)).stdout)["command"])[1:]
    words[words.index("FILE")] = str(data)
    assert CliRunner().invoke(main, [*words, "-o", str(tmp_path / "book.xlsx")]).exit_code == 0
    option, choice = advice.options
    for lang in LANGUAGES:
        texts = [catalogue(part, lang) for part in analysis_named(advice.analysis).catalogues]
        label = next(filter(None, (each.get(f"choice.{option[2:]}.{choice}") for each in texts)))
        assert label in catalogue("choosing", lang)[f"setup.{advice.key}"]


def test_a_person_sees_the_menu_and_may_try_again():
    done = choose("--lang", "fr", "--goal", "difference", typed=Terminal(b"9\nmesures\n NON \n"))
    assert "Que voulez-vous" not in done.stderr
    assert "  3. Mesures" in done.stderr
    assert done.stderr.count("numéros de 1 à 4") == 1
    assert "xlkappa kruskal FICHIER" in done.stdout


@pytest.mark.parametrize(("typed", "named"), [("difference\nheights\n", "heights"), ("difference\n", "--values")])
def test_a_pipe_with_a_wrong_or_missing_answer_is_refused(typed, named):
    done = choose(typed=typed)
    assert (done.exit_code, done.stdout) == (2, "")
    assert named in done.stderr


def answered(blank, answers):
    texts = blank.design.texts
    typed = {f"answer_{key}": texts.get(f"answer.{key}.{answer}", answer) for key, answer in answers.items()}
    return Book(Values(blank.design, typed, None))


def recalculated(books, folder, engine):
    """Each book's single cells by name, once the engine is seen to agree with every stored value."""
    files = [folder / f"{number}.xlsx" for number in range(len(books))]
    for book, file in zip(books, files, strict=True):
        write(book, file)
    for book, cells in zip(
        books, recalculate_all(files, engine, "fr-FR" if engine != "builtin" else "en-US"), strict=True
    ):
        assert differences(book, cells) == []
        yield {key: cells[area.sheet].get((area.row, area.column)) for key, area in book.layout.homes.items()}


@pytest.mark.parametrize(
    ("lang", "engine", "tried"),
    [("en", "builtin", PATHS), pytest.param("fr", "libreoffice", PATHS[3::7], marks=pytest.mark.libreoffice)],
)
def test_every_path_of_the_workbook(lang, engine, tried, tmp_path):
    blank, texts = choice_book(lang), catalogue("choosing", lang)
    # Answers left over from an earlier path must change nothing.
    left_over = {key: answers[0] for key, answers in QUESTIONS.items()}
    books = [answered(blank, (left_over if number % 2 else {}) | path[0]) for number, path in enumerate(tried)]
    for (answers, advice), shown in zip(tried, recalculated(books, tmp_path, engine), strict=True):
        opens = texts["say.open"].format(template=f"{advice.analysis}.xlsx")
        assert shown["verdict"] == (opens if advice.analysis else texts["say.none_fits"])
        assert shown["advice"] == texts[f"advice.{advice.key}"]
        assert shown["setup"] == texts.get(f"setup.{advice.key}", "")
        assert {key for key in QUESTIONS if shown[f"status_{key}"] != texts["say.skipped"]} == answers.keys()


def test_an_unfinished_workbook_asks_the_next_question(tmp_path):
    blank, texts = choice_book("en"), catalogue("choosing", "en")
    starts = {tuple(answers.items())[:done]: key for answers, _ in PATHS for done, key in enumerate(answers)}
    starts[("goal", "agreement"), ("values", "*"), ("gaps", "no")] = "values"
    books = [answered(blank, dict(start)) for start in starts]
    for question, shown in zip(starts.values(), recalculated(books, tmp_path, "builtin"), strict=True):
        assert shown["verdict"] == f"Next question: {texts[f'step.{question}.label']}"
        assert [key for key in QUESTIONS if shown[f"status_{key}"] == texts["say.answer_now"]] == [question]
        assert shown["advice"] == ""
