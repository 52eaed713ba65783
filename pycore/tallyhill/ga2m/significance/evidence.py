"""The test of a pair: do products of the two features' patterns lower the deviance by more than noise would?

1. Take the residuals y − μ of the model so far, and sum them and their weights in the cells of the pair's grid.
2. Regress them on each feature's own patterns and then on ever more products. Each size gives an F test.
3. Check the most significant, since unequal variances and small expected counts make it look too good:
   correct it by a sandwich covariance, and cap its drop in deviance at the likelihood ratio's.
4. Multiply its p-value by the number of sizes (Bonferroni).

A pattern is one basis function of a feature: a level's indicator, or a smooth wave along a number. A try is one size of
model: so many patterns of the first feature times so many of the second. Step 2 is a score test. The scores are
whitened by the Cholesky factor of XᵀWX, so that their squares add up to the drop in deviance.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.ga2m.backfit import Backfit, Key
from tallyhill.ga2m.bins import Bins, cells_of, histogram
from tallyhill.ga2m.dispersion import least_dispersion, overdispersion, pearson_variances
from tallyhill.ga2m.significance.ftest import NOTABLE, Evidence, FTest
from tallyhill.ga2m.significance.grid import Grid, Side, lower_inverse
from tallyhill.ga2m.significance.grouped import AllPairs, can_fit_all_pairs, is_grouped
from tallyhill.ga2m.significance.patterns import Tries, seen, tries_of
from tallyhill.glm.models.ols import OLS
from tallyhill.glm.models.poisson import POISSON
from tallyhill.notes import Note

_WINSOR_LIMIT = 2.5
"""In robust standard deviations."""
_MOST_WINSORISED = 10
"""More large residuals than this are the shape of the noise, and limiting them would bias the mean."""
_ROWS_FOR_A_PATTERN = 5
_MOST_PATTERNS = 150
_MOST_OWN_WAVES = 12
_MOST_OWN_LEVELS = 24
_WORTH_CHECKING = 0.05


class PairTests:
    """Tests a table's pairs: against all the others where that model can be fitted, or else against those chosen."""

    def __init__(self, fit: Backfit, excluded: Collection[Key] = ()) -> None:
        self._all_pairs = AllPairs(fit, excluded) if can_fit_all_pairs(fit) else None
        self._winsorise, self._side = not is_grouped(fit), cache(Side.of)

    def given(self, fit: Backfit, level: float = 1.0) -> Callable[[Key], Evidence]:
        """The test. A p-value above the level may be understated, since no more work is spent on it."""
        if self._all_pairs:
            return self._all_pairs.evidence
        residuals = Residuals(fit, self._winsorise)
        return lambda pair: PairRegression(residuals, fit.oriented(pair), self._side).evidence(level)

    @property
    def notes(self) -> list[Note]:
        return [Note("ga2m.assumed_poisson")] if self._all_pairs and self._all_pairs.assumes_poisson else []


@dataclass(frozen=True)
class Pearson:
    """Pearson's χ² over some rows."""

    chi2: float
    rows: int
    effective_rows: float
    """A row with a tiny expected count says next to nothing about the dispersion, and counts as a fraction."""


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
        self._squares, self._fractions = self.values**2 / variances, self.weights / variances
        self._of_all = Pearson(float(self._squares.sum()), len(fit.y), float(self._fractions.sum()))
        rounding_error = 1e-6 * self._of_all.chi2 / len(fit.y)
        self.least_dispersion = max(least_dispersion(fit.mean, fit.family), rounding_error, 1e-300)

    def pearson(self, first: Bins, second: Bins) -> Pearson:
        """Over the rows that have both features."""
        if not (first.has_missing or second.has_missing):
            return self._of_all
        rows = (first.codes < seen(first)) & (second.codes < seen(second))
        return Pearson(float(self._squares[rows].sum()), int(rows.sum()), float(self._fractions[rows].sum()))


