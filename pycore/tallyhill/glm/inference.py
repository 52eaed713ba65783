"""What a fit reports: coefficients in real units with their uncertainty, and notes on its status."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import Literal

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.formula import Term
from tallyhill.formula.expressions import columns_of, value_of
from tallyhill.formula.models import model_label
from tallyhill.glm.design import Regressor, has_levels, levels_of_variable
from tallyhill.glm.families import Part
from tallyhill.glm.fit import Fit
from tallyhill.glm.robust import robust_covariance
from tallyhill.names import INTERCEPT
from tallyhill.notes import Note
from tallyhill.special import Z_95, normal_tail, t_95, t_tail


@dataclass(frozen=True)
class Estimate:
    """NaN stands for what is undefined. The intercept has no regressor."""

    part: Part
    regressor: Regressor | None
    name: str
    value: float
    se: float

    @property
    def label(self) -> str:
        return self.regressor.label if self.regressor else INTERCEPT

    @property
    def statistic(self) -> float:
        """β / its standard error."""
        return self.value / self.se if self.se > 0 else math.nan


def statistic_name(fit: Fit) -> Literal["z", "t"]:
    return "t" if fit.model.estimates_dispersion else "z"


def covariance(fit: Fit, robust: bool) -> Matrix:
    """Of the standardised coefficients: the model's own with its dispersion, or the sandwich."""
    return robust_covariance(fit) if robust else fit.covariance * fit.dispersion


def estimates(fit: Fit, robust: bool = False) -> list[Estimate]:
    """Those of the count part, then those of the zero part. Robust standard errors are HC0."""
    transform = fit.to_real_units
    values = np.where(fit.undefined, np.nan, transform @ fit.coefficients)
    errors = np.where(fit.undefined, np.nan, standard_errors(covariance(fit, robust), transform))
    found = []
    for part, design in fit.designs.items():
        block = fit.block(part)
        regressors = [None] * design.has_intercept + [*design.regressors]
        for j, regressor in enumerate(regressors if part != "spread" else []):
            value, se = (values[block][j], errors[block][j]) if block else (math.nan, math.nan)
            found.append(Estimate(part, regressor, design.names[j], float(value), float(se)))
    return found


def covariance_of_estimates(fit: Fit, robust: bool) -> Matrix:
    """T V Tᵀ, with a row and a column for each of `estimates`. NaN where one has no finite value."""
    transform = np.where(fit.undefined[:, None], np.nan, fit.to_real_units)
    whole = np.pad(transform @ covariance(fit, robust) @ transform.T, (0, 1), constant_values=np.nan)
    places = []
    for part, design in fit.designs.items():
        block, size = fit.block(part), len(design.names) * (part != "spread")
        # A part that has gone to its boundary takes the padding.
        places += [block.start + j if block else -1 for j in range(size)]
    return whole[np.ix_(places, places)]


def standard_errors(covariance: Matrix, transform: Matrix) -> Vector:
    """√diag(T V Tᵀ), for V the covariance of b, and β = T b.

    V is φ times the inverse of the information, or the sandwich.
    T takes the standardised coefficients b to real units.
    """
    variances = ((transform @ covariance) * transform).sum(axis=1)
    return np.sqrt(np.abs(variances))


def wald_critical_value(fit: Fit) -> float:
    """Standard errors to either end of a 95% Wald interval: t where the dispersion is estimated, else z."""
    return t_95(fit.df_resid) if fit.model.estimates_dispersion and fit.df_resid > 0 else Z_95


def wald_interval(fit: Fit, estimate: Estimate) -> tuple[float, float]:
    """β ± the critical value × its standard error."""
    half_width = wald_critical_value(fit) * estimate.se
    return estimate.value - half_width, estimate.value + half_width


def p_value(fit: Fit, estimate: Estimate) -> float:
    if not estimate.se > 0:
        return math.nan
    z = abs(estimate.statistic)
    return 2 * (t_tail(z, fit.df_resid) if fit.model.estimates_dispersion else normal_tail(z))


