"""The operations behind the tabs and the lessons."""

from collections.abc import Generator

import numpy as np

from tallyhill import lessons
from tallyhill.bridge.fits import Work
from tallyhill.bridge.request import Request
from tallyhill.bridge.scenes import for_page
from tallyhill.bridge.wire import operation
from tallyhill.checks.simulator import Truth, with_poisson_noise
from tallyhill.formula import Model
from tallyhill.lessons.facts import Facts
from tallyhill.notes import Note
from tallyhill.steps import relayed
from tallyhill.strict_json import Json
from tallyhill.views import models, selection, simulation, source, terms
from tallyhill.views.frame import Frame


def _told(work: Generator[Note, None, Json]) -> Work:
    return relayed(work, lambda note: {"note": note})


@operation
def check(request: Request) -> Json:
    return models.check(request.regression().fit)


@operation
def add_noise(request: Request, seed: int) -> memoryview:
    """The count column, with each fitted row drawn afresh around the curve."""
    fitted = request.regression().fit
    counts = request.scene.table[fitted.data.target].values.copy()
    counts[fitted.data.rows] = with_poisson_noise(fitted.moments[0], seed)
    return np.ascontiguousarray(counts).data


@operation
def compare(request: Request, frame: Json) -> Work:
    return _told(models.rivals(request.regression(), Frame.of(frame)))


@operation
def shared_score(request: Request) -> list[Json]:
    return models.shared_score(request.scene)


@operation
def simulate(request: Request, truth: Json, seed: int, model: Model) -> Json:
    chosen = Truth(**truth)
    return {"scene": for_page(simulation.simulated(chosen, seed, model)), **simulation.true_curves(chosen)}


@operation
def samples(request: Request, truth: Json, seed: int, model: Model) -> Work:
    return _told(simulation.samples(Truth(**truth), seed, model))


@operation
def ga2m_terms(request: Request) -> Work:
    return terms.terms((yield from request.pairs()).found)


@operation
def breakdown(request: Request, row: int) -> Work:
    return terms.breakdown((yield from request.pairs()).found, row)


@operation
def ladder(request: Request) -> Work:
    return (yield from _told(terms.ladder((yield from request.pairs()).found)))


@operation
def replay(request: Request, number: int, pair: list[str] | None) -> Work:
    return selection.replay((yield from request.pairs()), number, pair)


@operation
def fast_map(request: Request, pair: list[str]) -> Work:
    return selection.fast_map((yield from request.pairs()), pair)


@operation
def fast_cut(request: Request, pair: list[str], cut: list[int]) -> Work:
    return selection.fast_cut((yield from request.pairs()), pair, *cut)


@operation
def race(request: Request) -> Work:
    return (yield from _told(selection.race((yield from request.pairs()).found)))


@operation
def running_source(request: Request, panel: str) -> Work:
    values = {}
    if len(request.scene.table) and panel in source.ABOUT_PAIRS:
        values = source.pair_values((yield from request.pairs()).found)
    elif len(request.scene.table):
        values = source.regression_values(request.regression().fit)
    return {"functions": source.functions(panel, request.scene.view), "values": list(values.items())}


@operation
def lesson_step(request: Request, lesson: str, step: int, doing: Json) -> Work:
    return lessons.judge(lesson, step, Facts(request.regression(), (yield from request.pairs()), doing))
