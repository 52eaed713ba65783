"""x's effect as one short sentence, to stand under the equation."""

import math

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.design import Regressor
from tallyhill.glm.fit import Fit
from tallyhill.names import column_name
from tallyhill.notes import Note
from tallyhill.report.equation import form_of, reads_as_plural, unit_for
from tallyhill.report.numbers import percent_from_one
from tallyhill.special import LARGEST_LOG

_NO_CHANGE = 1e-9
_MOST_NAMES = 3


def effect(fit: Fit, x: str | None, coefficients: Vector) -> Note | None:
    """What x does, and which predictors that is adjusted for. The coefficients are in real units."""
    own = [(j, r) for j, r in fit.designs["count"].numbered if x in r.term.columns]
    if not own or x is None or not np.isfinite(coefficients).all():
        return None
    j, regressor = own[0]
    terms = [term.label for term in fit.spec.terms if x in term.columns]
    if len({r.term for _, r in own}) > 1:
        return Note("report.effect_varies", x=column_name(x), terms=terms)
    is_number = regressor.term.kind in ("column", "log") and regressor.levels == (None,)
    if not is_number and not regressor.is_contrast:
        return Note("formula.effect_curved", x=column_name(x), term=regressor.term.label)
    when, unit = _when(fit, regressor)
    change = _change(fit, float(coefficients[j]) * unit)
    return change and _with_the_others(fit, x, when, change)


def _when(fit: Fit, regressor: Regressor) -> tuple[Note, float]:
    """A move in x, and its size in the regressor's units."""
    column, level = fit.data.feature(regressor.term.columns[0]), regressor.levels[0]
    if level is not None:
        return Note("report.each.level", column=level.column, level=level.label, base=level.reference), 1.0
    if regressor.term.kind == "log":
        return Note("formula.each_doubling", column=column.name), math.log(2)
    unit = unit_for(float(np.ptp(column.values)))
    return Note(f"report.each.{column.kind}", column=column.name, n=unit), unit


def _change(fit: Fit, change: float) -> Note | None:
    """Of a change in the predictor. None if its ratio is past what a float can hold."""
    count, what, way = fit.data.target, _what(fit), "up" if change > 0 else "down"
    if abs(change) < _NO_CHANGE:
        return Note(f"report.change.{what}.same", count=count)
    if fit.model.is_linear:
        return Note(f"report.change.{what}.{way}_by", count=count, size=abs(change))
    if abs(change) > LARGEST_LOG:
        return None
    ratio = math.exp(change)
    if not 0.01 < ratio < 2:
        return Note(f"report.change.{what}.times", count=count, ratio=ratio)
    return Note(f"report.change.{what}.{way}", count=count, percent=percent_from_one(ratio))


def _what(fit: Fit) -> str:
    if (form := form_of(fit)) in ("part", "logistic"):
        return form
    if fit.data.exposure is not None:
        return "rate"
    return "count" if reads_as_plural(fit.data.target) else "mean"


def _with_the_others(fit: Fit, x: str, when: Note, change: Note) -> Note:
    used = {name for regressor in fit.designs["count"].regressors for name in regressor.term.columns}
    in_offset = {*(fit.spec.offset.columns if fit.spec.offset else ())} - used
    in_any_part = {
        name for design in fit.designs.values() for r in design.regressors for name in r.term.columns
    }
    elsewhere = in_offset | (in_any_part - used)
    others = [column.name for column in fit.data.features if column.name not in (x, *elsewhere)]
    adjusted = [name for name in others if name in used]
    if not adjusted:
        return Note("report.effect_unadjusted" if others else "report.effect", when=when, change=change)
    if len(adjusted) > _MOST_NAMES:
        adjusted = [*adjusted[: _MOST_NAMES - 1], "…"]
    return Note("report.effect_adjusted", when=when, change=change, others=adjusted)
