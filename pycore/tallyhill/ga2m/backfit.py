"""Backfitting: refit each term in turn to what the others leave."""

import math
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property

import numpy as np

from tallyhill.arrays import Indices, Matrix, Vector
from tallyhill.ga2m.bins import Feature, cells_of, histogram
from tallyhill.ga2m.dispersion import pearson_variances
from tallyhill.ga2m.order import rounded
from tallyhill.ga2m.smooth import FREE, Rules, Smooth
from tallyhill.glm.families import ExponentialFamily
from tallyhill.glm.models.poisson import POISSON

Key = tuple[int, ...]
"""A term's features, by position: one for a shape function, and two for a pair."""

_ENOUGH_FOR_A_ROW, _ENOUGH = 5e-6, 0.04
"""A term is left as it is if a step would gain less log-likelihood than both. One standard error is worth ½."""
_FEW_LEVELS = 5
"""A category of this many levels has at least the median shape function's prior variance. Tuned on small tables."""
_NEWTON_STEPS = 3
"""The lines need only share the effect out rightly. The sweeps finish the fit."""


class Backfit:
    """A GA²M while it is being fitted."""

    def __init__(
        self, features: Sequence[Feature], y: Vector, offset: Vector, family: ExponentialFamily
    ) -> None:
        self.features, self.y, self.offset, self.family = features, y, offset, family
        self.intercept = family.null_intercept(y, offset)
        self.eta = self.intercept + offset
        self.mean = family.link.inverse(self.eta)
        self.terms: dict[Key, Smooth] = {
            (i,): Smooth.over(feature.fine) for i, feature in enumerate(features)
        }
        self._cells: dict[Key, Indices] = {(i,): feature.fine.codes for i, feature in enumerate(features)}
        self._observed: dict[Key, Matrix] = {}
        self.known_dispersion: float | None = None
        """A grouped table's. Its residuals are mostly the pairs still to come, and would smooth every term away."""
        self._total = max(float(y.sum()), 1e-9)
        self._noise_floor = max(family.least_dispersion, 1e-12 * float(y.var()), 1e-300)
        by_strength = sorted(range(len(features)), key=self._strength_alone, reverse=True)
        self._turn = {feature: turn for turn, feature in enumerate(by_strength)}

    def _strength_alone(self, feature: int) -> tuple[float, int, str]:
        """The χ² of a feature's bins under the constant model, for each bin. Only an exact tie falls to the name."""
        bins = self.features[feature].coarse
        targets, weights = np.bincount(bins.codes, self.y - self.mean), np.bincount(bins.codes, self.weights)
        chi2 = float(targets @ (targets / weights))
        return rounded(1 + chi2 / bins.size), bins.size, bins.name

    def oriented(self, key: Key) -> Key:
        """A term's features, the strongest first."""
        return tuple(sorted(key, key=self._turn.__getitem__))

    def in_order(self, keys: Iterable[Key]) -> list[Key]:
        """Shape functions and then pairs, by their features' strength. The table's order of columns plays no part."""
        return sorted(keys, key=lambda key: (len(key), sorted(map(self._turn.__getitem__, key))))

    def copy(self) -> "Backfit":
        twin = copy(self)
        twin.terms, twin._cells = {key: term.copy() for key, term in self.terms.items()}, dict(self._cells)
        return twin

    def add_pair(self, pair: Key) -> None:
        first, second = (self.features[i].coarse for i in pair)
        self.terms[pair], self._cells[pair] = Smooth.over(first, second), cells_of(first, second)

    def move_to(self, intercept: float, coefficients: Mapping[Key, Matrix]) -> None:
        """Give every term these coefficients."""
        self.intercept, self.eta = intercept, intercept + self.offset
        for key, term in self.terms.items():
            term.coefficients, term.table = coefficients[key], term.as_table(coefficients[key])
            self.eta = self.eta + term.table.take(self._cells[key])
        self._follow_eta()

    def histograms(self, key: Key) -> tuple[Matrix, Matrix]:
        """Hᵗ sums y − μ in each cell, and Hʷ sums the weights. The key need not be in the model."""
        if key in self.terms:
            cells, shape = self._cells[key], self.terms[key].table.shape
        else:
            first, second = (self.features[i].coarse for i in key)
            cells, shape = cells_of(first, second), (first.size, second.size)
        if key not in self._observed:
            self._observed[key] = histogram(cells, self.y, (shape[0], shape[1]))
        expected = histogram(cells, self.mean, (shape[0], shape[1]))
        weights = expected if self.family is POISSON else histogram(cells, self.weights, (shape[0], shape[1]))
        return self._observed[key] - expected, weights

    @property
    def shapes(self) -> list[Key]:
        return [key for key in self.terms if len(key) == 1]

    @property
    def pairs(self) -> list[Key]:
        """In the order in which they joined."""
        return [key for key in self.terms if len(key) == 2]

    @property
    def pair_count(self) -> int:
        return len(self.terms) - len(self.features)

    @property
    def weights(self) -> Vector:
        return self.family.variance_function(self.mean)

    @property
    def degrees_of_freedom(self) -> float:
        return 1 + sum(term.degrees_of_freedom for term in self.terms.values())

    @property
    def df_resid(self) -> float:
        return max(len(self.y) - self.degrees_of_freedom, len(self.y) / 3)

    @cached_property
    def dispersion(self) -> float:
        """Pearson's χ² over its degrees of freedom."""
        if self.known_dispersion is not None:
            return self.known_dispersion
        weights, residuals = self.weights, self.y - self.mean
        variances = pearson_variances(weights, self.family)
        rows = float((weights / variances).sum())
        df = max(rows - self.degrees_of_freedom, rows / 3)
        return max(float(residuals.dot(residuals / variances)) / df, self._noise_floor)

    @property
    def deviance(self) -> float:
        return float(self.family.unit_deviance(self.y, self.mean).sum())

    def fit_lines(self) -> None:
        """Fit every straight part at once, by Newton's method (modified backfitting: Buja, Hastie and Tibshirani 1989).

        One at a time, the first of two correlated features would take the effect of both, and be slow to give it back.
        """
        keys = [(i,) for i, feature in enumerate(self.features) if feature.fine.has_line]
        if len(keys) < 2:
            return
        lines = [self.terms[key].across[:, 0].take(self._cells[key]) for key in keys]
        design = np.array([np.ones(len(self.y)), *lines])
        coefficients = np.zeros(len(design))
        for _ in range(_NEWTON_STEPS):
            information = (design * self.weights) @ design.T
            ridge = information.diagonal() / FREE
            ridge[0] = 0
            ridge += 1e-12 * information[0, 0]
            score = design @ (self.y - self.mean) - ridge * coefficients
            step = np.linalg.solve(information + np.diag(ridge), score)
            change = step @ design
            shortening = max(1.0, np.abs(change).max() / self.family.link.longest_step)
            coefficients += step / shortening
            self.eta = self.eta + change / shortening
            self.mean = self.family.link.inverse(self.eta)
        self.intercept += coefficients[0]
        self._follow_eta()
        for key, slope in zip(keys, coefficients[1:], strict=True):
            self.terms[key].add_line(slope)

    def sweep(self, keys: Iterable[Key] | None = None, tune: bool = False) -> float:
        """Refit these terms, or all, once each. Returns the log-likelihood that this gained, in units of noise."""
        enough = min(_ENOUGH_FOR_A_ROW * len(self.y), _ENOUGH)
        rules, gained = Rules(self.dispersion, tune, self.family.link.longest_step, enough), 0.0
        if tune and keys is None:
            self._pool_variances()
        refit = self._refit_poisson if self.family is POISSON else self._refit
        for key in self.in_order(self.terms) if keys is None else keys:
            gained += refit(key, rules)
        del self.dispersion  # it is worked out again when next asked for
        return gained / rules.dispersion

    def _refit(self, key: Key, rules: Rules) -> float:
        """Refit one term and the intercept. Returns the log-likelihood gained."""
        targets, weights = self.histograms(key)
        total = float(weights.sum())
        change = self.terms[key].refit(targets - weights * (targets.sum() / total), weights, total, rules)
        if change is None:
            return 0.0
        shift = float(np.clip((targets - weights * change).sum() / total, -rules.longest, rules.longest))
        self.intercept, change = self.intercept + shift, change + shift
        self.eta = self.eta + change.take(self._cells[key])
        self.mean = self.family.link.inverse(self.eta)
        return float(np.vdot(weights * change, change)) / 2

    def _refit_poisson(self, key: Key, rules: Rules) -> float:
        """The same, with no exponential for each row. The intercept keeps Σμ = Σy exactly."""
        targets, weights = self.histograms(key)
        change = self.terms[key].refit(targets, weights, self._total, rules)
        if change is None:
            return 0.0
        factors = np.exp(np.minimum(change, 50.0))
        scale = self._total / float(np.vdot(weights, factors))
        self.mean = self.mean * (factors * scale).take(self._cells[key])
        self.intercept, change = self.intercept + math.log(scale), change + math.log(scale)
        return float(np.vdot(weights * change, change)) / 2

    def _pool_variances(self) -> None:
        """A few levels cannot tell their own variance: by chance it is often 0, and a real effect is then lost.

        So a category borrows from the table's typical shape function, and the more so the fewer its levels.
        Beside numbers, two levels make a line, and are shrunk as the other lines are.
        """
        sizes = sorted(self.terms[key].size for key in self.shapes)
        bins = [feature.fine for feature in self.features]
        has_numbers = any(each.has_line and len(each.centres) > 2 for each in bins)
        for i, each in enumerate(bins):
            if not has_numbers or (each.kind == "text" and len(each.centres) > 2):
                median = sizes[len(sizes) // 2]
                self.terms[(i,)].least_variance = median * (_FEW_LEVELS / each.size) ** 2

    def _follow_eta(self) -> None:
        """Work out the means from η. A Poisson intercept is refitted, since a sweep takes Σμ = Σy for granted."""
        self.mean = self.family.link.inverse(self.eta)
        if self.family is POISSON:
            scale = self._total / float(self.mean.sum())
            self.intercept, self.mean = self.intercept + math.log(scale), self.mean * scale
