"""What the first rows of a large file tell of the whole. It must understate, since a refusal rests on it."""

import numpy as np

from xlkappa.reading.options import Request
from xlkappa.reading.shapes.long_roles import find_roles
from xlkappa.reading.tables import headings
from xlkappa.reading.tables.profiles import Columns
from xlkappa.study import Forecast, Study


def may_turn_out_long(columns: Columns) -> bool:
    """Sorted by rater, long data start with one name all down that column, and no subject twice."""
    keys = (c for c in columns if headings.lists_raters(c.heading) or headings.lists_conditions(c.heading))
    return any(key.distinct == 1 for key in keys)


def forecast_of(start: Study, columns: Columns, layout: str, request: Request) -> Forecast:
    document, (subjects, width) = columns.table.document, start.values.shape
    unread, height = document.unread_rows, document.grid.height
    if request.options.range or (request.options.transpose and (layout != "ratings" or request.options.columns)):
        return Forecast(start, subjects, width)
    if request.options.transpose:
        return Forecast(start, subjects, width + unread * width // height)
    if layout == "long":
        values = unread + int(np.count_nonzero(~np.isnan(start.values)))
        names = columns.table.body.column_texts(find_roles(columns, request).key)
        # Unless the rows are sorted by rater, every rater shows at both ends of the start.
        has_everyone = width > 1 and set(names[: height // 4]) == set(names[-height // 4 :]) == set(names)
        return Forecast(start, max(subjects, values // len(set(names)) * has_everyone), width, values)
    # Whatever its heading, a column that never varies may be the first rater's name in long data.
    varied = start.kind == "counts" or (np.fmin.reduce(start.values) < np.fmax.reduce(start.values)).all()
    return Forecast(start, subjects + unread * subjects // height if varied else subjects, width)
