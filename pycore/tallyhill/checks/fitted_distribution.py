"""The distribution that a fit claims for each row's count."""

import math
from dataclasses import dataclass, replace

import numpy as np

from tallyhill.arrays import Indices, Vector
from tallyhill.glm.distribution import Distributions
from tallyhill.glm.families import Counts, Family, Rows
from tallyhill.glm.fit import Fit

_AS_POISSON = 1e-3
"""A φ so near to 1 cannot be told from it, and the stand-in's gamma functions would cancel."""
_POISSON_SHARE = 0.1
"""A binomial has a largest count, and quasi-Poisson claims none. So much of Poisson is mixed in to give it a tail."""


@dataclass(frozen=True, eq=False)
class FittedDistribution:
    family: Family
    predictors: list[Vector]

    @classmethod
    def of(cls, fit: Fit) -> "FittedDistribution":
        """Quasi-Poisson has no distribution, so one with its mean and its variance φμ stands in."""
        family, phi = fit.problem.family, fit.dispersion
        if not abs(phi - 1) > _AS_POISSON:
            return cls(family, fit.predictors)
        eta = np.maximum(fit.predictors[0], -30)
        if phi < 1:
            return cls(replace(family, rows=lambda counts, eta: _binomial(counts, eta, phi)), [eta])
        spread = replace(family, parts=("count", "spread"), rows=_negative_binomial)
        return cls(spread, [eta, eta - math.log(phi - 1)])

    def log_probability(self, counts: Vector) -> Vector:
        return self.family.rows(Counts(counts), *self.predictors).log_probability

    def distributions(self, rows: Indices) -> Distributions:
        return Distributions.of(self.family, [predictor[rows] for predictor in self.predictors])

    def expected_zeros(self) -> float:
        return float(np.exp(self.log_probability(np.zeros(len(self.predictors[0])))).sum())


def _log_gamma(x: Vector) -> Vector:
    return np.array([math.lgamma(value) for value in x.ravel().tolist()]).reshape(x.shape)


def _negative_binomial(counts: Counts, eta: Vector, tau: Vector) -> Rows:
    """With a θ for each row."""
    y, theta, odds = counts.y, np.exp(tau), np.exp(eta - tau)
    ways = _log_gamma(y + theta) - _log_gamma(theta) - counts.log_factorial
    return Rows(ways + y * np.log(odds) - (y + theta) * np.log1p(odds), [], [])


def _binomial(counts: Counts, eta: Vector, phi: float) -> Rows:
    """μ/(1 − φ) trials, each with the chance 1 − φ."""
    y, mean = counts.y, np.exp(eta)
    trials = np.floor(mean / (1 - phi)) + 1
    failures, chance = np.maximum(trials - y, 0), mean / trials
    ways = _log_gamma(trials + 1) - _log_gamma(failures + 1) - counts.log_factorial
    binomial = np.where(y <= trials, ways + y * np.log(chance) + failures * np.log1p(-chance), -np.inf)
    poisson = y * eta - mean - counts.log_factorial
    mixed = np.logaddexp(math.log(1 - _POISSON_SHARE) + binomial, math.log(_POISSON_SHARE) + poisson)
    return Rows(mixed, [], [])


def fourth_moment(rate: Vector, excess: Vector | float, mean: Vector) -> Vector:
    """E(Y − mean)⁴, where a count with the variance rate · (1 + excess) has had its zeros reweighted to that mean."""
    variance, shift = rate * (1 + excess), rate - mean
    third = variance * (1 + 2 * excess)
    fourth = variance * (1 + 6 * excess * (1 + excess)) + 3 * variance**2
    weight = mean / np.maximum(rate, 1e-300)
    about_mean = fourth + 4 * third * shift + 6 * variance * shift**2 + shift**4
    return weight * about_mean + (1 - weight) * mean**4
