"""A GLM with a ridge penalty on its slopes, fitted by penalised IRLS."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.glm.families import ExponentialFamily

_MOST_HALVINGS = 20


@dataclass(frozen=True)
class Place:
    coefficients: Vector
    """The intercept, and then the slopes β."""
    eta: Vector
    """Without the offset."""
    mean: Vector
    height: float
    """The penalised log-likelihood, −(deviance/φ + βᵀβ)/2."""


@dataclass(frozen=True)
class Ridge:
    design: Matrix
    y: Vector
    offset: Vector
    family: ExponentialFamily
    dispersion: float

    def at(self, coefficients: Vector) -> Place:
        slopes = coefficients[1:]
        eta = coefficients[0] + self.design.dot(slopes)
        mean = self.family.link.inverse(self.offset + eta)
        deviance = self.family.unit_deviance(self.y, mean).sum()
        return Place(coefficients, eta, mean, -float(deviance / self.dispersion + slopes.dot(slopes)) / 2)

    @np.errstate(all="ignore")
    def step(self, old: Place) -> Place:
        """One step of IRLS, halved until it gains."""
        weights = self.family.variance_function(old.mean)
        working = old.eta + (self.y - old.mean) / weights
        rows, columns = self.design.shape
        solve = self._by_rows if rows < 2 * columns else self._by_columns
        coefficients = solve(working, weights / self.dispersion)
        for _ in range(_MOST_HALVINGS):
            new = self.at(coefficients)
            if new.height >= old.height:
                return new
            coefficients = (old.coefficients + coefficients) / 2
        return old

    def _by_columns(self, z: Vector, weights: Vector) -> Vector:
        """β = (XᵀWX + I)⁻¹ XᵀWz. Centring X allows for the intercept, which has no penalty."""
        shares, roots = weights / weights.sum(), np.sqrt(weights)
        centres = shares.dot(self.design)
        weighted = (self.design - centres).T * roots
        gram = weighted.dot(weighted.T) + np.eye(len(weighted))
        slopes = np.linalg.solve(gram, weighted.dot(roots * z))
        return np.concatenate([[shares.dot(z) - centres.dot(slopes)], slopes])

    def _by_rows(self, z: Vector, weights: Vector) -> Vector:
        """The same, as β = Xᵀ(XXᵀ + W⁻¹)⁻¹(z − β₀). With many columns it is quicker, since XXᵀ never changes."""
        covariance = self._kernel + np.diag(1 / weights)
        of_z, of_ones = np.linalg.solve(covariance, np.array([z, np.ones(len(z))]).T).T
        intercept = of_z.sum() / of_ones.sum()
        return np.concatenate([[intercept], (of_z - intercept * of_ones).dot(self.design)])

    @cached_property
    def _kernel(self) -> Matrix:
        return self.design.dot(self.design.T)