def notes(fit: Fit) -> list[Note]:
    """The most important first."""
    designs = dict.fromkeys(fit.designs.values())
    found = [*_divergence(fit), *_boundary(fit), *(note for design in designs for note in design.notes)]
    if fit.is_exact_line:
        found.append(Note("glm.exact_line"))
    elif fit.df_resid <= 0 and fit.status != "no_mle":
        found.append(Note("glm.saturated"))
    # A regression's note on repeated rows also says where it differs from R's.
    in_full = {"data.weighted": "glm.weighted_line" if fit.model.is_linear else "glm.weighted"}
    found += [Note(in_full.get(note.key, note.key), **note.args) for note in fit.data.notes]
    return list({repr(note): note for note in found}.values())


def of_other_rows(fit: Fit, note: Note) -> Note:
    """A note about `fit.without_separated`, which as it stands may be false of the whole table."""
    if fit.without_separated is fit:
        return note
    return Note("glm.of_other_rows", n=int(fit.separated.sum()), note=note)


def status_of_other_rows(fit: Fit) -> Note:
    """Why the rows that are not separated have no ordinary fit."""
    return of_other_rows(fit, notes(fit.without_separated)[0])


def _boundary(fit: Fit) -> list[Note]:
    y = fit.data.counts
    if not y.any():
        return []
    gone = [part for part in fit.model.parts if fit.block(part) is None]
    simpler = fit.problem.family.name
    found = [Note(f"glm.boundary_{part}") for part in gone]
    if gone:
        found.append(Note("glm.simpler_is_enough", model=model_label(simpler)))
    if fit.is_logarithmic:
        found.append(Note("glm.logarithmic"))
    if fit.model.zero_part == "any" and y.all():
        found.append(Note("glm.hurdle_without_zeros"))
    return found


def _divergence(fit: Fit) -> list[Note]:
    if fit.status != "no_mle":
        return []
    y, model = fit.data.counts, fit.model
    if not y.any():
        return [Note("glm.all_zero", column=fit.data.target)]
    if model.is_binary and y.all():
        return [Note("glm.none_zero", column=fit.data.target)]
    found = []
    for part in ("count", "zero"):
        block, design = fit.block(part), fit.designs.get(part)
        if not block or not design or not fit.undefined[block].any() or (part == "zero" and y.all()):
            continue
        names = [label for label, lost in zip(design.labels, fit.undefined[block], strict=True) if lost]
        names = names[1:] if names[0] == "(Intercept)" and len(names) > 1 else names
        if part == "zero" or model.is_binary:
            # Where levels hold every zero, all coefficients run off, but only those levels are the cause.
            if fit.separated[y == 0].all():
                names = _empty_levels(fit, fit.spec.zero_terms if part == "zero" else fit.spec.terms) or names
            found.append(Note("glm.separated_zero" if part == "zero" else "glm.separated", names=names))
        elif empty := _empty_levels(fit, fit.spec.terms):
            found.append(Note("glm.level_all_zero", names=empty))
        else:
            found.append(
                Note("glm.runaway_hurdle" if model.zero_part == "any" else "glm.runaway", names=names)
            )
    return found


def _empty_levels(fit: Fit, terms: Iterable[Term]) -> list[str]:
    """The commonest cause of a coefficient that diverges: a level, or a product's cell, whose counts are all 0.

    It is named even when it is the reference level. A cell is not named within a level that is.
    """
    data, names = fit.data, []
    is_named = np.zeros(len(data), bool)
    for term in sorted(terms, key=lambda term: len(term.variables)):
        if not all(has_levels(each, data.feature(columns_of(each)[0])) for each in term.variables):
            continue
        values = {name: data.feature(name).values for name in term.columns}
        codes = np.array([value_of(each, values) for each in term.variables])
        with_counts = set(zip(*codes[:, data.counts > 0].tolist(), strict=True))
        unnamed = ~is_named | (len(term.variables) == 1)
        empty = set(zip(*codes[:, unnamed].tolist(), strict=True)) - with_counts
        for levels in product(*(levels_of_variable(data, each, {}) for each in term.variables)):
            if (cell := tuple(level.value for level in levels)) in empty:
                names.append(Regressor(term, levels).name)
                is_named |= np.equal(codes.T, cell).all(axis=1)
    return names
