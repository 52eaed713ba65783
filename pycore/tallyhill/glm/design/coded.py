"""A design matrix that keeps a category of many levels as one code a row, and not as a block of dummies."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import numpy as np

from tallyhill.arrays import Indices, Matrix, Vector

RUN = 8192
"""Rows of a long design that are worked on at once. A copy of them all would cost more than the arithmetic."""


@dataclass(frozen=True, eq=False)
class Coded:
    """X = G A + D B, where G marks each row's level and D holds what varies within the levels.

    G is never made: G v is `v[codes]`, and Gᵀv is a sum for each level. D's columns are whitened, and
    have mean 0 in every level, so nothing is lost to rounding that a whitened dense matrix would keep.
    """

    codes: Indices
    within: Matrix
    """D."""
    by_level: Matrix
    """A: a row for each level."""
    by_column: Matrix
    """B: a row for each column of D."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.codes), self.by_level.shape[1]

    @property
    def T(self) -> "_Transposed":
        return _Transposed(self)

    def __matmul__(self, coefficients: Vector) -> Vector:
        product = self.within @ (self.by_column @ coefficients)
        product += (self.by_level @ coefficients).take(self.codes)
        return product

    def times(self, matrix: Matrix) -> "Coded":
        return replace(self, by_level=self.by_level @ matrix, by_column=self.by_column @ matrix)

    @cached_property
    def dense(self) -> Matrix:
        columns = self.by_column.T @ self.within.T
        for column, values in zip(columns, self.by_level.T, strict=True):
            column += values[self.codes]
        return columns.T

    @cached_property
    def shares(self) -> Vector:
        """Of the rows, in each level."""
        return np.bincount(self.codes) / len(self.codes)

    @cached_property
    def from_basis(self) -> Matrix:
        """Takes coefficients of G and D to those of X."""
        return np.linalg.inv(np.vstack([self.by_level, self.by_column]))

    def has_levels_of(self, other: "Coded") -> bool:
        return self.codes is other.codes or np.array_equal(self.codes, other.codes)

    def sums(self, weights: Vector) -> Vector:
        """Gᵀw."""
        return cast(Vector, np.bincount(self.codes, weights))

    def column_sums(self, weights: Vector, columns: Matrix) -> Matrix:
        """GᵀWZ."""
        sums = [self.sums(weights * column) for column in columns.T]
        return np.reshape(sums, (len(sums), len(self.by_level))).T

    def weighted_product(self, weights: Vector, other: "DesignMatrix") -> Matrix:
        """XᵀWZ, from GᵀWZ and DᵀWZ."""
        if isinstance(other, Coded) and self.has_levels_of(other):
            own = self.column_sums(weights, self.within)
            others = own if other is self else self.column_sums(weights, other.within)
            of_levels: Matrix = self.sums(weights)[:, None] * other.by_level + others @ other.by_column
            of_columns: Matrix = (
                own.T @ other.by_level + self._within_product(weights, other.within) @ other.by_column
            )
        else:
            of_levels = self.column_sums(weights, dense(other))
            of_columns = self._within_product(weights, dense(other))
        return self.by_level.T @ of_levels + self.by_column.T @ of_columns

    def _within_product(self, weights: Vector, columns: Matrix) -> Matrix:
        """DᵀWZ."""
        runs = (slice(at, at + RUN) for at in range(0, len(weights), RUN))
        return np.asarray(sum((self.within[rows].T * weights[rows]) @ columns[rows] for rows in runs))


@dataclass(frozen=True, eq=False)
class _Transposed:
    of: Coded

    def __matmul__(self, values: Vector) -> Vector:
        x = self.of
        return x.sums(values) @ x.by_level + values @ x.within @ x.by_column


DesignMatrix = Matrix | Coded


def dense(x: DesignMatrix) -> Matrix:
    return x.dense if isinstance(x, Coded) else x


def side_by_side(columns: Matrix, x: DesignMatrix) -> DesignMatrix:
    """[Z X]. Z's columns join D, and their means in each level join A."""
    if not isinstance(x, Coded):
        return np.hstack([columns, x])
    n, added = columns.shape
    means = x.column_sums(np.ones(n), columns) / np.bincount(x.codes)[:, None]
    by_column = np.pad(x.by_column, ((added, 0), (added, 0)))
    by_column[:added, :added] = np.eye(added)
    within = np.hstack([columns - means[x.codes], x.within])
    return Coded(x.codes, within, np.hstack([means, x.by_level]), by_column)
