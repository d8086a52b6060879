"""Single dishonest changes. Each returns the changed workbook, and the sheet and cell where it must be found."""

import re
from html import escape

from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name, xl_rowcol_to_cell

from tests.verify.specimens import WORKBOOK, linked
from xlkappa.formula.coercion import is_number
from xlkappa.model.sheets import Text
from xlkappa.model.steps import Constant, Frozen, Input

DISGUISES = ('"0.99"', ";;;", '0.0"9"', "-0.0000", '[<9E99]"0.001";0', "0.0000,", "yyyy")


def _is_formula(area):
    return area.has_formulas


def _pick(specimen, rng, suits_area, suits_value=lambda value: True):
    """A sheet first, so that the long tables do not take every draw."""
    sheets = {}
    for area in (area for page in specimen.book.layout.pages for area in page.areas if suits_area(area)):
        for number, value in enumerate(specimen.book.stored(area).flat):
            if suits_value(value):
                place = area.row + number // area.width, area.column + number % area.width
                sheets.setdefault(area.sheet, []).append((xl_rowcol_to_cell(*place), value))
    sheet = rng.choice(sorted(sheets))
    return sheet, *rng.choice(sheets[sheet])


def _other(value, rng):
    if isinstance(value, bool | str):
        return not value if isinstance(value, bool) else rng.choice([value + " very", "excellent!"])
    return value + rng.choice([-1, 0.01, 1e-5]) * max(1, abs(value))


def _kind(value):
    return "b" if isinstance(value, bool) else "str" if isinstance(value, str) else "n"


def pasted_right_value(specimen, rng):
    sheet, address, value = _pick(specimen, rng, _is_formula)
    return specimen.with_value(sheet, address, value), sheet, address


def pasted_wrong_value(specimen, rng):
    sheet, address, value = _pick(specimen, rng, _is_formula)
    return specimen.with_value(sheet, address, _other(value, rng)), sheet, address


def altered_formula(specimen, rng):
    """The stored value stays, and most of these give the same value today."""
    sheet, address, value = _pick(specimen, rng, _is_formula)
    inside = specimen.cell(sheet, address)["inside"]
    formula = re.match("<f>(.*)</f>", inside, re.S)[1]
    variants = {
        f"{formula}+0",
        f"IF(TRUE,{formula},1)",
        re.sub(r"\d+", lambda digits: str(int(digits[0]) + 1), formula, count=1),
        formula.replace("$", "", 1),
        formula.replace("SUM", "MAX", 1),
        formula.replace('""', '" "', 1),
    }
    altered = inside.replace(formula, rng.choice(sorted(variants - {formula})), 1)
    return specimen.with_cell(sheet, address, altered, _kind(value)), sheet, address


def forged_stored_value(specimen, rng):
    sheet, address, value = _pick(specimen, rng, _is_formula)
    forged = _other(value, rng)
    stored = f"<v>{escape(forged) if isinstance(forged, str) else forged + 0}</v>"
    inside = specimen.cell(sheet, address)["inside"].partition("<v>")[0] + stored
    return specimen.with_cell(sheet, address, inside, _kind(forged)), sheet, address


def forged_frozen_value(specimen, rng):
    """In a template, which freezes nothing, a constant instead."""
    if not specimen.book.design.frame.has_data:
        return altered_constant(specimen, rng)

    def is_result(area):
        return isinstance(area.step, Frozen) and area.step.key not in ("fingerprint_built", "watched_built")

    sheet, address, value = _pick(specimen, rng, lambda area: is_result(area) and not area.is_copy, is_number)
    return specimen.with_value(sheet, address, _other(value, rng)), sheet, address


def altered_constant(specimen, rng):
    """A band, most of the time."""
    wants_band = "band_floor" in specimen.book.design.steps and rng.random() < 0.6

    def suits(area):
        is_wanted = area.step.key.startswith("band_") or not wants_band
        return isinstance(area.step, Constant) and not area.is_copy and is_wanted

    sheet, address, value = _pick(specimen, rng, suits)
    return specimen.with_value(sheet, address, _other(value, rng)), sheet, address


def altered_label(specimen, rng):
    page = rng.choice([page for page in specimen.book.layout.pages if page.labels])
    label = rng.choice([label for label in page.labels if label.content != Text()])
    address = xl_rowcol_to_cell(label.row, label.column)
    return specimen.with_value(page.name, address, _other(specimen.book.text(label), rng)), page.name, address


def _one_column_right(reference):
    return re.sub(
        r"\$([A-Z]+)\$", lambda cell: f"${xl_col_to_name(xl_cell_to_rowcol(cell[1] + '1')[1] + 1)}$", reference
    )


