"""FAST's four quadrant sums, from a cumulative histogram."""

import random
from dataclasses import dataclass
from functools import cache

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.ga2m.fast import cumulative, quadrants
from tallyhill.student.checking import Check, OneAnswer, Signature


@dataclass(frozen=True, eq=False)
class Case:
    """One cut of a histogram, under the names that the student's function takes."""

    histogram: Matrix
    i: int
    j: int

    @property
    def C(self) -> Matrix:
        return cumulative(self.histogram)

    @property
    def sums(self) -> Vector:
        return quadrants(self.histogram)[:, self.i, self.j]

    def with_corner(self, times: tuple[int, int, int, int]) -> Vector:
        """The sums, with the low corner counted so many times too often in each."""
        return self.sums + np.array(times) * self.sums[0]


@cache
def cases() -> list[Case]:
    chance = random.Random(0)

    def histogram(across: int, up: int) -> Matrix:
        return np.array([[chance.randint(1, 9) for _ in range(up)] for _ in range(across)], dtype=float)

    return [Case(histogram(5, 4), 2, 1), Case(histogram(5, 6), 1, 3), Case(histogram(7, 7), 4, 2)]


FOUR_SUMS = OneAnswer[Case](
    Signature("four_sums", ("C", "i", "j")),
    lambda c: c.sums,
    {
        "corner_twice": lambda c: c.with_corner((0, 0, 0, -1)),
        "corner_sign": lambda c: c.with_corner((0, 0, 0, -2)),
        "corner_kept": lambda c: [c.C[c.i, c.j], c.C[c.i, -1], c.C[-1, c.j], c.C[-1, -1]],
        "order": lambda c: c.sums[[0, 2, 1, 3]],
        "swapped": lambda c: quadrants(c.histogram)[:, c.j, c.i],
        "one_short": lambda c: quadrants(c.histogram)[:, c.i - 1, c.j - 1],
        "summed_again": lambda c: quadrants(c.C)[:, c.i, c.j],
    },
    parts=("low_low", "low_high", "high_low", "high_high"),
)
CHECKS: dict[str, Check] = {"four_sums": lambda names: FOUR_SUMS.check(names, cases())}
