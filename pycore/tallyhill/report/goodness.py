"""What stands beside the deviance in a summary: the dispersion, and the goodness-of-fit test."""

import math

import numpy as np

from tallyhill.checks.goodness import goodness_of_fit_test
from tallyhill.glm.fit import Fit
from tallyhill.glm.inference import of_other_rows
from tallyhill.notes import Note
from tallyhill.report.numbers import in_full, p_in_words, significant


def goodness_of_fit(fit: Fit) -> list[Note]:
    if not fit.has_fitted_values:
        return []
    # A separated zero is fitted exactly whatever the model, so it is no degree of freedom for a test.
    tests = _chi2_tests(fit.without_separated)
    return [
        *_dispersion(fit),
        *(of_other_rows(fit, note) for note in tests[:1]),
        *tests[1:],
        *_below_zero(fit),
    ]


def _dispersion(fit: Fit) -> list[Note]:
    if fit.model.is_linear:
        key, value = "tests.sigma", math.sqrt(fit.dispersion)
    elif fit.model.estimates_dispersion:
        key, value = "tests.phi", fit.dispersion
    else:
        key, value = "tests.theta", fit.theta
    return [Note(key, value=in_full(significant(value, 4)))] if math.isfinite(value) else []


def _chi2_tests(fit: Fit) -> list[Note]:
    test = goodness_of_fit_test(fit)
    if test is None:
        return []
    notes = [
        Note(
            "tests.goodness",
            df=fit.df_resid,
            p=p_in_words(test.deviance_p),
            pearson=f"{fit.pearson_chi2:,.2f}",
            pearson_p=p_in_words(test.pearson_p),
        )
    ]
    if not test.is_reliable:
        notes.append(Note("tests.small_counts", n=test.small_counts, total=len(fit.data)))
    if math.isfinite(fit.theta):
        notes.append(Note("tests.theta_estimated"))
    return notes


def _below_zero(fit: Fit) -> list[Note]:
    if not fit.model.is_linear:
        return []
    fitted = fit.moments[0]
    # A group whose counts are all 0 is fitted with 0, give or take a rounding error.
    n = int(np.sum(fitted < -1e-9 * np.abs(fitted).max()))
    return [Note("tests.below_zero", n=n, total=len(fitted), percent=100 * n / len(fitted))]
