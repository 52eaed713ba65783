"""The three links. With each, a row's score is y − μ, and its weight is the variance of y."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.models.poisson import poisson_deviance
from tallyhill.special import sigmoid

LinkName = Literal["log", "identity", "logit"]


@dataclass(frozen=True)
class Link:
    name: LinkName
    mean: Callable[[Vector], Vector]
    weight: Callable[[Vector], Vector]
    deviance: Callable[[Vector, Vector], Vector]
    start: Callable[[Vector, Vector], float]
    """The intercept of the constant model, from the targets and the offset."""
    longest_step: float
    least_dispersion: float
    """Points placed by hand can be almost free of noise, and every wobble would then look real."""

    def __reduce__(self) -> str:
        """A link is made of functions, and is known by its identity. A pickle holds its name in this module."""
        return self.name.upper()


LOG = Link(
    name="log",
    mean=lambda eta: np.exp(np.clip(eta, -200, 200)),
    weight=lambda mean: mean,
    deviance=poisson_deviance,
    start=lambda y, offset: float(np.log(max(y.sum(), 1e-9) / np.exp(offset).sum())),
    longest_step=1.5,
    least_dispersion=0.25,
)
IDENTITY = Link(
    name="identity",
    mean=lambda eta: eta,
    weight=np.ones_like,
    deviance=lambda y, mean: (y - mean) ** 2,
    start=lambda y, offset: float(y.mean()),
    longest_step=np.inf,
    least_dispersion=0.0,
)
LOGIT = Link(
    name="logit",
    mean=lambda eta: sigmoid(np.clip(eta, -30, 30)),
    weight=lambda mean: mean * (1 - mean),
    deviance=lambda y, mean: -2 * np.log(np.where(y > 0, mean, 1 - mean)),
    start=lambda y, offset: float(np.log((y.sum() + 1e-9) / (len(y) - y.sum() + 1e-9))),
    longest_step=1.5,
    least_dispersion=1.0,
)
LINKS: dict[LinkName, Link] = {link.name: link for link in (LOG, IDENTITY, LOGIT)}
