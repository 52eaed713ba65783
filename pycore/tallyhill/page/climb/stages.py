"""The stages after the regression, as the canvas plays them."""

import math
from collections.abc import Sequence
from typing import Literal, TypedDict

import numpy as np

from tallyhill.ga2m import iterates
from tallyhill.ga2m.iterates import Iterate, Linear
from tallyhill.ga2m.model import Ga2m
from tallyhill.ga2m.search import Search
from tallyhill.names import product_name
from tallyhill.notes import Note
from tallyhill.page.canvas.field import Field, of_iterates
from tallyhill.page.canvas.squares import headline
from tallyhill.page.progress import PairsProgress, Searching
from tallyhill.page.request import Request
from tallyhill.report.finding import finding
from tallyhill.report.grid import Curves, Frame, exposure_in_words, grid_for
from tallyhill.report.squares import Squares
from tallyhill.scene.model import Scene
from tallyhill.steps import relayed
from tallyhill.strict_json import Figure, FigureRows

Later = Literal["linear", "gam", "ga2m"]


class StageStep(Curves):
    curves: FigureRows
    """For each group, the mean along the grid, with the unplotted predictors averaged on the log scale."""
    loglik: Figure
    pairs: int
    """How many have joined."""
    finding: Note
    name: Note
    map: Field | None


class LaterStage(TypedDict):
    n: int
    steps: list[StageStep]
    """Real iterates. The last is the finished fit."""


def sweeps_of(request: Request) -> Searching[list[Iterate[Ga2m]]]:
    key = request.outline["columns"], request.scene.view.offset
    if request.memory.sweeps is None or request.memory.sweeps[0] != key:
        progress: PairsProgress = {"note": Note("ga2m.fitting_shapes"), "chosen": []}
        work = iterates.of_backfitting(request.scene.dataset_by_roles())
        request.memory.sweeps = key, (yield from relayed(work, lambda _: progress))
    return request.memory.sweeps[1]


def iterates_of(request: Request, stage: Later) -> Searching[Sequence[Iterate[Linear | Ga2m]]]:
    """Only the pairs, and a smoothing that the user has set, wait for the search."""
    if stage == "linear":
        return request.regression().fitted.all_predictors
    if stage == "ga2m":
        return iterates.of_pairs((yield from request.pairs()).found)
    _, *swept = yield from sweeps_of(request)
    if request.scene.view.smoothing == 1:
        return swept
    found = (yield from request.pairs()).found
    return [*swept, Iterate(Ga2m.of(found.additive), found.data)]


def later_stage(request: Request, stage: Later, frame: Frame) -> Searching[LaterStage]:
    states = yield from iterates_of(request, stage)
    found = (yield from request.pairs()).found if stage == "ga2m" else None
    steps = [_step(request.scene, state, frame, stage, found) for state in states]
    if stage == "gam" and request.scene.view.smoothing > 1:
        # The sweeps before it have the data's own smoothing, and do bend.
        steps[-1]["finding"] = Note("stages.finding.stiff")
    if squares := Squares.of(request.scene):
        with np.errstate(all="ignore"):
            for step, model in zip(steps, of_iterates(squares, states), strict=True):
                step["map"] = model.field()
                step["finding"] = headline(request.scene, model.data, stage, step["pairs"]) or step["finding"]
    return {"n": len(states[-1].data), "steps": steps}


@np.errstate(all="ignore")
def _step(
    scene: Scene, state: Iterate[Linear | Ga2m], frame: Frame, stage: Later, found: Search | None
) -> StageStep:
    data, colour = state.data, scene.view.colour
    grid = grid_for(scene, data, [colour] if colour else [], frame)
    x = data.feature(scene.view.x) if scene.view.x else None
    along = grid.by_group(grid.values[x.name])[0] if x else grid.xs
    offset = 0 if data.exposure is None else math.log(frame.exposure)
    groups = [np.ones(len(data), bool)]
    if colour and grid.groups != [None]:
        groups = [data.feature(colour).values == value for value in grid.by_group(grid.values[colour])[:, 0]]
    pairs = len(state.model.pairs) if isinstance(state.model, Ga2m) else 0
    told = Note(f"stages.finding.{stage}")
    said, name = _of_pairs(found, pairs) if found else (told, Note(f"stages.model.{stage}"))
    return {
        **grid.described(exposure_in_words(scene, data, frame)),
        "curves": [np.exp(offset + state.curve(x, grid.xs, along, rows)) for rows in groups],
        "loglik": state.log_likelihood,
        "pairs": pairs,
        "finding": said,
        "name": name,
        "map": None,
    }


def _of_pairs(found: Search, joined: int) -> tuple[Note, Note]:
    """The finding and the model's name, once so many pairs have joined."""
    if not joined:
        return Note("stages.finding.scoring" if found.model.pairs else "stages.finding.no_pair"), Note(
            "stages.model.gam"
        )
    first = found.model.pairs[0]
    drawn = first[::-1] if found.model.is_transposed(first) else first
    one = Note("stages.model.one_pair", pair=product_name(found.model.names(first)))
    return finding(found, drawn), one if joined == 1 else Note("stages.model.pairs", n=joined)
