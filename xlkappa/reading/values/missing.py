"""Cells that stand for no value."""

from collections.abc import Sequence

from xlkappa.reading.grid import Grid, Mask
from xlkappa.reading.options import Request

# These often mean "missing", but not always: they are kept, and pointed out.
MISSING_CODES = frozenset({-9999.0, -999.0, -99.0, -9.0, 99.0, 999.0, 9999.0})
MISSING_WORDS = frozenset({"?", "-", "--", "—", "/", "missing", "manquant", "null", "nr", "nc", "s.o.", "#nv"})
MISSING_WORDS |= {"nd", "n/d", "n.d", "n.d.", "n.a", "n.a."}


def missing_cells(block: Grid, request: Request, categories: Sequence[str]) -> Mask:
    """The cells that hold a marker of a missing value. Each marker found is noted."""
    missing = block.holds(())
    for marker in request.markers(categories) if block.has_text or request.options.missing else ():
        found = block.holds([marker]) & ~missing
        if found.any():
            request.note("note.missing", source=block.origin.name, value=marker, count=int(found.sum()))
            missing |= found
    return missing
