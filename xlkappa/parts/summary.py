"""The Summary: one page that answers first."""

from collections.abc import Sequence

from xlkappa.model.axes import Frame
from xlkappa.model.outline import Caution, Outline
from xlkappa.model.sheets import Sheet, heading, labelled, note, paragraph
from xlkappa.model.steps import Cells, Helper, sentence

WIDTHS = (34, 17, 16, 16, 18)
VERDICT = Helper("verdict", "IF({data_ok},{conclusion},{problem})", style="text")
CAUTIONS = Helper(
    "cautions", '{caution_lines}&REPT({@no_caution},{caution_lines}="")', needs="data_ok", otherwise='""', style="text"
)
CROSS_CHECK = Helper("cross_check", "{cross_check_verdict}", style="text")
EXCLUSIONS = sentence("exclusions", when="{left_out_count}>0")


def summary_sheet(outline: Outline, frame: Frame) -> Sheet:
    if frame.has_data:
        audit = CROSS_CHECK
    else:
        audit = Helper(
            "self_check", "CHOOSE(1+({identities_failing}=0),{@some_fail},{@all_hold})", needs="data_ok", style="text"
        )
    blocks = [
        paragraph(VERDICT, "verdict", lines=5),
        *outline.figures,
        heading("analysed"),
        paragraph(Helper("scope", "{analysed}&{exclusions}", needs="data_ok", otherwise='""', style="text"), lines=3),
        heading("cautions"),
        paragraph(CAUTIONS, "caution", lines=7),
        heading("report"),
        paragraph("apa", lines=2),
        paragraph("methods", lines=3),
        heading("assumptions"),
        *map(note, outline.assumptions),
        labelled(audit, stretch=True),
    ]
    return Sheet("summary", blocks, "result", widths=WIDTHS, one_page=True)


def summary_steps(cautions: Sequence[Caution]) -> list[Cells]:
    """The cautions share one cell, so that those that do not apply leave no gap."""
    lines = [
        Helper(
            f"caution_{caution.key}",
            f'CHAR(10)&"• "&{{@caution.{caution.key}}}',
            needs=caution.needs,
            when=caution.when,
            style="text",
        )
        for caution in (Caution("identities", "{identities_failing}>0"), *cautions)
    ]
    return [
        *lines,
        Helper("caution_lines", f"MID({'&'.join(f'{{{line.key}}}' for line in lines)},2,32000)", style="text"),
    ]
