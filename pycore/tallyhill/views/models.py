"""The regression beside others: its check, its rivals, and the three models that share a score."""

from collections.abc import Generator
from itertools import islice

import numpy as np

from tallyhill.checks.compare import compare
from tallyhill.checks.diagnostics import diagnostics
from tallyhill.checks.verdict import deviance_caveat, verdict
from tallyhill.data.dataset import scattered
from tallyhill.formula import Model, Spec, Term
from tallyhill.glm.fit import Fit, fit
from tallyhill.glm.inference import notes
from tallyhill.glm.peaks import flat_start
from tallyhill.glm.predict import Prediction
from tallyhill.glm.solver import climb, newton
from tallyhill.notes import InputError, Note
from tallyhill.scene.model import Scene
from tallyhill.strict_json import Json
from tallyhill.views.frame import Frame
from tallyhill.views.regression import RegressionView

SHARE_A_SCORE: tuple[Model, ...] = ("ols", "logistic", "poisson")


def check(fitted: Fit) -> Json:
    found = verdict(fitted)
    return {
        "kind": found.kind,
        "headline": found.headline,
        "evidence": found.evidence,
        "terms": [{"kind": term.kind, "columns": term.columns} for term in found.terms],
        "model": found.model,
        "deviance": fitted.deviance_at(fitted.predictors),
        "df": fitted.df_resid,
        "caveat": deviance_caveat(fitted),
        "plots": None if found.kind == "not_checked" else diagnostics(fitted),
    }


def rivals(view: RegressionView, frame: Frame) -> Generator[Note, None, Json]:
    grid = view.grid(frame)
    rows: list[Json] = []
    for rival in (yield from compare(view.scene.dataset(), view.scene.spec())):
        fitted, model = rival.fit, rival.fit.spec.model
        is_ranked = not np.isnan(rival.behind)
        with np.errstate(all="ignore"):
            curves = grid.by_group(Prediction.at(fitted, grid.values, len(grid), frame.exposure).mean())
        rows.append(
            {
                "model": model,
                "loglik": fitted.log_likelihood if is_ranked else None,
                "aic": fitted.aic if is_ranked else None,
                "behind": rival.behind,
                "remark": rival.remark,
                "curves": curves if is_ranked and fitted.status == "ok" else [],
            }
        )
    return grid.described() | {"rivals": rows}


@np.errstate(all="ignore")
def shared_score(scene: Scene) -> list[Json]:
    """Newton's climb for each of the three on x alone, with Σ(y − μ) and Σ z(y − μ) at each step."""
    data, x = scene.dataset(), scene.view.x
    if len(data) == 0:
        raise InputError("glm.no_points")
    if x is None or data.feature(x).is_categorical:
        raise InputError("views.score_needs_number")
    found = []
    for model in SHARE_A_SCORE:
        fitted = fit(data, Spec(model, (Term("column", (x,)),)))
        xs, problem = fitted.data.feature(x).values, fitted.problem
        if not fitted.designs["count"].regressors:
            raise InputError("views.score_needs_number")
        shown = scattered(len(xs), 150)
        shown = shown[np.argsort(xs[shown], kind="stable")]
        first = problem.at(flat_start(problem))
        steps = []
        for step in [first, *islice(climb(first, newton), 8)] if fitted.status == "ok" else []:
            mean = problem.family.moments(*problem.predictors(step.coefficients))[0]
            steps.append({"mean": mean[shown], "score": problem.designs[0].T @ (fitted.response - mean)})
        why_none = None if steps else notes(fitted)[0]
        found.append(
            {
                "model": model,
                "xs": xs[shown],
                "ys": fitted.response[shown],
                "steps": steps,
                "why_none": why_none,
            }
        )
    return found
