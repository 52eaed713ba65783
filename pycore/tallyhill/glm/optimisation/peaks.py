"""Maximise a model's log-likelihood, which may have several local maxima, or peaks.

Poisson's is concave, so Newton's method reaches its one peak from anywhere. A model with θ or extra zeros is harder:

- Newton's method finds only the peak near its start, so several starts are tried and the highest peak is kept.
- The maximum may lie on the boundary, at θ = ∞ or with no extra zeros, which no climb reaches. There the model
  is a simpler one. So the simpler models are fitted first, and the best of them stands until a climb beats it.
"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.design.coded import Coded, DesignMatrix
from tallyhill.glm.families import Counts, Family, Part
from tallyhill.glm.models.logistic import LOGISTIC
from tallyhill.glm.optimisation.elimination import quick_newton
from tallyhill.glm.optimisation.solver import Problem, Step, climb

MOST_STEPS = 300
_FEW_ROWS = 100
"""Up to this many rows a single one can make a peak of its own, and more starts cost little."""
_STEEPER, _STEEPER_UP_TO_ROWS = 3, 500
"""The factor was tuned on zinb_two_peaks.csv and zip_runaway.csv. A longer table leaves little room for such a peak."""
_SAME_PEAK = 0.05
"""A climb whose coefficients are all this near to a known peak's is on its way there."""
_POISSON_THETA = 300
"""With θ so many times the largest count, the variance is Poisson's to within about 0.3%."""
_NO_EXTRA_ZEROS = -9
"""At these log-odds, one row in 8,000 is an extra zero."""
_DIVERGED = 8
"""A zero part with a larger coefficient has diverged, and a climb from there would never come back."""


def flat_start(problem: Problem) -> Vector:
    """The flat curve at the mean, with θ = 1 and half of the zeros extra."""
    heights = [*problem.family.start(problem.counts, problem.offset)]
    if problem.family.has_zero_part:
        heights[-1] -= float(np.mean(problem.zero_offset))
    return np.concatenate([height * _constant(x) for height, x in zip(heights, problem.designs, strict=True)])


def _constant(design: DesignMatrix) -> Vector:
    """The coefficients that give 1 in every row: the intercept's, or with none, those that come nearest."""
    if isinstance(design, Coded) or (design.size and np.ptp(design[:, 0]) < 1e-9):
        return np.eye(1, design.shape[1])[0]
    return np.linalg.lstsq(design, np.ones(len(design)), rcond=None)[0]


@dataclass
class Peaks:
    """The peaks of several families on the same counts, each found once. The designs must be whitened."""

    counts: Counts
    designs: Mapping[Part, DesignMatrix]
    offset: Vector
    zero_offset: Vector | float
    found: dict[Family, Step] = field(default_factory=dict)

    def highest(self, family: Family) -> Step:
        """A peak of a simpler family means that this one's maximum lies on its boundary."""
        if family not in self.found:
            designs = tuple(self.designs[part] for part in family.parts)
            problem = Problem(family, self.counts, designs, self.offset, self.zero_offset)
            if family.simpler:
                simpler = [self.highest(other) for other in family.simpler]
                self.found[family] = _best_of_several_starts(problem, simpler)
            else:
                self.found[family] = _local_maximum(problem.at(flat_start(problem)))
        return self.found[family]


def _newton_steps(start: Step) -> Iterator[Step]:
    return islice(climb(start, quick_newton, slack=start.problem.counts.rounding), MOST_STEPS)


def _local_maximum(start: Step) -> Step:
    """Where Newton's method ends."""
    last = start
    for step in _newton_steps(start):
        last = step
    return last


def _best_of_several_starts(problem: Problem, simpler: list[Step]) -> Step:
    """The highest peak that some start leads to, or the best of the simpler models' peaks if none is higher."""
    simpler = sorted(simpler, key=lambda peak: -peak.log_likelihood)
    y, family = problem.counts.y, problem.family
    if not y.any() or (family.has_extra_zeros and y.all()):
        # With only zeros, or with none for a zero part to explain, there is nothing to gain.
        return simpler[0]

    search = _Search(problem, boundary=simpler[0], best=simpler[0])
    for start in _starts(problem, simpler):
        search.climb_from(start)
        if search.has_left_the_boundary and not family.has_extra_zeros and len(y) > _FEW_ROWS:
            # In a long table, θ alone seldom makes a second peak.
            return search.best

    zero_part_has_slopes = family.has_extra_zeros and problem.designs[-1].shape[1] > 1
    if zero_part_has_slopes and not search.has_left_the_boundary and "spread" not in family.parts:
        search.climb_from(_start_that_separates_zeros(problem, search.best))
    if zero_part_has_slopes and search.has_left_the_boundary and len(y) <= _STEEPER_UP_TO_ROWS:
        search.climb_from(_start_with_steeper_zero_part(search.best))
    return search.best


