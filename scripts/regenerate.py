"""Write templates/ and example_workbooks/ again. A test fails when they differ from what this writes."""

from collections.abc import Iterator
from pathlib import Path

from xlkappa.analyses import NAMES, analysis_named
from xlkappa.api.building import template_book
from xlkappa.api.examples import example_result
from xlkappa.choosing.book import choice_book
from xlkappa.i18n import LANGUAGES
from xlkappa.planning import plan_book
from xlkappa.teaching.lessons import lesson_books
from xlkappa.workbook.book import Book
from xlkappa.workbook.writer import write

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ("templates", "example_workbooks")


def books(lang: str) -> Iterator[tuple[str, Book]]:
    for analysis in map(analysis_named, NAMES):
        yield f"templates/{lang}/{analysis.name}", template_book(analysis, analysis.defaults, lang)
        if analysis.wanted(analysis.defaults).counts:
            counts = template_book(analysis, analysis.defaults, lang, layout="counts")
            yield f"templates/{lang}/{analysis.name}-counts", counts
        for example in analysis.examples:
            book = example_result(analysis, example).book(lang)
            yield f"example_workbooks/{lang}/{example.name}-{analysis.name}", book
    yield f"templates/{lang}/choose", choice_book(lang)
    yield f"templates/{lang}/plan", plan_book(lang)
    for name, book in lesson_books(lang).items():
        yield f"example_workbooks/lessons/{lang}/{name}", book


def regenerate(root: Path) -> None:
    stale = {path for folder in FOLDERS for path in (root / folder).rglob("*.xlsx")}
    for name, book in (item for lang in LANGUAGES for item in books(lang)):
        path = root / f"{name}.xlsx"
        path.parent.mkdir(parents=True, exist_ok=True)
        write(book, path)
        stale.discard(path)
    for path in stale:
        path.unlink()


if __name__ == "__main__":
    regenerate(ROOT)
