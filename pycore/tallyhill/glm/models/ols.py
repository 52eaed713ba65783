"""Least squares: a straight line with normal noise."""

import math

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.families import Counts, ExponentialFamily, Rows
from tallyhill.glm.links import IDENTITY


def least_squares(
    counts: Counts,
    eta: Vector,
    variance: float,
) -> Rows:
    """log p(y) = −(y − μ)²/2σ² − ½ log 2πσ², with μ = η.

    Along η, its slope is (y − μ)/σ² and its curvature is 1/σ².
    """
    residual = counts.y - eta
    constant = math.log(2 * math.pi * variance)
    return Rows(
        -(residual**2 / variance + constant) / 2,
        slope=[residual / variance],
        curvature=[[np.full_like(eta, 1 / variance)]],
    )


def normal(variance: float) -> ExponentialFamily:
    return ExponentialFamily(
        name="ols",
        parts=("count",),
        rows=lambda counts, eta: least_squares(counts, eta, variance),
        moments=lambda eta: (eta, np.full_like(eta, variance)),
        start=lambda counts, offset: [float(counts.y.mean())],
        deviance=lambda counts, eta: (counts.y - eta) ** 2,
        formulas=(least_squares,),
        response="continuous",
        link=IDENTITY,
        estimates_dispersion=True,
        with_variance=normal,
        variance_function=np.ones_like,
        unit_deviance=lambda y, mean: (y - mean) ** 2,
        least_dispersion=0.0,
    )


OLS = normal(1.0)
