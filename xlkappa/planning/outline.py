"""The sheets of a planning workbook."""

from xlkappa.model.axes import Axis, Frame
from xlkappa.model.design import Design
from xlkappa.model.outline import Caution, Identity
from xlkappa.model.sheets import About, Block, Explained, Sheet, Table, heading, labelled, note, paragraph
from xlkappa.model.steps import Cells, Frozen, Helper, sentence
from xlkappa.parts import checks, cross_check
from xlkappa.parts.assembly import backstage_sheet, reasons
from xlkappa.parts.summary import CAUTIONS, CROSS_CHECK, VERDICT, summary_steps
from xlkappa.planning import steps
from xlkappa.planning.inputs import CHECKS, GOAL_STEPS, QUANTITIES, input_cell

KEYS = ("subjects", "recruit", "large_sample_subjects", "variance", "available_subjects", "available_half_width")

_INPUTS = {
    "expected": ("kappa", "prevalence", "raters", "loss"),
    "goal": ("goal", "half_width", "lower_limit", "assurance", "significance"),
    "available": ("available",),
}
_CAUTIONS = [
    Caution("few_subjects", "{subjects}<30"),
    Caution("rare", "N({subjects})*N({rarer_share})<10"),
    Caution("rare_available", "N({available_subjects})*N({rarer_share})<10", "has_available"),
]
_IDENTITIES = [
    Identity("reach", "{main_term}/SQRT({exact_size})+{allowance}/{exact_size}", "{margin}"),
    Identity("scenario", "INDEX({scenario_recruit},1)", "{recruit}"),
]


def plan_design(lang: str) -> Design:
    sizing: list[Block] = [
        *(heading("size"), Explained([*steps.QUANTILES, *steps.SIZE, steps.LARGE_SAMPLE])),
        *(heading("available"), Explained(steps.REVERSE)),
    ]
    working = Sheet("size", sizing)
    comparison, compared = cross_check.comparison_blocks(
        {step.key: step for step in working.steps() if step.key in KEYS}
    )
    audit = [*comparison, *checks.identity_blocks(_IDENTITIES), *checks.check_blocks(CHECKS)]
    backstage = [
        *GOAL_STEPS,
        *steps.CONDITIONS,
        steps.RARER_SHARE,
        *_wording(),
        *checks.check_steps(CHECKS),
        *compared,
        *_unchanged(),
    ]
    sheets = [
        _summary(),
        _settings(),
        working,
        Sheet("scenarios", [Table(steps.SCENARIO, steps.scenario_steps())]),
        Sheet("checks", audit, "audit", widths=(46, 18, 18, 18, 18)),
        backstage_sheet([*backstage, *reasons(steps.CONDITIONS)]),
    ]
    return Design(sheets, Frame("numbers", 0, 0), ["planning"], lang)


def _summary() -> Sheet:
    shown = ("kappa", "prevalence", "raters", "subjects", "recruit")
    blocks: list[Block] = [
        paragraph(VERDICT, "verdict", lines=4),
        heading("available"),
        paragraph(
            Helper("reverse", "{@reverse}", needs="has_available", otherwise="{reverse_hint}", style="text"), lines=2
        ),
        heading("sensitivity"),
        Table(steps.SCENARIO, [f"scenario_{key}" for key in shown]),
        heading("cautions"),
        paragraph(CAUTIONS, "caution", lines=4),
        heading("protocol"),
        paragraph(sentence("paragraph", needs="data_ok"), lines=5),
        heading("limits"),
        *map(note, ("one_category", "model", "guesses")),
        labelled(CROSS_CHECK, stretch=True),
    ]
    return Sheet("summary", blocks, "result", widths=(34, 13, 13, 13, 13, 13), one_page=True)


def _settings() -> Sheet:
    blocks: list[Block] = []
    for group, keys in _INPUTS.items():
        blocks += [heading(group), *(labelled(input_cell(key), About(key, "why")) for key in keys)]
    blocks += [heading("answer"), paragraph("verdict", "verdict", lines=4)]
    return Sheet("settings", blocks, "input", widths=(30, 18, 56))


def _wording() -> list[Cells]:
    percents = {
        "coverage": "100*(1-{significance})",
        "prevalence_percent": "100*{prevalence}",
        "loss_percent": "100*{loss}",
    }
    return [
        *(Helper(key, formula, needs="data_ok", style="plain") for key, formula in percents.items()),
        Helper("assurance_percent", "100*{assurance}", needs="by_limit", style="plain"),
        Helper("aim_by_width", "{@aim_by_width}", needs="data_ok", when="NOT({by_limit})", style="text"),
        sentence("aim_by_limit", needs="by_limit"),
        sentence("allowing_for_loss", needs="data_ok", when="N({loss_percent})>0"),
        sentence("after_loss", needs="data_ok", when="N({loss_percent})>0"),
        sentence("conclusion", needs="data_ok"),
        sentence("reverse_hint", needs="data_ok"),
        checks.identities_failing(_IDENTITIES),
        *summary_steps(_CAUTIONS),
    ]


def _unchanged() -> list[Cells]:
    axis = Axis("watched", len(QUANTITIES) + 1)
    watched = ("{goal_choice}", *(f"IFERROR(N({{{key}}}),0)" for key in QUANTITIES))
    return [
        Helper("watched", watched, down=axis),
        Frozen("watched_built", "watched", down=axis),
        Helper(
            "inputs_unchanged",
            "SUMPRODUCT(--({watched}<>{watched_built}))=0",
            needs="data_ok",
            otherwise="FALSE",
            style="flag",
        ),
    ]
