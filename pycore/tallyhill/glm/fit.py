"""Fit a regression, and say whether it has an answer."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from tallyhill.arrays import Mask, Matrix, Vector
from tallyhill.data.dataset import Dataset
from tallyhill.formula import Model, Spec, Term
from tallyhill.formula.expressions import Values
from tallyhill.glm.design import Design, design_for, rows_with_levels
from tallyhill.glm.design.coded import DesignMatrix
from tallyhill.glm.families import Counts, Family, Part
from tallyhill.glm.models import MODELS
from tallyhill.glm.optimisation.elimination import quick_newton
from tallyhill.glm.optimisation.peaks import Peaks
from tallyhill.glm.optimisation.solver import Problem, Step, weighted_product
from tallyhill.notes import InputError, Note

Status = Literal["ok", "boundary", "no_mle"]
_VANISHING_THETA = 1e-3
"""Below this, a zero-truncated negative binomial is within about 0.1% of its limit."""


@dataclass(frozen=True, eq=False)
class Fit:
    """On a boundary, `problem` is that of the simpler family which is enough."""

    spec: Spec
    data: Dataset
    designs: dict[Part, Design]
    problem: Problem
    coefficients: Vector
    """Of the standardised columns, part after part."""
    covariance: Matrix
    """Before any dispersion is applied."""
    null_space: Matrix
    """Of the information: its columns are the directions along which the log-likelihood is flat."""

    @property
    def model(self) -> Family:
        """The record of the model that was asked for."""
        return MODELS[self.spec.model]

    @property
    def terms(self) -> tuple[Term, ...]:
        """Of the parts that the model has, each once."""
        return as_used(self.spec).all_terms

    @property
    def columns(self) -> tuple[str, ...]:
        """Those that the model reads."""
        return as_used(self.spec).columns

    def as_model(self, model: Model) -> "Fit":
        """Another model, on the same rows and terms."""
        return fit(self.data, replace(self.spec, model=model))

    @cached_property
    def to_real_units(self) -> Matrix:
        return block_diagonal([self.designs[part].to_real_units for part in self.problem.family.parts])

    def block(self, part: Part) -> slice | None:
        parts = self.problem.family.parts
        return self.problem.blocks[parts.index(part)] if part in parts else None

    def is_undefined(self, combinations: Matrix) -> Mask:
        """Which of these combinations of the coefficients have no finite estimate."""
        return np.linalg.norm(combinations @ self.null_space, axis=1) > 1e-4 * np.linalg.norm(
            combinations, axis=1
        )

    @cached_property
    def undefined(self) -> Mask:
        """The coefficients, in real units, that have no finite estimate."""
        return self.is_undefined(self.to_real_units)

    @cached_property
    def predictors(self) -> list[Vector]:
        return self.problem.predictors(self.coefficients)

    @cached_property
    def moments(self) -> tuple[Vector, Vector]:
        with np.errstate(all="ignore"):
            return self.problem.family.moments(*self.predictors)

    @property
    def response(self) -> Vector:
        return self.problem.counts.positive if self.model.is_binary else self.data.counts

    @cached_property
    def log_likelihood(self) -> float:
        if self.is_exact_line:
            return math.inf
        with np.errstate(all="ignore"):
            return self.problem.at(self.coefficients).log_likelihood

    @property
    def is_exact_line(self) -> bool:
        return self.model.with_variance is not None and self.problem.family is self.model

    @property
    def aic(self) -> float:
        """2k − 2 log L, for a model with k parameters."""
        return 2 * (self.n_parameters - self.log_likelihood)

    @property
    def n_parameters(self) -> int:
        """θ and σ count, and so does a part that has gone to its boundary."""
        size = sum(len(self.designs[part].names) for part in self.model.parts)
        return size + (self.model.with_variance is not None)

    @property
    def df_resid(self) -> int:
        """As in R, θ takes no degree of freedom from the negative binomial, but one from its zero-inflated form."""
        parts = self.model.parts if "zero" in self.designs else ("count",)
        return len(self.data) - sum(len(self.designs[part].names) for part in parts)

    @property
    def theta(self) -> float:
        return self.theta_at(self.coefficients)

    @property
    def is_logarithmic(self) -> bool:
        """A hurdle's θ goes to 0, and λ with it. The counts above zero follow the logarithmic series in λ/θ."""
        return self.model.zero_part == "any" and self.theta < _VANISHING_THETA

    def theta_at(self, coefficients: Vector) -> float:
        block = self.block("spread")
        return math.inf if block is None else float(np.exp(coefficients[block][0]))

    @cached_property
    @np.errstate(all="ignore")
    def pearson_chi2(self) -> float:
        """Σ (y − μ)² / V(μ)."""
        mean, variance = self.moments
        weights = 1.0 if self.model.is_linear else 1 / np.maximum(variance, 1e-300)
        return float(((self.response - mean) ** 2 * weights).sum())

    @property
    def dispersion(self) -> float:
        """φ = Pearson's χ² / df, in the models that estimate it."""
        if not self.model.estimates_dispersion:
            return 1.0
        return self.pearson_chi2 / self.df_resid if self.df_resid > 0 else math.nan

    @property
    def deviance(self) -> float:
        return self.deviance_at(self.predictors)

    def deviance_at(self, predictors: list[Vector]) -> float:
        """Twice the log-likelihood's distance below a perfect fit's. The zero models have no agreed one."""
        deviance = self.problem.family.deviance
        if deviance is None or self.model.deviance is None:
            return math.nan
        with np.errstate(all="ignore"):
            rows = deviance(self.problem.counts, *predictors)
        return max(float(rows.sum()), 0.0)

    @property
    def status(self) -> Status:
        diverging = self.undefined.copy()
        has_no_zeros = self.model.zero_part == "any" and self.data.counts.all()
        if has_no_zeros:
            diverging[self.block("zero")] = False
        if self.is_logarithmic:
            # θ itself, and an intercept that only falls with it, do not count as diverging.
            diverging &= self.is_undefined(self.to_real_units - self.to_real_units[self.block("spread")])
        if diverging.any():
            return "no_mle"
        is_simpler = self.problem.family.parts != self.model.parts
        return "boundary" if is_simpler or has_no_zeros or self.is_logarithmic else "ok"

    @cached_property
    def separated(self) -> Mask:
        """The zeros that the terms set apart from all other counts, such as a level that has only zeros.

        Their fitted means go to 0. That depends on the terms alone, so Poisson finds them for every model.
        """
        if self.status != "no_mle":
            return np.zeros(len(self.data), dtype=bool)
        if self.spec.model == "poisson":
            return (self.data.counts == 0) & self.is_undefined(self.designs["count"].matrix)
        return fit(self.data, replace(self.spec, model="poisson", terms=self.terms)).separated

    @cached_property
    def without_separated(self) -> "Fit":
        """The fit to the other rows, which is this one's limit there. Itself, if they are too few to say anything."""
        if not self.separated.any() or self.separated.all():
            return self
        others = fit(self.data.take(~self.separated), self.spec)
        return others if others.df_resid > 0 else self

    @property
    def has_fitted_values(self) -> bool:
        """The means and the log-likelihood converge, even if separated rows send a coefficient to infinity."""
        return self.without_separated.status != "no_mle"

    def has_curve_along(self, x: str | None) -> bool:
        """Where the number x itself separates the zeros, the curve would be a vertical wall."""
        if x is not None and self.without_separated is not self:
            column = self.without_separated.data.feature(x)
            if not column.is_categorical and np.ptp(column.values) == 0:
                return False
        return self.has_fitted_values


