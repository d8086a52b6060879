"""`xlkappa ANALYSIS FILE...`, for any analysis of the registry."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import click

from xlkappa.analyses import analysis_named
from xlkappa.api.analyser import Analyser
from xlkappa.api.building import refuse_early
from xlkappa.api.command_line import command_line
from xlkappa.api.privacy import key_path
from xlkappa.api.provenance import STANDARD_INPUT
from xlkappa.api.result import conclusion_of
from xlkappa.cli import common
from xlkappa.cli.reading_options import reading_options
from xlkappa.model.analysis import Analysis


def command_for(name: str) -> click.Command:
    analysis = analysis_named(name)
    analyser = Analyser(analysis)
    example = command_line([name, f"{analysis.examples[0].name}.csv"], dict(analysis.examples[0].options))

    @click.command(name, help=analyser.__doc__, epilog=f"\b\nExample: {example}")
    @click.argument("files", nargs=-1, required=True, callback=common.expand_patterns)
    @common.output_option
    @common.force_option
    @common.lang_option
    @common.alpha_option
    @click.option("--spare-rows", type=int, metavar="N", help="Empty rows to fill in later. Default: 20.")
    @click.option("--pseudonymise", is_flag=True, help="Put codes in place of ids, headings and file names.")
    @click.option(
        "--key",
        type=click.Path(path_type=Path),
        metavar="KEY.xlsx",
        help="Where to write the key to those codes. Default: BOOK-key.xlsx.",
    )
    @common.json_option
    @reading_options
    def command(
        files: tuple[str, ...],
        output: Path | None,
        force: bool,
        lang: str,
        spare_rows: int | None,
        pseudonymise: bool,
        key: Path | None,
        as_json: bool,
        **options: Any,
    ) -> None:
        with common.progress(common.say("reading")):
            result = analyser.result(list(files), options, partial(refuse_early, analysis))
        for note in result.study.notes:
            common.show(note.text(lang), err=True)
        output = output or Path(f"{_stem(files, pseudonymise)}-{name}.xlsx")
        with common.progress(common.say("writing")) as report:
            book = result.save(
                output, lang, force=force, spare_rows=spare_rows, pseudonymise=pseudonymise, key=key, progress=report
            )
        common.show(json.dumps(result.to_dict()) if as_json else conclusion_of(book))
        common.show(common.say("written", file=output), err=True)
        if pseudonymise:
            common.show(common.say("key_written", file=key_path(output, key)), err=True)

    command.params += _setting_options(analysis)
    return command


def _setting_options(analysis: Analysis) -> list[click.Parameter]:
    return [
        click.Option([f"--{setting.key}"], type=click.Choice(setting.choices), help=f"Default: {setting.choices[0]}.")
        for setting in analysis.settings
    ]


def _stem(files: tuple[str, ...], pseudonymise: bool) -> str:
    """One of several files would name the study after a single rater."""
    if pseudonymise:
        return "pseudonymised"
    return "data" if len(files) > 1 or files[0] == STANDARD_INPUT else Path(files[0]).stem
