"""From a model's terms to its design matrix X."""

from tallyhill.glm.design.building import design_for
from tallyhill.glm.design.matrix import Design
from tallyhill.glm.design.regressors import (
    Level,
    Regressor,
    check_reference_levels,
    column_in_own_order,
    has_levels,
    levels_of,
    levels_of_variable,
    rows_with_levels,
)

__all__ = [
    "Design",
    "Level",
    "Regressor",
    "check_reference_levels",
    "column_in_own_order",
    "design_for",
    "has_levels",
    "levels_of",
    "levels_of_variable",
    "rows_with_levels",
]
