"""What the models with a zero part share."""

import math

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.formula import Model
from tallyhill.glm.families import Counts, Family, Moments, Rows
from tallyhill.glm.models.logistic import logit, share_above_zero
from tallyhill.special import sigmoid, softplus


def zero_inflated(counts: Counts, base: Rows, zeta: Vector) -> Rows:
    """P(y) = π [y = 0] + (1 − π) P_base(y).

    π = 1/(1 + exp(−ζ)) is the share of extra zeros. Let r be
    the posterior chance that a row is one. The slope is r − π
    along ζ, and (1 − r) times the base's along the others.
    """
    prior = sigmoid(zeta)
    log_odds = zeta - base.log_probability
    log_odds = np.where(counts.y == 0, log_odds, -np.inf)
    extra, counted = sigmoid(log_odds), sigmoid(-log_odds)
    # Bayes' rule, by the likelier source so as never to take log 0.
    joint = np.where(log_odds > 0, zeta, base.log_probability)
    posterior = np.maximum(extra, counted)
    log_p = joint - np.log(posterior) - softplus(zeta)
    slope = [counted * each for each in base.slope]
    curvature = _louis_information(base, prior, extra, counted)
    return Rows(log_p, [*slope, extra - prior], curvature)


def _louis_information(base: Rows, prior: Vector, extra: Vector, counted: Vector) -> list[list[Vector]]:
    """Louis's identity: the curvature if each zero's source were known, less the variance of that score."""
    variance = extra * counted
    among_base: list[list[Vector]] = [
        [counted * curvature - variance * base.slope[a] * base.slope[b] for b, curvature in enumerate(row)]
        for a, row in enumerate(base.curvature)
    ]
    return [*among_base, [*(variance * slope for slope in base.slope), prior * (1 - prior) - variance]]


def thinned(p_count: Vector, mean: Vector, variance: Vector) -> Moments:
    """The moments of a count that is replaced by 0 with probability 1 − `p_count`."""
    return p_count * mean, p_count * (variance + (1 - p_count) * mean**2)


def with_extra_zeros(name: Model, base: Family, simpler: tuple[Family, ...]) -> Family:
    def start(counts: Counts, offset: Vector) -> list[float]:
        """Half of the zeros are extra."""
        share = (1 - share_above_zero(counts)) / 2
        intercept, *others = base.start(counts, offset)
        return [intercept - math.log(1 - share), *others, logit(share)]

    return Family(
        name=name,
        parts=(*base.parts, "zero"),
        rows=lambda counts, *etas: zero_inflated(counts, base.rows(counts, *etas[:-1]), etas[-1]),
        moments=lambda *etas: thinned(sigmoid(-etas[-1]), *base.moments(*etas[:-1])),
        start=start,
        deviance=None,
        formulas=(zero_inflated, *base.formulas),
        simpler=simpler,
        zero_part="extra",
    )
