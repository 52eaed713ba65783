"""Weighted least squares of a pair's residuals, on the first so many columns of its grid.

One factoring XᵀWX = LLᵀ serves all of these nested regressions. L⁻¹ makes each column orthogonal to those before it.
So the effects L⁻¹Xᵀ(y − μ), squared, are the sequential sums of squares of an analysis of variance.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.ga2m.significance.grid import Grid
from tallyhill.glm.models.poisson import POISSON

_COLLINEAR = 1e-6
"""A column with a lower tolerance only repeats earlier ones."""
_LARGEST = float(np.finfo(float).max)


@dataclass(frozen=True)
class _Factored:
    grid: Grid
    sums: Matrix
    weights: Matrix
    cholesky: Matrix
    effects: Vector
    tolerances: Vector
    """The share of each column that the earlier ones do not explain."""


@dataclass(frozen=True, eq=False)
class Regression:
    _whole: _Factored
    size: int
    rank: int
    explained: float
    """Its sum of squares, which is about the deviance that it removes."""

    @cached_property
    def fitted(self) -> Matrix:
        """In each cell, on the link's scale."""
        coefficients = self._whole.effects[: self.size].dot(self._whitening)
        return self._grid.table(coefficients, self._whole.weights)

    def best_tolerance(self, smaller: "Regression") -> float:
        """Among the columns that it adds to a smaller regression."""
        return float(self._whole.tolerances[smaller.size : self.size].max())

    def sandwich(self, smaller: "Regression", squares: Matrix) -> Matrix:
        """The added effects' covariance, from each cell's squared residuals. For Poisson noise it is I."""
        is_added = self._whole.tolerances[smaller.size : self.size] > _COLLINEAR
        bread, meat = self._whitening[smaller.size :][is_added], self._grid.information(squares)
        return bread @ meat @ bread.T

    def drop_at_maximum(self) -> float:
        """The Poisson deviance that its columns remove, once Newton's method has gone on from this first step."""
        grid, step, mean = self._grid, self.fitted, self._whole.weights
        observed, drop = np.maximum(self._whole.sums + mean, 0), 0.0
        for _ in range(12):
            change = step / max(1.0, step.max() / POISSON.link.longest_step)
            growth = mean * np.expm1(change)
            gained = 2 * float(np.vdot(observed, change) - growth.sum())
            mean, drop = mean * np.exp(change), drop + gained
            if abs(gained) < 0.05 + 0.05 * drop:
                break
            score = grid.score(observed - mean)
            effects = self._whitening.dot(score)
            if (promised := float(effects.dot(effects))) < 0.02 * drop:
                return drop + promised
            step = grid.table(np.linalg.solve(grid.information(mean), score), mean)
        return drop

    @cached_property
    def _grid(self) -> Grid:
        return self._whole.grid.first(self.size)

    @cached_property
    def _whitening(self) -> Matrix:
        """L⁻¹"""
        return _lower_inverse(self._whole.cholesky[: self.size, : self.size])


def nested_regressions(grid: Grid, sums: Matrix, weights: Matrix) -> list[Regression]:
    """One for each of the grid's sizes, from each cell's sum of residuals and of weights."""
    information, n = grid.information(weights), len(grid.columns)
    # NumPy has no triangular solve. With the score as one more row, Cholesky's method does it on the way.
    bordered = np.empty((n + 1, n + 1))
    bordered[:n, :n], bordered[n, n] = information, _LARGEST
    bordered[n, :n] = bordered[:n, n] = grid.score(sums)
    factor, diagonal = np.linalg.cholesky(bordered), information.diagonal()
    has_rows = diagonal > 1e-12 * diagonal[0] + 1e-200
    tolerances = factor.diagonal()[:n] ** 2 / diagonal * has_rows

    whole = _Factored(grid, sums, weights, factor[:n, :n], factor[n, :n], tolerances)
    ranks, explained = (tolerances > _COLLINEAR).cumsum(), (whole.effects**2).cumsum()
    return [Regression(whole, size, ranks.item(size - 1), explained.item(size - 1)) for size in grid.sizes]


def _lower_inverse(lower: Matrix) -> Matrix:
    """Of a lower triangular matrix, by halves: `inv` would spend most of its time on the zeros."""
    half = len(lower) // 2
    if half < 12:
        return np.asarray(np.linalg.inv(lower), dtype=float)
    top, bottom = _lower_inverse(lower[:half, :half]), _lower_inverse(lower[half:, half:])
    inverse = np.zeros(lower.shape)
    inverse[:half, :half], inverse[half:, half:] = top, bottom
    inverse[half:, :half] = -bottom @ lower[half:, :half] @ top
    return inverse
