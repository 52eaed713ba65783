"""The three models that share a score, side by side."""

from dataclasses import replace
from typing import Annotated, TypedDict

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.dataset import scattered
from tallyhill.formula import Model, Spec, Term
from tallyhill.glm.climb.score import SHARE_A_SCORE, means_and_scores
from tallyhill.glm.fit import fit
from tallyhill.glm.inference import notes
from tallyhill.notes import InputError, Note
from tallyhill.scene.model import Scene
from tallyhill.strict_json import Numbers, Sent

_MOST_POINTS = 150


class ScoreStep(TypedDict):
    mean: Numbers
    score: Annotated[Vector, Sent(tuple[float, float])]


class Scored(TypedDict):
    model: Model
    xs: Numbers
    ys: Numbers
    steps: list[ScoreStep]
    why_none: Note | None
    ignores_exposure: bool


@np.errstate(all="ignore")
def shared_score(scene: Scene) -> list[Scored]:
    """Each is fitted on x alone. Two can take no exposure, so none does: then only the link differs."""
    data, x = scene.dataset(), scene.view.x
    if len(data) == 0:
        raise InputError("glm.no_points")
    if x is None or data.feature(x).is_categorical:
        raise InputError("climb.score.needs_number")
    found: list[Scored] = []
    for model in SHARE_A_SCORE:
        fitted = fit(replace(data, exposure=None), Spec(model, (Term.column(x),)))
        if not fitted.designs["count"].regressors:
            raise InputError("climb.score.needs_number")
        xs = fitted.data.feature(x).values
        shown = scattered(len(xs), _MOST_POINTS)
        shown = shown[np.argsort(xs[shown], kind="stable")]
        steps = means_and_scores(fitted) if fitted.status == "ok" else []
        found.append(
            {
                "model": model,
                "xs": xs[shown],
                "ys": fitted.response[shown],
                "steps": [{"mean": mean[shown], "score": score} for mean, score in steps],
                "why_none": None if steps else notes(fitted)[0],
                "ignores_exposure": data.exposure is not None,
            }
        )
    return found