class PairRegression:
    """One Newton step from the model so far, towards a model with the pair.

    Each feature's own patterns go in first, so that errors in its shape function do not count as a pair.
    Rows that lack either feature are left out: there the other stands in for it, which looks like a pair.
    """

    def __init__(self, residuals: Residuals, pair: Key, side: Callable[[Bins, int], Side]) -> None:
        self.residuals, self.fit, self.pair = residuals, residuals.fit, pair
        self.first, self.second = first, second = [self.fit.features[i].coarse for i in pair]
        self.cells, self.pearson = cells_of(first, second), residuals.pearson(first, second)
        self.targets, self.weights = self._summed(residuals.values), self._summed(residuals.weights)

        tries = _affordable(tries_of(first, second), self.pearson.rows)
        across = side(first, max(_own_patterns(first, self.pearson.rows), tries[-1][0]))
        up = side(second, max(_own_patterns(second, self.pearson.rows), tries[-1][1]))
        self.grid = Grid.of(across, up, tries)
        # The design has `own` columns of own patterns. Each try uses the columns up to one of the `ends`.
        self.own = len(self.grid.columns) - tries[-1][0] * tries[-1][1]
        self.ends = [self.own + a * b for a, b in tries]
        self.cholesky, self.scores, self.tolerances = self.grid.whitened(self.targets, self.weights)
        self.is_independent = self.tolerances > 1e-6

    def evidence(self, level: float) -> Evidence:
        df_without = self._df_without_pair()
        tests = {end: test for end in self.ends if (test := self._f_test(end, df_without))}
        if not tests:
            return Evidence()
        end = min(tests, key=lambda end: tests[end].p)
        best = tests[end]
        if best.p < _WORTH_CHECKING and len(tests) * best.p < level:
            whitening = lower_inverse(self.cholesky[:end, :end])
            best = best.corrected(self._sandwich(whitening, best.df_left))
            if self.fit.family is POISSON and len(tests) * best.p < level:
                best = replace(best, drop=min(best.drop, self._likelihood_ratio(whitening)))
        return Evidence.of(list(tests.values()), best, self._notable_drop())

    def _f_test(self, end: int, df_without: float) -> FTest | None:
        """Squared, a whitened score is the deviance that its column removes. None if no df is left to test with."""
        scores, of_products = self.scores[:end], self.scores[self.own : end]
        drop = float(of_products.dot(of_products))
        df = int(np.count_nonzero(self.is_independent[self.own : end]))
        chi2_left, df_left = self.pearson.chi2 - float(scores.dot(scores)), df_without - df
        if df == 0 or df_left < 1:
            return None
        return FTest(drop, df, max(chi2_left / df_left, self.residuals.least_dispersion), df_left)

    def _df_without_pair(self) -> float:
        """The model's residual df in these rows, less what the own patterns add to the two shape functions."""
        in_model = 1 + sum(self.fit.terms[(i,)].degrees_of_freedom for i in self.pair)
        added = max(int(self.is_independent[: self.own].sum()) - in_model, 0)
        used = self.fit.degrees_of_freedom * self.pearson.rows / len(self.cells)
        return max(self.pearson.effective_rows - used, self.pearson.effective_rows / 3) - added

    def _sandwich(self, whitening: Matrix, df_left: float) -> Matrix:
        """The covariance of the products' scores, from the squared residuals. Poisson noise would give the identity."""
        end = len(whitening)
        step = np.zeros((self.first.size, self.second.size))
        step[: seen(self.first), : seen(self.second)] = self._step(whitening)
        left = self.residuals.values - self.residuals.weights * step.take(self.cells)
        meat = self.grid.first(end).information(self._summed(left**2))
        bread = whitening[self.own :][self.is_independent[self.own : end]]
        return bread @ meat @ bread.T * (self.pearson.effective_rows / df_left)

    def _likelihood_ratio(self, whitening: Matrix) -> float:
        """The products' drop in deviance when fitted to the end. One step overstates it where counts are small."""
        with_pair, without = (
            self.grid.first(end).full_drop(self.targets, self.weights, self._step(whitening[:end, :end]))
            for end in (len(whitening), self.own)
        )
        return with_pair - without

    def _step(self, whitening: Matrix) -> Matrix:
        """The Newton step in each cell, for the columns that this whitening covers."""
        end = len(whitening)
        return self.grid.first(end).table(self.scores[:end] @ whitening, self.weights)

    def _notable_drop(self) -> float:
        """The drop in deviance that a pair worth finding would bring to the first try."""
        unit = float(self.fit.y.var()) if self.fit.family.is_linear else 1.0
        tolerance = self.tolerances[self.own : self.ends[0]].max()
        return NOTABLE**2 * unit * float(self.weights.sum() * tolerance)

    def _summed(self, values: Vector) -> Matrix:
        sums = histogram(self.cells, values, (self.first.size, self.second.size))
        return sums[: seen(self.first), : seen(self.second)]


def _affordable(tries: Tries, rows: int) -> Tries:
    """The first try, and those that these rows can bear."""
    most = min(rows / _ROWS_FOR_A_PATTERN, _MOST_PATTERNS)
    return (tries[0], *((a, b) for a, b in tries[1:] if a * b <= most))


def _own_patterns(bins: Bins, rows: int) -> int:
    return _MOST_OWN_LEVELS if bins.kind == "text" else min(round(rows ** (1 / 3)), _MOST_OWN_WAVES)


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
