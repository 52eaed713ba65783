"""Each model of a count, as a record of functions of its linear predictors.

η is the count's predictor, τ is log θ, and ζ is the log-odds of the zero part.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.special import log_rising, sigmoid, softplus

Part = Literal["count", "spread", "zero"]


@dataclass(frozen=True, eq=False)
class Counts:
    """The counts, with what depends on them alone worked out once."""

    y: Vector

    @cached_property
    def log_factorial(self) -> Vector:
        return log_rising(self.y, 1.0)[0]

    @cached_property
    def rounding(self) -> float:
        """How far rounding can move a log-likelihood, whose terms are as large as log y!."""
        return 1e-14 * (len(self.y) + float(self.log_factorial.sum()))

    @cached_property
    def positive(self) -> Vector:
        return np.sign(self.y)


@dataclass(frozen=True)
class Rows:
    """Each row's log-probability, its slope along each predictor, and minus its second derivatives.

    `curvature[a][b]` is for the predictors a and b ≤ a.
    """

    log_probability: Vector
    slope: list[Vector]
    curvature: list[list[Vector]]


@dataclass(frozen=True)
class Family:
    parts: tuple[Part, ...]
    rows: Callable[..., Rows]
    """Of the counts and a predictor for each part."""
    moments: Callable[..., tuple[Vector, Vector]]
    """The mean and the variance, of a predictor for each part."""


def poisson(counts: Counts, eta: Vector) -> Rows:
    """log P(y) = y log λ − λ − log y!, with λ = exp(η). Its slope is y − λ, and its curvature λ."""
    rate = np.exp(eta)
    return Rows(counts.y * eta - rate - counts.log_factorial, [counts.y - rate], [[rate]])


def least_squares(counts: Counts, eta: Vector, variance: float = 1.0) -> Rows:
    """log p(y) = −(y − μ)²/2σ² − ½ log 2πσ², with μ = η. Its slope is (y − μ)/σ²."""
    residual = counts.y - eta
    log_density = -(residual**2 / variance + math.log(2 * math.pi * variance)) / 2
    return Rows(log_density, [residual / variance], [[np.full_like(eta, 1 / variance)]])


def logistic(counts: Counts, eta: Vector) -> Rows:
    """log P(y) = y log μ + (1 − y) log(1 − μ), for y = [count > 0] and μ = 1/(1 + exp(−η)). Its slope is y − μ."""
    side = 2 * counts.positive - 1
    miss = sigmoid(-side * eta)
    return Rows(-softplus(-side * eta), [side * miss], [[miss * (1 - miss)]])


def negative_binomial(counts: Counts, eta: Vector, tau: Vector) -> Rows:
    """log P(y) = log Γ(y + θ)/(Γ(θ) θʸ y!) + y log μ − (y + θ) log(1 + μ/θ). The variance is μ + μ²/θ."""
    y, mean, theta = counts.y, np.exp(eta), float(np.exp(tau.flat[0]))
    rising, rising_slope, rising_bend = log_rising(y, theta)
    ratio = mean / theta
    growth, keep = np.log1p(ratio), 1 / (1 + ratio)
    share = ratio * keep
    pull, weight = (y - mean) * keep, (y + theta) * share * keep
    return Rows(
        rising - counts.log_factorial + y * eta - (y + theta) * growth,
        [pull, rising_slope + (y + theta) * share - theta * growth],
        [[weight], [-pull * share, theta * (growth - 2 * share) + weight - rising_bend]],
    )


def zero_inflated(counts: Counts, base: Rows, zeta: Vector) -> Rows:
    """P(y) = π [y = 0] + (1 − π) P_base(y), with π = 1/(1 + exp(−ζ)) the share of extra zeros."""
    is_zero, share = counts.y == 0, sigmoid(zeta)
    odds = np.where(is_zero, zeta - base.log_probability, -np.inf)
    # The chance that this row is an extra zero, now that its count is known.
    extra, counted = sigmoid(odds), sigmoid(-odds)
    doubt = extra * counted
    curvature: list[list[Vector]] = [
        [counted * bend - doubt * base.slope[a] * base.slope[b] for b, bend in enumerate(row)]
        for a, row in enumerate(base.curvature)
    ]
    larger = np.where(odds > 0, zeta, base.log_probability)
    return Rows(
        larger - np.log(np.maximum(extra, counted)) - softplus(zeta),
        [*(counted * slope for slope in base.slope), extra - share],
        [*curvature, [*(doubt * slope for slope in base.slope), share * (1 - share) - doubt]],
    )


def hurdle(counts: Counts, eta: Vector, zeta: Vector) -> Rows:
    """A logistic regression says whether y > 0. If so, P(y) = Poisson(y)/(1 − exp(−λ))."""
    crossed = counts.positive
    eta = np.maximum(eta, -700) * crossed
    gate, base = logistic(counts, zeta), poisson(counts, eta)
    rate = base.curvature[0][0]
    above_zero = -np.expm1(-rate)
    mean = rate / above_zero
    return Rows(
        gate.log_probability + crossed * (base.log_probability - np.log(above_zero)),
        [crossed * (counts.y - mean), gate.slope[0]],
        [[crossed * mean * (1 + rate - mean)], [np.zeros_like(rate), gate.curvature[0][0]]],
    )


def _negative_binomial_moments(eta: Vector, tau: Vector) -> tuple[Vector, Vector]:
    mean = np.exp(eta)
    return mean, mean + mean**2 * np.exp(-tau)


def _thinned(kept: Vector, mean: Vector, variance: Vector) -> tuple[Vector, Vector]:
    """The moments of a count that is replaced by 0 with probability 1 − `kept`."""
    return kept * mean, kept * (variance + (1 - kept) * mean**2)


def _hurdle_moments(eta: Vector, zeta: Vector) -> tuple[Vector, Vector]:
    rate = np.exp(np.maximum(eta, -700))
    mean = rate / -np.expm1(-rate)
    return _thinned(sigmoid(zeta), mean, mean * (1 + rate - mean))


def _with_extra_zeros(base: Family) -> Family:
    return Family(
        (*base.parts, "zero"),
        lambda counts, *etas: zero_inflated(counts, base.rows(counts, *etas[:-1]), etas[-1]),
        lambda *etas: _thinned(sigmoid(-etas[-1]), *base.moments(*etas[:-1])),
    )


def normal(variance: float) -> Family:
    return Family(
        ("count",),
        lambda counts, eta: least_squares(counts, eta, variance),
        lambda eta: (eta, np.full_like(eta, variance)),
    )


POISSON = Family(("count",), poisson, lambda eta: (np.exp(eta), np.exp(eta)))
LOGISTIC = Family(("count",), logistic, lambda eta: (sigmoid(eta), sigmoid(eta) * sigmoid(-eta)))
NEGBIN = Family(("count", "spread"), negative_binomial, _negative_binomial_moments)
HURDLE = Family(("count", "zero"), hurdle, _hurdle_moments)
ZIP = _with_extra_zeros(POISSON)
ZINB = _with_extra_zeros(NEGBIN)


def poisson_deviance(y: Vector, mean: Vector) -> Vector:
    """Each row's 2 (y log(y/μ) − y + μ)."""
    return 2 * (_y_log_ratio(y, mean) - y + mean)


def negative_binomial_deviance(y: Vector, mean: Vector, theta: float) -> Vector:
    """Each row's 2 (y log(y/μ) − (y + θ) log((y + θ)/(μ + θ)))."""
    return 2 * (_y_log_ratio(y, mean) - (y + theta) * np.log1p((y - mean) / (mean + theta)))


def _y_log_ratio(y: Vector, mean: Vector) -> Vector:
    return y * np.log(np.where(y > 0, y, 1) / np.where(y > 0, mean, 1))
