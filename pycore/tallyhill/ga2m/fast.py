"""FAST (Lou, Caruana, Gehrke and Hooker 2013): score a pair by its best tree with one cut on each feature."""

from dataclasses import dataclass

import numpy as np

from tallyhill.arrays import Matrix

SOFTNESS = 12


@dataclass(frozen=True)
class Cut:
    """Bins up to `across` and up to `up`, inclusive, lie on the low side."""

    across: int
    up: int
    gain: float


def cumulative(histogram: Matrix) -> Matrix:
    """C[i, j] is the sum of every cell up to i and up to j."""
    return histogram.cumsum(axis=0).cumsum(axis=1)


def quadrants(histogram: Matrix) -> Matrix:
    """The four quadrants' totals at every cut, each from at most four entries of the cumulative histogram.

    They come as low-low, low-high, high-low, high-high.
    """
    sums = cumulative(histogram)
    corner, left, below, whole = sums[:-1, :-1], sums[:-1, -1:], sums[-1:, :-1], sums[-1, -1]
    return np.array([corner, left - corner, below - corner, whole - left - below + corner])


def gains(targets: Matrix, weights: Matrix) -> Matrix:
    """How far each cut lowers RSS = Σ w r² − 2 Σ T Lᵗ + Σ T² Lʷ. With T = Lᵗ/Lʷ that is Σ (Lᵗ)²/Lʷ."""
    target, weight = quadrants(targets), quadrants(weights)
    # Subtraction leaves rounding error, not zero, in an empty quadrant.
    weight[weight <= 1e-12 * weights.sum()] = np.inf
    return (target**2 / weight).sum(axis=0)


def best_cut(targets: Matrix, weights: Matrix) -> Cut:
    every = gains(targets, weights)
    across, up = divmod(int(every.argmax()), every.shape[1])
    return Cut(across, up, float(every[across, up]))


def soft_best(targets: Matrix, weights: Matrix, dispersion: float) -> float:
    """A soft maximum of the gains, which ranks the pairs: s · log mean exp(gain / s), for s on the scale of noise.

    For a strong pair it is close to the best cut's gain. For a weak one it is closer to the mean, since among
    hundreds of cuts noise always finds a lucky one, while a real pair lifts them all.
    """
    every, softness = gains(targets, weights), SOFTNESS * dispersion
    best = every.max()
    return float(best + softness * np.log(np.exp((every - best) / softness).mean()))
