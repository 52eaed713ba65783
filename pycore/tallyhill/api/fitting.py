"""`tallyhill.fit`: from its arguments to a `Regression`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from tallyhill.api.inputs import require_choice, table_of, with_roles
from tallyhill.api.model_frame import ModelFrame, agreed, by_features, by_formula, call_in
from tallyhill.api.regression import Regression
from tallyhill.formula import Model
from tallyhill.glm import inference, nested
from tallyhill.glm.design import check_reference_levels
from tallyhill.glm.fit import Fit
from tallyhill.glm.fit import fit as fit_spec
from tallyhill.notes import InputError, Note
from tallyhill.strict_json import plain


def fit(
    data: Any,
    target: Any,
    *,
    model: Model | None = None,
    features: str | Iterable[str] | None = None,
    categorical: str | Iterable[str] = (),
    exposure: Any = None,
    weights: Any = None,
    zero_features: str | Iterable[str] | None = None,
    base: Mapping[str, Any] | None = None,
    robust: bool = False,
) -> Regression:
    """Fit a regression on counts.

    `data` is a mapping of columns, a data frame or an array. `target`, `exposure` and `weights` are names or arrays.
    A weight is a whole number: how many rows a row stands for.
    `target` may instead be a formula in R's notation, such as "y ~ a * b", or a whole call of glm, glm.nb,
    zeroinfl, hurdle or lm. `model` is the call's, or else "poisson". A feature is a column's name, or
    `x^2`, `log(x)` or `a:b`. `base` gives columns their base levels, and `robust` makes the standard errors HC0.
    Raises `InputError` for input that it refuses.
    """
    table = table_of(data)
    call = call_in(target, table)
    model = agreed("model", call.model if call else None, model) or "poisson"
    require_choice(model, Model)
    table, roles = with_roles(table, target, categorical, exposure, weights)
    if call is None:
        frame = by_features(table, roles, model, features, zero_features)
    elif features is None and zero_features is None:
        frame = by_formula(table, roles, model, call)
    else:
        raise InputError("api.formula_and_features")
    bases = tuple((str(name), str(level)) for name, level in (base or {}).items())
    fitted = fit_spec(frame.data, replace(frame.spec, reference_levels=bases))
    check_reference_levels(fitted.data, fitted.spec)
    return _reported(fitted, frame, robust)


def _reported(fitted: Fit, frame: ModelFrame, robust: bool) -> Regression:
    found = inference.estimates(fitted, robust)
    has_zero, has_likelihood = fitted.model.has_zero_part, fitted.model.has_likelihood
    figures = {
        "loglik": fitted.log_likelihood if has_likelihood else None,
        "aic": fitted.aic if has_likelihood else None,
        "coef": {e.name: e.value for e in found if e.part == "count"},
        "se": {e.name: e.se for e in found if e.part == "count"},
        "p": {e.name: inference.p_value(fitted, e) for e in found if e.part == "count"},
        "deviance": fitted.deviance,
        "null_deviance": nested.null_deviance(fitted),
        "pearson_chi2": fitted.pearson_chi2,
        "dispersion": fitted.dispersion if fitted.model.estimates_dispersion else None,
        "theta": fitted.theta,
        "zero_coef": {e.name: e.value for e in found if e.part == "zero"} if has_zero else None,
        "zero_se": {e.name: e.se for e in found if e.part == "zero"} if has_zero else None,
    }
    notes = list(
        map(str, [*inference.notes(fitted), *frame.notes, *([Note("api.robust")] if robust else [])])
    )
    return Regression(
        fitted.spec.model,
        fitted.status,
        notes,
        len(fitted.data),
        df_resid=fitted.df_resid,
        _fit=fitted,
        _frame=replace(frame, data=fitted.data),
        _robust=robust,
        **plain(figures),
    )
