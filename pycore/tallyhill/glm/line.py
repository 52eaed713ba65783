"""Least squares on a fit's own terms, to stand beside it."""

import math
from dataclasses import dataclass

from tallyhill.arrays import Matrix, Vector
from tallyhill.glm.fit import Fit

_ROUNDING = 1e-12
"""Residuals smaller than this share of the heights are rounding error."""


@dataclass(frozen=True, eq=False)
class StraightLine:
    """With an exposure it is fitted to the rates, so its mean and σ are for an exposure of 1."""

    coefficients: Vector
    sigma: float
    """√(RSS/df), or NaN if the line passes through every point."""

    @classmethod
    def beside(cls, fit: Fit) -> "StraightLine":
        data, design = fit.data, fit.designs["count"]
        heights = data.counts if data.exposure is None else data.counts / data.exposure
        # On whitened columns least squares is a projection, which costs a drag much less than a second fit.
        coefficients = design.whitener @ (design.whitened().T @ heights) / len(data)
        residuals, df = heights - design.columns @ coefficients, len(data) - len(coefficients)
        has_noise = df > 0 and abs(residuals).max() > _ROUNDING * heights.max()
        return cls(coefficients, math.sqrt(residuals @ residuals / df) if has_noise else math.nan)

    def mean(self, design: Matrix) -> Vector:
        return design @ self.coefficients
