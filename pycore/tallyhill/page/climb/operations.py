"""The operations of the hill and its climbs."""

import numpy as np

from tallyhill.page.canvas.likelihood import Likelihood, under_additive_model
from tallyhill.page.canvas.step import HandStep, Steps
from tallyhill.page.climb import scores
from tallyhill.page.climb.stages import Later, LaterStage, iterates_of, later_stage
from tallyhill.page.progress import Searching
from tallyhill.page.request import Request
from tallyhill.page.wire import operation
from tallyhill.report.grid import Frame
from tallyhill.strict_json import Place


@operation
def by_hand(request: Request, frame: Frame, at: Place) -> HandStep:
    regression = request.regression()
    with np.errstate(all="ignore"):
        return Steps.of(regression, regression.grid(frame), frame).by_hand(regression.step_at(at))


@operation
def stage(request: Request, stage: Later, frame: Frame) -> Searching[LaterStage]:
    return later_stage(request, stage, frame)


@operation
def shared_score(request: Request) -> list[scores.Scored]:
    return scores.shared_score(request.scene)


@operation
def additive_likelihood(request: Request, stage: Later, step: int, row: int) -> Searching[Likelihood]:
    state = (yield from iterates_of(request, stage))[: step + 1][-1]
    return under_additive_model(state.model, state.data, row)
