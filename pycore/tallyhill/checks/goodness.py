"""The textbook's goodness-of-fit test: the deviance and Pearson's χ², against χ² on the residual df."""

import math
from dataclasses import dataclass

from tallyhill.glm.fit import Fit
from tallyhill.special import chi2_tail

_SMALL_COUNT = 5
_MOST_SMALL = 0.2
"""Cochran's rule: χ² will do if at most a fifth of the expected counts are below 5, and none is below 1."""


@dataclass(frozen=True)
class GoodnessOfFit:
    deviance_p: float
    pearson_p: float
    small_counts: int
    """How many expected counts are below 5."""
    is_reliable: bool


def goodness_of_fit_test(fit: Fit) -> GoodnessOfFit | None:
    """A free scale or a 0/1 response allows no such test."""
    if not fit.model.is_comparable or math.isnan(fit.deviance) or fit.df_resid <= 0:
        return None
    expected = fit.moments[0]
    is_small = expected < _SMALL_COUNT
    return GoodnessOfFit(
        deviance_p=chi2_tail(fit.deviance, fit.df_resid),
        pearson_p=chi2_tail(fit.pearson_chi2, fit.df_resid),
        small_counts=int(is_small.sum()),
        is_reliable=bool(is_small.mean() <= _MOST_SMALL and expected.min() >= 1),
    )