def block_diagonal(blocks: list[Matrix]) -> Matrix:
    whole, at = np.zeros((sum(map(len, blocks)),) * 2), 0
    for block in blocks:
        whole[at : at + len(block), at : at + len(block)] = block
        at += len(block)
    return whole


def fit(data: Dataset, spec: Spec) -> Fit:
    return Fitter(data, spec).fit(spec.model)


def as_used(spec: Spec) -> Spec:
    """Without the zero part's terms and offset, if the model has no such part."""
    return spec if MODELS[spec.model].has_zero_part else spec.with_constant_zero()


@np.errstate(all="ignore")
def zero_offset_at(spec: Spec, values: Values) -> Vector | float:
    """What the model adds to the zero part's log-odds. NaN in a row where that is not finite."""
    if (offset := as_used(spec).zero_offset) is None:
        return 0.0
    added = np.log(offset.exposure(values))
    return np.where(np.isfinite(added), added, np.nan)


def _zero_offset_of(data: Dataset, spec: Spec) -> Vector | float:
    added = zero_offset_at(spec, {column.name: column.values for column in data.features})
    if spec.zero_offset and (is_bad := np.isnan(added)).any():
        row = int(data.rows[is_bad.argmax()]) + 1
        raise InputError("formula.no_value", term=spec.zero_offset.text, row=row)
    return added


def designs_for(data: Dataset, spec: Spec) -> tuple[Dataset, dict[Part, Design]]:
    """The rows that the model can use, and each part's design on them."""
    fitter, family = Fitter(data, spec), MODELS[spec.model]
    return fitter.rows(family), fitter.designs(family)


