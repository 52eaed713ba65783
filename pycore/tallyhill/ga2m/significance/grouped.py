"""A grouped table has a row for each cell of a cross-classification, so the model of all pairs can be fitted."""

import math
from collections.abc import Collection, Iterable
from itertools import combinations

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.ga2m.backfit import Backfit, Key
from tallyhill.ga2m.significance.ftest import NOTABLE, Evidence, FTest
from tallyhill.ga2m.significance.patterns import patterns, products, seen, tries_of
from tallyhill.glm.models.poisson import POISSON

_MOST_VALUES = 8
"""A number with more values than this is a measurement, and not a classification."""
_FEWEST_DF = 3
_AFFORDABLE = 2e8
"""Rows × coefficients² × pairs."""


def is_grouped(fit: Backfit) -> bool:
    """Every feature classifies the rows, most cells have a row, and most of those have only one."""
    bins, rows = [feature.coarse for feature in fit.features], len(fit.y)
    cells = math.prod(seen(b) for b in bins)
    classifies = all(b.kind == "text" or seen(b) <= min(_MOST_VALUES, rows / 2) for b in bins)
    if fit.family is not POISSON or len(bins) < 2 or not classifies or not rows / 2 < cells < 2 * rows:
        return False
    filled = len(np.unique(np.ravel_multi_index([b.codes for b in bins], [b.size for b in bins])))
    return filled > max(rows, cells) / 2


def can_fit_all_pairs(fit: Backfit) -> bool:
    pairs = list(combinations([seen(feature.coarse) for feature in fit.features], 2))
    return is_grouped(fit) and len(fit.y) * sum(a * b for a, b in pairs) ** 2 * len(pairs) <= _AFFORDABLE


class AllPairs:
    """A pair's drop in deviance is taken with every other pair in the model, so it gets no credit for theirs."""

    def __init__(self, fit: Backfit, excluded: Collection[Key] = ()) -> None:
        bins = [feature.coarse for feature in fit.features]
        complete = np.all([b.codes < seen(b) for b in bins], axis=0)
        self._y, self._offset = fit.y[complete], fit.offset[complete]
        columns = [patterns(b, seen(b))[b.codes[complete]] for b in bins]
        self._additive = np.hstack(columns)
        self._products: dict[Key, list[Matrix]] = {
            (i, j): [columns[i][:, a] * columns[j][:, b] for a, b in products(tries_of(bins[i], bins[j]))]
            for i, j in combinations(range(len(bins)), 2)
        }
        self._allowed = [pair for pair in self._products if pair not in excluded]
        self._found: dict[Key, Evidence] = {}

        design = self._design(self._products)
        mean = self._fitted(design)
        # Cells in a margin of zeros are fitted exactly, and say nothing about the noise.
        live = mean > 1e-3
        df_left = int(live.sum()) - _span(design[live]).shape[1]
        chi2 = float(np.sum((self._y - mean)[live] ** 2 / mean[live]))
        self.deviances = np.zeros(len(complete))
        self.deviances[complete] = POISSON.unit_deviance(self._y, mean)
        self.assumes_poisson = df_left < _FEWEST_DF
        self.dispersion = 1.0 if self.assumes_poisson else max(chi2 / df_left, 1.0)
        self.df_left = math.inf if self.assumes_poisson else df_left

    def evidence(self, pair: Key) -> Evidence:
        if pair not in self._found:
            tests, notable = self._tests(pair), NOTABLE**2 * float(self._y.sum())
            best = min(tests, key=lambda test: test.p, default=None)
            self._found[pair] = Evidence.of(tests, best, notable) if best else Evidence()
        return self._found[pair]

    def _tests(self, pair: Key) -> list[FTest]:
        design = self._design(other for other in self._allowed if other != pair)
        mean = self._fitted(design)
        live, without = mean > 1e-3, POISSON.unit_deviance(self._y, mean).sum()
        rank, tests = _span(design[live]).shape[1], []
        for more in self._products[pair]:
            design = np.hstack([design, more])
            if df := _span(design[live]).shape[1] - rank:
                drop = float(without - POISSON.unit_deviance(self._y, self._fitted(design)).sum())
                tests.append(FTest(drop, df, self.dispersion, self.df_left))
        return tests

    def _design(self, pairs: Iterable[Key]) -> Matrix:
        return np.hstack([self._additive, *(block for pair in pairs for block in self._products[pair])])

    def _fitted(self, design: Matrix) -> Vector:
        """Poisson regression by iteratively reweighted least squares, started from the counts."""
        basis, mean, deviance = _span(design), self._y + 0.5, math.inf
        for _ in range(30):
            weighted = basis.T * mean
            working = np.log(mean) - self._offset + (self._y - mean) / mean
            ridge = 1e-13 * mean.sum() * np.eye(basis.shape[1])
            mean = POISSON.link.inverse(
                self._offset + basis @ np.linalg.solve(weighted @ basis + ridge, weighted @ working)
            )
            deviance, before = float(POISSON.unit_deviance(self._y, mean).sum()), deviance
            if abs(before - deviance) < 1e-4:
                break
        return mean


def _span(design: Matrix) -> Matrix:
    """Orthonormal columns that span the same models. Their number is the rank."""
    values, vectors = np.linalg.eigh(design.T @ design)
    nonzero = values > 1e-11 * values[-1]
    return design @ (vectors[:, nonzero] / np.sqrt(values[nonzero]))
