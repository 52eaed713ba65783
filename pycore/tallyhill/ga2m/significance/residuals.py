"""The residuals that a pair is tested on, made safe against wild rows and overdispersion."""

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.ga2m.backfit import Backfit, Key
from tallyhill.ga2m.bins import cells_of, histogram
from tallyhill.ga2m.dispersion import least_dispersion, overdispersion, pearson_variances
from tallyhill.ga2m.significance.patterns import seen
from tallyhill.glm.models.ols import OLS
from tallyhill.glm.models.poisson import POISSON

_WINSOR_LIMIT = 2.5
"""In robust standard deviations."""
_MOST_WINSORISED = 10
"""More large residuals than this are the shape of the noise, and limiting them would bias the mean."""


class Residuals:
    """Each row's residual y − μ and its weight, both scaled down where large counts are noisier than Poisson."""

    def __init__(self, fit: Backfit, winsorise: bool) -> None:
        residuals = fit.y - fit.mean
        if winsorise:
            sd = np.sqrt(pearson_variances(fit.weights, fit.family) / _quasi_weights(fit, residuals))
            residuals = sd * _winsorised(residuals / sd, least_sd=float(fit.family is not OLS))
        scale = _quasi_weights(fit, residuals)
        self.fit, self.values, self.weights = fit, residuals * scale, fit.weights * scale

        variances = pearson_variances(self.weights, fit.family)
        self.squares = self.values**2 / variances
        """Each row's part of Pearson's χ²."""
        self.fractions = self.weights / variances
        """A row with a tiny expected count says next to nothing about the dispersion, and counts as a fraction."""
        rounding_error = 1e-6 * float(self.squares.sum()) / len(fit.y)
        self.least_dispersion = max(least_dispersion(fit.mean, fit.family), rounding_error, 1e-300)
        self.model_df = fit.degrees_of_freedom


class PairResiduals:
    """The residuals, summed in the cells of one pair's grid.

    Rows that lack either feature are left out: there the other stands in for it, which looks like a pair.
    """

    def __init__(self, residuals: Residuals, pair: Key) -> None:
        fit = residuals.fit
        self.family, self.least_dispersion = fit.family, residuals.least_dispersion
        self.unit = float(fit.y.std()) if fit.family.is_linear else 1.0
        """What counts as a change of 1 on the link's scale."""
        self.first, self.second = first, second = [fit.features[i].coarse for i in fit.oriented(pair)]
        self._residuals, self._cells = residuals, cells_of(first, second)
        self.sums, self.weights = self._summed(residuals.values), self._summed(residuals.weights)

        squares, fractions = residuals.squares, residuals.fractions
        if first.has_missing or second.has_missing:
            has_both = (first.codes < seen(first)) & (second.codes < seen(second))
            squares, fractions = squares[has_both], fractions[has_both]
        self.rows, self.effective_rows, self.chi2 = len(squares), float(fractions.sum()), float(squares.sum())

        used = residuals.model_df * self.rows / len(fit.y)
        self._df = max(self.effective_rows - used, self.effective_rows / 3)
        self._df_of_shapes = 1 + sum(fit.terms[(i,)].degrees_of_freedom for i in pair)

    def df_after(self, own_patterns: int) -> float:
        """The model's residual df in these rows, less what the own patterns add to the two shape functions."""
        return self._df - max(own_patterns - self._df_of_shapes, 0)

    def squares_after(self, fitted: Matrix) -> Matrix:
        """In each cell, the sum of the squared residuals that a regression with these fitted values leaves."""
        in_every_cell = np.zeros((self.first.size, self.second.size))
        in_every_cell[: seen(self.first), : seen(self.second)] = fitted
        left = self._residuals.values - self._residuals.weights * in_every_cell.take(self._cells)
        return self._summed(left**2)

    def _summed(self, values: Vector) -> Matrix:
        sums = histogram(self._cells, values, (self.first.size, self.second.size))
        return sums[: seen(self.first), : seen(self.second)]


def _winsorised(residuals: Vector, least_sd: float) -> Vector:
    """The few largest standardised residuals count for no more than a fairly large one."""
    sizes = np.abs(residuals)
    middle, last_untouched = len(sizes) // 2, max(len(sizes) - 1 - _MOST_WINSORISED, 0)
    robust_sd = max(1.4826 * np.partition(sizes, middle)[middle], least_sd)
    limit = max(_WINSOR_LIMIT * robust_sd, np.partition(sizes, last_untouched)[last_untouched])
    return np.clip(residuals, -limit, limit)


def _quasi_weights(fit: Backfit, residuals: Vector) -> Vector | float:
    """μ / (μ + αμ²), Poisson's variance over the negative binomial's, scaled so that the weights keep their sum."""
    if fit.family is not POISSON:
        return 1.0
    ratios = 1 / (1 + overdispersion(residuals, fit.mean) * fit.mean)
    return ratios * (fit.mean.sum() / (ratios @ fit.mean))
