"""The one test of a pair: F = (drop in deviance / its degrees of freedom) / dispersion."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from tallyhill.arrays import Matrix
from tallyhill.special import chi2_tail, f_tail

FALSE_ALARMS = 0.04
STRICT_PAIRS = 10
"""Tuned on the benchmarks' two bike tables."""
NOTABLE = 0.25
"""A pair worth finding moves the typical rate by about a quarter."""


@dataclass(frozen=True)
class FTest:
    drop: float
    df: float
    dispersion: float
    df_left: float
    """What the dispersion was estimated from. It is infinite where Poisson is assumed."""

    @cached_property
    def p(self) -> float:
        if math.isinf(self.df_left):
            return chi2_tail(self.drop / self.dispersion, self.df)
        return f_tail(self.drop / self.df / self.dispersion, self.df, self.df_left)

    def corrected(self, covariance: Matrix) -> "FTest":
        """Rao and Scott's (1984) correction, where the patterns rest on rows that are noisier than the rest."""
        total = float(covariance.trace())
        if total <= self.df * self.dispersion:
            return self
        df = total**2 / float((covariance**2).sum())
        return FTest(self.drop, df, total / df, self.df_left)


@dataclass(frozen=True)
class Evidence:
    p: float = 1.0
    tries: int = 0
    if_notable: FTest | None = None
    """The first try, as it would typically go for a notable pair. None if these rows allow no test."""

    @classmethod
    def of(cls, tests: Sequence[FTest], best: FTest, notable_drop: float) -> "Evidence":
        """From the tests with more and more waves: the best one’s p-value, times the number of tests."""
        first = tests[0]
        typical = FTest(notable_drop + first.df * first.dispersion, first.df, first.dispersion, first.df_left)
        return cls(min(1.0, len(tests) * float(best.p)), len(tests), typical)

    @property
    def p_if_notable(self) -> float | None:
        return None if self.if_notable is None else self.tries * self.if_notable.p


def suggestive_level(level: float) -> float:
    """The p-value under which a pair that is not chosen is suggestive."""
    return max(min(5 * level, 0.2), level)


def significance_level(chosen: int, pairs: int) -> float:
    """The p-value that the next pair must be under.

    At first it is Holm's, which bounds the chance of any false pair. In a table full of pairs it eases to the rule
    of Gavrilov, Benjamini and Sarkar (2009), which bounds their share.
    """
    if chosen < STRICT_PAIRS:
        return FALSE_ALARMS / max(pairs - chosen, 1)
    return (chosen + 1) * FALSE_ALARMS / (pairs + 1 - (chosen + 1) * (1 - FALSE_ALARMS))
