"""Merged cells show one value for several, and store it only in the first."""

import numpy as np

from xlkappa.reading.grid import column_letter
from xlkappa.reading.messages import refusal, say
from xlkappa.reading.options import Request
from xlkappa.reading.tables.table import Table


def refuse_merged_values(table: Table, columns: list[int], request: Request) -> None:
    if not table.document.merges:
        return
    block = table.body.take(columns=columns)
    block = block.transpose() if block.transposed else block  # as it lies in the sheet
    block = block.take(np.argsort(block.rows), np.argsort(block.columns))
    present = block.filled & ~block.holds(request.markers())
    for top, left, bottom, right in table.document.merges:
        area = slice(*block.rows.searchsorted([top, bottom + 1])), slice(*block.columns.searchsorted([left, right + 1]))
        if present[area].any() and not block.filled[area].all():
            place = say("place.cell.sheet", source=block.origin.name, row=top, letter=column_letter(left))
            raise refusal("cell.merged", place=place)
