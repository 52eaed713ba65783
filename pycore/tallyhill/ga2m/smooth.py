"""A term as a smooth table over its bins, refitted from histograms alone."""

from dataclasses import dataclass, field

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.ga2m.bins import Bins

_DECAYS, _DECAY_PRIORS = np.array([[1.0], [2.0], [3.5]]), np.array([8.0, 4.0, 0.0])
"""Each with its prior, as −2 log odds. Noise now and then looks like short waves, so a slow decay needs evidence."""
_SIZES = 4.0 ** np.arange(-2, 3)
# `_likeliest` takes the coefficients as independent. Where they are not they share an effect, and look smaller.
# A pair gets no leeway, since it was chosen for looking large.
_LEEWAY = 1.5
_UNSOLVED = 0.01
"""A step may leave this share of its gain. The other terms are about to move anyway."""
FREE = 300
"""A coefficient is as good as unpenalised when its prior variance is this many times its sampling variance."""
_ONE = np.ones((1, 1)), np.ones(1)


@dataclass(frozen=True)
class Rules:
    """What the steps of one sweep share."""

    dispersion: float
    tune: bool
    """Whether a term chooses its variances again."""
    longest: float
    """The most that a cell with rows may move."""
    enough: float
    """There is no step if it would gain less log-likelihood than this, in units of noise."""


