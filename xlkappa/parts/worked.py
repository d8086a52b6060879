"""The worked example: the reader picks a subject, and sees each step written out with its numbers."""

from collections.abc import Sequence

from xlkappa.model.axes import COLUMN
from xlkappa.model.sheets import About, Block, Sheet, labelled, paragraph
from xlkappa.model.steps import Cells, Helper, Input, sentence

_MATCHES = "--EXACT({subject},{picked})"

# `{picked_place}` is the subject's position along the subject axis: INDEX({step},{picked_place}) fetches its value.
PICKING: list[Cells] = [
    Helper("picked_is_known", f'IFERROR(AND({{picked}}<>"",SUMPRODUCT({_MATCHES})=1),FALSE)', style="flag"),
    Helper(
        "picked_place",
        f"IF({{picked_is_known}},SUMPRODUCT({_MATCHES},{{row_number}})-1,MATCH(1,{{kept}},0))",
        needs="data_ok",
        style="count",
    ),
]


def of_picked(step: str) -> Helper:
    """`{picked_<step>}`: the picked subject's value of a step that has one for each subject."""
    return Helper(f"picked_{step}", f"INDEX({{{step}}},{{picked_place}})", needs="data_ok", style="plain")


def in_picked_row(key: str, step: str) -> Helper:
    """The picked subject's value in each column of a block."""
    return Helper(key, f"INDEX({{{step}:column}},{{picked_place}})", down=COLUMN, style="plain")


def worked(step: str, *, needs: str = "data_ok", when: str = "", otherwise: str = "", lines: int = 1) -> list[Block]:
    """A step's name, mathematics, arithmetic (`say.worked.<step>`), reason and formula."""
    arithmetic = Helper(
        f"worked_{step}", f"{{@worked.{step}}}", needs=needs, when=when, otherwise=otherwise, style="text"
    )
    return [
        paragraph(About(step, "numbered"), "heading"),
        paragraph(About(step, "maths")),
        paragraph(arithmetic, "large", lines),
        paragraph(About(step, "why")),
        paragraph(About(step, "formula"), "code"),
    ]


def worked_sheet(blocks: Sequence[Block]) -> Sheet:
    picker = [
        labelled(Input("picked", style="text", accepts="list", choices="subject")),
        paragraph(sentence("picked_shown", needs="data_ok"), "large"),
    ]
    return Sheet("worked", [*picker, *blocks], "result", widths=(34, 24, 42))
