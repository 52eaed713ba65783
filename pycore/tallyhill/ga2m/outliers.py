"""Rows that lie so far from the others that they alone could make a pair, or hide one."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Table
from tallyhill.ga2m.backfit import Backfit
from tallyhill.ga2m.dispersion import overdispersion
from tallyhill.ga2m.model import Ga2m
from tallyhill.ga2m.order import rounded
from tallyhill.ga2m.significance.grouped import AllPairs, can_fit_all_pairs
from tallyhill.glm.models.poisson import POISSON
from tallyhill.special import f_tail

_MOST_OUTLIERS = 3
"""More rows than this that lie far out are a pattern, which a pair may explain."""
_LEAST_SHARE, _LEAST_DEVIANCE = 0.1, 8
"""A row is worth a refit only if it holds this share of the deviance, and more than Poisson noise often gives."""
_SIGNIFICANCE_LEVEL = 0.01


@dataclass(frozen=True, eq=False)
class Deletion:
    """A suspect row, and the additive model of the rows that are left without it."""

    row: int
    """Its position in the table."""
    count: float
    expected: float
    rest: Dataset
    fit: Backfit
    deviance: float
    p: float
    """Of the outlier test, with Bonferroni's correction for having picked the worst row."""


def deletions(data: Dataset, fit: Backfit, refit: Callable[[Dataset], Backfit]) -> list[Deletion]:
    """Delete the worst row, then the worst of the rest, and so on, while one stands out."""
    found: list[Deletion] = []
    while fit.family is POISSON and len(found) < _MOST_OUTLIERS:
        suspects = _suspects(fit, _residual_deviances(fit))
        tried = [_deletion(data, at, _penalised_deviance(fit), refit) for at in suspects]
        comparable = [each for each in tried if len(each.fit.features) == len(fit.features)]
        if not comparable:
            break
        # In a grouped table several cells can explain one misfit equally well. The first suspect is then named.
        least = min(each.deviance for each in comparable)
        found.append(next(each for each in comparable if each.deviance < least + 1))
        data, fit = found[-1].rest, found[-1].fit
    return found


def outliers(found: list[Deletion]) -> list[Deletion]:
    """All up to the last that is significant, since one outlier masks another (Rosner 1983)."""
    significant = [k for k, each in enumerate(found, 1) if each.p < _SIGNIFICANCE_LEVEL]
    return found[: max(significant, default=0)]


def _residual_deviances(fit: Backfit) -> Vector:
    """What the additive model leaves of a grouped table is mostly its pairs, so there they are fitted too."""
    return AllPairs(fit).deviances if can_fit_all_pairs(fit) else POISSON.unit_deviance(fit.y, fit.mean)


def _penalised_deviance(fit: Backfit) -> float:
    """As in the AIC, since curves that bend to a huge count hide it by spending degrees of freedom."""
    penalty = 0 if can_fit_all_pairs(fit) else 2 * fit.degrees_of_freedom
    return float(_residual_deviances(fit).sum()) + penalty


def _suspects(fit: Backfit, deviances: Vector) -> list[int]:
    """The worst row under the constant model is one, since the curves can bend all the way to a huge count."""
    constant = np.exp(POISSON.null_intercept(fit.y, fit.offset) + fit.offset)
    suspects = []
    for each in (POISSON.unit_deviance(fit.y, constant), deviances):
        worst = rounded(each.max())
        if worst > max(_LEAST_SHARE * each.sum(), _LEAST_DEVIANCE):
            tied = np.flatnonzero(each > worst * (1 - 1e-7))
            places = [[fit.features[i].fine.codes[row] for (i,) in fit.in_order(fit.shapes)] for row in tied]
            suspects.append(int(tied[places.index(min(places))]))
    return list(dict.fromkeys(suspects))


def _deletion(
    data: Dataset, at: int, deviance_before: float, refit: Callable[[Dataset], Backfit]
) -> Deletion:
    """F = the deviance that goes with the row / the dispersion of the rest."""
    is_deleted = np.arange(len(data)) == at
    row, rest = data.take(is_deleted), data.take(~is_deleted)
    fit = refit(rest)
    count, expected = float(row.counts[0]), float(Ga2m.of(fit).predict(row.offset, Table(row.features))[0])
    deviance = _penalised_deviance(fit)
    if can_fit_all_pairs(fit):
        all_pairs = AllPairs(fit)
        statistic, df = (deviance_before - deviance) / all_pairs.dispersion, all_pairs.df_left
    else:
        # Overdispersed counts have a long tail, so the row must also be far out for a negative binomial.
        alpha = overdispersion(_left_out_residuals(fit), fit.mean)
        statistic = (deviance_before - deviance) / max(fit.dispersion, 1)
        statistic, df = min(statistic, _negative_binomial_deviance(count, expected, alpha)), fit.df_resid
    # Where Poisson is assumed, a far cell cannot be told from a pair.
    p = len(data) * f_tail(statistic, 1, df) if statistic > 0 and math.isfinite(df) else 1.0
    return Deletion(int(row.rows[0]), count, expected, rest, fit, deviance, p)


def _left_out_residuals(fit: Backfit) -> Vector:
    """(y − μ)/(1 − h): what each row would miss by if it were deleted, as the suspect is.

    The leverage h is taken as μ/(μ + c), since a curve follows the largest counts most closely.
    The constant c makes the leverages sum to the fit's degrees of freedom.
    """
    spent, c = len(fit.y) - fit.df_resid, float(fit.mean.mean())
    for _ in range(30):
        c *= float((fit.mean / (fit.mean + c)).sum()) / spent
    return (fit.y - fit.mean) * (1 + fit.mean / c)


def _negative_binomial_deviance(y: float, mean: float, alpha: float) -> float:
    """2[y log(y/μ) − (y + θ) log((y + θ)/(μ + θ))]"""
    theta = 1 / max(alpha, 1e-12)
    saturated = y * math.log(y / mean) if y else 0.0
    return 2 * (saturated - (y + theta) * math.log1p((y - mean) / (mean + theta)))
