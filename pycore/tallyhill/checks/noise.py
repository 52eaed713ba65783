"""Given the mean, do the counts vary as the model says? Test their dispersion, their zeros and their distribution."""

import math
from dataclasses import replace

import numpy as np

from tallyhill.checks import significance
from tallyhill.checks.added_variables import hat_matrix, unfitted_share
from tallyhill.checks.diagnostics import diagnostics, zeros
from tallyhill.checks.finding import Kind, Verdict
from tallyhill.checks.fitted_distribution import FittedDistribution, fourth_moment
from tallyhill.checks.significance import p_in_words
from tallyhill.formula import Model
from tallyhill.formula.models import model_label
from tallyhill.glm.fit import Fit, as_used, fit
from tallyhill.glm.models import MODELS
from tallyhill.notes import Note
from tallyhill.special import chi2_tail, normal_tail
from tallyhill.strict_json import plain


def refit(fitted: Fit, model: Model) -> Fit:
    """A zero part that is new has an intercept alone."""
    return fit(fitted.data, replace(as_used(fitted.spec), model=model))


def richer_model(fitted: Fit) -> tuple[Fit, Verdict | None]:
    """The fit whose variance the counts bear out, and the verdict if the present model does not allow it."""
    richer = fitted.model.richer.items()
    tried = [(refit(fitted, model), kind) for kind, model in richer if kind == "spread" or _has_zeros(fitted)]
    alternatives = [
        (other, kind) for other, kind in tried if other.block("spread" if kind == "spread" else "zero")
    ]
    if not alternatives:
        return _with_varying_zeros(fitted)
    alternative, kind = max(alternatives, key=lambda pair: pair[0].log_likelihood)
    gain = alternative.log_likelihood - fitted.log_likelihood
    adjusted_gain = min(gain, _cox_reid(alternative) - _cox_reid(fitted)) if fitted.block("spread") else gain
    # The simpler model lies on the richer one's boundary, which halves the tail.
    p = chi2_tail(2 * max(adjusted_gain, 0) * unfitted_share(fitted), 1) / 2
    if p >= significance.RICHER_MODEL:
        return _with_varying_zeros(fitted)
    if fitted.model.estimates_dispersion and kind == "spread":
        return alternative, None
    model = alternative.problem.family.name
    seen = _zeros_seen(fitted) if kind == "zeros" else Note("checks.spread", ratio=variance_ratio(fitted))
    better = Note("checks.likelier", model=model_label(model), gain=gain, p=p_in_words(p))
    return alternative, Verdict(kind, (seen, better), "model", model=model)


def _has_zeros(fitted: Fit) -> bool:
    """A single zero is no evidence of a share of them. It is left to the outlier test."""
    return int((fitted.data.counts == 0).sum()) > 1


def _with_varying_zeros(fitted: Fit) -> tuple[Fit, Verdict | None]:
    """θ can absorb extra zeros that only some rows have, and then one share for all rows gains nothing."""
    model = fitted.model.richer.get("zeros")
    if not (model and fitted.block("spread") and fitted.spec.zero_terms) or not _has_zeros(fitted):
        return fitted, None
    alternative = fitted.as_model(model)
    if (
        alternative.status == "no_mle"
        or not alternative.block("zero")
        or len(alternative.data) != len(fitted.data)
    ):
        return fitted, None
    gain = alternative.log_likelihood - fitted.log_likelihood
    adjusted_gain = min(gain, _cox_reid(alternative) - _cox_reid(fitted))
    p = chi2_tail(
        2 * max(adjusted_gain, 0) * unfitted_share(fitted), alternative.problem.designs[-1].shape[1]
    )
    if not p < significance.VARYING_ZEROS:
        return fitted, None
    seen = Note("checks.varying_zeros", terms=[term.label for term in fitted.spec.zero_terms])
    better = Note("checks.likelier", model=model_label(model), gain=gain, p=p_in_words(p))
    return alternative, Verdict("zeros", (seen, better), "model", model=model, variant="varying_zeros")


def _cox_reid(fitted: Fit) -> float:
    """Cox and Reid's ℓ − ½ log det XᵀWX. With many coefficients, plain ℓ trades true spread for extra zeros."""
    block = fitted.block("count")
    information = fitted.problem.at(fitted.coefficients).information[block, block]
    return fitted.log_likelihood - float(np.linalg.slogdet(information).logabsdet) / 2


def variance_ratio(fitted: Fit) -> float:
    """Pearson's χ²/df."""
    return fitted.pearson_chi2 / fitted.df_resid


def _zeros_seen(fitted: Fit) -> Note:
    n = int((fitted.data.counts == 0).sum())
    return Note("checks.zeros", n=n, expected=FittedDistribution.of(fitted).expected_zeros())


