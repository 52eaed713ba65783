"""The distribution of a count under a model, for bands, residuals and simulation."""

import random
from dataclasses import dataclass

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.glm.families import Counts, Family

LARGEST_ETA = 35
"""Much beyond e³⁵, a float cannot tell one count from the next."""
_MOST_CELLS = 300
_MOST_SUMMED = 2000
"""Up to so many counts, each one's probability is worked out."""


@dataclass(frozen=True, eq=False)
class Distributions:
    """For each row, P(Y < edge) at rising whole numbers. A cell is one count wide unless there would be too many."""

    edges: Matrix
    below: Matrix

    @classmethod
    @np.errstate(all="ignore")
    def of(cls, family: Family, predictors: list[Vector]) -> "Distributions":
        eta, *others = (np.nan_to_num(predictor)[:, None] for predictor in predictors)
        eta = np.clip(eta, -700, LARGEST_ETA)
        mean = np.exp(eta)
        tail = mean * np.exp(-others[0]) if "spread" in family.parts else 0 * mean
        sd = np.sqrt(mean + mean * tail)
        low = np.maximum(1, np.floor(mean - 7 * sd))
        span = np.minimum(np.ceil(mean + 7 * sd + 12 * tail + 10 - low), 4e15)
        cells = int(min(span.max(), _MOST_CELLS))
        j = np.arange(cells + 1)
        # A distribution that reaches down to 0 may be steep there, so its cells start narrow.
        widening = np.floor(np.maximum(span - cells, 0) * (j / cells) ** np.where(low > 1, 1, 3))
        edges = np.hstack([0 * low, 0 * low + 1, low + j + widening])
        middles = np.maximum(np.floor((edges[:, :-1] + edges[:, 1:] - 1) / 2), 0)
        mass = np.exp(family.rows(Counts(middles), eta, *others).log_probability) * np.diff(edges)
        mass[:, 1:] *= (1 - mass[:, :1]) / np.maximum(mass[:, 1:].sum(axis=1, keepdims=True), 1e-300)
        return cls(edges, np.hstack([0 * low, mass.cumsum(axis=1)]))

    def probability_below(self, counts: Matrix) -> Matrix:
        """P(Y < count), for a row of counts for each distribution."""
        return np.array([np.interp(*row) for row in zip(counts, self.edges, self.below, strict=True)])

    def quantile(self, shares: Vector) -> Vector:
        """The least count y with P(Y ≤ y) > share."""
        return np.floor(self.continuous_quantile(shares))

    def continuous_quantile(self, shares: Vector) -> Vector:
        """That of Y + U, where a uniform U spreads each count's probability from y to y + 1."""
        cell = np.minimum((self.below <= shares[:, None]).sum(axis=1), self.below.shape[1] - 1)
        rows = np.arange(len(cell))
        low, high, start = self.edges[rows, cell - 1], self.edges[rows, cell], self.below[rows, cell - 1]
        within = (shares - start) / np.maximum(self.below[rows, cell] - start, 1e-300)
        return low + np.clip(within, 0, 1 - 1e-9) * (high - low)

    def draw(self, chance: random.Random) -> Vector:
        return self.quantile(uniform(chance, len(self.edges)))


def probability_per_count(family: Family, predictors: list[Vector], edges: Vector) -> Vector:
    """For one row, the mean of P(y) in each cell between evenly spaced whole numbers."""
    if edges[-1] - edges[0] > _MOST_SUMMED:
        return np.diff(Distributions.of(family, predictors).probability_below(edges[None])[0]) / np.diff(
            edges
        )
    counts = np.arange(edges[0], edges[-1])
    logs = family.rows(Counts(counts), *(np.full(len(counts), p[0]) for p in predictors)).log_probability
    return np.exp(logs).reshape(len(edges) - 1, -1).mean(axis=1)


def normal_density(y: Vector, mean: float, sigma: float) -> Vector:
    """exp(−z²/2) / σ√2π, for z = (y − μ)/σ."""
    return np.exp(-(((y - mean) / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi))


def uniform(chance: random.Random, n: int) -> Vector:
    """The page carries no `numpy.random`, and Python's own stream is the same everywhere."""
    return np.array([chance.random() for _ in range(n)])
