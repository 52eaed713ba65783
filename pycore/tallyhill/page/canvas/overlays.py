"""What can be drawn beside a regression's curve: the straight line, bands, and distributions."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.glm.fit import Fit
from tallyhill.glm.line import StraightLine
from tallyhill.glm.predict import Prediction, exposure_for
from tallyhill.page.canvas.bars import LARGEST_MEAN, Bars, Bell, bars, bell, normal_bars
from tallyhill.report.grid import Frame, Grid
from tallyhill.strict_json import FigureRows, Figures, Range, Sent

Ends = Annotated[list[Vector], Sent(tuple[Figures, Figures])]


class Point(TypedDict):
    x: float
    y: float


class Line(TypedDict):
    """The least-squares line, the ranges of x where it is negative, and its lowest prediction for a row."""

    curves: FigureRows
    negative: Sequence[Range]
    lowest: Point
    is_straight: bool
    """A square, a spline or a category of x bends it."""
    is_of_rates: bool
    """With an exposure it is fitted to the rates, where the model “Least squares” is fitted to the counts."""


class Band(TypedDict):
    """One group's 95% bands, each as [low, high]."""

    mean: Ends
    count: Ends | None


class Distribution(TypedDict):
    """Of a count at one x."""

    x: float
    group: int
    bars: Bars
    bell: Bell | None


def line(fitted: Fit, straight: StraightLine, grid: Grid, x: str | None, frame: Frame) -> Line:
    data, design, exposure = fitted.data, fitted.designs["count"], _exposures(fitted, grid, frame)
    curves = grid.by_group(exposure * straight.mean(design.at(grid.values, len(grid))))
    is_along_x = (
        fitted.spec.offset is not None and x in fitted.spec.offset.columns and data.exposure is not None
    )
    on_rows = (np.exp(data.offset) if is_along_x else exposure[0]) * straight.mean(design.matrix)
    row = int(on_rows.argmin())
    lowest: Point = {
        "x": data.feature(x).place_of(data.feature(x).values[row]) if x else 0,
        "y": on_rows[row],
    }
    negative = _below_zero(grid.xs, curves.min(axis=0))
    return {
        "curves": curves,
        "negative": negative,
        "lowest": lowest,
        "is_straight": not (x and data.feature(x).is_categorical) and _are_straight(grid.xs, curves),
        "is_of_rates": data.exposure is not None,
    }


def _are_straight(xs: Vector, curves: Matrix) -> bool:
    """Whether each keeps to the chord between its ends, but for rounding."""
    chords = [np.interp(xs, xs[[0, -1]], curve[[0, -1]]) for curve in curves]
    return bool(np.abs(curves - chords).max() <= 1e-6 * np.abs(curves).max())


def _exposures(fitted: Fit, grid: Grid, frame: Frame) -> Vector:
    return np.full(len(grid), exposure_for(fitted, grid.values, frame.exposure))


def _below_zero(xs: Vector, heights: Vector) -> list[list[float]]:
    """The stretches of x, each from one crossing of zero to the next."""
    below = np.concatenate([[False], heights < -1e-9, [False]])

    def crossing(k: int) -> float:
        if not 0 < k < len(xs) or np.isnan(heights[k - 1] + heights[k]):
            return float(xs[min(k, len(xs) - 1)])
        return float(xs[k - 1] + (xs[k] - xs[k - 1]) * heights[k - 1] / (heights[k - 1] - heights[k]))

    return [[crossing(start), crossing(end)] for start, end in np.flatnonzero(np.diff(below)).reshape(-1, 2)]


def bands(on_grid: Prediction, grid: Grid) -> list[Band]:
    """The confidence interval of the mean, and the prediction interval of a new count."""
    (low, high), counts = on_grid.mean_interval(), on_grid.count_interval()
    return [
        {
            "mean": [grid.by_group(end)[group] for end in (low, high)],
            "count": [grid.by_group(end)[group] for end in counts] if counts else None,
        }
        for group in range(len(grid.groups))
    ]


def distributions(
    on_grid: Prediction, grid: Grid, frame: Frame, straight: StraightLine | None
) -> list[Distribution]:
    """At a few places along each curve. With a straight line, its bell stands beside each."""
    n, means, exposure = len(grid.xs), on_grid.mean(), _exposures(on_grid.fit, grid, frame)
    places = range(n) if n <= 8 else [round(share * (n - 1)) for share in (0.05, 0.27, 0.49, 0.71, 0.9)]
    return [
        {
            "x": grid.xs[place],
            "group": group,
            "bars": _bars(on_grid, k, means[k]),
            "bell": bell(straight, on_grid.designs[0][k], exposure[k]) if straight else None,
        }
        for group in range(len(grid.groups))
        for place in places
        if abs(means[k := group * n + place]) < LARGEST_MEAN
    ]


def _bars(on_grid: Prediction, k: int, mean: float) -> Bars:
    if on_grid.fit.model.is_linear:
        return normal_bars(mean, np.sqrt(on_grid.fit.dispersion))
    return bars(*on_grid.distribution_of(k))
