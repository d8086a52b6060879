"""The rows of a file to a document, within the limits."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from xlkappa import limits
from xlkappa.reading.document import Document, Merge
from xlkappa.reading.grid import Grid, Origin
from xlkappa.reading.messages import check_count, refusal

Row = tuple[int, Sequence[int], Sequence[object]]  # its number; the columns of its values, from 1; the values
_START = 20_000  # cells
_START_ROWS = 8  # transposed, fewer may be nothing but titles and ids, which would pass for too many categories
_FARTHEST = 2**24  # the last row of LibreOffice's largest sheets


def documents_of(
    origin: Origin, rows: Iterable[Row], least_rows: Callable[[int], int], merges: Sequence[Merge] = ()
) -> Iterator[Document]:
    """The whole, after its start alone if it is large.

    `least_rows` takes the width of that start, and quickly tells how many rows at least hold something.
    `merges` may grow while the rows are read.
    """
    numbers: list[int] = []
    lengths: list[int] = []
    across: list[int] = []
    cells: list[object] = []

    def grid() -> Grid:
        if max(max(numbers, default=0), max(across, default=0)) > _FARTHEST:
            raise refusal("file.damaged", file=origin.file)
        down = np.repeat(np.array(numbers, np.intp), lengths)
        return Grid.of_cells(origin, cells, down, np.array(across, np.intp))

    is_large = False
    for number, columns, values in rows:
        if len(values) > limits.MAX_LINE_CELLS:
            check_count(len(values) - values.count(""), limits.MAX_LINE_CELLS, "limit.line", origin.name)
        if not is_large and len(cells) > _START and len(numbers) >= _START_ROWS:
            is_large, start = True, grid()
            height = least_rows(max(start.width, 1))
            check_count(height, limits.MAX_ROWS, "limit.rows", origin.name)
            yield Document(start, unread_rows=max(height - start.height, 1))
        numbers.append(number)
        lengths.append(len(values))
        across += columns
        cells += values
        # The empty cells of a text file are counted here too, hence the margin.
        if len(cells) > 2 * limits.MAX_CELLS_READ:
            break
    check_count((len(cells) + 1) // 2, limits.MAX_CELLS_READ, "limit.cells", origin.name)
    yield Document(grid(), merges=merges)
