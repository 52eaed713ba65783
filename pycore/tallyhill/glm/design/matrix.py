"""The design matrix, with its columns standardised, and the way back to real units."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.formula.expressions import Values
from tallyhill.glm.design.coded import Coded, DesignMatrix, dense
from tallyhill.glm.design.regressors import Regressor
from tallyhill.names import INTERCEPT
from tallyhill.notes import Note


@dataclass(frozen=True, eq=False)
class Design:
    """The intercept comes first. The other columns of `matrix` have mean 0 and standard deviation 1.

    With no intercept to take up their means, they are only scaled, to a mean square of 1.
    """

    regressors: tuple[Regressor, ...]
    centres: Vector
    scales: Vector
    columns: DesignMatrix
    whitener: Matrix
    """`matrix @ whitener` has uncorrelated columns."""
    notes: tuple[Note, ...] = ()
    has_intercept: bool = True

    @property
    def numbered(self) -> list[tuple[int, Regressor]]:
        """Each regressor, with the position of its column."""
        return list(enumerate(self.regressors, self.has_intercept))

    @property
    def matrix(self) -> Matrix:
        return dense(self.columns)

    def column(self, j: int) -> Vector:
        x = self.columns
        return x @ np.eye(1, x.shape[1], j)[0] if isinstance(x, Coded) else x[:, j]

    def whitened(self) -> DesignMatrix:
        x = self.columns
        return x.times(self.whitener) if isinstance(x, Coded) else (self.whitener.T @ x.T).T

    @cached_property
    def names(self) -> list[str]:
        """No two are alike. Where they would be, a column's name takes its backticks, as in R."""
        names = ["(Intercept)"] * self.has_intercept
        uses = Counter([*names, *(regressor.name for regressor in self.regressors)])
        for regressor in self.regressors:
            name = regressor.name
            if uses[name] > 1:
                name = regressor.quoted_name
                while name in names or uses[name] == 1:
                    name += "_"
            names.append(name)
        return names

    @property
    def labels(self) -> list[str]:
        return [INTERCEPT] * self.has_intercept + [regressor.label for regressor in self.regressors]

    @cached_property
    def to_real_units(self) -> Matrix:
        """β = T b, for b the coefficients of the standardised columns."""
        transform = np.diag(np.concatenate([[1.0], 1 / self.scales]))
        transform[0, 1:] = -self.centres / self.scales
        return transform if self.has_intercept else transform[1:, 1:]

    def at(self, values: Values, n: int) -> Matrix:
        """The matrix for n other rows."""
        columns = [regressor.of(values) for regressor in self.regressors]
        return standardised(columns, self.centres, self.scales, n)[:, not self.has_intercept :]


def standardised(columns: list[Vector], centres: Vector, scales: Vector, n: int) -> Matrix:
    # Stored column by column, which is the order that Xᵀ W X reads.
    matrix = np.empty((len(columns) + 1, n))
    matrix[0] = 1
    for row, column, centre, scale in zip(matrix[1:], columns, centres, scales, strict=True):
        np.subtract(column, centre, out=row)
        row /= scale
    return matrix.T