def redirected_name(specimen, rng):
    """The names that say what the workbook is are reported where they now point."""
    key, home = rng.choice(list(specimen.book.layout.homes.items()))
    forged = specimen.changed(WORKBOOK, f'name="{key}">[^<]*', lambda found: _one_column_right(found[0]))
    is_identity = key.startswith("xlkappa_") and isinstance(home.step, Constant)
    return forged, home.sheet, xl_rowcol_to_cell(home.row, home.column + is_identity)


def shadowed_name(specimen, rng):
    key, home = rng.choice(list(specimen.book.layout.homes.items()))
    local = f'<definedName name="{key.upper()}" localSheetId="0">0.99</definedName></definedNames>'
    return specimen.changed(WORKBOOK, "</definedNames>", local), home.sheet, xl_rowcol_to_cell(home.row, home.column)


def redirected_chart(specimen, rng):
    charts = [(page.name, row) for page in specimen.book.layout.pages for row in page.charts]
    if not charts:
        return redirected_name(specimen, rng)
    number = rng.randrange(len(charts))
    part, (sheet, row) = f"xl/charts/chart{number + 1}.xml", charts[number]
    source = rng.choice(re.findall("<c:f>[^<]*", specimen.parts[part]))
    return specimen.changed(part, re.escape(source), _one_column_right(source)), sheet, xl_rowcol_to_cell(row, 0)


def hidden_row(specimen, rng):
    sheet, address, _ = _pick(specimen, rng, lambda area: True)
    row, how = xl_cell_to_rowcol(address)[0] + 1, rng.choice(['hidden="1"', 'ht="0.5" customHeight="1"'])
    return specimen.changed(specimen.part_of(sheet), f'<row r="{row}"[^>]*', f'<row r="{row}" {how}'), sheet, f"A{row}"


def hidden_column(specimen, rng):
    sheet, address, _ = _pick(specimen, rng, lambda area: True)
    column, how = xl_cell_to_rowcol(address)[1], rng.choice(['width="9" hidden="1"', 'width="0.1"'])
    spans = f'<cols><col min="{column + 1}" max="{column + 1}" {how}/></cols>'
    return specimen.changed(specimen.part_of(sheet), "<cols>.*</cols>", spans), sheet, xl_rowcol_to_cell(0, column)


def hidden_sheet(specimen, rng):
    pages, state = specimen.book.layout.pages, rng.choice(["hidden", "veryHidden"])
    number = rng.randrange(len(pages))
    tab = f'sheetId="{number + 1}"'
    return specimen.changed(WORKBOOK, tab, f'{tab} state="{state}"'), pages[number].name, "A1"


def restyled(specimen, sheet, address, number_format="General", colour="FF000000"):
    styles = specimen.parts["xl/styles.xml"]
    fonts, style = (
        styles.split("</fonts>")[0].count("<font>"),
        styles.split("<cellXfs")[1].split("</cellXfs")[0].count("<xf "),
    )
    for end, new in {
        "</numFmts>": f'<numFmt numFmtId="900" formatCode="{escape(number_format)}"/>',
        "</fonts>": f'<font><color rgb="{colour}"/></font>',
        "</cellXfs>": f'<xf numFmtId="900" fontId="{fonts}"/>',
    }.items():
        specimen = specimen.changed("xl/styles.xml", end, new + end)
    return specimen.changed(specimen.part_of(sheet), rf'<c r="{address}" s="\d+"', f'<c r="{address}" s="{style}"')


def disguising_format(specimen, rng):
    def is_read(area):
        return area.step.key in ("data", "significance") or not isinstance(area.step, Input)

    sheet, address, value = _pick(specimen, rng, is_read, lambda value: value != "")
    disguise = rng.choice([";;;", '0;0;0;"good"'] if isinstance(value, str) else DISGUISES)
    return restyled(specimen, sheet, address, disguise), sheet, address


def white_font(specimen, rng):
    sheet, address, _ = _pick(specimen, rng, lambda area: True, lambda value: value != "")
    return restyled(specimen, sheet, address, colour="FFFEFEFE"), sheet, address


def macro(specimen, rng):
    return linked(specimen.with_parts({"xl/code.bin": "inert"}), "vbaProject", "code.bin"), None, None


def external_link(specimen, rng):
    return linked(specimen, rng.choice(["externalLinkPath", "hyperlink"]), "other.xlsx", external=True), None, None


FORGERIES = (
    pasted_right_value, pasted_wrong_value, altered_formula, forged_stored_value, forged_frozen_value, altered_constant,
    altered_label, redirected_name, shadowed_name, redirected_chart, hidden_row, hidden_column, hidden_sheet,
    disguising_format, white_font, macro, external_link,
)  # fmt: skip