@dataclass
class Smooth:
    """f = A C Bᵀ, for the bases A and B of two features. A shape function has B = [1].

    The coefficients C are shrunk as if drawn with variance size / roughnessᵈᵉᶜᵃʸ, and the data choose both.
    """

    across: Matrix
    up: Matrix
    profiles: Matrix
    """For each choice of the decays, each coefficient's share of the variance."""
    priors: Vector
    """For each choice of the decays, its −2 log odds."""
    coefficients: Matrix
    leeway: float
    """What the likeliest variances are multiplied by."""
    variances: Matrix | None = None
    size: float = 0.0
    least_variance: float = 0.0
    noise: float = 0.0
    """The sampling variance of the smoothest coefficient."""
    degrees_of_freedom: float = 0.0
    table: Matrix = field(init=False)

    def __post_init__(self) -> None:
        self.table = np.zeros((len(self.across), len(self.up)))
        self._squares = self.across.T**2, self.up**2

    @classmethod
    def over(cls, first: Bins, second: Bins | None = None) -> "Smooth":
        (across, rough_across), (up, rough_up) = first.basis, second.basis if second else _ONE
        (rows, row_priors), (columns, column_priors) = _decays(rough_across), _decays(rough_up)
        profiles = (rows[:, None, :, None] * columns[:, None, :]).reshape(
            -1, len(rough_across), len(rough_up)
        )
        priors = np.maximum.outer(row_priors, column_priors).ravel()
        return cls(across, up, profiles, priors, np.zeros(profiles.shape[1:]), 1.0 if second else _LEEWAY)

    def copy(self) -> "Smooth":
        """The arrays are shared, since a refit replaces them."""
        twin = object.__new__(Smooth)
        vars(twin).update(vars(self))
        return twin

    def refit(self, targets: Matrix, weights: Matrix, total: float, rules: Rules) -> Matrix | None:
        """One penalised Newton step. Returns the table's change.

        `targets` is the histogram of y − μ, which sums to 0. That of the weights sums to `total`.
        """
        dispersion, score = rules.dispersion, self._onto_basis(targets)
        information = self._squares[0].dot(weights).dot(self._squares[1]) + 1e-12 * total
        if rules.tune or self.variances is None:
            self._tune(self.coefficients + score / information, dispersion / information)
        assert self.variances is not None
        self.noise = dispersion / information.item(0)
        penalty = dispersion / self.variances
        inverse = 1 / (information + penalty)
        self.degrees_of_freedom = float(np.vdot(information, inverse))

        # Conjugate gradients: a few products of small matrices, where a solve would have a thousand unknowns.
        left = score - penalty * self.coefficients
        direction = left * inverse
        size = float(np.vdot(left, direction))
        small = max(_UNSOLVED * size, 2 * rules.enough * dispersion)
        if size <= small:
            return None
        move, flat_weights = np.zeros(left.shape), weights.ravel()
        for _ in range(8):
            table = self.as_table(direction)
            # The intercept takes up the mean of any change, so the term need not.
            table -= flat_weights.dot(table.ravel()) / total
            table *= weights
            curved = self._onto_basis(table) + penalty * direction
            length = size / np.vdot(direction, curved)
            move += length * direction
            left -= length * curved
            scaled = left * inverse
            size, before = float(np.vdot(left, scaled)), size
            if size <= small:
                break
            direction = scaled + size / before * direction
        change = self.as_table(move)
        # The sum of squares is the quicker to find, and nearly always shows that no cell moves too far.
        if np.vdot(change, change) > rules.longest**2:
            brake = max(1.0, np.abs(change[weights > 0]).max() / rules.longest)
            move, change = move / brake, change / brake
        self.coefficients, self.table = self.coefficients + move, self.table + change
        return change

    def add_line(self, slope: float) -> None:
        """Move a shape function along its first basis function."""
        move = np.zeros(self.coefficients.shape)
        move[0, 0] = slope
        self.coefficients, self.table = self.coefficients + move, self.table + self.as_table(move)

    def loosen(self) -> bool:
        """Free the smoothest coefficients until the next tuning. Returns whether they were held at all."""
        floor = FREE * self.noise * self.profiles[-1]
        if self.variances is None or self.variances[0, 0] >= floor[0, 0]:
            return False
        self.variances, self.size = np.maximum(self.variances, floor), 0.0
        return True

    def discount(self, factor: float) -> None:
        """Multiply the prior standard deviations by this, from the next refit on."""
        self.leeway, self.variances = factor**2, None

    def _onto_basis(self, table: Matrix) -> Matrix:
        """Aᵀ H B. At these sizes the call is most of the cost, and `dot` has less of it than `@`."""
        product = self.across.T.dot(table)
        return product if len(self.up) == 1 else product.dot(self.up)

    def as_table(self, coefficients: Matrix) -> Matrix:
        product = self.across.dot(coefficients)
        return product if len(self.up) == 1 else product.dot(self.up.T)

    def _tune(self, estimates: Matrix, noise: Matrix) -> None:
        variances = self.leeway * self._likeliest(estimates, noise)
        if len(self.up) > 1 and self.variances is not None:
            # A pair's coefficients are far from independent, and whole steps would swing back and forth for ever.
            variances = np.sqrt(variances * self.variances)
        self.variances = np.maximum(variances, self.least_variance)

    def _likeliest(self, estimates: Matrix, noise: Matrix) -> Matrix:
        """The variances under which these noisy estimates of the coefficients are likeliest."""
        squares = estimates * estimates
        if not self.size:
            self.size = float(np.maximum(squares - noise, noise / 4).max())
        # For each size and profile: each estimate's variance, in units of its noise.
        spreads = np.multiply.outer(self.size * _SIZES, self.profiles / noise).reshape(-1, noise.size)
        spreads += 1
        z_squared = (squares / noise).ravel()
        gains = z_squared.sum() - (1 / spreads).dot(z_squared) - _sums_of_logs(spreads)
        gains = gains.reshape(len(_SIZES), -1)
        # The prior takes at most half of a gain, or a ring, which has short waves alone, would lose to nothing at all.
        gains -= np.minimum(self.priors, np.maximum(gains, 0) / 2)
        size, profile = divmod(int(gains.argmax()), len(self.priors))
        likeliest = self.size * _SIZES.item(size)
        self.size = max(likeliest, float(noise.min()) / 4)
        return likeliest * self.profiles[profile]


def _decays(roughness: Vector) -> tuple[Matrix, Vector]:
    """For each decay, each basis function's share of the variance, and the prior. Levels have no decay to choose."""
    if roughness.max() > 1:
        return roughness**-_DECAYS, _DECAY_PRIORS
    return roughness[None], np.zeros(1)


def _sums_of_logs(values: Matrix) -> Vector:
    """Along each row. Logarithms are slow, so the values are multiplied eight at a time, which cannot overflow."""
    if values.shape[1] >= 64:
        whole = values.shape[1] // 8 * 8
        products = values[:, :whole].reshape(len(values), 8, -1).prod(axis=1)
        values = np.concatenate([products, values[:, whole:]], axis=1)
    return np.log(values).sum(axis=1)
