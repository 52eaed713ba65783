"""How often a model's 95% interval covers a slope that is known."""

import math

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.checks.simulator import Truth
from tallyhill.glm.fit import Fit
from tallyhill.glm.inference import estimates, wald_critical_value


def covers(fit: Fit, truth: Truth) -> bool:
    """|estimate − truth| ≤ the half-width of Wald's interval."""
    slope = estimates(fit)[1]
    return abs(slope.value - truth.slope) <= wald_critical_value(fit) * slope.se


def true_coefficients(fit: Fit, truth: Truth) -> Vector:
    """The intercept and the slope that this fit estimates, on its standardised columns."""
    # Without a zero part, a model's mean takes in the extra zeros.
    thinning = 0 if fit.model.has_zero_part else math.log(1 - truth.zeros)
    mean_log_rate = truth.log_rate(*(column.values for column in truth.features)).mean()
    return np.array([mean_log_rate + thinning, truth.slope * fit.designs["count"].scales[0]])
