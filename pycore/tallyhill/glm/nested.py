"""The analysis of deviance: does a model fit better than a smaller one that it contains?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.formula import Spec, Term
from tallyhill.formula.models import model_label
from tallyhill.glm.design import Design
from tallyhill.glm.families import Part
from tallyhill.glm.fit import Fit, fit
from tallyhill.glm.optimisation.peaks import MOST_STEPS
from tallyhill.glm.optimisation.solver import Step, climb
from tallyhill.notes import InputError
from tallyhill.special import chi2_tail, f_tail

_ROUNDING = 1e-6
"""What may be left of a column of unit size that lies in a model's span. A year squared loses eight digits."""


@dataclass(frozen=True)
class Scale:
    """An estimate of the dispersion φ, and the degrees of freedom that it rests on."""

    name: Literal["pearson", "deviance"]
    value: float
    df: int


@dataclass(frozen=True)
class Drop:
    """The fall in deviance that `df` more coefficients bring. Without a scale, φ is taken to be 1."""

    deviance: float
    df: int
    scale: Scale | None

    @property
    def statistic(self) -> float:
        """χ² = the drop, or F = (drop / df) / φ."""
        if self.scale is None:
            return self.deviance
        return self.deviance / self.df / self.scale.value if self.df > 0 else math.nan

    @property
    def p(self) -> float:
        if self.df <= 0 or math.isnan(self.statistic):
            return math.nan
        if self.scale is None:
            return chi2_tail(self.statistic, self.df)
        return f_tail(self.statistic, self.df, self.scale.df)


def null_deviance(model: Fit) -> float:
    """Of the intercept and the offset alone, on the same rows. As in R, it has no intercept if the model has none."""
    if model.model.deviance is None:
        return math.nan
    return _refitted(model, replace(model.spec, terms=()))[0]


def anova(one: Fit, other: Fit) -> Drop:
    """R's `anova` of two models, in either order. An F test is scaled by the larger model's Pearson χ²/df."""
    if not has_same_rows(one, other):
        sizes = len(one.data), len(other.data)
        key = "tests.other_counts" if sizes[0] == sizes[1] else "tests.other_rows"
        raise InputError(key, first=sizes[0], second=sizes[1])
    if one.model is not other.model:
        first, second = (model_label(each.spec.model) for each in (one, other))
        raise InputError("tests.other_model", first=first, second=second)
    smaller, larger = sorted((one, other), key=size)
    _require_nested(smaller, larger)
    if size(smaller) == size(larger):
        raise InputError("tests.same_model")
    if deviances_compare(larger):
        drop = smaller.deviance - larger.deviance
    else:
        drop = 2 * (larger.log_likelihood - smaller.log_likelihood)
    return Drop(max(drop, 0.0), size(larger) - size(smaller), _scale(larger, "pearson"))


def drop1(model: Fit) -> Iterator[tuple[Term, Drop]]:
    """R's `drop1`: the model without each term in turn. An F test is scaled by the whole model's deviance/df."""
    spec, whole = model.spec, _minus_twice_loglik(model)
    for term in droppable(model):
        terms, zero_terms = (tuple(t for t in part if t != term) for part in (spec.terms, spec.zero_terms))
        deviance, coefficients = _refitted(model, replace(spec, terms=terms, zero_terms=zero_terms))
        df = size(model) - coefficients
        yield term, Drop(max(deviance - whole, 0.0) if df else 0.0, df, term_scale(model))


def term_scale(model: Fit) -> Scale | None:
    return _scale(model, "deviance")


def droppable(model: Fit) -> list[Term]:
    """The rule of marginality: a term is not tested while an interaction holds it."""
    variables = {term: set(term.variables) for term in model.terms}
    return [term for term, own in variables.items() if not any(own < other for other in variables.values())]


def size(model: Fit) -> int:
    return sum(len(design.names) for design in model.designs.values())


def has_same_rows(one: Fit, other: Fit) -> bool:
    """A likelihood knows its rows only by their counts, so a copy of the table will do."""
    return np.array_equal(one.data.counts, other.data.counts)


def deviances_compare(model: Fit) -> bool:
    """With a θ of its own, each fit's deviance is measured from a different perfect fit."""
    return model.model.deviance is not None and "spread" not in model.model.parts


def _require_nested(smaller: Fit, larger: Fit) -> None:
    """Every predictor that the smaller model can make, the larger can too, however each is written."""
    for part, design in larger.designs.items():
        if not _spans(design, smaller.designs[part].matrix):
            raise InputError("tests.not_nested")
    gaps: dict[Part, Vector | float] = {
        "count": smaller.data.offset - larger.data.offset,
        "zero": smaller.problem.zero_offset - larger.problem.zero_offset,
    }
    for part, gap in gaps.items():
        if np.any(gap) and not _spans(larger.designs[part], np.reshape(gap, (-1, 1))):
            raise InputError("tests.other_offset")


def _spans(design: Design, columns: Matrix) -> bool:
    """Whether Z − QQᵀZ = 0, for the design's X = QR."""
    q = np.linalg.qr(design.matrix).Q
    return bool((((columns - q @ (q.T @ columns)) ** 2).mean(axis=0) < _ROUNDING**2).all())


def _scale(model: Fit, name: Literal["pearson", "deviance"]) -> Scale | None:
    if not model.model.estimates_dispersion:
        return None
    total = model.pearson_chi2 if name == "pearson" else model.deviance
    has_spread = model.df_resid > 0 and total > model.problem.counts.rounding
    return Scale(name, total / model.df_resid if has_spread else math.nan, model.df_resid)


def _minus_twice_loglik(model: Fit) -> float:
    """Up to a constant: the deviance, in a model that has one."""
    return -2 * model.log_likelihood if model.model.deviance is None else model.deviance


@np.errstate(all="ignore")
def _refitted(model: Fit, spec: Spec) -> tuple[float, int]:
    """The deviance and the size of a smaller model on the same rows. As in R, the negative binomial keeps its θ."""
    if not model.model.takes_theta_as_known:
        smaller = fit(model.data, spec)
        return _minus_twice_loglik(smaller), size(smaller)
    poisson = fit(model.data, replace(spec, model="poisson"))
    if (spread := model.block("spread")) is None:
        return poisson.deviance, size(poisson) + 1
    design = poisson.designs["count"]
    problem = replace(model.problem, designs=(design.whitened(), model.problem.designs[1]))
    start = np.append(np.linalg.solve(design.whitener, poisson.coefficients), model.coefficients[spread])
    top = problem.at(start)
    for step in islice(climb(top, _newton_holding_theta, slack=problem.counts.rounding), MOST_STEPS):
        top = step
    return model.deviance_at(problem.predictors(top.coefficients)), len(start)


def _newton_holding_theta(step: Step) -> Vector:
    return np.append(np.linalg.lstsq(step.information[:-1, :-1], step.score[:-1], rcond=None)[0], 0.0)
