"""Patterns that set ids, doses and totals apart from measurements."""

import numpy as np

from xlkappa.reading.grid import Mask
from xlkappa.study import Floats

_BEYOND_CHANCE = 1e-4


def is_whole(numbers: Floats) -> bool:
    return bool((numbers == np.rint(numbers)).all())


def is_serial(numbers: Floats) -> bool:
    """Whole numbers that go up by one."""
    return len(numbers) > 1 and numbers[0] % 1 == 0 and bool((np.diff(numbers) == 1).all())


def is_monotonic(numbers: Floats) -> bool:
    steps = np.diff(numbers)
    return bool((steps > 0).all() or (steps < 0).all())


def lies_far_from(numbers: Floats, others: Floats) -> Mask:
    """Outside the others by more than half their range."""
    low, high = others.min(), others.max()
    far: Mask = np.abs(numbers - (low + high) / 2) > high - low
    return far


def adds_up(totals: Floats, parts: Floats) -> bool:
    """Whether a column that is headed as a total is one, but for rounding."""
    return bool((np.isnan(totals) | np.isclose(totals, np.nansum(parts, axis=1), rtol=0.01)).all())


def is_sum_of(totals: Floats, parts: Floats) -> bool:
    """Whether each total is the sum of its row of parts, in a way that chance would not explain."""
    telling = (np.nan_to_num(parts[:100]) != 0).sum(axis=1) > 1
    return 2 * telling.sum() > len(telling) and bool(np.allclose(totals, np.nansum(parts, axis=1), rtol=1e-9))


def is_mean_of(means: Floats, parts: Floats) -> bool:
    """Whether nearly all are the mean or the median of their row, to the rounding that they show."""
    known, gaps = ~np.isnan(means), np.isnan(parts)
    # People average a row with gaps in several ways, so such rows count only if they are most of the rows.
    complete = known & ~gaps.any(axis=1)
    judged = complete if 2 * complete.sum() > known.sum() else known & ~gaps.all(axis=1)
    if not parts.size or not judged.any():
        return False
    means, parts = means[judged], parts[judged]
    middles, tolerance = (np.nanmean(parts, axis=1), np.nanmedian(parts, axis=1)), 0.501 * _last_digit(means)
    return any(np.mean(np.abs(means - middle) <= tolerance) > 0.9 for middle in middles)


def is_finely_written(means: Floats, parts: Floats) -> bool:
    """More finely than their parts, or so finely that a subject would not equal the means by chance."""
    step, spans = _last_digit(means), np.fmax.reduce(parts, axis=1) - np.fmin.reduce(parts, axis=1)
    return step < _last_digit(parts) or np.prod(step / spans[spans > 10 * step]) < _BEYOND_CHANCE


def _last_digit(numbers: Floats) -> float:
    """The worth of the last digit written: 0.01 for 3.25."""
    return next((10.0**-n for n in range(6) if np.allclose(numbers, numbers.round(n), 0, equal_nan=True)), 2e-6)
