"""A language is data: the same keys and fields in each, and none that nothing uses."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import xlkappa
from tests.support import VARIANTS, analyse, random_table, small_template
from xlkappa import i18n
from xlkappa.analyses import NAMES, analysis_named
from xlkappa.choosing.book import choice_book
from xlkappa.cli import main
from xlkappa.i18n import LANGUAGES, catalogue
from xlkappa.model import design
from xlkappa.parts.assembly import design_of
from xlkappa.planning import plan_book
from xlkappa.teaching import assignment
from xlkappa.teaching.lessons import lesson_books
from xlkappa.workbook.book import Book
from xlkappa.workbook.values import Values
from xlkappa.workbook.writer import write

ROOT = Path(xlkappa.__file__).parent
PARTS = sorted(".".join(path.parent.relative_to(ROOT).parts) for path in ROOT.rglob("en.toml"))


@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_same_keys_and_fields(part, lang):
    def fields(texts):
        return {key: set(re.findall(r"\{(\w+)", text)) for key, text in texts.items()}

    assert fields(catalogue(part, lang)) == fields(catalogue(part, "en"))


@pytest.fixture(scope="module")
def read_by_workbooks(tmp_path_factory):
    read, folder = set(), tmp_path_factory.mktemp("books")
    path = folder / "book.xlsx"

    def spying(part, lang):
        class Spy(dict):
            def __getitem__(self, key):
                read.add((part, key))
                return super().__getitem__(key)

        return Spy(catalogue(part, lang))

    with pytest.MonkeyPatch.context() as patch:
        for module in (design, i18n, assignment):
            patch.setattr(module, "catalogue", spying)
        for book in (plan_book("en"), choice_book("en"), *lesson_books("en").values()):
            write(book, path)
        for name in NAMES:
            command = ["exercise", name, "-o", str(folder / name), "--students", "1", "--seed", "1", "--lang", "en"]
            assert CliRunner().invoke(main, command).exit_code == 0
        for name, layout in VARIANTS:
            table, options = random_table(name, layout, np.random.default_rng(0))
            built = analyse(name, table, **options).book("en")
            for book in (built, small_template(name, layout, "en")):
                write(book, path)
            large = design_of(analysis_named(name), replace(built.design.frame, rows=50_000), "en")
            book = Book(Values(large, {}, None))
            for page in book.layout.pages:
                list(map(book.text, page.labels))
                [next(book.formulas(area, 0)) for area in page.areas]
    return read


@cache
def source():
    return "\n".join(path.read_text(encoding="utf-8") for path in ROOT.rglob("*.py"))


def is_named_in_source(key):
    """In full, or as a literal that a helper or an f-string completes."""
    pieces = key.split(".")
    if len(pieces) > 1 and pieces[0] in ("step", "sheet", "chart"):
        return f'"{pieces[1]}"' in source() or f'"{key}"' in source()
    return any(re.search(rf'["@.]{re.escape(".".join(pieces[start:]))}["}}]', source()) for start in range(len(pieces)))


@pytest.mark.parametrize("part", PARTS)
def test_no_unused_key(part, read_by_workbooks):
    unread = [key for key in catalogue(part, "en") if (part, key) not in read_by_workbooks]
    if re.fullmatch(r"parts.*|analyses\.\w+", part):
        # The command, and not a workbook, shows these.
        unread = [key for key in unread if not (key.startswith("refusal.") and is_named_in_source(key))]
        assert not [key for key in unread if not re.fullmatch(r"help|example\..*|say\.check\.many_columns", key)]
    else:
        assert [key for key in unread if not is_named_in_source(key)] == []