class Fitter:
    """Fits models to the rows that `spec`'s own can use. They share designs, and the peaks of simpler models."""

    def __init__(self, data: Dataset, spec: Spec) -> None:
        data = data.complete(as_used(spec).columns_besides_exposure)
        data = rows_with_levels(data, as_used(spec).all_terms)
        if len(data) == 0:
            raise InputError("glm.no_rows", why=list(data.notes))
        self._data, self._spec, self._counts = data, spec, Counts(data.counts)
        self._designs: dict[tuple[tuple[Term, ...], bool], Design] = {}
        self._whitened: dict[Design, DesignMatrix] = {}
        self._peaks: dict[Family, Step] = {}

    def rows(self, family: Family) -> Dataset:
        data = self._data
        if family.is_of_counts or data.exposure is None:
            return data
        return replace(data, exposure=None, notes=(*data.notes, Note("glm.exposure_unused")))

    @np.errstate(all="ignore")
    def designs(self, family: Family) -> dict[Part, Design]:
        spec = self._spec
        sides = {
            "count": (spec.terms, spec.has_intercept),
            "spread": ((), True),
            "zero": (spec.zero_terms, spec.has_zero_intercept),
        }
        for part in family.parts:
            if sides[part] not in self._designs:
                terms, has_intercept = sides[part]
                self._designs[sides[part]] = design_for(
                    self._data, terms, spec.reference_levels, has_intercept
                )
        return {part: self._designs[sides[part]] for part in family.parts}

    @np.errstate(all="ignore")
    def fit(self, model: Model) -> Fit:
        family = MODELS[model]
        data, designs = self.rows(family), self.designs(family)
        for design in designs.values():
            if design not in self._whitened:
                self._whitened[design] = design.whitened()
        whitened = {part: self._whitened[design] for part, design in designs.items()}
        spec = replace(self._spec, model=model)
        zero_offset = _zero_offset_of(data, spec)
        # The search's starts and limits are for log-odds about 0, so it leaves the offset's mean to the intercept.
        centre = float(np.mean(zero_offset)) if spec.has_zero_intercept else 0.0
        peaks = Peaks(self._counts, whitened, data.offset, zero_offset - centre, self._peaks)
        peak, covariance, null_space = _polished(peaks.highest(family))
        parts = peak.problem.family.parts
        whitener = block_diagonal([designs[part].whitener for part in parts])
        columns = tuple(designs[part].columns for part in parts)
        problem = replace(peak.problem, designs=columns, zero_offset=zero_offset)
        if family.with_variance:
            variance = float(np.mean(peak.rows.slope[0] ** 2))
            if variance > 1e-24 * np.mean(data.counts**2):
                problem = replace(problem, family=family.with_variance(variance))
        coefficients, covariance = whitener @ peak.coefficients, whitener @ covariance @ whitener.T
        if "zero" in parts and centre:
            coefficients[problem.blocks[-1].start] -= centre
        null_space = whitener @ null_space
        null_space /= np.linalg.norm(null_space, axis=0)
        return Fit(spec, data, designs, problem, coefficients, covariance, null_space)


def _polished(peak: Step) -> tuple[Step, Matrix, Matrix]:
    """The peak after one more of Newton's steps, unless the Hessian is singular there, and its uncertainty.

    That step is too small for the log-likelihood to feel, but it doubles the digits that are right.
    """
    last = quick_newton(peak)
    if 1e-13 < np.abs(last).max(initial=0) < 0.01:
        nearer = peak.problem.at(peak.coefficients + last)
        covariance, null_space = _uncertainty(nearer)
        if null_space.shape[1] == 0:
            return nearer, covariance, null_space
    return peak, *_uncertainty(peak)


def _uncertainty(peak: Step) -> tuple[Matrix, Matrix]:
    """The inverse of the information, which is minus the Hessian, and the directions in which there is none.

    A coefficient that runs off to infinity takes the weight of its rows to zero, so the likelihood is flat
    along it. In whitened columns, an eigenvalue divided by n is the mean weight of the rows that it moves.
    """
    information, problem = peak.information, peak.problem
    if problem.family.takes_theta_as_known:
        # As R does: the expected information, with θ taken as known.
        mean, variance = problem.family.moments(*problem.predictors(peak.coefficients))
        weights = mean * (mean / np.maximum(variance, 1e-300))
        expected = weighted_product(problem.designs[0], weights, problem.designs[0])
        information = block_diagonal([expected, np.maximum(information[-1:, -1:], 1e-8 * len(mean))])
    eigenvalues, eigenvectors = np.linalg.eigh(np.nan_to_num(information, posinf=0, neginf=0))
    is_null = eigenvalues < max(1e-9 * len(problem.offset), 1e-14 * eigenvalues.max(initial=0))
    informative = eigenvectors[:, ~is_null]
    return informative / eigenvalues[~is_null] @ informative.T, eigenvectors[:, is_null]
