"""The registry of models, in the order in which the page offers them."""

import copyreg
from typing import Any

import numpy as np

from tallyhill.formula import Model
from tallyhill.glm.families import ExponentialFamily, Family
from tallyhill.glm.links import LinkName
from tallyhill.glm.models.hurdle import HURDLE
from tallyhill.glm.models.hurdle_negbin import HURDLE_NEGBIN
from tallyhill.glm.models.logistic import LOGISTIC
from tallyhill.glm.models.negbin import NEGBIN
from tallyhill.glm.models.ols import OLS
from tallyhill.glm.models.poisson import POISSON
from tallyhill.glm.models.quasipoisson import QUASIPOISSON
from tallyhill.glm.models.zinb import ZINB
from tallyhill.glm.models.zip import ZIP

MODELS: dict[Model, Family] = {
    model.name: model
    for model in (POISSON, QUASIPOISSON, NEGBIN, ZIP, ZINB, HURDLE, HURDLE_NEGBIN, OLS, LOGISTIC)
}
BY_LINK: dict[LinkName, ExponentialFamily] = {family.link.name: family for family in (POISSON, OLS, LOGISTIC)}
"""The families of the GA²M, which is asked for by its link."""


def _restored(name: Model, variance: float | None) -> Family:
    model = MODELS[name]
    return model if variance is None or model.with_variance is None else model.with_variance(variance)


def _by_name(family: Family) -> tuple[Any, ...]:
    """A record is made of functions, and is known by its identity. A pickle holds its name, and any fitted σ²."""
    has_own_variance = family.with_variance is not None and family is not MODELS[family.name]
    return _restored, (family.name, float(family.moments(np.zeros(1))[1][0]) if has_own_variance else None)


copyreg.pickle(Family, _by_name)
copyreg.pickle(ExponentialFamily, _by_name)
