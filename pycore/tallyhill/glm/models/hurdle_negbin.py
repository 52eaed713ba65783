"""The negative binomial hurdle: the counts above zero may be overdispersed."""

from dataclasses import replace

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.families import Counts, Moments, Rows
from tallyhill.glm.models.hurdle import HURDLE, without_underflow
from tallyhill.glm.models.logistic import logistic, logit, share_above_zero
from tallyhill.glm.models.negbin import NEGBIN, negative_binomial
from tallyhill.glm.models.zeros import thinned
from tallyhill.special import sigmoid


def negative_binomial_hurdle(
    counts: Counts,
    eta: Vector,
    tau: Vector,
    zeta: Vector,
) -> Rows:
    """P(y) = p NB(y)/(1 − NB(0)) for y > 0, and P(0) = 1 − p.

    p is a logistic regression on ζ. With o = NB(0)/(1 − NB(0)),
    a row with y > 0 has NB's slope at y, plus o times that at 0.
    """
    nonzero = counts.positive
    eta = without_underflow(eta) * nonzero
    binary = logistic(counts, zeta)
    base = negative_binomial(counts, eta, tau)
    zero = negative_binomial(Counts(0 * counts.y), eta, tau)
    above = -np.expm1(zero.log_probability)
    odds = np.exp(zero.log_probability) / above
    slope = [base.slope[a] + odds * zero.slope[a] for a in (0, 1)]

    def curvature(a: int, b: int) -> Vector:
        own = base.curvature[a][b] + odds * zero.curvature[a][b]
        square = (odds * zero.slope[a]) * (zero.slope[b] / above)
        return nonzero * (own - square)

    truncated = base.log_probability - np.log(above)
    apart = np.zeros_like(eta)
    return Rows(
        binary.log_probability + nonzero * truncated,
        slope=[*(nonzero * each for each in slope), binary.slope[0]],
        curvature=[
            [curvature(0, 0)],
            [curvature(1, 0), curvature(1, 1)],
            [apart, apart, binary.curvature[0][0]],
        ],
    )


def _truncated_moments(eta: Vector, tau: Vector) -> Moments:
    """Of a negative binomial count that is known to be above zero."""
    rate, theta = np.exp(without_underflow(eta)), np.exp(tau)
    mean = rate / -np.expm1(-theta * np.log1p(rate / theta))
    return mean, mean * (1 + rate + rate / theta - mean)


HURDLE_NEGBIN = replace(
    HURDLE,
    name="hurdle_negbin",
    parts=("count", "spread", "zero"),
    rows=negative_binomial_hurdle,
    moments=lambda eta, tau, zeta: thinned(sigmoid(zeta), *_truncated_moments(eta, tau)),
    start=lambda counts, offset: [*NEGBIN.start(counts, offset), logit(share_above_zero(counts))],
    formulas=(negative_binomial_hurdle, logistic, negative_binomial),
    simpler=(HURDLE,),
    richer={},
)
