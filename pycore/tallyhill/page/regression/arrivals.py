"""The Arrivals tab: the latest minutes, and the tally of all of them beside Poisson's."""

from typing import TypedDict

import numpy as np

from tallyhill.checks.arrivals import Moments, Watch, moments, probabilities
from tallyhill.strict_json import Numbers

_LARGEST_ON_THE_AXIS = 25
"""One axis serves every rate, so that the pile is seen to move and widen. A larger count extends it."""
_MINUTES_ON_THE_LINE = 8


class Minute(TypedDict):
    number: int
    count: int
    times: Numbers
    """As shares of the minute."""


class Arrivals(TypedDict):
    rate: float
    minutes: int
    latest: list[Minute]
    tally: Numbers
    """How many minutes had 0, 1, 2… arrivals."""
    expected: Numbers
    counted: Moments
    poisson: Moments


def arrivals(watch: Watch) -> Arrivals:
    times, counts = watch.times, watch.counts
    tally = np.bincount(counts.astype(int), minlength=_LARGEST_ON_THE_AXIS + 1)
    chances = probabilities(watch.rate, len(tally) - 1)
    return {
        "rate": watch.rate,
        "minutes": watch.minutes,
        "latest": [
            {"number": k + 1, "count": int(counts[k]), "times": times[times.astype(int) == k] - k}
            for k in range(max(0, watch.minutes - _MINUTES_ON_THE_LINE), watch.minutes)
        ],
        "tally": tally.astype(float),
        "expected": watch.minutes * chances,
        "counted": moments(counts),
        "poisson": {"mean": watch.rate, "variance": watch.rate, "skewness": watch.rate**-0.5},
    }
