"""One verdict on a fit. The mean is checked before the spread, because a wrong mean looks like overdispersion."""

from dataclasses import replace

import numpy as np

from tallyhill.checks import noise, significance
from tallyhill.checks.added_variables import AddedVariableTests
from tallyhill.checks.finding import Verdict
from tallyhill.checks.goodness import goodness_of_fit_test
from tallyhill.checks.mean import pair_left_out, wrong_mean
from tallyhill.checks.outlier import likeliest_outlier
from tallyhill.formula import Model
from tallyhill.glm.fit import Fit, fit
from tallyhill.notes import Note

_FEWEST_DF, _FEWEST_ROWS, _LEAST_TOTAL = 3, 10, 20
"""With less, finding nothing says nothing."""
_SLIGHT = 0.1
"""A share of the excess variance. It was chosen with one_rare_zero.csv in view, where the share is 0.04."""


@np.errstate(all="ignore")
def verdict(fitted: Fit) -> Verdict:
    if not fitted.model.is_of_counts:
        return Verdict("not_checked", (Note("checks.not_a_count_model"),), "model", model="poisson")
    if fitted.without_separated is not fitted:
        of_others = verdict(fitted.without_separated)
        left_out = Note("checks.separated", n=int(fitted.separated.sum()))
        return replace(of_others, evidence=(*of_others.evidence, left_out))
    if fitted.status == "no_mle":
        return _without_best_fit(fitted)
    if found := _misfit(fitted):
        return noise.with_fitting_zero_part(fitted, found)
    n, total = len(fitted.data), int(fitted.data.counts.sum())
    if fitted.df_resid < _FEWEST_DF or n < _FEWEST_ROWS or total < _LEAST_TOTAL:
        return Verdict("too_few", (Note("checks.too_few", n=n, total=total),), "table")
    return _fine(fitted)


def _fine(fitted: Fit) -> Verdict:
    """The goodness-of-fit test is not among the checks, but it is printed, so a small p there is spoken to."""
    fine, test = Note("checks.fine"), goodness_of_fit_test(fitted)
    if test is None or (p := min(test.deviance_p, test.pearson_p)) >= significance.ONE_TEST:
        return Verdict("fine", (fine,), "coefficients")
    if not test.is_reliable:
        return Verdict("fine", (fine, Note("checks.goodness_unreliable")), "coefficients")
    weak = Note("checks.goodness_alone", p=significance.p_in_words(p))
    return Verdict("fine", (weak,), "coefficients", variant="weak")


def _misfit(fitted: Fit) -> Verdict | None:
    if fitted.df_resid < _FEWEST_DF:
        return (
            pair_left_out(AddedVariableTests(fitted), significance.LEFT_OUT) if fitted.df_resid > 0 else None
        )
    likelier, richer = noise.richer_model(fitted)
    outlier = likeliest_outlier(likelier)
    is_significant = outlier.p < significance.OUTLIER
    if is_significant and outlier.dominates:
        return outlier.verdict
    found = _lack_of_fit(fitted, likelier, richer)
    if found is None:
        return outlier.verdict if is_significant else None
    if outlier.p < significance.OUTLIER_BEHIND_A_FINDING and not _holds_without(outlier.row, found, fitted):
        return outlier.verdict
    return found


def _lack_of_fit(fitted: Fit, likelier: Fit, richer: Verdict | None) -> Verdict | None:
    mean = wrong_mean(likelier)
    if mean and richer and _is_slight(mean, fitted):
        return richer
    return (
        mean
        or richer
        or noise.missing_zeros(fitted)
        or noise.underdispersion(fitted)
        or noise.flagged_plots(fitted, likelier)
    )


def _is_slight(mean: Verdict, fitted: Fit) -> bool:
    """No term mends it, and it is not what makes the counts look overdispersed. So it can wait."""
    excess_share = 1 - 1 / noise.variance_ratio(fitted)
    return mean.explained is not None and mean.explained < _SLIGHT * excess_share


def _holds_without(row: int, found: Verdict, fitted: Fit) -> bool:
    """Whether the other rows lead to the same finding."""
    is_other = np.arange(len(fitted.data)) != fitted.data.place_of(row)
    others = fit(fitted.data.take(is_other), fitted.spec).without_separated
    if others.status == "no_mle" or others.df_resid < _FEWEST_DF:
        return True
    again = _lack_of_fit(others, *noise.richer_model(others))
    return again is not None and (again.kind, again.terms) == (found.kind, found.terms)


def _without_best_fit(fitted: Fit) -> Verdict:
    """The step is to the nearest model that has one."""
    spec, why = fitted.spec, Note("checks.no_answer")
    if fitted.model.has_zero_part:
        constant = spec.with_constant_zero()
        if constant != spec and fit(fitted.data, constant).has_fitted_values:
            evidence = (why, Note("checks.one_zero_share"))
            return Verdict("not_checked", evidence, "model", model=spec.model, constant_zero=True)
        plain: Model = "negbin" if "spread" in fitted.model.parts else "poisson"
        if fitted.as_model(plain).has_fitted_values:
            return Verdict("not_checked", (why,), "model", model=plain)
    return Verdict("not_checked", (why, Note("checks.no_answer_advice")), "table")


def deviance_caveat(fitted: Fit, found: Verdict) -> Note | None:
    """Deviance/df is near 1 for a true model only when the counts are not small. That excuses no misfit."""
    if (
        found.kind not in ("fine", "too_few")
        or fitted.model.has_zero_part
        or fitted.model.estimates_dispersion
    ):
        return None
    return Note("checks.deviance_misleads") if np.mean(fitted.moments[0] < 3) > 0.5 else None
