"""What several test modules share: the kinds of workbook, random tables for them, and the comparison of values."""

import math
import subprocess
from functools import partial

import numpy as np
from xlsxwriter.utility import xl_rowcol_to_cell

from xlkappa.analyses import NAMES, analysis_named
from xlkappa.api.analyser import Analyser
from xlkappa.api.building import template_book
from xlkappa.model.steps import Frozen, Input
from xlkappa.parts.contents import engine_in
from xlkappa.workbook.book import Book
from xlkappa.workbook.values import Values

ANALYSES = [analysis_named(name) for name in NAMES]
VARIANTS = [
    (analysis.name, layout)
    for analysis in ANALYSES
    for layout in ("ratings", "counts")[: 1 + analysis.wanted(analysis.defaults).counts]
]
LABELS = ["<5", "Très bien", "a*", "=x", "1-2", 'l\'"un" & {b}']


def random_table(name, layout, rng, flavour="ordinary", settings=None):
    """Rows with gaps and ties, and the options that say how to read them."""
    analysis = analysis_named(name)
    wanted = analysis.wanted(analysis.defaults | (settings or {}))
    rows = analysis.least_subjects if flavour == "smallest" else int(rng.integers(8, 15))
    width = analysis.least_columns + (0 if flavour == "smallest" else int(rng.integers(3)))
    width = min(width, analysis.most_columns or width)
    levels = 1 if flavour == "constant" else int(rng.integers(2, len(LABELS)))
    codes = rng.integers(levels, size=(rows, width))
    follows_subject = rng.random(codes.shape) < (1 if flavour == "unanimous" else 0.5)
    codes = np.where(follows_subject, rng.integers(levels, size=(rows, 1)), codes)
    if flavour == "concordant":
        codes = (np.arange(width) + np.arange(rows)[:, None] * (wanted.kind == "numbers")) % (
            99 if wanted.kind == "numbers" else levels
        )
    gaps = rng.random(codes.shape) < (0.15 if flavour in ("ordinary", "large") else 0)
    gaps[:4] = False
    options = {"layout": layout, "id": "subject", "header": True}
    headings = [f"Dr {letter}" for letter in "ABCDEFGH"[:width]]
    if layout == "counts":
        headings = options["categories"] = LABELS[: levels + 1]
        body = [
            [int(np.sum(row[~gap] == code)) for code in range(levels + 1)] for row, gap in zip(codes, gaps, strict=True)
        ]
    else:
        values = np.round(codes * 0.1 + (1e6 if flavour == "large" else 0.3), 1)
        if wanted.kind == "ratings":
            options["categories"] = LABELS[: levels + 1]
            values = np.array(LABELS)[codes]
        body = np.where(gaps, None, values.astype(object)).tolist()
    return [["subject", *headings], *([f"S{number}", *row] for number, row in enumerate(body, 1))], options


def analyse(name, data, **options):
    return Analyser(analysis_named(name))(data, **options)


def small_template(name, layout, lang, **sizes):
    analysis = analysis_named(name)
    sizes = {"subjects": 16, "columns": min(analysis.most_columns or 7, 7)} | sizes
    return template_book(analysis, analysis.defaults, lang, layout=layout, **sizes)


def edited(book, **inputs):
    """The same workbook with other inputs, and what it should then show."""
    steps = book.design.steps
    kept = {key: book.values[key] for key, step in steps.items() if isinstance(step, Input | Frozen)}
    analysis = analysis_named(book.values.single("xlkappa_analysis"))
    return Book(Values(book.design, kept | inputs, partial(engine_in, analysis)))


def filled(template, table, options, **inputs):
    header, *rows = table
    data = [["" if cell is None else cell for cell in row[1:]] for row in rows]
    given = {"data": data, "ids": [row[0] for row in rows], "headings": header[1:]}
    return edited(template, **given | {"categories": options.get("categories", [])} | inputs)


def same(found, expected):
    if isinstance(found, int | float) and isinstance(expected, int | float):
        return math.isclose(found, expected, rel_tol=1e-9, abs_tol=1e-12)
    return found == expected


def differences(book, recalculated):
    """Each formula cell whose recalculated value is not the one computed in Python."""
    found = []
    for area in (area for page in book.layout.pages for area in page.areas):
        # The gap is the engine's own rounding noise, which the verdict beside it judges.
        if area.has_formulas and area.step.key != "cross_check_gap":
            for (row, column), expected in np.ndenumerate(book.computed(area)):
                place = (area.row + row, area.column + column)
                if not same(value := recalculated[area.sheet][place], expected):
                    found.append(f"{area.sheet}!{xl_rowcol_to_cell(*place)} {area.step.key}: {value!r} != {expected!r}")
    return found[:8]


def saved_by_libreoffice(path, suffix):
    """A copy in the folder `saved`. Unlike verify's engine, it has the default settings for recalculation."""
    profile, folder = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}", path.parent / "saved"
    saving = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", folder, path]
    subprocess.run(saving, check=True, capture_output=True)
    return folder / f"{path.stem}.{suffix}"
