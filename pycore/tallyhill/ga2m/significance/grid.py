"""The regression that tests a pair. It works on the pair's histograms, so its cost does not grow with the rows."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from tallyhill.arrays import Indices, Matrix, Vector
from tallyhill.ga2m.bins import Bins
from tallyhill.ga2m.significance.patterns import Tries, patterns, products
from tallyhill.glm.models.poisson import POISSON


@dataclass(frozen=True)
class Side:
    """What one feature brings to each of its pairs."""

    patterns: Matrix
    two_by_two: Matrix
    """The patterns multiplied with each other, in the order (0, 0), (1, 0), (1, 1), (2, 0)…"""

    @classmethod
    def of(cls, bins: Bins, most: int) -> "Side":
        columns = patterns(bins, most)
        later, earlier = np.tri(columns.shape[1], dtype=bool).nonzero()
        return cls(columns, columns[:, later] * columns[:, earlier])


@lru_cache(maxsize=64)
def _layout(across: int, up: int, tries: Tries) -> tuple[Indices, Indices]:
    """Where each column lies among the products of two sides' patterns, and each entry of XᵀWX among theirs."""

    def two_by_two(k: Indices) -> Indices:
        later, earlier = np.maximum.outer(k, k), np.minimum.outer(k, k)
        return later * (later + 1) // 2 + earlier

    a, b = np.arange(across), np.arange(1, up)
    a, b = np.hstack([(a, 0 * a), (0 * b, b), *products(tries)])
    return a * up + b, two_by_two(a) * (up * (up + 1) // 2) + two_by_two(b)


@dataclass(frozen=True)
class Grid:
    """Its columns are each side's own patterns, and then the products that each try adds."""

    across: Side
    up: Side
    columns: Indices
    entries: Indices

    @classmethod
    def of(cls, across: Side, up: Side, tries: Tries) -> "Grid":
        return cls(across, up, *_layout(across.patterns.shape[1], up.patterns.shape[1], tries))

    def first(self, columns: int) -> "Grid":
        return Grid(self.across, self.up, self.columns[:columns], self.entries[:columns, :columns].copy())

    def score(self, targets: Matrix) -> Vector:
        """Xᵀ(y − μ)"""
        return (self.across.patterns.T @ targets @ self.up.patterns).take(self.columns)

    def information(self, weights: Matrix) -> Matrix:
        """XᵀWX, with a trace of ridge for the columns that repeat others."""
        gram = (self.across.two_by_two.T @ weights @ self.up.two_by_two).take(self.entries)
        diagonal = gram.ravel()[:: len(gram) + 1]
        diagonal += 1e-9 * diagonal + (1e-15 * gram[0, 0] + 1e-300)
        return gram

    def whitened(self, targets: Matrix, weights: Matrix) -> tuple[Matrix, Vector, Vector]:
        """L and L⁻¹Xᵀ(y − μ), for LLᵀ = XᵀWX, and each column's tolerance: the share that earlier ones do not span."""
        information, n = self.information(weights), len(self.columns)
        # NumPy has no triangular solve. With the score as one more row, Cholesky's method does it on the way.
        bordered = np.empty((n + 1, n + 1))
        bordered[:n, :n], bordered[n, n] = information, np.finfo(float).max
        bordered[n, :n] = bordered[:n, n] = self.score(targets)
        factor, diagonal = np.linalg.cholesky(bordered), information.diagonal()
        has_rows = diagonal > 1e-12 * diagonal[0] + 1e-200
        return factor[:n, :n], factor[n, :n], factor.diagonal()[:n] ** 2 / diagonal * has_rows

    def table(self, coefficients: Vector, weights: Matrix) -> Matrix:
        """Xβ in each cell that has rows."""
        across, up = self.across.patterns, self.up.patterns
        square = np.zeros((across.shape[1], up.shape[1]))
        square.put(self.columns, coefficients)
        return (across @ square @ up.T) * (weights > 0)

    def full_drop(self, targets: Matrix, weights: Matrix, step: Matrix) -> float:
        """The Poisson deviance that the columns remove, going on by Newton's method from their first step."""
        observed, mean, drop = np.maximum(targets + weights, 0), weights, 0.0
        for _ in range(12):
            change = step / max(1.0, step.max() / POISSON.link.longest_step)
            growth = mean * np.expm1(change)
            gained = 2 * float(np.vdot(observed, change) - growth.sum())
            mean, drop = mean * np.exp(change), drop + gained
            if abs(gained) < 0.05 + 0.05 * drop:
                break
            step = self.table(np.linalg.solve(self.information(mean), self.score(observed - mean)), mean)
        return drop


def lower_inverse(lower: Matrix) -> Matrix:
    """Of a lower triangular matrix, by halves: `inv` would spend most of its time on the zeros."""
    half = len(lower) // 2
    if half < 16:
        return np.asarray(np.linalg.inv(lower), dtype=float)
    top, bottom = lower_inverse(lower[:half, :half]), lower_inverse(lower[half:, half:])
    inverse = np.zeros(lower.shape)
    inverse[:half, :half], inverse[half:, half:] = top, bottom
    inverse[half:, :half] = -bottom @ lower[half:, :half] @ top
    return inverse
