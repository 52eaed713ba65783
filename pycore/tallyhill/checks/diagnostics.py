"""The diagnostic plots. Each has a band of what chance allows, and is flagged when something lies outside it."""

import math
import random
from statistics import NormalDist
from typing import TypedDict

import numpy as np

from tallyhill.arrays import Indices, Vector, rising_order
from tallyhill.checks import significance
from tallyhill.checks.added_variables import hat_matrix
from tallyhill.checks.bands import binomial_limits, order_statistic_limits, sum_of_squares_limits
from tallyhill.checks.fitted_distribution import FittedDistribution, fourth_moment
from tallyhill.glm.distribution import Distributions, uniform
from tallyhill.glm.fit import Fit
from tallyhill.special import Z_95
from tallyhill.strict_json import Numbers, Range

_MOST_ROWS = 1000
_MOST_BARS = 30
# Further out, a tail's probability is too small for `Distributions` to give.
_FURTHEST_RESIDUAL = 5


class Tested(TypedDict):
    low: Numbers
    high: Numbers
    outside: list[int]
    """Which bars or dots lie outside the band from `low` to `high`."""
    flagged: bool


class Rootogram(Tested):
    """The band is for the bars' bottoms."""

    edges: Numbers
    observed: Numbers
    expected: Numbers
    top: Numbers
    bottom: Numbers


class QuantileResiduals(Tested):
    normal: Numbers
    sorted: Numbers
    edge: float
    beyond: int


class VarianceByMean(Tested):
    mean: Numbers
    observed: Numbers
    model: Numbers


class Zeros(TypedDict):
    observed: int
    expected: float
    range: Range
    """Holds 95% of samples."""
    low: float
    high: float
    flagged: bool


class Diagnostics(TypedDict):
    rootogram: Rootogram
    residuals: QuantileResiduals
    variance: VarianceByMean
    zeros: Zeros


@np.errstate(all="ignore")
def diagnostics(fit: Fit) -> Diagnostics:
    fit = fit.without_separated
    rows, counts = _representative(fit.moments[0]), fit.data.counts
    distributions = FittedDistribution.of(fit).distributions(rows)
    return {
        "rootogram": rootogram(counts, distributions),
        "residuals": quantile_residuals(counts[rows], distributions, max(fit.df_resid, 0) / len(counts)),
        "variance": variance_by_mean(fit),
        "zeros": zeros(fit),
    }


def _tested(values: Vector, low: Vector, high: Vector) -> Tested:
    outside = np.flatnonzero((values < low) | (values > high)).tolist()
    return {"low": low, "high": high, "outside": outside, "flagged": bool(outside)}


def _representative(mean: Vector) -> Indices:
    """Every row of a small table. Of a large one, rows evenly spaced in order of their means."""
    n = len(mean)
    if n <= _MOST_ROWS:
        return np.arange(n)
    return rising_order(mean)[((np.arange(_MOST_ROWS) + 0.5) * n / _MOST_ROWS).astype(np.intp)]


def rootogram(counts: Vector, distributions: Distributions) -> Rootogram:
    """Bars of √observed hang from the curve of √expected. Where the model is right, they end at zero."""
    n = len(counts)
    top = np.sort(counts)[int(0.995 * n)] + 1
    width = math.ceil((top + 1) / _MOST_BARS)
    edges = np.arange(math.ceil((top + 1) / width) + 1) * float(width)
    observed = np.diff(np.searchsorted(np.sort(counts), edges))
    below = distributions.probability_below(np.broadcast_to(edges, (len(distributions.edges), len(edges))))
    chances = np.maximum(np.diff(below), 0)
    expected = chances.mean(axis=0) * n
    fewest, most = np.array(
        [binomial_limits(n, each, significance.PLOT / len(expected)) for each in expected]
    ).T
    margin = _sampling_error(chances, n)
    roots = np.sqrt(expected)
    bottom = roots - np.sqrt(observed)
    return {
        **_tested(bottom, roots - np.sqrt(most + margin), roots - np.sqrt(np.maximum(fewest - margin, 0))),
        "edges": edges,
        "observed": observed,
        "expected": expected,
        "top": roots,
        "bottom": bottom,
    }


