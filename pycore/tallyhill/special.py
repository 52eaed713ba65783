"""The special functions that `math` lacks. The tests check each against SciPy."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import count

import numpy as np

from tallyhill.arrays import Vector

# Counts up to this are summed term by term. Past it, three terms of Stirling's series are exact in doubles.
_SUMMED = 2048
LARGEST_LOG = 700
"""exp() of much more than this overflows."""
Z_95 = 1.959963984540054


def softplus(x: Vector) -> Vector:
    """log(1 + eˣ), without overflow."""
    return np.maximum(x, 0) + np.log1p(np.exp(-np.abs(x)))


def sigmoid(x: Vector) -> Vector:
    """1 / (1 + e⁻ˣ)."""
    return 1 / (1 + np.exp(-np.maximum(x, -700)))


def log_rising(counts: Vector, theta: float) -> tuple[Vector, Vector, Vector]:
    """log Γ(y + θ) − log Γ(θ) − y log θ = Σₖ log(1 + k/θ) over k < y, and its two derivatives in log θ.

    The sum stays accurate as θ → ∞, where the difference of two log Γ does not. At θ = 1 it is log y!.
    """
    most = counts.max(initial=0)
    k = np.arange(min(most, _SUMMED))
    share = k / (theta + k)
    sums = np.zeros((3, len(k) + 1))
    np.cumsum([np.log1p(k / theta), -share, share * (1 - share)], axis=1, out=sums[:, 1:])
    found = sums.take(np.minimum(counts, _SUMMED).astype(np.intp), axis=1)
    if most > _SUMMED:
        found += _stirling(np.maximum(counts, _SUMMED), theta) - _stirling(
            np.full_like(counts, _SUMMED), theta
        )
    return found[0], found[1], found[2]


def _stirling(y: Vector, theta: float) -> Vector:
    """`log_rising` for large y, up to terms without y."""
    r, growth = 1 / (theta + y), np.log1p(y / theta)
    value = (theta + y - 0.5) * growth - y + r / 12 - r**3 / 360
    digamma = theta * (growth - r / 2 - r**2 / 12)
    trigamma = theta * (-y * r) + (theta * r) ** 2 * (1 / 2 + r / 6)
    return np.array([value, digamma - y, digamma + trigamma])


def normal_tail(z: float) -> float:
    """P(Z > z)."""
    return math.erfc(z / math.sqrt(2)) / 2


def t_tail(t: float, df: float) -> float:
    """P(T > t) for Student's t."""
    if df > 1e7:
        return normal_tail(t)
    half = _incomplete_beta(df / 2, 0.5, df / (df + t * t)) / 2
    return half if t > 0 else 1 - half


def f_tail(f: float, df1: float, df2: float) -> float:
    """P(F > f)."""
    return _incomplete_beta(df2 / 2, df1 / 2, df2 / (df2 + df1 * max(f, 0)))


def chi2_tail(x: float, df: float) -> float:
    """P(χ² > x)."""
    a, x = df / 2, x / 2
    if not 0 < x < math.inf:
        return float(x <= 0)
    front = math.exp(a * math.log(x) - x - math.lgamma(a))
    if x > a + 1:
        return front / _continued_fraction(x + 1 - a, ((-k * (k - a), x + 2 * k + 1 - a) for k in count(1)))
    term = total = 1 / a
    while term > 1e-17 * total:
        a += 1
        term *= x / a
        total += term
    return 1 - front * total


@lru_cache(maxsize=64)
def t_95(df: float) -> float:
    """How many standard errors reach to either end of a 95% interval."""
    return _solve(lambda t: t_tail(t, df), 0.025, Z_95, 13.0)


def _solve(falling: Callable[[float], float], target: float, low: float, high: float) -> float:
    while high - low > 1e-12 * high:
        middle = (low + high) / 2
        low, high = (middle, high) if falling(middle) > target else (low, middle)
    return high


def _incomplete_beta(a: float, b: float, x: float) -> float:
    if not 0 < x < 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):
        return 1 - _incomplete_beta(b, a, 1 - x)

    def terms() -> Iterator[tuple[float, float]]:
        for m in count():
            yield -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)), 1
            yield (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2)), 1

    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return math.exp(a * math.log(x) + b * math.log1p(-x) - log_beta) / a / _continued_fraction(1, terms())


def _continued_fraction(first: float, terms: Iterator[tuple[float, float]]) -> float:
    """first + a₁/(b₁ + a₂/(b₂ + …)), by Lentz's method."""
    value, above, below = first, first, 0.0
    for a, b in terms:
        above, below = (b + a / above) or 1e-300, 1 / ((b + a * below) or 1e-300)
        value *= above * below
        if not abs(above * below - 1) > 1e-15:
            break
    return value


def capped_exp(x: float) -> float:
    """eˣ, held below what a float can hold."""
    return math.exp(min(x, LARGEST_LOG))
