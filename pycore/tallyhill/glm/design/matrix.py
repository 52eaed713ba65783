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
    """The intercept comes first. The other columns of `matrix` have mean 0 and standard deviation 1."""

    regressors: tuple[Regressor, ...]
    centres: Vector
    scales: Vector
    columns: DesignMatrix
    whitener: Matrix
    """`matrix @ whitener` has uncorrelated columns."""
    notes: tuple[Note, ...] = ()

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
        uses = Counter(["(Intercept)", *(regressor.name for regressor in self.regressors)])
        names = ["(Intercept)"]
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
        return [INTERCEPT, *(regressor.label for regressor in self.regressors)]

    @cached_property
    def to_real_units(self) -> Matrix:
        """β = T b, for b the coefficients of the standardised columns."""
        transform = np.diag(np.concatenate([[1.0], 1 / self.scales]))
        transform[0, 1:] = -self.centres / self.scales
        return transform

    def at(self, values: Values, n: int) -> Matrix:
        """The matrix for n other rows."""
        return standardised(
            [regressor.of(values) for regressor in self.regressors], self.centres, self.scales, n
        )


def standardised(columns: list[Vector], centres: Vector, scales: Vector, n: int) -> Matrix:
    # Stored column by column, which is the order that Xᵀ W X reads.
    matrix = np.ones((len(columns) + 1, n))
    for j, column in enumerate(columns):
        matrix[j + 1] = (column - centres[j]) / scales[j]
    return matrix.T
