"""A term as a smooth table over its bins, refitted from histograms alone."""

from dataclasses import dataclass, field
from itertools import product

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.ga2m.bins import Bins

_DECAYS = (1.0, 2.0, 3.5)
_SIZES = 4.0 ** np.arange(-2, 3)
# `_likeliest` takes the coefficients as independent. Where they are not they share an effect, and look smaller.
_LEEWAY = 1.5
_FREE = 300
_ONE = np.ones((1, 1)), np.ones(1)


@dataclass
class Smooth:
    """f = A C Bᵀ, for the bases A and B of two features. A shape function has B = [1].

    The coefficients C are shrunk as if drawn with variance size / roughnessᵈᵉᶜᵃʸ, and the data choose both.
    """

    across: Matrix
    up: Matrix
    profiles: Matrix
    """For each choice of the decays, each coefficient's share of the variance."""
    coefficients: Matrix
    variances: Matrix | None = None
    size: float = 0.0
    noise: float = 0.0
    """The sampling variance of the smoothest coefficient."""
    degrees_of_freedom: float = 0.0
    table: Matrix = field(init=False)

    def __post_init__(self) -> None:
        self.table = np.zeros((len(self.across), len(self.up)))

    @classmethod
    def over(cls, first: Bins, second: Bins | None = None) -> "Smooth":
        (across, rough_across), (up, rough_up) = first.basis, second.basis if second else _ONE
        decays = [_DECAYS if rough.max() > 1 else (0.0,) for rough in (rough_across, rough_up)]
        profiles = np.array([np.outer(rough_across**-a, rough_up**-b) for a, b in product(*decays)])
        return cls(across, up, profiles, np.zeros(profiles.shape[1:]))

    def refit(
        self, targets: Matrix, weights: Matrix, dispersion: float, longest: float, tune: bool
    ) -> Matrix:
        """One penalised Newton step, from the histograms of y − μ and of the weights. Returns the table's change."""
        total = weights.sum()
        # The intercept takes up the mean of any change, so the term need not.
        pull = self._onto_basis(targets - weights * (targets.sum() / total))
        bends = (self.across**2).T @ weights @ self.up**2 + 1e-12 * total
        if tune or self.variances is None:
            self.variances = self._likeliest(self.coefficients + pull / bends, dispersion / bends)
        self.noise = float(dispersion / bends[0, 0])
        penalty = dispersion / self.variances
        self.degrees_of_freedom = float((bends / (bends + penalty)).sum())

        # Conjugate gradients: a few products of small matrices, where a solve would have a thousand unknowns.
        left = pull - penalty * self.coefficients
        move, change = np.zeros_like(left), np.zeros_like(weights)
        direction, size, first = move, 1.0, None
        for _ in range(8):
            scaled = left / (bends + penalty)
            size, before = float(np.vdot(left, scaled)), size
            first = first or size
            if size <= 0.01 * first or size < 1e-6 * dispersion:
                break
            direction = scaled + size / before * direction
            table = self.across @ direction @ self.up.T
            bent = self._onto_basis(weights * (table - np.vdot(weights, table) / total)) + penalty * direction
            length = size / float(np.vdot(direction, bent))
            move, change, left = move + length * direction, change + length * table, left - length * bent
        brake = max(1.0, np.abs(change).max(where=weights > 0, initial=0) / longest)
        self.coefficients = self.coefficients + move / brake
        self.table = self.table + change / brake
        return change / brake

    def loosen(self) -> bool:
        """Free the smoothest coefficients until the next tuning. Returns whether they were held at all."""
        floor = _FREE * self.noise * self.profiles[-1]
        if self.variances is None or self.variances[0, 0] >= floor[0, 0]:
            return False
        self.variances, self.size = np.maximum(self.variances, floor), 0.0
        return True

    def _onto_basis(self, table: Matrix) -> Matrix:
        return self.across.T @ table @ self.up

    def _likeliest(self, estimates: Matrix, noise: Matrix) -> Matrix:
        """The variances under which these noisy estimates of the coefficients are likeliest."""
        if not self.size:
            self.size = float(np.max(np.maximum(estimates**2 - noise, noise / 4)))
        variances = self.size * _SIZES[:, None, None, None] * self.profiles
        spread = variances + noise
        misfit = (np.log(spread) + estimates**2 / spread).sum(axis=(2, 3))
        size, profile = divmod(int(misfit.argmin()), len(self.profiles))
        self.size = max(self.size * _SIZES[size], float(noise.min()) / 4)
        return _LEEWAY * variances[size, profile]

    def standard_errors(self, weights: Matrix, dispersion: float) -> Vector:
        """Of a shape function at each bin, with the other terms taken as known."""
        assert self.variances is not None
        precision = (self.across.T * weights[:, 0]) @ self.across / dispersion
        scale = np.sqrt(np.maximum(self.variances[:, 0], self.profiles[-1, :, 0] * 4 / precision[0, 0]))
        scaled = self.across * scale
        inner = np.linalg.solve(precision * np.outer(scale, scale) + np.eye(len(scale)), scaled.T)
        return np.sqrt(np.abs(np.einsum("ij,ji->i", scaled, inner)))
