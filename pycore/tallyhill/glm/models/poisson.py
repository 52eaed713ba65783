"""Poisson regression: the variance equals the mean."""

import math

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.families import Counts, ExponentialFamily, Rows


def poisson(counts: Counts, eta: Vector) -> Rows:
    """log P(y) = y log λ − λ − log y!, with λ = exp(η).

    Along η, its slope is y − λ and its curvature is λ.
    """
    y, rate = counts.y, np.exp(eta)
    log_p = y * eta - rate - counts.log_factorial
    return Rows(log_p, slope=[y - rate], curvature=[[rate]])


def poisson_deviance(y: Vector, mean: Vector) -> Vector:
    """Each row's 2 (y log(y/μ) − y + μ)."""
    return 2 * (y_log_ratio(y, mean) - y + mean)


def y_log_ratio(y: Vector, mean: Vector) -> Vector:
    """y log(y/μ), which is 0 where y is."""
    is_zero = y == 0
    return y * np.log((y + is_zero) / (mean + is_zero))


def log_mean_rate(counts: Counts, offset: Vector) -> float:
    """log(Σy / Σ exposure). Half a count keeps it finite when every y is 0."""
    return math.log(max(counts.y.sum(), 0.5) / np.exp(offset).sum())


POISSON = ExponentialFamily(
    name="poisson",
    parts=("count",),
    rows=poisson,
    moments=lambda eta: (np.exp(eta), np.exp(eta)),
    start=lambda counts, offset: [log_mean_rate(counts, offset)],
    deviance=lambda counts, eta: poisson_deviance(counts.y, np.exp(eta)),
    formulas=(poisson,),
    richer={"spread": "negbin", "zeros": "zip"},
    mean_symbol="λ",
    variance_function=lambda mean: mean,
    unit_deviance=poisson_deviance,
    least_dispersion=0.25,
)
