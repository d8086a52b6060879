"""The size of a study of agreement, in NumPy. The variance comes from the model itself, not from its closed form."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import NormalDist
from typing import Any

import numpy as np

from xlkappa.numerics.tails import normal_critical
from xlkappa.planning.inputs import FEWEST_SUBJECTS, HIGHEST_KAPPA, NARROWEST_MARGIN, SCENARIOS
from xlkappa.study import Floats


def vote_chances(kappa: float, prevalence: float, raters: int) -> Floats:
    """The chance of 0, 1, 2... votes for the category: with chance kappa the raters vote as one, else at random."""
    votes = np.arange(raters + 1)
    ways = np.array([math.comb(raters, count) for count in range(raters + 1)], dtype=float)
    chances: Floats = (1 - kappa) * ways * prevalence**votes * (1 - prevalence) ** (raters - votes)
    chances[[0, -1]] += kappa * np.array([1 - prevalence, prevalence])
    return chances


def variance_of(kappa: float, prevalence: float, raters: int) -> float:
    """N times the variance of Fleiss' kappa: that of one subject's influence on it."""
    share = np.arange(raters + 1) / raters
    agreement = 1 - 2 * share * (1 - share) * raters / (raters - 1)
    chance = prevalence**2 + (1 - prevalence) ** 2
    own_chance = prevalence * share + (1 - prevalence) * (1 - share)
    influence = (agreement - chance - 2 * (1 - kappa) * (own_chance - chance)) / (1 - chance)
    return float(vote_chances(kappa, prevalence, raters) @ (influence - kappa) ** 2)


def _at_least(size: float) -> int:
    """Rounding noise must not cost a subject."""
    return math.ceil(round(size, 6))


@dataclass(frozen=True)
class Plan:
    """The goal is a half-width, unless there is a lower limit."""

    kappa: float
    prevalence: float
    raters: int
    half_width: float = math.nan
    lower_limit: float | None = None
    assurance: float = 0.8
    significance: float = 0.05
    loss: float = 0
    available: int | None = None

    @property
    def spread(self) -> float:
        return self.prevalence * (1 - self.prevalence)

    @cached_property
    def variance(self) -> float:
        return variance_of(self.kappa, self.prevalence, self.raters)

    @property
    def limit_variance(self) -> float:
        return math.nan if self.lower_limit is None else variance_of(self.lower_limit, self.prevalence, self.raters)

    @property
    def z_interval(self) -> float:
        return normal_critical(self.significance)

    @property
    def z_assurance(self) -> float:
        return NormalDist().inv_cdf(self.assurance)

    @property
    def margin(self) -> float:
        return self.half_width if self.lower_limit is None else self.kappa - self.lower_limit

    @property
    def main_term(self) -> float:
        if self.lower_limit is None:
            return self.z_interval * math.sqrt(self.variance)
        widest = max(self.variance, self.limit_variance)
        return self.z_interval * math.sqrt(widest) + self.z_assurance * math.sqrt(self.variance)

    @property
    def allowance(self) -> float:
        """Chosen to match simulations of the guarded interval; docs/planning.md has the evidence."""
        weight = (1 + self.kappa) / 16 if self.lower_limit is None else (1 - self.lower_limit) / 4
        return self.z_interval * weight / self.spread

    def reach(self, subjects: float) -> float:
        """The margin that so many subjects can hold."""
        return self.main_term / math.sqrt(subjects) + self.allowance / subjects

    @cached_property
    def exact_size(self) -> float:
        """Where the reach equals the margin."""
        return float(np.roots([self.margin, -self.main_term, -self.allowance]).max() ** 2)

    @property
    def large_sample_subjects(self) -> int:
        return _at_least((self.main_term / self.margin) ** 2)

    @property
    def subjects(self) -> int:
        return max(FEWEST_SUBJECTS, _at_least(self.exact_size))

    @property
    def recruit(self) -> int:
        return _at_least(self.subjects / (1 - self.loss))

    @property
    def available_subjects(self) -> float:
        return math.floor(round(self.available * (1 - self.loss), 6)) if self.available else math.nan

    @property
    def available_half_width(self) -> float:
        """No interval of kappa reaches further than from -1 to 1."""
        return min(1, replace(self, lower_limit=None).reach(self.available_subjects)) if self.available else math.nan

    @cached_property
    def scenarios(self) -> "Scenarios":
        return Scenarios({name: self._varied(*changes) for name, changes in SCENARIOS.items()})

    def _varied(self, kappa_step: float, share_factor: float, more_raters: int) -> "Plan | None":
        kappa, raters = round(self.kappa + kappa_step, 9), self.raters + more_raters
        rarer = round(min(self.prevalence, 1 - self.prevalence) * share_factor, 15)
        lowest = 0 if self.lower_limit is None else round(self.lower_limit + NARROWEST_MARGIN, 9)
        if raters < 2 or not lowest <= kappa <= HIGHEST_KAPPA:
            return None
        return replace(self, kappa=kappa, prevalence=1 - rarer if self.prevalence > 0.5 else rarer, raters=raters)


class Scenarios:
    """Has each field of a plan as a list, with NaN where a scenario is impossible."""

    def __init__(self, plans: Mapping[str, Plan | None]) -> None:
        self.plans = plans

    def __getattr__(self, field: str) -> list[Any]:
        return [getattr(plan, field) if plan else math.nan for plan in self.plans.values()]
