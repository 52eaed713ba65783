"""The operations behind the tabs."""

from collections.abc import Generator
from typing import TypedDict

import numpy as np

from tallyhill.checks.simulator import Truth, with_poisson_noise
from tallyhill.formula import Model
from tallyhill.names import as_note
from tallyhill.notes import Note
from tallyhill.page.climb import scores
from tallyhill.page.code import source
from tallyhill.page.pairs import selection, terms
from tallyhill.page.pairs.heatmap import PairsProgress
from tallyhill.page.pairs.worked import WorkedCase, worked_case
from tallyhill.page.regression import comparison as models
from tallyhill.page.regression import simulation
from tallyhill.page.request import Request, Result, Searching
from tallyhill.page.sharing.operations import for_page
from tallyhill.page.wire import operation
from tallyhill.report.coefficients import ProfileInterval, profile_rows
from tallyhill.report.grid import Frame
from tallyhill.scene.document import SceneDocument
from tallyhill.steps import relayed
from tallyhill.strict_json import (
    Block,
)


class Progress(TypedDict):
    note: Note


class Sample(simulation.TrueCurves):
    scene: SceneDocument


Working = Generator[Progress, None, Result]
SearchingThenWorking = Generator[PairsProgress | Progress, None, Result]


def _told(work: Generator[Note, None, Result]) -> Working[Result]:
    return relayed(work, lambda note: {"note": note})


@operation
def check(request: Request) -> models.Verdict:
    return models.check(request.regression())


@operation
def add_noise(request: Request, seed: int) -> Block:
    """The count column, with each fitted row drawn afresh around the curve."""
    fitted = request.regression().fit
    counts = request.scene.table[fitted.data.target].values.copy()
    counts[fitted.data.rows] = with_poisson_noise(fitted.moments[0], seed)
    return np.ascontiguousarray(counts).data


@operation
def compare(request: Request, frame: Frame) -> Generator[models.RivalsSoFar, None, models.Rivals]:
    return models.rivals(request.regression(), frame)


@operation
def profile(request: Request) -> Working[list[ProfileInterval]]:
    return _told(profile_rows(request.regression().fit))


@operation
def shared_score(request: Request) -> list[scores.Scored]:
    return scores.shared_score(request.scene)


@operation
def simulate(request: Request, truth: Truth, seed: int, model: Model) -> Sample:
    return {"scene": for_page(simulation.simulated(truth, seed, model)), **simulation.true_curves(truth)}


@operation
def samples(request: Request, truth: Truth, seed: int, model: Model) -> Working[simulation.Samples]:
    return _told(simulation.samples(truth, seed, model))


@operation
def ga2m_terms(request: Request) -> Searching[terms.Terms]:
    return terms.terms((yield from request.pairs()).found)


@operation
def breakdown(request: Request, row: int) -> Searching[terms.Product]:
    return terms.breakdown((yield from request.pairs()).found, row)


@operation
def ladder(request: Request) -> SearchingThenWorking[terms.Ladder]:
    return (yield from _told(terms.ladder((yield from request.pairs()).found)))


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
    return (yield from _told(selection.race((yield from request.pairs()).found)))


@operation
def running_source(request: Request, panel: str) -> Searching[source.Running]:
    values = {}
    if len(request.scene.table) and panel in source.ABOUT_PAIRS:
        values = source.pair_values((yield from request.pairs()).found)
    elif len(request.scene.table):
        values = source.regression_values(request.regression().fit)
    return {
        "functions": source.functions(panel, request.scene.view),
        "values": [(as_note(name), figures) for name, figures in values.items()],
    }
