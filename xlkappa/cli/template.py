"""`xlkappa template`."""

from pathlib import Path
from typing import Any

import click

from xlkappa.analyses import NAMES, analysis_named
from xlkappa.api.analyser import chosen_settings
from xlkappa.api.building import template_book
from xlkappa.cli import common
from xlkappa.errors import InputError
from xlkappa.i18n import Message
from xlkappa.workbook.saving import require_writable
from xlkappa.workbook.writer import write


@click.command(
    "template", epilog="\b\nExample: xlkappa template fleiss --subjects 500 --categories mild,moderate,severe"
)
@click.argument("name", metavar="ANALYSIS", type=click.Choice(NAMES))
@common.output_option
@common.force_option
@common.lang_option
@common.alpha_option
@click.option("--layout", type=click.Choice(["ratings", "counts"]), help="A column a rater, or a column a category.")
@click.option("--subjects", type=int, metavar="N", help="Room for this many subjects. Default: 300.")
@click.option("--columns", type=int, metavar="N", help="Room for this many raters, conditions or groups.")
@click.option("--categories", callback=common.split_list, metavar="A,B,C", help="The categories, in order.")
def command(
    name: str,
    output: Path | None,
    force: bool,
    lang: str,
    layout: str | None,
    subjects: int | None,
    columns: int | None,
    categories: list[str] | None,
    **options: Any,
) -> None:
    """Write a blank workbook, to be filled in with Excel alone."""
    analysis = analysis_named(name)
    given = {key: value for key, value in options.items() if value is not None}
    if foreign := given.keys() - {"alpha", *analysis.defaults}:
        raise InputError(Message("cli", "foreign_option", option=min(foreign), analysis=name))
    output = output or Path(f"{name}{'-counts' * (layout == 'counts')}.xlsx")
    require_writable(output, force)
    sizes = {"subjects": subjects, "columns": columns}
    book = template_book(
        analysis, chosen_settings(analysis, given), lang, layout=layout, categories=categories or (), **sizes
    )
    with common.progress(common.say("writing")) as report:
        write(book, output, report)
    common.show(common.say("written", file=output), err=True)


def _every_setting() -> list[click.Parameter]:
    """Each analysis checks the value itself, as two may give the same option different choices."""
    names = dict.fromkeys(f"--{setting.key}" for name in NAMES for setting in analysis_named(name).settings)
    return [click.Option([name], metavar="CHOICE", help="As for the analysis's own command.") for name in names]


command.params += _every_setting()
