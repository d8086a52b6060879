"""Puts an analysis's outline and the shared sheets together, in reading order."""

from collections.abc import Iterable, Sequence

from xlkappa.model.analysis import Analysis
from xlkappa.model.axes import ROW, Frame
from xlkappa.model.design import Design
from xlkappa.model.outline import Caution, Check
from xlkappa.model.sheets import About, Block, Row, Sheet, Table, Text
from xlkappa.model.steps import Cells, Condition, Helper
from xlkappa.parts import checks, cleaning, cross_check, summary, worked
from xlkappa.parts.faults import findings
from xlkappa.parts.inputs import input_sheets
from xlkappa.parts.lists import NO_TEXT
from xlkappa.parts.record import record_sheet
from xlkappa.parts.settings import setting_steps, settings_sheet


def design_of(analysis: Analysis, frame: Frame, lang: str) -> Design:
    outline = analysis.outline(frame)
    found = [*findings(analysis, frame), *setting_steps(analysis), *outline.checks]
    every_check = [item for item in found if isinstance(item, Check)]
    cautions = [*outline.cautions, *(item for item in found if isinstance(item, Caution))]
    check_rows = [item for item in found if isinstance(item, Cells) and item.down is ROW]
    rows = [*cleaning.row_steps(analysis, frame), *check_rows]
    backstage = [
        NO_TEXT,
        *outline.backstage,
        *summary.summary_steps(cautions),
        summary.EXCLUSIONS,
        *worked.PICKING,
        worked.of_picked("subject"),
        *cleaning.backstage_steps(frame),
        *(item for item in found if isinstance(item, Cells) and item.down is not ROW),
        *checks.check_steps(every_check),
        checks.identities_failing(outline.identities),
    ]
    front = [
        summary.summary_sheet(outline, frame),
        *input_sheets(frame),
        settings_sheet(analysis, outline.bands),
        *outline.workings,
        worked.worked_sheet(outline.worked_example),
    ]
    own = {step.key: step for sheet in (*front, *outline.supports) for step in sheet.steps()}
    own |= {step.key: step for step in outline.backstage}
    audit = [*checks.identity_blocks(outline.identities), *checks.check_blocks(every_check)]
    if frame.has_data:
        comparison, hidden = cross_check.comparison_blocks({key: own[key] for key in analysis.keys})
        audit = [*comparison, *audit]
        rows += cross_check.fingerprint_rows(frame)
        backstage += [*hidden, *cross_check.unchanged_steps(analysis, frame)]
    sheets = [
        *front,
        Sheet("checks", audit, "audit", widths=(46, 18, 18, 18, 18)),
        record_sheet(analysis, frame, lang),
        *outline.supports,
        Sheet("cleaning", [Table(ROW, rows)], "support"),
        backstage_sheet([*backstage, *reasons(own.values())]),
    ]
    return Design(sheets, frame, analysis.catalogues, lang)


def reasons(steps: Iterable[Cells]) -> list[Cells]:
    """What a cell shows in place of its value: the reason of the first condition that fails."""
    conditions = {"data_ok": ""} | {step.key: step.needs for step in steps if isinstance(step, Condition)}
    return [
        Helper(f"why_not_{key}", f"{{@why_not.{key}}}", needs=needs, style="text") for key, needs in conditions.items()
    ]


def backstage_sheet(steps: Sequence[Cells]) -> Sheet:
    """Single cells first, then a table for each axis."""
    blocks: list[Block] = [Row([About(step.key, "name"), step], stretch=True) for step in steps if not step.axes]
    tables: dict[str, list[Cells]] = {}
    for step in steps:
        if step.axes:
            tables.setdefault(step.axes[0].key, []).append(step)
    for members in tables.values():
        keys = {step.key for step in members}
        axes = [step.axes[0] for step in members]
        axis = next((axis for axis in axes if axis.heading in keys and not axis.sparse), axes[0])
        blocks += [Row([Text()], "body"), Table(axis, members)]
    return Sheet("backstage", blocks, "support", widths=(30, 24, 24, 24), by_name=True)
