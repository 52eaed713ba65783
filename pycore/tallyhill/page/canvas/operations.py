"""The operations of the canvas."""

import numpy as np

from tallyhill.page.canvas.likelihood import Likelihood, under_additive_model
from tallyhill.page.canvas.likelihood import likelihood as of_one_row
from tallyhill.page.canvas.row import Cells
from tallyhill.page.climb.stages import Later, iterates_of
from tallyhill.page.progress import Searching
from tallyhill.page.request import Request
from tallyhill.page.wire import operation
from tallyhill.report.grid import Frame


@operation
def likelihood(request: Request, beta: list[float], cells: Cells, frame: Frame, bell: bool) -> Likelihood:
    return of_one_row(request.regression(), np.array(beta, dtype=float), cells, frame, bell)


@operation
def additive_likelihood(request: Request, stage: Later, step: int, row: int) -> Searching[Likelihood]:
    state = (yield from iterates_of(request, stage))[: step + 1][-1]
    return under_additive_model(state.model, state.data, row)
