"""`xlkappa grade`."""

import json
from pathlib import Path

import click

from xlkappa.cli import common
from xlkappa.teaching.gradebook import Gradebook
from xlkappa.teaching.grading import Grading
from xlkappa.teaching.key import read_key
from xlkappa.teaching.messages import refusal, say
from xlkappa.teaching.roster import number_in
from xlkappa.workbook.saving import is_one_of, require_writable, workbook_path
from xlkappa.workbook.writer import write


@click.command("grade", epilog="Example: xlkappa grade returned --key week3/key.xlsx")
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--key", required=True, type=click.Path(path_type=Path), metavar="KEY.xlsx", help="The exercise's key.")
@common.output_option
@common.force_option
@common.lang_option
@common.json_option
def command(folder: Path, key: Path, output: Path | None, force: bool, lang: str, as_json: bool) -> None:
    """Mark the returned exercises in a folder, into gradebook.xlsx."""
    if not folder.is_dir():
        raise refusal("no_folder", folder=folder)
    issued, output = read_key(key), workbook_path(output or Path("gradebook"))
    if is_one_of(output, [key]) or (output.exists() and number_in(output.name)):
        raise refusal("is_input", file=output)
    require_writable(output, force)
    grading = Grading(issued, folder, own_files=[key, output])
    gradebook = Gradebook(grading)
    write(gradebook.book, output)
    for remark in gradebook.remarks(lang):
        common.show(remark, err=True)
    if as_json:
        common.show(json.dumps(gradebook.to_dict(lang)))
    else:
        marked = sum(bool(paper.right) for paper in grading.papers)
        common.show(say("graded", marked=marked, count=len(grading.papers)).text(lang))
        common.show(gradebook.book.values.single("hardest_steps"))
    common.show(common.say("written", file=output), err=True)
