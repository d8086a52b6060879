"""`xlkappa forms`."""

from pathlib import Path
from typing import Any

import click

from xlkappa.cli import common
from xlkappa.forms import issue_forms
from xlkappa.i18n import Message
from xlkappa.reading import ReadOptions, read_subjects


@click.command(
    "forms", epilog="Example: xlkappa forms --subjects ids.csv --raters Ann,Bob --categories no,yes -o forms"
)
@click.option("--subjects", required=True, metavar="FILE", help="A file with a column of subject ids.")
@click.option("--raters", required=True, callback=common.split_list, metavar="A,B,C", help="The raters' names.")
@click.option("--categories", required=True, callback=common.split_list, metavar="A,B,C", help="The choices, in order.")
@click.option(
    "-o", "--output", required=True, type=click.Path(path_type=Path), metavar="FOLDER", help="Where to write."
)
@click.option("--seed", type=int, default=1, metavar="S", help="Another seed gives other orders. Default: 1.")
@click.option("--id", metavar="COLUMN", help="The column of subject ids, by heading or letter.")
@click.option("--header/--no-header", default=None, help="Whether the first row holds headings.")
@click.option("--sheet", metavar="NAME", help="The sheet that holds the ids.")
@click.option("--range", metavar="A2:A40", help="The cells that hold the ids.")
@common.force_option
@common.lang_option
def command(
    subjects: str, raters: list[str], categories: list[str], output: Path, seed: int, force: bool, lang: str, **how: Any
) -> None:
    """Write a rating form for each rater, with the subjects in an order of their own."""
    listed = read_subjects(subjects, ReadOptions(**how))
    paths = issue_forms(listed, raters, categories, output, lang, seed=seed, force=force)
    ids = {"count": len(listed.ids), "first": listed.ids[0], "last": listed.ids[-1]}
    forms = ", ".join(path.name for path in paths)
    common.show(Message("forms", "written", folder=output, forms=forms, **ids).text(lang))
    common.show(Message("forms", "next", pattern=output / "*.xlsx").text(lang))