@dataclass
class _Search:
    """The best peak so far. It begins as `boundary`, the best of the simpler models' peaks."""

    problem: Problem
    boundary: Step
    best: Step

    @property
    def has_left_the_boundary(self) -> bool:
        return self.best is not self.boundary

    def climb_from(self, start: Vector) -> None:
        """Keep the peak that this start leads to, if it is the highest yet."""
        last = self.problem.at(start)
        if not math.isfinite(last.log_likelihood):
            return
        for step in _newton_steps(last):
            last = step
            if self._leads_nowhere_new(step):
                break
        if last.log_likelihood > self._clearly_above(self.best):
            self.best = last

    def _leads_nowhere_new(self, step: Step) -> bool:
        """The climb is on its way to the best peak or to the boundary, whose heights are known."""
        best = self.best
        if (
            self.has_left_the_boundary
            and np.abs(step.coefficients - best.coefficients).max(initial=0) < _SAME_PEAK
        ):
            return step.log_likelihood < best.log_likelihood
        return step.log_likelihood < self._clearly_above(self.boundary) and _is_near_boundary(step)

    def _clearly_above(self, peak: Step) -> float:
        """The log-likelihood that beats the peak's by more than rounding error."""
        return peak.log_likelihood + (1e-9 + self.problem.counts.rounding)


def _blocks(problem: Problem) -> dict[Part, slice]:
    return dict(zip(problem.family.parts, problem.blocks, strict=True))


def _is_near_boundary(step: Step) -> bool:
    """θ is as good as infinite, or no row has a chance of an extra zero to speak of."""
    problem, blocks = step.problem, _blocks(step.problem)
    if "spread" in blocks:
        log_theta = step.coefficients[blocks["spread"].start]
        if log_theta > math.log(_POISSON_THETA * problem.counts.y.max()):
            return True
    if not problem.family.has_extra_zeros:
        return False
    zero = step.coefficients[blocks["zero"]]
    # The intercept is the rows' mean log-odds, so it often settles this without a product.
    if not len(zero) or zero[0] >= _NO_EXTRA_ZEROS:
        return False
    return bool((problem.designs[-1] @ zero + problem.zero_offset).max() < _NO_EXTRA_ZEROS)


def _starts(problem: Problem, simpler: list[Step]) -> Iterator[Vector]:
    """Each simpler model's peak, then the flat curve, then zero parts that lean one way and the other."""
    has_few_rows = len(problem.offset) <= _FEW_ROWS
    zero = problem.blocks[-1] if problem.family.has_extra_zeros else None
    for peak in simpler:
        start = _start_at_simpler_peak(problem, peak)
        yield start
    if zero is None or has_few_rows:
        yield flat_start(problem)
    if zero is None:
        return
    # One Newton step tells roughly where the counts are above zero. Extra zeros are likeliest elsewhere.
    above_zero = quick_newton(_logistic_start(problem))
    yield np.concatenate([start[: zero.start], -above_zero])
    if has_few_rows and len(above_zero):
        # A few extra zeros may instead stand where the counts are high.
        yield np.concatenate([start[: zero.start], [-2], 2 * above_zero[1:]])


def _start_at_simpler_peak(problem: Problem, peak: Step) -> Vector:
    """The simpler model's coefficients, with a guess for the part that it lacks."""
    start, blocks = flat_start(problem), _blocks(problem)
    if "spread" in blocks:
        start[blocks["spread"]] = math.log(_theta_by_moments(peak))
    for part, block in _blocks(peak.problem).items():
        if part != "zero" or np.abs(peak.coefficients[block]).max(initial=0) < _DIVERGED:
            start[blocks[part]] = peak.coefficients[block]
    return start


def _theta_by_moments(peak: Step) -> float:
    """Σμ² / Σ(excess variance), since the variance that the simpler model leaves over is about μ²/θ."""
    y = peak.problem.counts.y
    mean, variance = peak.problem.family.moments(*peak.problem.predictors(peak.coefficients))
    excess = float(((y - mean) ** 2 - y - variance + mean).sum())
    if not excess > 0:
        # Nearly Poisson, but a tenth of the way to where a climb is given up.
        return float(_POISSON_THETA / 10 * y.max())
    return max(float(mean @ mean) / excess, 0.01)


def _logistic_start(problem: Problem) -> Step:
    """Of a logistic regression of y > 0 on the zero part's columns."""
    design = problem.designs[-1]
    logistic = Problem(LOGISTIC, problem.counts, (design,), np.zeros_like(problem.offset))
    return logistic.at(np.zeros(design.shape[1]))


def _start_that_separates_zeros(problem: Problem, poisson: Step) -> Vector:
    """Zeros that stand apart from all other counts can be fitted perfectly, however few they are."""
    zero = -_local_maximum(_logistic_start(problem)).coefficients / 2
    # With a lower intercept, only the rows that stand furthest apart begin as extra zeros.
    zero[0] -= 6
    return np.concatenate([poisson.coefficients, zero])


def _start_with_steeper_zero_part(peak: Step) -> Vector:
    """A second peak often has a zero part that leans the same way, but far more steeply."""
    start = peak.coefficients.copy()
    start[peak.problem.blocks[-1]] *= _STEEPER
    return start
