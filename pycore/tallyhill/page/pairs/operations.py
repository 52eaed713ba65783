"""The operations of the Pairs place, and those that put the GAM and the GA²M on the canvas."""

from typing import Literal, TypedDict

from tallyhill.ga2m.inspection import held_out
from tallyhill.ga2m.inspection.sweeps import Fitting
from tallyhill.ga2m.inspection.sweeps import sweeps as sweeps_over
from tallyhill.ga2m.search import Search
from tallyhill.notes import Note
from tallyhill.page.canvas.additive import AdditiveModel, additive_model
from tallyhill.page.canvas.likelihood import Likelihood, under_additive_model
from tallyhill.page.pairs import selection, terms
from tallyhill.page.pairs.heatmap import Pairs, heatmap
from tallyhill.page.pairs.surface import Surface
from tallyhill.page.pairs.surface import surface as surface_of
from tallyhill.page.pairs.sweeps import Sweeps, swept
from tallyhill.page.progress import (
    PairsProgress,
    Searching,
    SearchingThenWorking,
    with_progress,
)
from tallyhill.page.request import Request
from tallyhill.page.wire import operation
from tallyhill.report.breakdown import Product
from tallyhill.report.breakdown import breakdown as breakdown_of
from tallyhill.report.fast import WorkedCase, worked_case
from tallyhill.report.grid import Frame
from tallyhill.steps import relayed
from tallyhill.strict_json import Figure

Additive = Literal["gam", "ga2m"]


class HeldOut(TypedDict):
    deviance: Figure
    """Null if the regression can predict no count, or a negative one."""


def _finished(found: Search, which: Additive) -> Fitting:
    return Fitting.of(found.additive if which == "gam" else found.fit)


def _sweeps(request: Request) -> Searching[list[Fitting]]:
    found = (yield from request.pairs()).found
    if request.memory.sweeps is None or request.memory.sweeps[0] is not found:
        progress: PairsProgress = {"note": Note("ga2m.fitting_shapes"), "chosen": []}
        states = yield from relayed(sweeps_over(found.data), lambda _: progress)
        request.memory.sweeps = found, states
    return request.memory.sweeps[1]


@operation
def additive(request: Request, which: Additive, frame: Frame) -> Searching[AdditiveModel]:
    found = (yield from request.pairs()).found
    return additive_model(request.scene, found.data, _finished(found, which), frame)


@operation
def sweeps(request: Request, frame: Frame) -> Searching[Sweeps]:
    states = yield from _sweeps(request)
    return swept(request.scene, (yield from request.pairs()).found.data, states, frame)


@operation
def additive_likelihood(
    request: Request, which: Additive, sweep: int | None, row: int
) -> Searching[Likelihood]:
    found = (yield from request.pairs()).found
    state = _finished(found, which) if sweep is None else (yield from _sweeps(request))[: sweep + 1][-1]
    return under_additive_model(state.model, found.data, row)


@operation
def regression_held_out(request: Request) -> HeldOut:
    return {"deviance": held_out.of_regression(request.scene.dataset(), request.scene.spec())}


@operation
def pairs(request: Request) -> Searching[Pairs]:
    return heatmap((yield from request.pairs()).search)


@operation
def surface(request: Request, pair: list[str]) -> Searching[Surface]:
    return surface_of((yield from request.pairs()), pair)


@operation
def ga2m_terms(request: Request) -> Searching[terms.Terms]:
    return terms.terms((yield from request.pairs()).found)


@operation
def breakdown(request: Request, row: int) -> Searching[Product]:
    return breakdown_of((yield from request.pairs()).found, row)


@operation
def held_out_models(request: Request) -> SearchingThenWorking[terms.HeldOutModels]:
    return (yield from with_progress(terms.held_out_models((yield from request.pairs()).found)))


@operation
def replay(request: Request, number: int, pair: list[str] | None) -> Searching[selection.Round]:
    return selection.replay((yield from request.pairs()), number, pair)


@operation
def fast_map(request: Request, pair: list[str] | None) -> Searching[selection.GainMap]:
    return selection.fast_map((yield from request.pairs()), pair)


@operation
def fast_cut(request: Request, pair: list[str], cut: list[int]) -> Searching[selection.CutSums]:
    return selection.fast_cut((yield from request.pairs()), pair, *cut)


@operation
def fast_worked(request: Request) -> WorkedCase:
    return worked_case()


@operation
def race(request: Request) -> SearchingThenWorking[selection.Race]:
    return (yield from with_progress(selection.race((yield from request.pairs()).found)))
