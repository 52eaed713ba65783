"""The additive model as it was fitted, sweep by sweep, and what each state leaves in the residuals."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.dataset import Dataset
from tallyhill.ga2m.backfit import Backfit
from tallyhill.ga2m.model import Ga2m
from tallyhill.ga2m.search import settle, start
from tallyhill.glm.families import Counts
from tallyhill.glm.models.poisson import POISSON, poisson


@dataclass(frozen=True, eq=False)
class Fitting:
    """A GAM or a GA²M at one moment, with its figures."""

    model: Ga2m
    log_likelihood: float
    deviance: float

    @classmethod
    def of(cls, fit: Backfit) -> "Fitting":
        rows = poisson(Counts(fit.y), np.log(np.maximum(fit.mean, 1e-300)))
        return cls(Ga2m.of(fit), float(rows.log_probability.sum()), fit.deviance)


def sweeps(data: Dataset) -> Generator[None, None, list[Fitting]]:
    """The constant model, and then the model after each sweep over the columns."""
    fit, _ = start(data, POISSON)
    states = [Fitting.of(fit)]
    for _ in settle(fit, 30):
        states.append(Fitting.of(fit))
        yield
    return states


def partial_residuals(model: Ga2m, data: Dataset, feature: int, groups: np.ndarray) -> Vector:
    """In each group of rows, Σy / Σ(μ/f): the multiplier at which this feature's curve would leave nothing."""
    without = model.predict(data.offset) / np.exp(model.contribution((feature,)))
    with np.errstate(all="ignore"):
        return np.bincount(groups, data.counts) / np.bincount(groups, without)
