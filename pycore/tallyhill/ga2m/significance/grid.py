"""The design matrix X that tests a pair. It has a row for each cell, so its cost does not grow with the table.

X itself is never made. Each column is a product of two patterns, so sums over the cells are products of small matrices.
"""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from tallyhill.arrays import Indices, Matrix, Vector
from tallyhill.ga2m.bins import Bins
from tallyhill.ga2m.significance.patterns import Tries, patterns, products, tries_of

_ROWS_FOR_A_PRODUCT = 5
_MOST_PRODUCTS = 150
_MOST_OWN_WAVES = 12
_MOST_OWN_LEVELS = 24


@dataclass(frozen=True)
class Side:
    """What one feature brings to each of its pairs."""

    patterns: Matrix
    two_by_two: Matrix
    """The patterns multiplied with each other, in the order (0, 0), (1, 0), (1, 1), (2, 0)…"""

    @classmethod
    def of(cls, bins: Bins, most: int) -> "Side":
        columns = patterns(bins, most)
        later, earlier = _lower_triangle(columns.shape[1])
        return cls(columns, columns.take(later, axis=1) * columns.take(earlier, axis=1))


@dataclass(frozen=True)
class Grid:
    """Its columns are each side's own patterns, and then the products that each try adds."""

    across: Side
    up: Side
    sizes: list[int]
    """How many columns the own patterns take, and then each try."""
    columns: Indices
    entries: Indices

    def first(self, size: int) -> "Grid":
        return Grid(self.across, self.up, [size], self.columns[:size], self.entries[:size, :size].copy())

    def score(self, residuals: Matrix) -> Vector:
        """Xᵀ(y − μ)"""
        return self.across.patterns.T.dot(residuals).dot(self.up.patterns).take(self.columns)

    def information(self, weights: Matrix) -> Matrix:
        """XᵀWX, with a trace of ridge for the columns that repeat others."""
        gram: Matrix = self.across.two_by_two.T.dot(weights).dot(self.up.two_by_two).take(self.entries)
        diagonal = gram.ravel()[:: len(gram) + 1]
        diagonal += 1e-9 * diagonal + (1e-15 * gram[0, 0] + 1e-300)
        return gram

    def table(self, coefficients: Vector, weights: Matrix) -> Matrix:
        """Xβ in each cell that has rows."""
        across, up = self.across.patterns, self.up.patterns
        square = np.zeros((across.shape[1], up.shape[1]))
        square.put(self.columns, coefficients)
        return across.dot(square).dot(up.T) * (weights > 0)


class Grids:
    """Makes the grids of one table's pairs, which share their sides."""

    def __init__(self) -> None:
        self._side = cache(Side.of)

    def of(self, first: Bins, second: Bins, rows: int) -> Grid:
        """It has the first try, and those that so many rows can bear."""
        smallest, *larger = tries_of(first, second)
        most = min(rows / _ROWS_FOR_A_PRODUCT, _MOST_PRODUCTS)
        tries = (smallest, *((a, b) for a, b in larger if a * b <= most))
        across = self._side(first, max(_own_patterns(first, rows), tries[-1][0]))
        up = self._side(second, max(_own_patterns(second, rows), tries[-1][1]))
        return Grid(across, up, *_layout(across.patterns.shape[1], up.patterns.shape[1], tries))


def _own_patterns(bins: Bins, rows: int) -> int:
    return _MOST_OWN_LEVELS if bins.kind == "text" else min(round(rows ** (1 / 3)), _MOST_OWN_WAVES)


@cache
def _lower_triangle(size: int) -> tuple[Indices, ...]:
    return np.tri(size, dtype=bool).nonzero()


@lru_cache(maxsize=64)
def _layout(across: int, up: int, tries: Tries) -> tuple[list[int], Indices, Indices]:
    """The sizes, where each column lies among the products of the patterns, and each entry of XᵀWX among theirs."""

    def two_by_two(k: Indices) -> Indices:
        later, earlier = np.maximum.outer(k, k), np.minimum.outer(k, k)
        return later * (later + 1) // 2 + earlier

    own = across + up - 1
    sizes = [own, *(own + a * b for a, b in tries)]
    a, b = np.arange(across), np.arange(1, up)
    a, b = np.hstack([(a, 0 * a), (0 * b, b), *products(tries)])
    return sizes, a * up + b, two_by_two(a) * (up * (up + 1) // 2) + two_by_two(b)
