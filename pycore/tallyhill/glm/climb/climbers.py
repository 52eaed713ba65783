"""The climbs that the page replays, each with how it ended."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Literal

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.fit import Fit
from tallyhill.glm.models.poisson import poisson
from tallyhill.glm.optimisation.solver import Step, StepRule, climb, gradient_ascent, newton, scaled_ascent

Climber = Literal["scaled", "newton", "fixed"]
Racer = Literal["scaled", "newton", "fixed", "student"]
Outcome = Literal[
    "converged", "overshot", "capped", "closing", "crawls", "oscillates", "overflows", "lower_peak"
]
"""`overshot` fell and then arrived, and `closing` fell but is on its way. `capped` was finished by Newton."""

_CLOSE = 1e-5
ARRIVED = 0.005
"""A log-likelihood this near the top is the top's, to the two decimals that are shown."""


@dataclass(frozen=True)
class Iterate:
    coefficients: Vector
    log_likelihood: float
    halvings: int = 0
    by_newton: bool = False


@dataclass(frozen=True)
class Climb:
    climber: Racer
    iterates: list[Iterate]
    outcome: Outcome

    @property
    def arrived(self) -> bool:
        return self.outcome in ("converged", "overshot", "capped")


def _iterate(step: Step, by_newton: bool = False) -> Iterate:
    return Iterate(step.coefficients, step.log_likelihood, step.halvings, by_newton)


def _close(fit: Fit) -> float:
    """A climb this near the top has arrived. With huge counts, any nearer step would be chosen by rounding."""
    return _CLOSE + (fit.problem.counts.rounding if fit.model.is_of_counts else 0)


def _most_steps(fit: Fit) -> int:
    """A large table gets fewer, so that a crawl takes no longer to compute than to watch."""
    cost = len(fit.data) * (5 + len(fit.coefficients)) * len(fit.problem.designs)
    return int(np.clip(3e6 / cost, 10, 200))


@np.errstate(all="ignore")
def run(fit: Fit, climber: Climber, start: Vector, rate: float) -> Climb:
    first = fit.problem.at(start)
    most = _most_steps(fit)
    if not math.isfinite(first.log_likelihood):
        return Climb(climber, [_iterate(first)], "overflows")
    if climber == "fixed":
        return _fixed(fit, first, rate, most)
    iterates, close = [_iterate(first)], _close(fit)

    def has_arrived(rule: StepRule, steps: int, by_newton: bool = False) -> bool:
        start = fit.problem.at(iterates[-1].coefficients)
        for step in islice(climb(start, rule, enough=_CLOSE / 100), steps):
            iterates.append(_iterate(step, by_newton))
            if step.log_likelihood > fit.log_likelihood - close:
                break
        return iterates[-1].log_likelihood > fit.log_likelihood - max(ARRIVED, 100 * close)

    if has_arrived(scaled_ascent, most) if climber == "scaled" else has_arrived(newton, 200):
        return Climb(climber, iterates, "converged")
    is_finished = climber == "scaled" and has_arrived(newton, 200, by_newton=True)
    return Climb(climber, iterates, "capped" if is_finished else "lower_peak")


def _fixed(fit: Fit, first: Step, rate: float, most: int) -> Climb:
    iterates, close = [_iterate(first)], _close(fit)
    for step in islice(gradient_ascent(first, rate, np.linalg.inv(fit.to_real_units)), most):
        iterates.append(_iterate(step))
        if step.log_likelihood > fit.log_likelihood - max(100 * _CLOSE, close):
            break
    return Climb(
        "fixed", iterates, _ending(fit, [fit.log_likelihood - i.log_likelihood for i in iterates], rate)
    )


def is_poisson(fit: Fit) -> bool:
    """Whether the hill is the one that a student's climber is written for."""
    return fit.model.rows is poisson


@np.errstate(all="ignore")
def followed(fit: Fit, path: Iterable[Vector]) -> Climb:
    """A student's climb. The path is theirs; the heights along it, and where it ends, are ours."""
    iterates: list[Iterate] = []
    for coefficients in islice(path, _most_steps(fit) + 1):
        iterates.append(_iterate(fit.problem.at(coefficients)))
        depth = fit.log_likelihood - iterates[-1].log_likelihood
        is_still = len(iterates) > 1 and np.array_equal(coefficients, iterates[-2].coefficients)
        # It takes one step even from the top, which shows that it can.
        if len(iterates) > 1 and (is_still or not _close(fit) < depth < math.inf):
            break
    depths = [fit.log_likelihood - iterate.log_likelihood for iterate in iterates]
    return Climb("student", iterates, _ending(fit, depths, rate=0))


def _ending(fit: Fit, depths: list[float], rate: float) -> Outcome:
    """How a climb that nothing guards ended, from each iterate's depth below the top."""
    if not math.isfinite(depths[-1]):
        return "overflows"
    close = _close(fit)
    fell = any(after > before + close for before, after in pairwise(depths))
    if depths[-1] < max(ARRIVED, close):
        return "overshot" if fell else "converged"
    if not fell:
        return "crawls"
    quarter = max(len(depths) // 4, 1)
    is_gaining = depths[-1] < depths[0] and max(depths[-quarter:]) < max(depths[-2 * quarter : -quarter])
    return "closing" if is_gaining and rate < _largest_stable_rate(fit) else "oscillates"


def _largest_stable_rate(fit: Fit) -> float:
    """2 / the information's largest eigenvalue. At a larger rate, a step near the top lands further from it."""
    standardised = np.linalg.inv(fit.to_real_units)
    information = standardised.T @ fit.problem.at(fit.coefficients).information @ standardised
    return float(2 / np.linalg.eigvalsh(information)[-1]) if np.isfinite(information).all() else 0.0
