"""Cells to ratings: one category for all the spellings of a label."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from xlkappa import limits
from xlkappa.reading.faults import is_fault, refuse_faults
from xlkappa.reading.grid import Grid, Ints
from xlkappa.reading.messages import check_count, listed, refusal, shortened
from xlkappa.reading.numerals import Label, label_of
from xlkappa.reading.options import Request
from xlkappa.reading.rounding import rounded
from xlkappa.reading.text import fold, number_text
from xlkappa.reading.values.categories import arranged, check_declared, point_out_doubts
from xlkappa.reading.values.missing import missing_cells
from xlkappa.study import Floats

_MANY_CATEGORIES = 20
_SMALL_CODES = 10_000
_BOOLEANS: dict[Label, Label] = {"vrai": "true", "faux": "false"}  # as a French spreadsheet saves them to CSV
_FULL_STOP = re.compile(r"(?<=[^\W\d]{2})\.$")  # as a phone adds to a word


@dataclass(frozen=True)
class _Spellings:
    """The distinct spellings in a block, and which one each cell has, from 1. A missing rating has 0."""

    block: Grid
    which: Ints
    counts: dict[int, int]
    texts: dict[int, str]


def ratings_of(
    blocks: Sequence[Grid], declared: Sequence[str], request: Request
) -> tuple[list[Floats], tuple[str, ...]]:
    """Each block as positions in the categories, which all the blocks share."""
    check_declared(declared)
    found = [_spellings(block, declared, request) for block in blocks]
    uses: Counter[str] = Counter()
    for spellings in found:
        for index, text in spellings.texts.items():
            uses[text] += spellings.counts[index]
    groups: dict[Label, list[str]] = {}
    for text in sorted(uses, key=lambda text: (-uses[text], text.swapcase())):  # the commonest names the category
        groups.setdefault(_category_key(text), []).append(text)
    source = blocks[0].origin.name
    check_count(len(groups), limits.MAX_CATEGORIES, "limit.categories", source)
    names = [texts[0] if isinstance(label, str) else number_text(label) for label, texts in groups.items()]
    categories = tuple(declared) or arranged(names, source, request)
    # By spelling first, so that declaring both 1.1 and 1.10 keeps them apart.
    by_spelling = {fold(name): position for position, name in enumerate(categories)}
    by_label = {_category_key(name): position for position, name in enumerate(categories)}
    positions = {text: by_spelling.get(fold(text), by_label.get(_category_key(text))) for text in uses}
    ratings = [_positions(spellings, positions, categories) for spellings in found]
    for position, category in enumerate(categories):
        if len(merged := [text for text in uses if positions[text] == position]) > 1:
            request.note("note.merged", values=" | ".join(merged[:12]), category=category)
    if not declared:
        point_out_doubts(names, source, request)
        words = [texts[0] for label, texts in groups.items() if isinstance(label, str)]
        if words and 10 * sum(uses[word] for word in words) < uses.total() and len(words) < len(names):
            request.note("note.words_among_codes", source=source, values=listed(words))
        if len(names) > max(_MANY_CATEGORIES, uses.total() / 2):
            request.note("note.many_categories", source=source, count=len(names))
    return ratings, categories


def _category_key(text: str) -> Label:
    label = label_of(_FULL_STOP.sub("", text))
    return _BOOLEANS.get(label, label)


def _spellings(block: Grid, declared: Sequence[str], request: Request) -> _Spellings:
    missing = missing_cells(block, request, declared)
    first = len(block.lexicon.texts)
    if block.has_text or not block.is_number.all():
        true_numbers, which = block.is_number & (block.words == 0), block.words.copy()
        numbers, which[true_numbers] = _ranked(block.numbers[true_numbers], first)
    else:
        numbers, which = _ranked(block.numbers, first)  # the same, without four copies of a large array
    which[missing] = 0
    counts = np.bincount(which.ravel(), minlength=1)
    used = (np.flatnonzero(counts[1:]) + 1).tolist()
    # A category has a few spellings at most, so this many cannot be labels: stop before working on each.
    if len(used) > 20 * limits.MAX_CATEGORIES:
        check_count(len(used), limits.MAX_CATEGORIES, "limit.categories", block.origin.name)
    texts = {i: block.lexicon.texts[i] if i < first else number_text(numbers[i - first]) for i in used}
    if any(map(is_fault, texts.values())):
        refuse_faults(block, (which > 0) & ~block.holds(declared))
    for index, text in texts.items():
        if len(text) > limits.MAX_LABEL_LENGTH:
            raise refusal("cell.too_long", place=block.first(which == index)[0], limit=limits.MAX_LABEL_LENGTH)
    return _Spellings(block, which, {index: int(counts[index]) for index in used}, texts)


def _ranked(numbers: Floats, first: int) -> tuple[Floats, Ints]:
    """A list of values, and the place of each number in it, counted from `first`. Small codes need no sorting."""
    lowest, highest = numbers.min(initial=0), numbers.max(initial=0)
    if highest - lowest < _SMALL_CODES and ((whole := numbers.astype(np.intp)) == numbers).all():
        whole += first - int(lowest)
        return np.arange(int(lowest), int(highest) + 1, dtype=float), whole
    values, ranks = np.unique(numbers, return_inverse=True)
    return rounded(values), ranks + first


def _positions(spellings: _Spellings, positions: dict[str, int | None], categories: Sequence[str]) -> Floats:
    if unknown := [index for index, text in spellings.texts.items() if positions[text] is None]:
        place, value = spellings.block.first(np.isin(spellings.which, unknown))
        raise refusal("cell.not_a_category", place=place, value=shortened(value), categories=listed(categories))
    lookup = np.full(max(spellings.texts, default=0) + 1, np.nan)
    lookup[list(spellings.texts)] = [positions[text] for text in spellings.texts.values()]
    return lookup[spellings.which]
