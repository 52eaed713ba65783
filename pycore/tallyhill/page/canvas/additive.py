"""The GAM and the GA²M on the canvas."""

import math

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.dataset import Dataset
from tallyhill.ga2m.inspection.curves import partial_dependence
from tallyhill.ga2m.inspection.sweeps import Fitting
from tallyhill.ga2m.model import Ga2m
from tallyhill.names import joined
from tallyhill.notes import Note
from tallyhill.report.grid import Curves, Frame, Grid, exposure_in_words, grid_for
from tallyhill.scene.model import Scene
from tallyhill.strict_json import Figure, FigureRows

_MOST_TERMS_WRITTEN = 6


class AdditiveModel(Curves):
    """A GAM or a GA²M, with the figures that stand over the canvas."""

    curves: FigureRows
    equation: Note
    meaning: Note
    loglik: Figure
    deviance: Figure


def additive_model(scene: Scene, data: Dataset, state: Fitting, frame: Frame) -> AdditiveModel:
    model, colour = state.model.purified(), scene.view.colour
    grid = grid_for(scene, data, [colour] if colour else [], frame)
    unplotted = [feature.name for feature in model.features if feature.name not in grid.values]
    meaning = (
        Note("canvas.additive.pairs", n=len(model.pairs)) if model.pairs else Note("canvas.additive.no_pairs")
    )
    return {
        **grid.described(exposure_in_words(scene, data, frame)),
        "curves": _curves(model, scene, data, grid, frame),
        "equation": _equation(model, data),
        "meaning": Note("canvas.additive.averaged", meaning=meaning) if unplotted else meaning,
        "loglik": state.log_likelihood,
        "deviance": state.deviance,
    }


def _equation(model: Ga2m, data: Dataset) -> Note:
    terms = [joined(["f(", joined(model.names(key), ", "), ")"]) for key in model.tables]
    if len(terms) > _MOST_TERMS_WRITTEN:
        first_pair = terms[len(model.features) :][:1]
        terms = [*terms[:2], "…", *first_pair, *["…"] * (len(model.pairs) > 1)]
    per = "" if data.exposure is None else "_exposure"
    return Note(
        f"canvas.additive.equation{per}",
        count=data.target,
        base=math.exp(model.intercept),
        terms=joined(piece for term in terms for piece in (" × ", term)),
    )


@np.errstate(all="ignore")
def _curves(model: Ga2m, scene: Scene, data: Dataset, grid: Grid, frame: Frame) -> list[Vector]:
    """One for each colour group."""
    x, colour = data.feature(scene.view.x) if scene.view.x else None, scene.view.colour
    offset = 0 if data.exposure is None else math.log(frame.exposure)
    groups = [np.ones(len(data), bool)]
    if colour and grid.groups != [None]:
        groups = [data.feature(colour).values == value for value in grid.by_group(grid.values[colour])[:, 0]]
    return [np.exp(offset + partial_dependence(model, x, grid.xs, rows)) for rows in groups]
