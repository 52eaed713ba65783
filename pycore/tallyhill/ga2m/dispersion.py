"""How much noisier than the link assumes the residuals are."""

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.families import ExponentialFamily
from tallyhill.glm.models.poisson import POISSON

_SMALL_SHARE = 0.02
_SMALL_COUNT = 0.25
"""A weight is small below this share of the mean weight, or below this count. Tuned on simulated tables."""


def pearson_variances(weights: Vector, family: ExponentialFamily) -> Vector:
    """The denominators of Pearson's χ², floored so that one count where next to none is expected cannot rule it.

    A floored row adds only weight / variance to the expected χ², so it counts as that fraction of a row.
    """
    mean_weight = float(weights.sum()) / len(weights)
    return np.maximum(weights, max(_SMALL_SHARE * mean_weight, _SMALL_COUNT * (family is POISSON)))


def least_dispersion(mean: Vector, family: ExponentialFamily) -> float:
    """Small counts cannot be underdispersed by much: a whole number with mean μ has variance at least μ(1 − μ)."""
    if family is not POISSON:
        return family.least_dispersion
    return float(np.maximum(1 - mean, family.least_dispersion).sum()) / len(mean)


def overdispersion(residuals: Vector, mean: Vector) -> float:
    """α = 1/θ in the negative binomial's variance μ + αμ², by the method of moments."""
    excess, squared, alpha = residuals**2 - mean, mean**2, 0.0
    for _ in range(3):
        weights = 1 / (1 + alpha * mean) ** 2
        alpha = max(0.0, float(weights.dot(excess) / (weights.dot(squared) + 1e-300)))
        if not alpha:
            break
    return alpha
