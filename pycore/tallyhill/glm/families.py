"""What a model's record holds. The records themselves are in `models/`.

η is the count part's linear predictor, τ is the log of the dispersion parameter θ,
and ζ is the log-odds of the zero part.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.formula import Model
from tallyhill.glm.links import LOG, Link
from tallyhill.special import log_rising

Part = Literal["count", "spread", "zero"]
Response = Literal["count", "binary", "continuous"]
Moments = tuple[Vector, Vector]
"""The mean and the variance."""
_LOOKED_UP = 1000
"""In a longer table whose counts are all below this, log y! is worked out once for each value."""


@dataclass(frozen=True, eq=False)
class Counts:
    """The counts, with what depends on them alone worked out once."""

    y: Vector

    @cached_property
    def log_factorial(self) -> Vector:
        y = self.y
        if len(y) > _LOOKED_UP and y.max() < _LOOKED_UP and (y == (whole := y.astype(np.intp))).all():
            return log_rising(np.arange(float(_LOOKED_UP)), 1.0)[0][whole]
        return log_rising(y, 1.0)[0]

    @cached_property
    def rounding(self) -> float:
        """How far rounding can move a log-likelihood, whose terms are as large as log y!."""
        return 1e-14 * (len(self.y) + float(self.log_factorial.sum()))

    @cached_property
    def positive(self) -> Vector:
        return np.sign(self.y)


@dataclass(frozen=True)
class Rows:
    """Each row's log-probability, its slope along each linear predictor, and minus its second derivatives.

    `curvature[a][b]` is for the predictors a and b ≤ a.
    """

    log_probability: Vector
    slope: list[Vector]
    curvature: list[list[Vector]]


@dataclass(frozen=True, eq=False)
class Family:
    """All that is known about one model. Its functions take a linear predictor for each of its parts."""

    name: Model
    parts: tuple[Part, ...]
    rows: Callable[..., Rows]
    """Of the counts and the predictors."""
    moments: Callable[..., Moments]
    """Of the predictors."""
    start: Callable[[Counts, Vector], list[float]]
    """Each part's intercept in the flat curve, from the counts and the offset."""
    deviance: Callable[..., Vector] | None
    """Each row's, of the counts and the predictors. The zero models have no agreed one."""
    formulas: tuple[Callable[..., object], ...]
    """The functions that a student reads to learn the model."""
    simpler: tuple["Family", ...] = ()
    """What it becomes when θ goes to infinity, or the share of extra zeros to 0."""
    richer: Mapping[Literal["spread", "zeros"], Model] = field(default_factory=dict)
    """What to try when the counts have more spread, or more zeros, than it allows."""
    response: Response = "count"
    link: Link = LOG
    zero_part: Literal["extra", "any"] | None = None
    """What ζ is the log-odds of: an extra zero, or any count above zero."""
    has_likelihood: bool = True
    """Without one of its own, a model climbs another's, and has no AIC."""
    estimates_dispersion: bool = False
    takes_theta_as_known: bool = False
    """Its standard errors come from the expected information at the fitted θ, as in R's `glm.nb`."""
    with_variance: Callable[[float], "Family"] | None = None
    """The same model with σ² filled in, if σ² is a parameter of its likelihood."""
    mean_symbol: str = "μ"

    @property
    def is_of_counts(self) -> bool:
        """The others give no distribution of a count, and take no exposure."""
        return self.response == "count"

    @property
    def is_binary(self) -> bool:
        """It asks only whether a count is above zero."""
        return self.response == "binary"

    @property
    def is_linear(self) -> bool:
        return self.response == "continuous"

    @property
    def has_zero_part(self) -> bool:
        return "zero" in self.parts

    @property
    def has_extra_zeros(self) -> bool:
        """Its zero part competes with its count part for the zeros. A hurdle's two parts share nothing."""
        return self.zero_part == "extra"

    @property
    def at_infinite_theta(self) -> "Family":
        """The model with every part but θ."""
        parts = tuple(part for part in self.parts if part != "spread")
        return next((other for other in self.simpler if other.parts == parts), self)

    def with_offsets(
        self, products: list[Vector], offset: Vector | float, zero_offset: Vector | float
    ) -> list[Vector]:
        """The parts' linear predictors, from each one's Xβ."""
        predictors = [products[0] + offset, *products[1:]]
        if self.has_zero_part:
            predictors[-1] = predictors[-1] + zero_offset
        return predictors

    @property
    def is_comparable(self) -> bool:
        """Its likelihood is a probability of the counts, so AIC can rank it among the others."""
        return self.is_of_counts and self.has_likelihood


@dataclass(frozen=True, eq=False, kw_only=True)
class ExponentialFamily(Family):
    """A family that its mean determines, with its canonical link. The GA²M can be fitted with these.

    Each row's score is then y − μ, and its weight in IRLS is the variance function V(μ).
    """

    variance_function: Callable[[Vector], Vector]
    unit_deviance: Callable[[Vector, Vector], Vector]
    """Each row's, of y and μ."""
    least_dispersion: float
    """Points placed by hand can be almost free of noise, and in a GA²M every wobble would then look real."""

    def null_intercept(self, y: Vector, offset: Vector) -> float:
        """g(Σy / Σ exposure): the fit of the model with no predictor."""
        return float(self.link.function(y.sum() / np.exp(offset).sum()))
