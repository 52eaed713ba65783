"""What each coefficient says, for a step in its term that means something."""

import math
from dataclasses import dataclass

import numpy as np

from tallyhill.formula import Term
from tallyhill.glm.design import Regressor
from tallyhill.glm.families import Part
from tallyhill.glm.fit import Fit
from tallyhill.glm.inference import Estimate
from tallyhill.names import column_name
from tallyhill.notes import Note
from tallyhill.report.equation import unit_for
from tallyhill.report.numbers import in_full, percent_from_one, significant
from tallyhill.special import capped_exp, sigmoid

_NO_CHANGE = 1e-9


@dataclass(frozen=True)
class Unit:
    size: float = 1.0
    """In the regressor's own units."""
    label: Note | None = None


def unit_of(fit: Fit, estimate: Estimate) -> Unit:
    """A level, a doubling, or a round step that suits the regressor's range."""
    regressor, design = estimate.regressor, fit.designs[estimate.part]
    if regressor is None or None not in regressor.levels or regressor.is_of_basis:
        return Unit()
    numbers = [
        v for v, level in zip(regressor.term.variables, regressor.levels, strict=True) if level is None
    ]
    # A product with a level takes the step of its one number, so that it can be multiplied with the main effect.
    if any(numbers == [*Term.log(name).variables] for name in regressor.term.columns):
        return Unit(math.log(2), Note("coefficients.per_doubling"))
    j = design.regressors.index(regressor)
    # Rounded, since a range of exactly 1 comes back from the standardised column a hair short.
    size = unit_for(significant(float(np.ptp(design.column(j + design.has_intercept)) * design.scales[j]), 9))
    if size == 1:
        return Unit()
    return Unit(size, Note(f"coefficients.per{'_days' * _is_date(fit, regressor)}", step=in_full(size)))


def meaning(fit: Fit, estimate: Estimate) -> Note | None:
    """A column that is also in a square or a product has no one effect of its own."""
    regressor = estimate.regressor
    if regressor is None:
        return _zero_share(fit) if estimate.part == "zero" else None
    if math.isnan(estimate.value):
        return None
    term, level = regressor.term, regressor.levels[0]
    terms = dict.fromkeys(other.term for other in fit.designs[estimate.part].regressors)
    columns = [column_name(name) for name in term.columns]
    others = [t.label for t in terms if t != term and {*term.columns} & {*t.columns}]
    if regressor.is_of_basis:
        return Note("functions.basis_column", term=term.label)
    if term.kind != "product" and level is not None and not regressor.is_contrast:
        return Note("functions.own_level", term=term.label)
    if term.kind == "other" and level is None and not others:
        return Note("formula.effect_curved", x=columns, term=term.label)
    if term.kind == "product" and not {*term.variables} <= {
        t.variables[0] for t in terms if len(t.variables) == 1
    }:
        return Note("report.term_nested")
    if term.kind in ("square", "product"):
        return Note(f"report.term_{term.kind}", first=columns[0], last=columns[-1])
    if others:
        return Note("report.read_with", name=estimate.label, terms=others)
    column, size = columns[0], unit_of(fit, estimate).size
    if level is not None:
        when = Note(
            "report.when_level",
            column=column if level.column in term.columns else level.column,
            level=level.label,
            base=level.reference,
        )
    elif term.kind == "log":
        when = Note("report.when_doubled", column=column)
    else:
        when = Note(
            "report.when_days" if _is_date(fit, regressor) else "report.when_more", column=column, n=size
        )
    return _change(fit, estimate.part, when, estimate.value * size)


def _is_date(fit: Fit, regressor: Regressor) -> bool:
    return regressor.term.kind == "column" and fit.data.feature(regressor.term.columns[0]).kind == "date"


def _zero_share(fit: Fit) -> Note | None:
    """The two kinds of zero part run opposite ways: one gives the chance of a zero, the other of a count."""
    parts = fit.problem.family.parts
    if "zero" not in parts:
        return None
    percent = 100 * float(sigmoid(fit.predictors[parts.index("zero")]).mean())
    return Note(f"coefficients.share.{fit.model.zero_part}", percent=round(percent, 1))


def _change(fit: Fit, part: Part, when: Note, change: float) -> Note:
    what = Note(f"report.what.{_what(fit, part)}")
    scale = float(fit.data.counts.std()) if fit.model.is_linear else 1
    if abs(change) <= _NO_CHANGE * scale:
        return Note("coefficients.same", when=when, what=what)
    if fit.model.is_linear:
        return Note("report.adds", when=when, change=change)
    ratio = capped_exp(change)
    key = "report.times" if ratio >= 3 or ratio < 0.005 else "report.higher" if ratio >= 1 else "report.lower"
    # Near 1 the ratio has the digits of its percentage: 1.6% higher is ×1.016.
    distance = significant(ratio - 1, 2)
    shown = in_full(1 + distance) if abs(distance) < 0.1 else ratio
    return Note(key, when=when, what=what, ratio=shown, percent=percent_from_one(ratio))


def _what(fit: Fit, part: Part) -> str:
    if fit.model.is_binary or part == "zero":
        return "odds_extra_zero" if fit.model.zero_part == "extra" else "odds_any"
    if fit.block("zero"):
        return "count_part"
    return "count" if fit.data.exposure is None else "rate"
