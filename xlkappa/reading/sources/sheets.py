"""Which sheet of a workbook holds the data."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice

from xlkappa.reading.messages import listed, refusal
from xlkappa.reading.options import Request
from xlkappa.reading.sources.rows import Row
from xlkappa.reading.text import fold, spelled

_GLANCE = 50  # rows


def choose_sheet(
    visible: Mapping[str, bool], rows_of: Callable[[str], Iterator[Row]], file: str, request: Request
) -> str:
    if request.options.sheet is not None:
        asked = fold(spelled(request.options.sheet))
        for name in visible:
            if fold(spelled(name)) == asked:
                return name
        raise refusal("sheet.absent", file=file, file_sheet=request.options.sheet, file_sheets=listed(visible))
    if len(visible) == 1:
        return next(iter(visible))
    glances = {name: list(islice(rows_of(name), _GLANCE)) for name in visible if visible[name]}
    used = [name for name, rows in glances.items() if rows]
    candidates = [name for name in used if _could_be_a_table(glances[name])] or used
    if not candidates:
        raise refusal("file.empty", file=file)
    if len(candidates) > 1:
        raise refusal("sheet.several", file=file, file_sheets=listed(candidates))
    if others := [name for name in visible if name != candidates[0] and (name in used or not visible[name])]:
        request.note("note.other_sheets", file=file, file_sheets=listed(others))
    return candidates[0]


def _could_be_a_table(rows: Sequence[Row]) -> bool:
    return sum(len(values) > 1 for _, _, values in rows) > 1
