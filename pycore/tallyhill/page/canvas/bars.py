"""One count's distribution as the page draws it: a model's bars, and least squares' bell."""

from typing import Annotated, TypedDict

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.distribution import Distributions, normal_density, probability_per_count
from tallyhill.glm.families import Family
from tallyhill.glm.line import StraightLine
from tallyhill.strict_json import Numbers, Sent

Bars = Annotated[list[list[float]], Sent(list[tuple[float, float, float]])]
"""Each is [lowest count, highest count, probability per count]."""

LARGEST_MEAN = 1e15
"""Beyond this a float cannot tell one count from the next."""
_MOST_BARS = 40
_WIDENING = 0.42
"""The page widens each bar by this much of a count at either end."""
_BELL = np.linspace(-3.5, 3.5, 57)


class Bell(TypedDict):
    """Least squares' normal about its line. Its σ is the same everywhere, and it may spill below zero."""

    ys: Numbers
    density: Numbers
    """Per count, as the bars are."""


def bars(family: Family, predictors: list[Vector]) -> Bars:
    """Of one row."""
    if family.is_binary:
        chance = float(family.moments(*predictors)[0][0])
        return [[0, 0, 1 - chance], [1, 1, chance]]
    one = Distributions.of(family, predictors)
    low, high = (float(one.quantile(np.array([share]))[0]) for share in (0.001, 0.995))
    width = np.ceil((high - low + 1) / _MOST_BARS)
    edges = np.arange(low, high + width + 1, width)
    heights = probability_per_count(family, predictors, edges)
    return (
        np.column_stack([edges[:-1], edges[1:] - 1, heights]).tolist() if np.isfinite(heights).all() else []
    )


def normal_bars(mean: float, sigma: float) -> Bars:
    if not sigma > 0:
        return []
    edges = mean + sigma * np.linspace(-3, 3, _MOST_BARS + 1)
    heights = normal_density((edges[:-1] + edges[1:]) / 2, mean, sigma)
    return np.column_stack([edges[:-1] + _WIDENING, edges[1:] - _WIDENING, heights]).tolist()


def bell(line: StraightLine, design_row: Vector, exposure: float) -> Bell | None:
    """None if the line leaves no noise to draw."""
    mean, sigma = exposure * float(line.mean(design_row)), exposure * line.sigma
    ys = mean + sigma * _BELL
    return {"ys": ys, "density": normal_density(ys, mean, sigma)} if sigma > 0 else None
