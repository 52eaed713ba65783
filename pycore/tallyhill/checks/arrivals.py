"""Where the Poisson distribution comes from: events that arrive at random, counted minute by minute."""

import math
import random
from dataclasses import dataclass
from functools import lru_cache
from typing import TypedDict

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.families import Counts
from tallyhill.glm.models.poisson import poisson
from tallyhill.notes import InputError
from tallyhill.strict_json import Figure

LEAST_RATE, MOST_RATE = 0.5, 12


MOST_MINUTES = 1000


@dataclass(frozen=True)
class Watch:
    """So many minutes of arrivals, at `rate` a minute on average."""

    rate: float
    minutes: int
    seed: int

    def __post_init__(self) -> None:
        if not (LEAST_RATE <= self.rate <= MOST_RATE and 0 <= self.minutes <= MOST_MINUTES):
            raise InputError("arrivals.limits", least=LEAST_RATE, most=MOST_RATE, minutes=MOST_MINUTES)

    @property
    def times(self) -> Vector:
        times = arrival_times(self.rate, self.seed)
        return times[times < self.minutes]

    @property
    def counts(self) -> Vector:
        return np.bincount(self.times.astype(int), minlength=self.minutes).astype(float)


class Moments(TypedDict):
    mean: Figure
    variance: Figure
    skewness: Figure


@lru_cache(maxsize=1)
def arrival_times(rate: float, seed: int) -> Vector:
    """Each wait is exponential: the next arrival takes no notice of the last. Poisson's formula is not used."""
    chance, times = random.Random(seed), [0.0]
    while times[-1] < MOST_MINUTES:
        times.append(times[-1] + chance.expovariate(rate))
    return np.array(times[1:])


def probabilities(rate: float, largest: int) -> Vector:
    """P(y) = λʸ exp(−λ) / y!, for y = 0, 1, … `largest`."""
    y = np.arange(largest + 1.0)
    return np.exp(poisson(Counts(y), np.full_like(y, math.log(rate))).log_probability)


def moments(counts: Vector) -> Moments:
    """The mean, the variance with n − 1, and the skewness m₃ / m₂^1.5."""
    n = len(counts)
    mean = float(counts.mean()) if n else math.nan
    m2, m3 = (float(((counts - mean) ** k).sum()) / max(n, 1) for k in (2, 3))
    return {
        "mean": mean,
        "variance": m2 * n / (n - 1) if n > 1 else math.nan,
        "skewness": m3 / m2**1.5 if m2 > 0 else math.nan,
    }
