"""Projection on a design's weighted columns."""

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.glm.design.coded import Coded, DesignMatrix


class Projection:
    """The hat matrix QQᵀ, for W½X = QR.

    No row has two levels, so a coded category's columns are orthogonal already. Only the others are factorised.
    """

    def __init__(self, x: DesignMatrix, root_weights: Vector) -> None:
        self._levels = x if isinstance(x, Coded) else None
        self._in_level = np.zeros_like(root_weights)
        """Each row's entry in its level's column of Q."""
        if isinstance(x, Coded):
            lengths = np.sqrt(np.maximum(x.sums(root_weights**2), 1e-300))
            self._in_level, x = root_weights / lengths[x.codes], x.within
        self._q = np.linalg.qr(self._without_levels(x * root_weights[:, None])).Q

    @property
    def leverage(self) -> Vector:
        """The diagonal of QQᵀ."""
        return self._in_level**2 + (self._q**2).sum(axis=1)

    def residuals(self, columns: Matrix) -> Matrix:
        """(I − QQᵀ) Z."""
        columns = self._without_levels(columns)
        return columns - self._q @ (self._q.T @ columns)

    def _without_levels(self, columns: Matrix) -> Matrix:
        if self._levels is None:
            return columns
        along = self._levels.column_sums(self._in_level, columns)
        return columns - self._in_level[:, None] * along[self._levels.codes]
