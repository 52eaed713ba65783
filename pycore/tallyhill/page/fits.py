"""The operations of the main screen: the regression and the pairs."""

import numpy as np

from tallyhill.page.canvas.likelihood import Likelihood
from tallyhill.page.canvas.likelihood import likelihood as of_one_row
from tallyhill.page.canvas.row import Cells
from tallyhill.page.canvas.step import HandStep
from tallyhill.page.pairs.heatmap import Pairs
from tallyhill.page.pairs.surface import Surface
from tallyhill.page.pairs.surface import surface as surface_of
from tallyhill.page.regression import comparison as models
from tallyhill.page.regression.summary import Regression
from tallyhill.page.request import Request, Searching
from tallyhill.page.wire import operation
from tallyhill.report.grid import Frame
from tallyhill.strict_json import FigureRows, Place


@operation
def regression(
    request: Request,
    frame: Frame,
    start: Place | None = None,
    quick: bool = False,
    raw: bool = False,
    bell: bool = False,
    path: FigureRows | None = None,
) -> Regression:
    return request.regression().draw(frame, start, quick, raw, bell, path)


@operation
def by_hand(request: Request, frame: Frame, at: Place) -> HandStep:
    return request.regression().by_hand(frame, at)


@operation
def likelihood(request: Request, beta: list[float], cells: Cells, frame: Frame, bell: bool) -> Likelihood:
    return of_one_row(request.regression(), np.array(beta, dtype=float), cells, frame, bell)


@operation
def diagnosis(request: Request) -> models.Diagnosis:
    return models.diagnosis(request.regression())


@operation
def pairs(request: Request) -> Searching[Pairs]:
    return (yield from request.pairs()).draw()


@operation
def surface(request: Request, pair: list[str]) -> Searching[Surface]:
    return surface_of((yield from request.pairs()), pair)
