"""Each row's residual, and its influence on the fit, as R gives them. NaN where a model has none."""

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.design.projection import Projection
from tallyhill.glm.families import Counts
from tallyhill.glm.fit import Fit

_ROUNDING = 1e-10
"""A leverage so near to 1 is 1: the fit passes through that row, whatever its count."""


def response_residuals(fit: Fit) -> Vector:
    """y − μ."""
    return fit.response - fit.moments[0]


@np.errstate(all="ignore")
def pearson_residuals(fit: Fit) -> Vector:
    """(y − μ)/√V(μ). As in R, an estimated dispersion is not divided out."""
    residuals, variance = response_residuals(fit), fit.moments[1]
    return residuals if fit.model.is_linear else residuals / np.sqrt(np.maximum(variance, 1e-300))


@np.errstate(all="ignore")
def deviance_residuals(fit: Fit) -> Vector:
    """sign(y − μ) √d, for d the row's share of the deviance."""
    return np.sign(response_residuals(fit)) * np.sqrt(np.maximum(_deviances(fit), 0))


def _deviances(fit: Fit) -> Vector:
    deviance = fit.problem.family.deviance
    if deviance is None or fit.model.has_zero_part:
        return np.full(len(fit.data), np.nan)
    return deviance(fit.problem.counts, *fit.predictors)


@np.errstate(all="ignore")
def leverage(fit: Fit) -> Vector:
    """The diagonal of the hat matrix W½X (XᵀWX)⁻¹ XᵀW½, which is QQᵀ for W½X = QR."""
    if fit.model.has_zero_part:
        return np.full(len(fit.data), np.nan)
    # The curvature is linear in y, so at y = μ it is the expected one: the weight that IRLS gives the row.
    weights = fit.problem.family.rows(Counts(fit.moments[0]), *fit.predictors).curvature[0][0]
    diagonal = Projection(fit.designs["count"].columns, np.sqrt(weights)).leverage
    return np.where(diagonal > 1 - _ROUNDING, 1.0, diagonal)


@np.errstate(all="ignore")
def cooks_distance(fit: Fit) -> Vector:
    """r² h / (φ p (1 − h)²), for Pearson's residual r: about how far the coefficients move without the row."""
    h, p = leverage(fit), len(fit.designs["count"].names)
    distance = (pearson_residuals(fit) / (1 - h)) ** 2 * h / (fit.dispersion * p)
    return np.where((h < 1) & (not fit.is_exact_line), distance, np.nan)


MEASURES = {
    "pearson_residual": pearson_residuals,
    "deviance_residual": deviance_residuals,
    "leverage": leverage,
    "cooks_distance": cooks_distance,
}
