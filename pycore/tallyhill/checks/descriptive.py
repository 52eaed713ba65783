"""What the data show before any regression: summaries, the response's histogram, and its moments by group."""

import math
from dataclasses import dataclass

import numpy as np

from tallyhill.arrays import Indices, Vector
from tallyhill.data.dataset import Dataset

_MOST_BARS = 40
_FEW_VALUES = 30
"""A predictor with no more distinct values than this has a group for each."""
_BANDS = 10


def quartiles(values: Vector) -> Vector:
    """The minimum, the three quartiles and the maximum, by R's default rule (type 7)."""
    return np.quantile(values, np.linspace(0, 1, 5))


def _exposure(data: Dataset) -> Vector:
    return np.ones(len(data)) if data.exposure is None else data.exposure


@dataclass(frozen=True)
class Histogram:
    starts: Vector
    """Each bar's least count. The last bar has no upper end."""
    observed: Vector
    expected: Vector
    rate: float


def histogram(data: Dataset) -> Histogram:
    """Bar k expects Σᵢ P(Yᵢ in bar k), where Yᵢ is Poisson with the mean tᵢ Σy / Σt."""
    exposure = _exposure(data)
    rate = float(data.counts.sum() / exposure.sum())
    means = np.sort(rate * exposure)
    starts = _bar_starts(data.counts, means[0])
    bars = np.searchsorted(starts, data.counts, side="right") - 1
    at_least = np.array([poisson_tail(start, means).sum() for start in starts])
    expected = np.maximum(-np.diff(at_least, append=0), 0)
    return Histogram(starts, np.bincount(bars, minlength=len(starts)).astype(float), expected, rate)


def _bar_starts(counts: Vector, least_mean: float) -> Vector:
    """Bars of a round, whole width. Counts far beyond the others share the last, so that the rest can be seen."""
    high = min(counts.max(), max(_MOST_BARS - 1, 2 * float(np.quantile(counts, 0.99))))
    # Poisson has next to nothing six standard deviations below its mean.
    low = min(counts.min(), least_mean - 6 * math.sqrt(least_mean))
    low = low if high / 2 < low <= high else 0
    needed = max(1, (high - low + 1) / _MOST_BARS)
    power = 10 ** math.floor(math.log10(needed))
    width = next(lead * power for lead in (1, 2, 5, 10) if lead * power >= needed)
    return width * np.arange(low // width, high // width + 2, dtype=float)


def poisson_tail(k: float, means: Vector) -> Vector:
    """P(Y ≥ k) for each mean μ, which is P(G ≤ μ) for a gamma variable G of shape k.

    Whatever k is, √G lies near √k with a standard deviation of about ½. One integral over it serves every mean.
    """
    if k == 0:
        return np.ones(len(means))
    centre = math.sqrt(k)
    edges = np.linspace(max(0, centre - 5), centre + 5, 2**15)
    root = (edges[1:] + edges[:-1]) / 2
    density = np.exp((2 * k - 1) * np.log(root / centre) - (root - centre) * (root + centre))
    return np.interp(np.sqrt(means), edges, np.append(0, density.cumsum()) / density.sum())


def bands_of(values: Vector) -> Vector:
    """Each value's band: the value itself where there are few, or else its tenth of the rows. Ties stay together."""
    if len(set(values.tolist())) <= _FEW_VALUES:
        return values
    return np.searchsorted(np.quantile(values, np.arange(1, _BANDS) / _BANDS), values).astype(float)


@dataclass(frozen=True)
class Moments:
    """Of one group's counts. With no exposure, t is 1 in each row."""

    n: int
    mean: float
    variance: float
    exposure: float
    """Σt."""
    rate: float
    """Σy / Σt."""
    log_rate: float
    dispersion: float
    """Σ (y − μ)² / μ / (n − 1), with μ = t × rate. Where exposures are equal, it is variance / mean."""


def moments(data: Dataset, rows: Indices) -> Moments:
    counts, exposure, n = data.counts[rows], _exposure(data)[rows], len(rows)
    rate = float(counts.sum() / exposure.sum())
    means = rate * exposure
    return Moments(
        n=n,
        mean=float(counts.mean()),
        variance=float(counts.var(ddof=1)) if n > 1 else math.nan,
        exposure=float(exposure.sum()),
        rate=rate,
        log_rate=math.log(rate) if rate else math.nan,
        dispersion=float(((counts - means) ** 2 / means).sum() / (n - 1)) if n > 1 and rate else math.nan,
    )
