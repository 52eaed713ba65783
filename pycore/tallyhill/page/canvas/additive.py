"""The GAM and the GA²M on the canvas."""

import math

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Column
from tallyhill.ga2m.bins import Bins
from tallyhill.ga2m.inspection.sweeps import Fitting
from tallyhill.ga2m.model import Ga2m
from tallyhill.names import joined
from tallyhill.notes import Note
from tallyhill.report.grid import Curves, Frame, Grid, exposure_in_words, grid_for
from tallyhill.scene.model import Scene
from tallyhill.strict_json import (
    Figure,
    FigureRows,
)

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
        Note("views.additive.pairs", n=len(model.pairs)) if model.pairs else Note("views.additive.no_pairs")
    )
    return {
        **grid.described(exposure_in_words(scene, data, frame)),
        "curves": _curves(model, scene, data, grid, frame),
        "equation": _equation(model, data),
        "meaning": Note("views.additive.averaged", meaning=meaning) if unplotted else meaning,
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
        f"views.additive.equation{per}",
        count=data.target,
        base=math.exp(model.intercept),
        terms=joined(piece for term in terms for piece in (" × ", term)),
    )


@np.errstate(all="ignore")
def _curves(model: Ga2m, scene: Scene, data: Dataset, grid: Grid, frame: Frame) -> list[Vector]:
    """For each colour group, every term along x, averaged over the group's rows in its other feature."""
    x, colour = scene.view.x, scene.view.colour
    curves = []
    for k, group in enumerate(grid.groups):
        in_group = np.ones(len(data), bool)
        if colour and group is not None:
            in_group = data.feature(colour).values == grid.by_group(grid.values[colour])[k, 0]
        eta = np.full(len(grid.xs), model.intercept + (data.exposure is not None) * math.log(frame.exposure))
        for key, table in model.tables.items():
            names, bins = model.names(key), model.bins(key)
            if x is None or x not in names:
                eta += model.contribution(key)[in_group].mean()
                continue
            side = names.index(x)
            if len(key) == 2:
                other = bins[1 - side]
                shares = np.bincount(other.codes[in_group], minlength=other.size) / in_group.sum()
                table = (table.T if side else table) @ shares
            eta += _along(bins[side], table, data.feature(x), grid.xs)
        curves.append(np.exp(eta))
    return curves


def _along(bins: Bins, values: Vector, column: Column, xs: Vector) -> Vector:
    """Through the middles of the bins, and not beyond the data."""
    if bins.kind == "text":
        return np.append(values, np.nan)[
            bins.of(Column(column.name, np.array(column.shown, float), "text", column.levels))
        ]
    inside = (xs >= bins.edges[0] - np.ptp(xs) / 60) & (xs <= bins.edges[-1] + np.ptp(xs) / 60)
    return np.where(inside, np.interp(xs, bins.centres, values[: len(bins.centres)]), np.nan)
