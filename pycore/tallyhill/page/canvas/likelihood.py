"""What one row adds to the log-likelihood, and the distribution that it is measured against."""

import math
from typing import TypedDict

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.dataset import Dataset
from tallyhill.formula import Model
from tallyhill.ga2m.iterates import Linear
from tallyhill.ga2m.model import Ga2m
from tallyhill.glm.families import Counts
from tallyhill.glm.fit import Fit
from tallyhill.glm.models import MODELS
from tallyhill.glm.models.poisson import POISSON, poisson
from tallyhill.glm.predict import Prediction
from tallyhill.names import joined
from tallyhill.notes import InputError, Note
from tallyhill.page.canvas.bars import LARGEST_MEAN, Bars, Bell, bars, bell, normal_bars
from tallyhill.page.canvas.row import Cells, Row
from tallyhill.report.equation import reads_as_plural
from tallyhill.report.fitted import FittedScene
from tallyhill.report.grid import Frame
from tallyhill.report.numbers import in_full, probability_from, to_a_decimal
from tallyhill.strict_json import Figure


class Likelihood(TypedDict):
    """In counts, for the row's own exposure and other columns."""

    expected: Figure
    bars: Bars
    probability: Figure
    """For least squares, a density."""
    log: Figure
    bell: Bell | None
    says: list[Note]
    """Two short lines, or one sentence on why there is nothing to show."""


@np.errstate(all="ignore")
def likelihood(view: FittedScene, beta: Vector, cells: Cells, frame: Frame, with_bell: bool) -> Likelihood:
    fit = view.fit
    if len(beta) != len(fit.coefficients):
        raise InputError("canvas.row.other_model")
    try:
        row = Row.of(view.scene, fit, cells)
    except InputError as refusal:
        return _nothing(refusal.note)
    if fit.is_exact_line:
        return _nothing(Note("glm.exact_line"))
    here = Prediction.at(fit, row.values, 1, row.exposure)
    expected, log = float(here.mean(beta)[0]), float(here.log_probability(np.array([row.count]), beta)[0])
    if not math.isfinite(expected + log):
        return _nothing(Note("canvas.row.overflows"))
    model, target = fit.spec.model, fit.data.target
    line, source = view.line_for_bell(with_bell), "curve" if _is_on_curve(view, row, frame) else "model"
    return {
        "expected": expected,
        "bars": _bars(fit, here.predictors(beta)) if abs(expected) < LARGEST_MEAN else [],
        "probability": np.exp(log),
        "log": log,
        "bell": bell(line, here.designs[0][0], row.exposure) if line else None,
        "says": [_expects(model, target, source, expected), _adds(model, target, row.count, log)],
    }


def under_additive_model(model: Linear | Ga2m, data: Dataset, row: int) -> Likelihood:
    """Of a row of the table, under the model of a stage after the regression."""
    if row not in data.rows:
        return _nothing(Note("ga2m.row_left_out", row=row + 1))
    at = [data.place_of(row)]
    eta, count = np.log(model.predict(data.offset)[at]), data.counts[at]
    expected, log = math.exp(eta[0]), float(poisson(Counts(count), eta).log_probability[0])
    return {
        "expected": expected,
        "bars": bars(POISSON, [eta]) if expected < LARGEST_MEAN else [],
        "probability": math.exp(log),
        "log": log,
        "bell": None,
        "says": [
            _expects("poisson", data.target, "model", expected),
            _adds("poisson", data.target, count[0], log),
        ],
    }


def _nothing(why: Note) -> Likelihood:
    return {
        "expected": math.nan,
        "bars": [],
        "probability": math.nan,
        "log": math.nan,
        "bell": None,
        "says": [why],
    }


def _is_on_curve(view: FittedScene, row: Row, frame: Frame) -> bool:
    scene, drawn = view.scene, view.grid(frame).values
    others = (row.values.keys() & drawn.keys()) - {scene.view.x}
    is_framed = view.fit.data.exposure is not None and scene.framed_exposure is not None
    has_same_exposure = not is_framed or row.exposure == frame.exposure
    return has_same_exposure and all(row.values[name][0] in drawn[name] for name in others)


def _bars(fit: Fit, predictors: list[Vector]) -> Bars:
    """Those of the likelihood that is climbed: Poisson's for quasi-Poisson, and σ² = RSS/n for least squares."""
    if not fit.model.is_linear:
        return bars(fit.problem.family, predictors)
    mean, variance = fit.problem.family.moments(*predictors)
    return normal_bars(mean[0], math.sqrt(variance[0]))


def _expects(model: Model, count: str, source: str, expected: float) -> Note:
    who = Note(f"canvas.row.{source}")
    if MODELS[model].is_binary:
        chance = probability_from(math.log(expected)) if expected else "0"
        return Note("canvas.row.chance", who=who, count=count, chance=chance)
    key = "canvas.row.expects" if reads_as_plural(count) else "canvas.row.expects_value"
    return Note(key, who=who, count=count, expected=to_a_decimal(expected))


def _adds(model: Model, target: str, count: float, log: float) -> Note:
    event = joined([target, " > 0"]) if MODELS[model].is_binary and count else in_full(count)
    kind = (
        "density"
        if MODELS[model].is_linear
        else "probability"
        if MODELS[model].has_likelihood
        else "poissons"
    )
    return Note(f"canvas.row.{kind}", event=event, p=probability_from(log), log=to_a_decimal(log))
