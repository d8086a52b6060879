"""Measure xlkappa beside its rivals, on fresh random data: `python -m benchmarks [SECTION...]`, from the checkout."""

import compileall
import math
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import files, rivals
from benchmarks.measure import GRADES, best_time, build, process, random_file, random_table, random_values, xlkappa
from tests.edits.office import drive
from tests.support import ANALYSES, analyse, filled
from xlkappa.analyses import analysis_named
from xlkappa.api.building import template_book
from xlkappa.model.analysis import Analysis
from xlkappa.workbook.writer import write

Rows = Iterator[list[str]]


def beside_rivals(folder: Path) -> Rows:
    def row(work: str, rival: str, ours: float, theirs: float) -> list[str]:
        return [work, rival, f"{ours:.3g} s", f"{theirs:.3g} s", f"{theirs / ours:.1f}×"]

    yield ["Work", "Beside", "xlkappa", "Rival", "Speed"]
    for name, script in rivals.SCRIPTS.items():
        data = random_file(analysis_named(name), 200, folder)
        theirs = process("-c", script, data, folder / "static.xlsx", repeats=7)
        ours = build(analysis_named(name), data, 7)
        yield row(f"`{name}`, 200 by 6, whole process", "a pandas script, static values", ours.seconds, theirs.seconds)
    data = random_file(analysis_named("fleiss"), 10_000, folder)
    seconds, book = build(analysis_named("fleiss"), data, 2).seconds, analyse("fleiss", data).book("en")
    cells, work = rivals.cells_of(book), "`fleiss`, 10,000 by 6, whole process"
    computed = partial(rivals.openpyxl_then_libreoffice, cells, book.names(), folder / "openpyxl.xlsx")
    yield row(work, "openpyxl, then LibreOffice", seconds, best_time(computed, 1))
    bare = partial(rivals.bare_xlsxwriter, cells, folder / "bare.xlsx")
    yield row(work, "a bare XlsxWriter loop, no values", seconds, best_time(bare, 1))
    for name, (key, rival) in rivals.STATISTICS.items():
        values = random_values(analysis_named(name), 100_000)

        def statistic(name: str = name, key: str = key, values: object = values) -> float:
            return float(getattr(analyse(name, values), key))

        assert math.isclose(statistic(), rival(values), rel_tol=1e-6)
        library = "statsmodels" if key == "kappa" else "SciPy"
        times = best_time(statistic, 9), best_time(partial(rival, values), 9)
        yield row(f"`{name}`, the statistic alone, 100,000 rows", library, *times)


def growth(folder: Path) -> Rows:
    yield ["Command, 6 columns", "1,000 rows", "10,000 rows", "100,000 rows"]
    for analysis in map(analysis_named, ("fleiss", "friedman")):
        costs = [build(analysis, random_file(analysis, rows, folder)) for rows in (1000, 10_000, 100_000)]
        yield [f"`{analysis.name}`", *map(str, costs)]


def _recalculation(path: Path) -> float:
    job = {"path": str(path), "scripts": [[["time_recalculation"]] * 2], "names": ["data_ok"]}
    ((found,),) = drive([job])
    assert found["data_ok"] == [1]
    return float(min(found["answers"]))


def _all_results(analysis: Analysis, rows: int) -> float:
    values = random_values(analysis, rows)
    return best_time(lambda: analyse(analysis.name, values).to_dict(), 3)


def every_analysis(folder: Path) -> Rows:
    yield ["Analysis", "Rows", "Command", "Python, every key", "`verify`", "LibreOffice recalculation"]
    for analysis in ANALYSES:
        for rows in (200, min(5000, analysis.row_limit(min(7, analysis.most_columns or 7)))):
            data = random_file(analysis, rows, folder)
            command, book = build(analysis, data, 3 if rows == 200 else 1), data.with_suffix(".xlsx")
            times = (
                command.seconds,
                _all_results(analysis, rows),
                xlkappa("verify", book).seconds,
                _recalculation(book),
            )
            yield [f"`{analysis.name}`", f"{rows:,}", *(f"{seconds:.2g} s" for seconds in times)]


def full_templates(folder: Path) -> Rows:
    yield ["Template, full", "Size, blank", "LibreOffice recalculation"]
    for analysis in ANALYSES:
        blank, path = template_book(analysis, analysis.defaults, "en"), folder / "template.xlsx"
        write(blank, path)
        size, frame = path.stat().st_size, blank.design.frame
        categories = [*GRADES, *(f"unused {number}" for number in range(len(GRADES), frame.categories))]
        write(filled(blank, random_table(analysis, frame.rows, frame.columns), {"categories": categories}), path)
        yield [
            f"`{analysis.name}`, {frame.rows} by {frame.columns}",
            f"{size / 1000:.0f} kB",
            f"{_recalculation(path):.2f} s",
        ]


SECTIONS = {
    "rivals": beside_rivals,
    "growth": growth,
    "analyses": every_analysis,
    "templates": full_templates,
    "reading": files.reading,
    "refusals": files.refusals,
}

if __name__ == "__main__":
    # As pip does when it installs the package.
    compileall.compile_dir(Path(__file__).parent.parent / "xlkappa", quiet=1)
    for section in sys.argv[1:] or SECTIONS:
        with tempfile.TemporaryDirectory() as scratch:
            rows = SECTIONS[section](Path(scratch))
            heads = next(rows)
            print("", f"| {' | '.join(heads)} |", "|---" * len(heads) + "|", sep="\n")
            for cells in rows:
                print(f"| {' | '.join(cells)} |", flush=True)
