"""The hurdle: one regression says whether a count is above zero, and another how far."""

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.families import Counts, Family, Moments, Rows
from tallyhill.glm.models.logistic import logistic, logit, share_above_zero
from tallyhill.glm.models.poisson import log_mean_rate, poisson
from tallyhill.glm.models.zeros import thinned
from tallyhill.special import sigmoid


def hurdle(counts: Counts, eta: Vector, zeta: Vector) -> Rows:
    """P(y) = p Poisson(y)/(1 − exp(−λ)) for y > 0, and P(0) = 1 − p.

    p is a logistic regression on ζ. Along η, a row with y > 0
    has the slope y − m, where m = λ/(1 − exp(−λ)).
    """
    nonzero = counts.positive
    eta = without_underflow(eta) * nonzero
    binary, base = logistic(counts, zeta), poisson(counts, eta)
    rate = np.exp(eta)
    mean, variance = _truncated_moments(rate)
    truncated = base.log_probability - np.log(-np.expm1(-rate))
    return Rows(
        binary.log_probability + nonzero * truncated,
        slope=[nonzero * (counts.y - mean), binary.slope[0]],
        curvature=[
            [nonzero * variance],
            [np.zeros_like(rate), binary.curvature[0][0]],
        ],
    )


def without_underflow(eta: Vector) -> Vector:
    """Much below this, exp(η) is 0 and the truncated mean is 0/0."""
    return np.maximum(eta, -700)


def _truncated_moments(rate: Vector) -> Moments:
    """Of a Poisson count that is known to be above zero."""
    mean = rate / -np.expm1(-rate)
    return mean, mean * (1 + rate - mean)


HURDLE = Family(
    name="hurdle",
    parts=("count", "zero"),
    rows=hurdle,
    moments=lambda eta, zeta: thinned(sigmoid(zeta), *_truncated_moments(np.exp(without_underflow(eta)))),
    start=lambda counts, offset: [log_mean_rate(counts, offset), logit(share_above_zero(counts))],
    deviance=None,
    formulas=(hurdle, logistic, poisson),
    richer={"spread": "hurdle_negbin"},
    zero_part="any",
)