def missing_zeros(fitted: Fit) -> Verdict | None:
    """Underdispersed counts lack zeros as well. They are told apart by being underdispersed above zero too."""
    shown = zeros(fitted)
    if shown["observed"] >= shown["low"]:
        return None
    hurdle, seen = refit(fitted, "hurdle"), _zeros_seen(fitted)
    if underdispersion(hurdle) and underdispersion(fitted):
        return None
    hurdle = richer_model(hurdle)[0]
    # Quasi-Poisson's log-likelihood is Poisson's, which θ alone would beat if the counts are spread out.
    is_overdispersed = fitted.model.estimates_dispersion and hurdle.block("spread")
    gain = hurdle.log_likelihood - (refit(fitted, "negbin") if is_overdispersed else fitted).log_likelihood
    if gain > 1:
        or_else = [] if shown["observed"] else [Note("checks.counted_from_one")]
        evidence = (seen, Note("checks.hurdle", gain=gain), *or_else)
        return Verdict("zeros", evidence, "model", model=hurdle.spec.model, variant="missing_zeros")
    advice = Note("checks.zeros_unrecorded" if shown["observed"] else "checks.counted_from_one")
    return Verdict("zeros", (seen, Note("checks.no_model_mends"), advice), "table", variant="missing_zeros")


def underdispersion(fitted: Fit) -> Verdict | None:
    """Less spread than Poisson, which is the least that a model with a likelihood allows."""
    if fitted.block("spread") or fitted.model.estimates_dispersion:
        return None
    has_zero_part = fitted.block("zero") is not None
    if has_zero_part:
        ratio, p = _dispersion_above_zero(fitted)
    else:
        ratio, p = variance_ratio(fitted), _underdispersion_p(fitted)
    if not p < significance.UNDERDISPERSION:
        return None
    if has_zero_part:
        seen = Note("checks.tidy_above_zero", ratio=ratio, p=p_in_words(p))
        return Verdict("tidy", (seen, Note("checks.no_model_mends"), Note("checks.too_wide")), "residuals")
    seen = Note("checks.tidy", ratio=ratio, p=p_in_words(p))
    return Verdict("tidy", (seen, Note("checks.quasi_allows")), "model", model="quasipoisson")


def _underdispersion_p(fitted: Fit) -> float:
    """Pearson's χ² where the means are large enough for it, and Dean's (1992) score test elsewhere."""
    y, mean = fitted.data.counts, fitted.moments[0]
    if mean.min() >= 2:
        return 1 - chi2_tail(fitted.pearson_chi2, fitted.df_resid)
    leverage = hat_matrix(fitted).leverage
    return normal_tail(-float(((y - mean) ** 2 - y + leverage * mean).sum()) / math.sqrt(2 * mean @ mean))


def _dispersion_above_zero(fitted: Fit) -> tuple[float, float]:
    """Pearson's χ²/df under the truncated Poisson, and its p by Satterthwaite. Rates below 1 say little."""
    rate = np.exp(fitted.predictors[0])
    rows = (fitted.data.counts > 0) & (rate >= 1)
    y, rate = fitted.data.counts[rows], rate[rows]
    df = len(y) - fitted.problem.designs[0].shape[1]
    if df < 3:
        return 1.0, 1.0
    mean = rate / -np.expm1(-rate)
    variance = mean * (1 + rate - mean)
    ratio = float(((y - mean) ** 2 / variance).sum()) / df
    effective = 2 * df / float(np.mean(fourth_moment(rate, 0.0, mean) / variance**2 - 1))
    return ratio, 1 - chi2_tail(ratio * effective, effective)


def flagged_plots(fitted: Fit, likelier: Fit) -> Verdict | None:
    """What the plots show that no other test has named."""
    plots = diagnostics(fitted)
    flagged = [Note(f"checks.panel.{name}") for name, plot in plain(plots).items() if plot["flagged"]]
    if not flagged:
        return None
    seen = Note("checks.flagged", plots=flagged)
    if likelier is not fitted:
        model = likelier.problem.family.name
        advice = Note("checks.try_model", model=model_label(model))
        return Verdict("spread", (seen, advice), "model", model=model, variant="distribution")
    if plots["zeros"]["observed"] > plots["zeros"]["high"]:
        return Verdict("zeros", (_zeros_seen(fitted), Note("checks.look")), "residuals")
    kind: Kind = "tidy" if variance_ratio(fitted) < 1 else "spread"
    return Verdict(kind, (seen, Note("checks.look")), "residuals", variant="distribution")


def with_fitting_zero_part(fitted: Fit, found: Verdict) -> Verdict:
    """The remedy keeps the zero part's terms, and so the AICs, unless the model would then have no best fit."""
    model = found.model
    if model is None or not MODELS[model].has_zero_part or not fitted.spec.zero_terms:
        return found
    if fitted.as_model(model).status != "no_mle":
        return found
    return replace(found, evidence=(*found.evidence, Note("checks.one_zero_share")), constant_zero=True)
