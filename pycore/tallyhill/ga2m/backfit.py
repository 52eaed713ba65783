"""Backfitting: refit each term in turn to what the others leave."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cached_property

import numpy as np

from tallyhill.arrays import Indices, Matrix, Vector
from tallyhill.ga2m.bins import Feature, cells_of, histogram
from tallyhill.ga2m.links import LOG, Link
from tallyhill.ga2m.smooth import Smooth

Key = tuple[int, ...]
"""A term's features, by position: one for a shape function, and two for a pair."""

_ENOUGH_FOR_A_ROW, _ENOUGH = 5e-6, 0.04
"""A term is left as it is if a step would gain less log-likelihood than both. One standard error is worth ½."""


class Backfit:
    """A GA²M while it is being fitted."""

    def __init__(self, features: Sequence[Feature], y: Vector, offset: Vector, link: Link) -> None:
        self.features, self.y, self.offset, self.link = features, y, offset, link
        self.intercept = link.start(y, offset)
        self.eta = self.intercept + offset
        self.mean = link.mean(self.eta)
        self.terms: dict[Key, Smooth] = {
            (i,): Smooth.over(feature.fine) for i, feature in enumerate(features)
        }
        self._cells: dict[Key, Indices] = {(i,): feature.fine.codes for i, feature in enumerate(features)}
        self._observed: dict[Key, Matrix] = {}
        self.known_dispersion: float | None = None
        """A grouped table's. Its residuals are mostly the pairs still to come, and would smooth every term away."""
        self._total = max(float(y.sum()), 1e-9)
        self._noise_floor = max(link.least_dispersion, 1e-12 * float(y.var()), 1e-300)

    def copy(self) -> "Backfit":
        twin = copy(self)
        twin.terms, twin._cells = {key: term.copy() for key, term in self.terms.items()}, dict(self._cells)
        return twin

    def add_pair(self, pair: Key) -> None:
        first, second = (self.features[i].coarse for i in pair)
        self.terms[pair], self._cells[pair] = Smooth.over(first, second), cells_of(first, second)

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
        weights = expected if self.link is LOG else histogram(cells, self.weights, (shape[0], shape[1]))
        return self._observed[key] - expected, weights

    @property
    def pair_count(self) -> int:
        return len(self.terms) - len(self.features)

    @property
    def weights(self) -> Vector:
        return self.link.weight(self.mean)

    @property
    def df_resid(self) -> float:
        used = 1 + sum(term.degrees_of_freedom for term in self.terms.values())
        return max(len(self.y) - used, len(self.y) / 3)

    @cached_property
    def dispersion(self) -> float:
        """Pearson's χ² over its degrees of freedom, with the weights floored so that no one row can rule it."""
        if self.known_dispersion is not None:
            return self.known_dispersion
        weights, pulls = self.weights, self.y - self.mean
        chi2 = pulls.dot(pulls / np.maximum(weights, 0.02 * weights.sum() / len(weights)))
        return max(float(chi2) / self.df_resid, self._noise_floor)

    @property
    def deviance(self) -> float:
        return float(self.link.deviance(self.y, self.mean).sum())

    def sweep(self, keys: Iterable[Key] | None = None, tune: bool = False) -> float:
        """Refit these terms, or all, once each. Returns the log-likelihood that this gained, in units of noise."""
        dispersion, gained, longest = self.dispersion, 0.0, self.link.longest_step
        enough = min(_ENOUGH_FOR_A_ROW * len(self.y), _ENOUGH)
        for key in self.terms if keys is None else keys:
            targets, weights = self.histograms(key)
            change = self.terms[key].refit(targets, weights, dispersion, longest, tune, enough)
            if change is not None:
                change = self._move_rows(self._cells[key], change, targets, weights)
                gained += float(np.vdot(weights * change, change)) / 2
        del self.dispersion  # it is worked out again when next asked for
        return gained / dispersion

    def _move_rows(self, cells: Indices, change: Matrix, targets: Matrix, weights: Matrix) -> Matrix:
        """Give each row its cell's change, with the intercept refitted. Returns the two together."""
        if self.link is LOG:
            factors = np.exp(np.minimum(change, 50))
            scale = self._total / np.vdot(weights, factors)
            shift = float(np.log(scale))
            self.mean = self.mean * (factors * scale).take(cells)
        else:
            longest = self.link.longest_step
            shift = float(np.clip((targets - weights * change).sum() / weights.sum(), -longest, longest))
            self.eta = self.eta + (change + shift).take(cells)
            self.mean = self.link.mean(self.eta)
        self.intercept += shift
        return change + shift
