"""From a model's terms to its design matrix X."""

from tallyhill.glm.design.building import design_for
from tallyhill.glm.design.matrix import Design
from tallyhill.glm.design.regressors import Regressor, check_reference_levels, has_levels, levels_of

__all__ = ["Design", "Regressor", "check_reference_levels", "design_for", "has_levels", "levels_of"]
