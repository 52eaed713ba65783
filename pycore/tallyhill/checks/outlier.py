"""The mean-shift outlier test: does one row need a coefficient of its own?"""

import math
from dataclasses import dataclass

import numpy as np

from tallyhill.arrays import Vector, rising_order
from tallyhill.checks.added_variables import AddedVariableTests, Addition
from tallyhill.checks.finding import Verdict
from tallyhill.checks.significance import p_in_words
from tallyhill.glm.fit import Fit
from tallyhill.glm.influence import pearson_residuals
from tallyhill.notes import Note
from tallyhill.special import chi2_tail

_TINY = 1e-9


@dataclass(frozen=True)
class Outlier:
    row: int
    """Its position in the table."""
    count: int
    expected: float
    """By the fit to the other rows."""
    p: float
    """With Bonferroni's correction for the number of rows."""
    dominates: bool
    """It has most of Pearson's χ²."""

    @property
    def verdict(self) -> Verdict:
        seen = Note(
            "checks.outlier", row=self.row + 1, count=self.count, mean=self.expected, p=p_in_words(self.p)
        )
        evidence = (seen, Note("checks.outlier_advice"))
        return Verdict("spread", evidence, "set_aside", row=self.row, variant="outlier")


def likeliest_outlier(fit: Fit) -> Outlier:
    """Residuals pick two rows, and the likelihood ratio decides.

    An outlier hides by drawing the curve towards itself and by lowering θ. The test undoes both.
    """
    tests = AddedVariableTests(fit)
    leverage = tests.hat.leverage
    standardised = np.where(leverage < 1 - _TINY, pearson_residuals(fit) ** 2 / (1 - leverage), 0)
    candidates = sorted(
        {int(rising_order(-np.nan_to_num(sizes))[0]) for sizes in (standardised, _deviances(fit))}
    )
    return min((_tested(tests, k) for k in candidates), key=lambda outlier: outlier.p)


def _deviances(fit: Fit) -> Vector:
    """Twice what each row's log-probability would gain if the count part's mean were its count."""
    rows, counts = fit.problem.family.rows, fit.problem.counts
    saturated = rows(counts, np.log(np.maximum(counts.y, _TINY)), *fit.predictors[1:])
    return 2 * (saturated.log_probability - rows(counts, *fit.predictors).log_probability)


def _tested(tests: AddedVariableTests, k: int) -> Outlier:
    """Add the indicator of the k-th row to the model."""
    fit, n = tests.fit, len(tests.fit.data)
    shifted = tests.fitted_with(Addition(np.eye(n, 1, -k), score=math.nan))
    drop = max(tests.drop_to(shifted) - 2 * fit.problem.counts.rounding, 0)
    if fit.block("spread"):
        # Bartlett's correction for a normal variance. Without it, small tables have twice the false alarms.
        drop *= 1 - 1.5 / fit.df_resid
    count = int(fit.data.counts[k])
    # A zero's drop is −2 log P(0), which gives its tail exactly. χ² would make that far too small.
    tail = chi2_tail(drop, 1) if count else math.exp(-drop / 2)
    means = fit.problem.family.moments(*fit.problem.predictors(shifted.coefficients[1:]))[0]
    squares = pearson_residuals(fit) ** 2
    dominates = bool(squares[k] > squares.sum() / 2)
    return Outlier(int(fit.data.rows[k]), count, float(np.nan_to_num(means[k])), n * tail, dominates)
