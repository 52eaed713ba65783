"""What a pair is tested on: products of two features' patterns, which are levels or waves."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from tallyhill.arrays import Indices, Matrix
from tallyhill.ga2m.bins import Bins

WAVES = (1, 2, 4, 8)
"""Each is tried. One wave is a slope, and two can make a hump."""
_LEVELS_FOR_A_WAVE = 6

Tries = tuple[tuple[int, int], ...]
"""How many patterns of each feature are multiplied, in ever larger tests of a pair."""


def seen(bins: Bins) -> int:
    """How many bins hold values. In a column of one value and blanks, the blank is the other value."""
    return max(len(bins.centres), 2)


def patterns(bins: Bins, most: int) -> Matrix:
    """A column of ones, and then a line and ever shorter waves, or marks for the commonest levels."""
    size = seen(bins)
    if bins.kind == "text" or size == 2:
        # Of levels that are equally common, those with the higher rates come first.
        commonest = np.argsort(bins.rows[:size], kind="stable")[::-1]
        columns: Matrix = np.eye(size)[:, commonest[1 : 1 + most]]
    else:
        columns = bins.basis[0][:size, : min(most, size - 1)]
    shares = bins.rows[:size] / bins.rows[:size].sum()
    return np.column_stack([np.ones(size), columns - shares @ columns])


def tries_of(first: Bins, second: Bins) -> Tries:
    """One for each number of waves that adds any products."""

    def used(bins: Bins) -> list[int]:
        most, for_a_wave = seen(bins) - 1, _LEVELS_FOR_A_WAVE if bins.kind == "text" else 1
        return [min(most, waves * for_a_wave) for waves in WAVES]

    return tuple(dict.fromkeys(zip(used(first), used(second), strict=True)))


def products(tries: Tries) -> Iterator[tuple[Indices, Indices]]:
    """The products that each try adds, as positions in the two features' patterns."""
    for before, now in pairwise([(0, 0), *tries]):
        a, b = np.indices(now).reshape(2, -1) + 1
        is_new = (a > before[0]) | (b > before[1])
        yield a[is_new], b[is_new]
