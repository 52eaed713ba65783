"""The iterates of the stages after the regression. Each can give its mean for any rows."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Generic, TypeVar

import numpy as np

from tallyhill.arrays import Mask, Vector
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Column, Table
from tallyhill.ga2m.inspection.curves import partial_dependence
from tallyhill.ga2m.model import Ga2m
from tallyhill.ga2m.search import Search, settle, start
from tallyhill.ga2m.stages import linear_spec
from tallyhill.glm.families import Counts
from tallyhill.glm.fit import Fit, fit
from tallyhill.glm.models.poisson import POISSON, poisson
from tallyhill.glm.optimisation.peaks import flat_start
from tallyhill.glm.optimisation.solver import climb, newton

_MOST_NEWTON_STEPS = 6
_NEAR_THE_TOP = 0.05
"""An iterate this near the maximum log-likelihood looks like the fit itself."""
_MOST_ROUNDS = 20
"""Any further pairs join together, in the last iterate."""


@dataclass(frozen=True, eq=False)
class Linear:
    """The regression on all predictors, at one set of coefficients."""

    fit: Fit
    coefficients: Vector

    def predict(self, offset: Vector, table: Table | None = None) -> Vector:
        """exp(Xβ + offset), for the rows of the table or of the training data."""
        design = self.fit.designs["count"]
        if table is None:
            return np.exp(design.columns @ self.coefficients + offset)
        values = {column.name: column.values for column in table.columns}
        return np.exp(design.at(values, len(table)) @ self.coefficients + offset)

    def partial_dependence(self, x: Column | None, along: Vector, rows: Mask) -> Vector:
        """η at these values of x, with the other predictors averaged over `rows`."""
        design = self.fit.designs["count"]
        others, eta = self.coefficients.copy(), np.zeros(len(along))
        for j, regressor in enumerate(design.regressors):
            if x and regressor.term.columns == (x.name,):
                eta += others[j + 1] * (regressor.of({x.name: along}) - design.centres[j]) / design.scales[j]
                others[j + 1] = 0
        return eta + (design.columns @ others)[rows].mean()


Model = TypeVar("Model", bound=Linear | Ga2m, covariant=True)


@dataclass(frozen=True, eq=False)
class Iterate(Generic[Model]):
    model: Model
    data: Dataset
    """The rows that it is fitted to."""

    @cached_property
    def log_likelihood(self) -> float:
        eta = np.log(np.maximum(self.model.predict(self.data.offset), 1e-300))
        return float(poisson(Counts(self.data.counts), eta).log_probability.sum())

    def curve(self, x: Column | None, xs: Vector, along: Vector, rows: Mask) -> Vector:
        """Its partial dependence. `xs` are places on the axis, and `along` is x's value at each."""
        model = self.model
        if isinstance(model, Ga2m):
            return partial_dependence(model, x, xs, rows)
        return model.partial_dependence(x, along, rows)


def of_linear(regression: Fit, data: Dataset) -> list[Iterate[Linear]]:
    """Newton's method, from the regression's coefficients and a slope of 0 for every other predictor."""
    wider = fit(data, replace(linear_spec(data), reference_levels=regression.spec.reference_levels))
    first = wider.problem.at(_start(wider, regression))
    steps = [first, *islice(climb(first, newton), _MOST_NEWTON_STEPS)]
    below = [
        step.coefficients for step in steps if step.log_likelihood < wider.log_likelihood - _NEAR_THE_TOP
    ]
    return [Iterate(Linear(wider, each), wider.data) for each in [*below, wider.coefficients]]


def _start(wider: Fit, regression: Fit) -> Vector:
    """The flat line, unless the regression is a log-linear mean with the same offset and rows."""
    has_same_offset = (regression.data.exposure is None) == (wider.data.exposure is None)
    if not (regression.model.is_of_counts and has_same_offset) or regression.status == "no_mle":
        return flat_start(wider.problem)
    if not np.array_equal(regression.data.rows, wider.data.rows):
        return flat_start(wider.problem)
    # The regression may write the same predictor in other columns, as it does with no intercept.
    eta = regression.designs["count"].columns @ regression.coefficients[regression.block("count")]
    design = wider.designs["count"]
    return design.whitener @ (design.whitened().T @ eta) / len(eta)


def of_backfitting(data: Dataset) -> Generator[None, None, list[Iterate[Ga2m]]]:
    """The constant model, and then the GAM after each sweep. The first sweep sets out from straight lines."""
    growing, _ = start(data, POISSON)
    models = [Ga2m.of(growing)]
    for _ in settle(growing, 30):
        models.append(Ga2m.of(growing))
        yield
    return [Iterate(model, data) for model in models]


def of_pairs(found: Search) -> list[Iterate[Ga2m]]:
    """The GAM whose residuals FAST first scores, and then the model as each pair joins."""
    rounds = found.rounds[:-1][:_MOST_ROUNDS]
    return [Iterate(model, found.data) for model in [*(each.model for each in rounds), Ga2m.of(found.fit)]]
