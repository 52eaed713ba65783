"""The operations of the main screen: the regression and the pairs."""

import numpy as np

from tallyhill.bridge.request import Request, Searching
from tallyhill.bridge.wire import operation
from tallyhill.strict_json import FigureRows, Place
from tallyhill.views import models
from tallyhill.views.frame import Frame
from tallyhill.views.likelihood import Likelihood
from tallyhill.views.likelihood import likelihood as of_one_row
from tallyhill.views.pairs import Pairs
from tallyhill.views.regression import Regression
from tallyhill.views.row import Cells
from tallyhill.views.step import HandStep
from tallyhill.views.surface import Surface
from tallyhill.views.surface import surface as surface_of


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
