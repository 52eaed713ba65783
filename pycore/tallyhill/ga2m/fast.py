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
    """The four quadrants' totals at every cut.

    Each takes at most four entries of the cumulative histogram.
    """
    sums = cumulative(histogram)
    low_low = sums[:-1, :-1]
    left, below, whole = sums[:-1, -1:], sums[-1:, :-1], sums[-1, -1]
    low_high, high_low = left - low_low, below - low_low
    high_high = whole - left - below + low_low
    return np.array([low_low, low_high, high_low, high_high])


def gains(targets: Matrix, weights: Matrix) -> Matrix:
    """Σ (Lᵗ)²/Lʷ over the quadrants: how far each cut lowers RSS.

    RSS = Σ w r² − 2 Σ T Lᵗ + Σ T² Lʷ, and the best T is Lᵗ/Lʷ.
    """
    target, weight = quadrants(targets), quadrants(weights)
    weight = _infinite_where_empty(weight, weights.sum())
    return (target**2 / weight).sum(axis=0)


def _infinite_where_empty(weight: Matrix, total: float) -> Matrix:
    """So that an empty quadrant gains nothing. Subtraction leaves rounding error in it, not zero."""
    weight[weight <= 1e-12 * total] = np.inf
    return weight


def best_cut(targets: Matrix, weights: Matrix) -> Cut:
    every = gains(targets, weights)
    across, up = divmod(int(every.argmax()), every.shape[1])
    return Cut(across, up, float(every[across, up]))


def soft_best(
    targets: Matrix,
    weights: Matrix,
    dispersion: float,
) -> float:
    """s · log mean exp(gain / s), for s on the scale of noise.

    This soft maximum ranks the pairs. For a strong pair it is
    near the best cut's gain. For a weak one it is nearer the
    mean: among hundreds of cuts noise always finds a lucky one,
    while a real pair lifts them all.
    """
    every, s = gains(targets, weights), SOFTNESS * dispersion
    best = every.max()
    mean = np.exp((every - best) / s).sum() / every.size
    return float(best + s * np.log(mean))
