"""The link function g, which ties the mean μ to the linear predictor: g(μ) = η."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.special import sigmoid

LinkName = Literal["log", "identity", "logit"]
_TINY = 1e-12
"""Keeps g(μ) finite for a mean of 0, and for a probability of 1."""


@dataclass(frozen=True)
class Link:
    name: LinkName
    function: Callable[[float], float]
    inverse: Callable[[Vector], Vector]
    """It clips η, so that the mean is finite and has a variance above 0."""
    longest_step: float
    """The most that one step of backfitting may move η. Where the link bends, Newton's step can overshoot."""


LOG = Link(
    name="log",
    function=lambda mean: np.log(max(mean, _TINY)),
    inverse=lambda eta: np.exp(np.minimum(np.maximum(eta, -200.0), 200.0)),
    longest_step=1.5,
)
IDENTITY = Link(name="identity", function=lambda mean: mean, inverse=lambda eta: eta, longest_step=np.inf)
LOGIT = Link(
    name="logit",
    function=lambda mean: np.log(max(mean, _TINY) / max(1 - mean, _TINY)),
    inverse=lambda eta: sigmoid(np.clip(eta, -30, 30)),
    longest_step=1.5,
)
