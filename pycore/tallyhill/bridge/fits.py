"""The operations of the main screen: the regression and the pairs."""

from collections.abc import Generator

from tallyhill.bridge.request import Request
from tallyhill.bridge.wire import operation
from tallyhill.strict_json import Json
from tallyhill.views.frame import Frame

Work = Generator[Json, None, Json]


@operation
def regression(request: Request, frame: Json, start: list[float] | None = None, quick: bool = False) -> Json:
    place = None if start is None else (start[0], start[1])
    return request.regression().draw(Frame.of(frame), place, quick)


@operation
def by_hand(request: Request, frame: Json, at: list[float]) -> Json:
    return request.regression().by_hand(Frame.of(frame), (at[0], at[1]))


@operation
def pairs(request: Request) -> Work:
    return (yield from request.pairs()).draw()


@operation
def surface(request: Request, pair: list[str]) -> Work:
    return (yield from request.pairs()).surface(pair)


@operation
def ga2m_curves(request: Request, frame: Json) -> Work:
    return (yield from request.pairs()).curves(request.scene, Frame.of(frame))
