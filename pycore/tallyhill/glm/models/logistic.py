"""Logistic regression of whether a count is above zero."""

import math

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.families import Counts, ExponentialFamily, Rows
from tallyhill.glm.links import LOGIT
from tallyhill.special import sigmoid, softplus


def logistic(counts: Counts, eta: Vector) -> Rows:
    """log P(y) = y log μ + (1 − y) log(1 − μ), for y = [count > 0].

    With μ = 1/(1 + exp(−η)), its slope is y − μ
    and its curvature is μ(1 − μ).
    """
    sign = 2 * counts.positive - 1
    # |y − μ|, in a form that keeps its digits when it is tiny.
    miss = sigmoid(-sign * eta)
    return Rows(
        -softplus(-sign * eta),
        slope=[sign * miss],
        curvature=[[miss * (1 - miss)]],
    )


def share_above_zero(counts: Counts) -> float:
    """Drawn a little towards a half, so that its logit is finite."""
    return (int(np.count_nonzero(counts.y)) + 0.25) / (len(counts.y) + 0.5)


def logit(share: float) -> float:
    return math.log(share / (1 - share))


LOGISTIC = ExponentialFamily(
    name="logistic",
    parts=("count",),
    rows=logistic,
    moments=lambda eta: (sigmoid(eta), sigmoid(eta) * sigmoid(-eta)),
    start=lambda counts, offset: [logit(share_above_zero(counts))],
    deviance=lambda counts, eta: -2 * logistic(counts, eta).log_probability,
    formulas=(logistic,),
    response="binary",
    link=LOGIT,
    variance_function=lambda mean: mean * (1 - mean),
    unit_deviance=lambda y, mean: -2 * np.log(np.where(y > 0, mean, 1 - mean)),
    least_dispersion=1.0,
)