def _sampling_error(chances: Vector, n: int) -> Vector | float:
    """How far out an expected frequency may be when each row of `chances` stands for a run of the n rows.

    That is a whole run, and three standard errors as the differences between neighbours give them.
    """
    if len(chances) == n:
        return 0.0
    return n / len(chances) * (1 + 3 * np.sqrt((np.diff(chances, axis=0) ** 2).sum(axis=0) / 2))


def quantile_residuals(counts: Vector, distributions: Distributions, unfitted: float) -> QuantileResiduals:
    """Φ⁻¹(u), for u drawn evenly between P(Y < y) and P(Y ≤ y). Under a true model they are standard normal.

    Fitting leaves them only the share `unfitted` of their variance, so the band reaches that much nearer to 0.
    """
    n = len(counts)
    below, up_to = distributions.probability_below(np.column_stack([counts, counts + 1])).T
    residuals = _normal_quantiles(np.sort(below + uniform(random.Random(0), n) * (up_to - below)))
    low, high = map(_normal_quantiles, order_statistic_limits(n, significance.PLOT))
    shrink = math.sqrt(unfitted)
    return {
        **_tested(residuals, np.minimum(low, shrink * low), np.maximum(high, shrink * high)),
        "normal": _normal_quantiles((np.arange(n) + 0.5) / n),
        "sorted": residuals,
        "edge": _FURTHEST_RESIDUAL,
        "beyond": int((np.abs(residuals) == _FURTHEST_RESIDUAL).sum()),
    }


def _normal_quantiles(shares: Vector) -> Vector:
    quantile, held = NormalDist().inv_cdf, np.clip(shares, 1e-12, 1 - 1e-12)
    return np.clip([quantile(share) for share in held.tolist()], -_FURTHEST_RESIDUAL, _FURTHEST_RESIDUAL)


def _groups_by_mean(mean: Vector) -> list[Indices]:
    """Of about equal sizes. Rows with one mean stay together, since a table may be sorted by its counts."""
    n, order = len(mean), rising_order(mean)
    even = np.array_split(order, max(1, min(10, n // 3, math.isqrt(n) // 2 + 1)))
    edges = np.flatnonzero(np.diff(mean[order].astype(np.float32), prepend=np.nan, append=np.nan))
    cuts, fewest = [0], n / len(even) / 2
    for wanted in np.cumsum([len(rows) for rows in even]):
        nearest = int(edges[np.abs(edges - wanted).argmin()])
        if cuts[-1] + fewest <= nearest <= n - fewest:
            cuts.append(nearest)
    return np.split(order, cuts[1:])


def variance_by_mean(fit: Fit) -> VarianceByMean:
    """Rows are grouped by their fitted mean. Each group's variance is taken about the fit."""
    mean, variance, n = fit.moments[0], fit.moments[1] * fit.dispersion, len(fit.data)
    groups = _groups_by_mean(mean)

    def averaged(values: Vector) -> Vector:
        return np.array([values[rows].mean() for rows in groups])

    inflation = n / max(fit.df_resid, 1)
    observed = averaged((fit.data.counts - mean) ** 2) * inflation
    # The fit follows a row as far as its leverage, which leaves the rest of its variance to the residual.
    residual_share = np.maximum(1 - hat_matrix(fit).leverage, 1e-9)
    rate = np.exp(fit.predictors[0])
    fourth = fourth_moment(rate, rate / fit.theta + max(fit.dispersion - 1, 0), mean)
    sampling_variance = averaged(np.maximum(fourth - variance**2, 0) * residual_share) / [
        len(rows) for rows in groups
    ]
    low, high = sum_of_squares_limits(
        averaged(variance * residual_share), sampling_variance, significance.PLOT / len(groups)
    )
    return {
        **_tested(observed, np.nan_to_num(low * inflation), np.nan_to_num(high * inflation) + 1e-9),
        "mean": averaged(mean),
        "observed": observed,
        "model": averaged(variance),
    }


def zeros(fit: Fit) -> Zeros:
    """The ranges are for independent rows, and a little too wide when their chances differ."""
    expected, n = FittedDistribution.of(fit).expected_zeros(), len(fit.data)
    half_width = Z_95 * math.sqrt(max(expected * (1 - expected / n), 0))
    observed = int((fit.data.counts == 0).sum())
    low, high = binomial_limits(n, expected, significance.PLOT)
    return {
        "observed": observed,
        "expected": expected,
        "range": [max(expected - half_width, 0), expected + half_width],
        "low": low,
        "high": high,
        "flagged": not low <= observed <= high,
    }
