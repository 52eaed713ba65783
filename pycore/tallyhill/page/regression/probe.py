"""What the fit predicts at the probe, and for the rows whose count is blank."""

import math
from collections.abc import Mapping
from dataclasses import replace
from statistics import mode
from typing import TypedDict

import numpy as np

from tallyhill.data.table import Column, Table
from tallyhill.glm import inference
from tallyhill.glm.fit import Fit
from tallyhill.glm.predict import Prediction
from tallyhill.names import column_name
from tallyhill.notes import InputError, Note
from tallyhill.page.canvas.bars import LARGEST_MEAN
from tallyhill.scene.model import Scene
from tallyhill.scene.prediction import coded, exposure_of, prediction_for
from tallyhill.strict_json import Figure, FigurePair

_MOST_LISTED = 100


class Predicted(TypedDict):
    says: Note
    exposure: float
    """What an axis of rates divides these figures by."""
    eta: Figure
    eta_se: Figure
    symbol: str
    mean: Figure
    interval: FigurePair
    """95%, of the mean."""
    count: FigurePair
    """95%, of a new count."""
    zero: Figure


class BlankRow(TypedDict):
    row: int
    cells: list[Note]
    mean: Figure
    interval: FigurePair


class Blank(TypedDict):
    n: int
    listed: list[BlankRow]


class Probe(TypedDict):
    cells: list[tuple[str, Figure]]
    """x, the model's other columns and the exposure, as the table would hold them."""
    predicted: Predicted | None
    notes: list[Note]
    blank: Blank


@np.errstate(all="ignore")
def probe_at(scene: Scene, fit: Fit, given: Mapping[str, float], exposure: float) -> Probe:
    if not fit.has_fitted_values:
        raise InputError("points.no_fit", why=inference.status_of_other_rows(fit))
    per = exposure_of(scene, fit)
    names = [name for name in dict.fromkeys([scene.view.x, *fit.columns, per]) if name is not None]
    # The exposure starts where the canvas's curves are drawn.
    held = {per: exposure} if per == scene.framed_exposure else {}
    cells = {
        name: given.get(name, held.get(name) or _typical(scene, fit.without_separated, name))
        for name in names
    }
    row = Table(
        tuple(
            replace(scene.table[n], values=np.array([cells.get(n, 0.0)])) for n in [*names, fit.data.target]
        )
    )
    at, predicted = prediction_for(scene, fit, row), None
    if at.diverges()[0]:
        notes = inference.notes(fit)[:1]
    elif np.isfinite(at.mean()[0]):
        predicted = _predicted(at, cells.get(scene.exposure_by_role or "", exposure))
        notes = [*_beyond_the_data(fit, cells), *_caveats(scene, fit)]
    else:
        notes = [_why_none(fit, row, per)]
    return {
        "cells": [*cells.items()],
        "predicted": predicted,
        "notes": notes,
        "blank": _blank(scene, fit, names),
    }


def _typical(scene: Scene, fit: Fit, name: str) -> float:
    """The commonest level, or the mean with no more digits than the column's spread calls for."""
    column = scene.table[name].take(fit.data.rows)
    seen = column.observed
    if len(seen) == 0:
        return math.nan
    if column.is_categorical or name in (*scene.named("categorical"), *fit.spec.factors) or np.ptp(seen) == 0:
        return float(mode(np.sort(seen).tolist()))
    digits = 2 - math.floor(math.log10(np.ptp(seen)))
    return round(float(seen.mean()), 0 if column.kind == "date" else digits)


def _predicted(at: Prediction, exposure: float) -> Predicted:
    fit, mean = at.fit, float(at.mean()[0])
    counts = at.count_interval() if abs(mean) < LARGEST_MEAN else None
    has_distribution = fit.model.has_likelihood and not fit.model.is_linear
    key = "points.chance" if fit.model.is_binary else "points.expects"
    return {
        "says": Note(key, count=fit.data.target, mean=mean),
        "exposure": exposure,
        "eta": math.nan if fit.is_logarithmic else at.predictors()[0][0],
        "eta_se": at.link_se()[0],
        "symbol": fit.model.mean_symbol,
        "mean": mean,
        "interval": np.ravel(at.mean_interval()),
        "count": np.ravel(counts) if counts else [math.nan] * 2,
        "zero": np.exp(at.log_probability(np.zeros(1), fit.coefficients))[0]
        if has_distribution
        else math.nan,
    }


def _beyond_the_data(fit: Fit, cells: Mapping[str, float]) -> list[Note]:
    notes = []
    for column in map(fit.data.feature, fit.columns):
        low, high = column.values.min(), column.values.max()
        if not column.is_categorical and not low <= cells[column.name] <= high:
            notes.append(
                Note("points.beyond", column=column.name, low=column.label(low), high=column.label(high))
            )
    return notes


def _caveats(scene: Scene, fit: Fit) -> list[Note]:
    holds = {
        "points.eta_of_counts": fit.block("zero") is not None,
        "points.no_distribution": not fit.model.has_likelihood,
        "points.unestimated": any(design.notes for design in fit.designs.values()),
        "points.not_robust": scene.view.robust,
    }
    return [Note(key) for key, is_true in holds.items() if is_true]


def _why_none(fit: Fit, row: Table, exposure: str | None) -> Note:
    if exposure and row[exposure].values[0] <= 0:
        return Note("points.needs_exposure", column=column_name(exposure))
    for name in fit.columns:
        column = fit.data.feature(name)
        has_levels = column.is_categorical or name in fit.spec.factors
        if has_levels and coded(row[name], column)[0] not in column.values:
            return Note("canvas.row.new_level", column=column_name(name))
    return Note("points.no_value")


def _blank(scene: Scene, fit: Fit, names: list[str]) -> Blank:
    blank = np.flatnonzero(np.isnan(scene.table[fit.data.target].values))
    first = blank[:_MOST_LISTED]
    rows = scene.table.take(first)
    if len(rows) == 0:
        return {"n": 0, "listed": []}
    at = prediction_for(scene, fit, rows)
    means, intervals = at.mean(), np.column_stack(at.mean_interval())
    means[at.diverges()] = intervals[at.diverges()] = np.nan
    listed: list[BlankRow] = [
        {
            "row": row,
            "cells": [_cell(rows[name], k) for name in names],
            "mean": means[k],
            "interval": intervals[k],
        }
        for k, row in enumerate(first.tolist())
    ]
    return {"n": len(blank), "listed": listed}


def _cell(column: Column, row: int) -> Note:
    return Note("report.setting", column=column.name, value=column.label(column.values[row]) or "–")
