"""The models of one climb, from the regression to the GA²M."""

from typing import Literal

import numpy as np

from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Column
from tallyhill.formula import Spec, Term
from tallyhill.ga2m.bins import set_aside
from tallyhill.glm.design.regressors import regressors_of
from tallyhill.glm.fit import Fit
from tallyhill.glm.models.poisson import POISSON
from tallyhill.notes import InputError

Stage = Literal["regression", "linear", "gam", "ga2m"]


def predictors(data: Dataset) -> list[Column]:
    return [column for column in data.features if not set_aside(column)]


def linear_spec(data: Dataset) -> Spec:
    """Poisson, and linear in every predictor that the GAM takes."""
    return Spec("poisson", tuple(Term.column(column.name) for column in predictors(data)))


def is_poisson(regression: Fit) -> bool:
    """Whether it climbs the same log-likelihood as the later stages, as quasi-Poisson does too."""
    return regression.model.rows is POISSON.rows


def stages_of(regression: Fit, data: Dataset) -> list[Stage]:
    """The later stages are fitted to `data`. One that would repeat the stage before it is left out."""
    stages: list[Stage] = ["regression"]
    columns = predictors(data)
    if regression.model.is_binary or not columns:
        return stages
    linear = linear_spec(data)
    own, every = set(regression.spec.terms), set(linear.terms)
    if own < every and _can_fit(linear, data, len(regression.data)):
        stages.append("linear")
    has_every_line = "linear" in stages or (own == every and is_poisson(regression))
    if not has_every_line or any(map(_can_bend, columns)):
        stages.append("gam")
    if len(columns) > 1:
        stages.append("ga2m")
    return stages


def _can_fit(spec: Spec, data: Dataset, rows: int) -> bool:
    """Log-likelihoods compare only on the same rows, so missing cells must cost it none of the regression's."""
    complete = data.complete(spec.columns)
    if len(complete) < rows:
        return False
    try:
        return 1 + len(regressors_of(complete, spec.terms, {}, [])) < rows
    except InputError:  # too many coefficients
        return False


def _can_bend(column: Column) -> bool:
    values = column.values
    return not column.is_categorical and bool(
        ((values > np.nanmin(values)) & (values < np.nanmax(values))).any()
    )
