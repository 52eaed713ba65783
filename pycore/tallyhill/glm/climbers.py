"""The climbs that the page replays, each with how it ended."""

import math
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Literal

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.fit import NOT_OF_COUNTS, Fit
from tallyhill.glm.solver import Step, StepRule, climb, fixed_rate, newton, scaled_ascent

Climber = Literal["scaled", "newton", "fixed"]
Outcome = Literal["converged", "capped", "crawls", "oscillates", "overflows", "lower_peak"]

_CLOSE = 1e-5


@dataclass(frozen=True)
class Iterate:
    coefficients: Vector
    log_likelihood: float
    halvings: int = 0
    by_newton: bool = False


@dataclass(frozen=True)
class Climb:
    climber: Climber
    iterates: list[Iterate]
    outcome: Outcome


def _kept(step: Step, by_newton: bool = False) -> Iterate:
    return Iterate(step.coefficients, step.log_likelihood, step.halvings, by_newton)


def _close(fit: Fit) -> float:
    """A climb this near the top has arrived. With huge counts, any nearer step would be chosen by rounding."""
    return _CLOSE + (0 if fit.spec.model in NOT_OF_COUNTS else fit.problem.counts.rounding)


@np.errstate(all="ignore")
def run(fit: Fit, climber: Climber, start: Vector, rate: float) -> Climb:
    first = fit.problem.at(start)
    # A large table gets fewer steps, so that a crawl takes no longer to compute than to watch.
    most = int(np.clip(3e6 / (len(fit.data) * (5 + len(start)) * len(fit.problem.designs)), 10, 200))
    if climber == "fixed":
        return _fixed(fit, first, rate, most)
    iterates, close = [_kept(first)], _close(fit)

    def has_arrived(rule: StepRule, steps: int, by_newton: bool = False) -> bool:
        start = fit.problem.at(iterates[-1].coefficients)
        for step in islice(climb(start, rule, enough=_CLOSE / 100), steps):
            iterates.append(_kept(step, by_newton))
            if step.log_likelihood > fit.log_likelihood - close:
                break
        return iterates[-1].log_likelihood > fit.log_likelihood - 100 * close

    if has_arrived(scaled_ascent, most) if climber == "scaled" else has_arrived(newton, 200):
        return Climb(climber, iterates, "converged")
    is_finished = climber == "scaled" and has_arrived(newton, 200, by_newton=True)
    return Climb(climber, iterates, "capped" if is_finished else "lower_peak")


def _fixed(fit: Fit, first: Step, rate: float, most: int) -> Climb:
    iterates, close = [_kept(first)], _close(fit)
    for step in islice(fixed_rate(first, rate, np.linalg.inv(fit.to_real_units)), most):
        iterates.append(_kept(step))
        if step.log_likelihood > fit.log_likelihood - max(100 * _CLOSE, close):
            return Climb("fixed", iterates, "converged")
    if not math.isfinite(iterates[-1].log_likelihood):
        return Climb("fixed", iterates, "overflows")
    falls = any(b.log_likelihood < a.log_likelihood - close for a, b in pairwise(iterates))
    return Climb("fixed", iterates, "oscillates" if falls else "crawls")
