"""The regression's checks, and its comparison with the other models."""

from collections.abc import Generator, Sequence
from typing import Annotated, TypedDict

import numpy as np

from tallyhill.checks import compare
from tallyhill.checks.diagnostics import Diagnostics, diagnostics
from tallyhill.checks.finding import Kind, NextStep
from tallyhill.checks.verdict import deviance_caveat
from tallyhill.formula import Model
from tallyhill.glm.predict import Prediction
from tallyhill.notes import Note
from tallyhill.report.fitted import FittedScene
from tallyhill.report.grid import Curves, Frame, regression_grid, stated_exposure
from tallyhill.scene.formulas import SimpleTerm
from tallyhill.steps import relayed
from tallyhill.strict_json import Figure, FigureRows, Json, Sent


class Diagnosis(TypedDict):
    kind: Kind
    headline: Note


class Remedy(Diagnosis):
    step: NextStep
    terms: Annotated[list[Json], Sent(list[SimpleTerm])]
    model: Model | None
    constant_zero: bool
    row: int | None


class Verdict(Remedy):
    evidence: Sequence[Note]
    dispersion: Figure
    """φ, where the model estimates one."""
    deviance: Figure
    df: int
    caveat: Note | None
    plots: Diagnostics | None


class RankedModel(TypedDict):
    model: Model
    loglik: Figure
    aic: Figure
    delta_aic: Figure
    """How much higher its AIC is than the lowest."""
    remark: Note | None


class ModelWithCurves(RankedModel):
    curves: FigureRows


class ComparisonSoFar(TypedDict):
    note: Note
    models: list[RankedModel]


class Comparison(Curves):
    models: list[ModelWithCurves]
    zero_part: Note
    remedy: Remedy
    advised: Model | None
    advice: Note


def diagnosis(view: FittedScene) -> Diagnosis:
    found = view.fitted.verdict
    return {"kind": found.kind, "headline": found.headline}


def remedy(view: FittedScene) -> Remedy:
    found = view.fitted.verdict
    return {
        **diagnosis(view),
        "step": found.step,
        "terms": [{"kind": term.kind, "columns": term.columns} for term in found.terms],
        "model": found.model,
        "constant_zero": found.constant_zero,
        "row": found.row,
    }


def check(view: FittedScene) -> Verdict:
    fitted, found = view.fit, view.fitted.verdict
    return {
        **remedy(view),
        "evidence": found.evidence,
        "dispersion": fitted.dispersion
        if fitted.model.estimates_dispersion and fitted.model.is_of_counts
        else np.nan,
        "deviance": fitted.deviance,
        "df": fitted.df_resid,
        "caveat": deviance_caveat(fitted, found),
        "plots": None if found.kind == "not_checked" else diagnostics(fitted),
    }


def _ranked_model(ranked: compare.RankedFit) -> RankedModel:
    is_ranked = compare.is_ranked(ranked.fit)
    return {
        "model": ranked.fit.spec.model,
        "loglik": ranked.fit.log_likelihood if is_ranked else np.nan,
        "aic": ranked.fit.aic if is_ranked else np.nan,
        "delta_aic": ranked.delta_aic,
        "remark": ranked.remark,
    }


def _so_far(underway: compare.Underway) -> ComparisonSoFar:
    return {
        "note": underway.note,
        "models": [_ranked_model(ranked) for ranked in compare.by_aic(underway.fits)],
    }


def compared(view: FittedScene, frame: Frame) -> Generator[ComparisonSoFar, None, Comparison]:
    data, spec = view.scene.dataset(), view.scene.spec()
    grid = regression_grid(view.scene, data, spec, frame)
    rows: list[ModelWithCurves] = []
    ranking = yield from relayed(compare.compare(data, spec), _so_far)
    for ranked in ranking:
        fitted = ranked.fit
        with np.errstate(all="ignore"):
            curves = grid.by_group(Prediction.at(fitted, grid.values, len(grid), frame.exposure).mean())
        is_drawn = compare.is_ranked(fitted) and fitted.without_separated.status == "ok"
        has_curve = fitted.has_curve_along(view.scene.view.x)
        rows.append({**_ranked_model(ranked), "curves": curves if is_drawn and has_curve else []})
    advised, words = compare.advice(view.fitted.verdict, spec.model, ranking)
    zero_terms = [term.label for term in spec.zero_terms]
    zero_terms += [spec.zero_offset.text] if spec.zero_offset else []
    return {
        **grid.described(stated_exposure(view.scene, data, frame)),
        "models": rows,
        "zero_part": Note("checks.zero_terms", terms=zero_terms)
        if zero_terms
        else Note("checks.zero_constant"),
        "remedy": remedy(view),
        "advised": advised,
        "advice": words,
    }
