"""The hill as the page draws it: a grid of heights, round contours, and axes in the reader's units."""

import math
from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.glm.climb.landscape import height_at, heights
from tallyhill.glm.fit import Fit
from tallyhill.glm.intervals.region import region_outline
from tallyhill.glm.optimisation.peaks import flat_start
from tallyhill.notes import Note
from tallyhill.page.climb.hill_axes import HillAxis, Units, across, up
from tallyhill.report.numbers import in_full
from tallyhill.strict_json import Figures, Numbers, Place, Range

SIZE = 61
_RINGS = 7
_LEEWAY = 0.25
"""How far a ring may move to a round height, as a share of the space between rings."""
_ERRORS = 2.5
"""The window reaches at least so many standard errors beyond the peak."""
_DEEPEST = 5
"""In depths of the lowest place shown. exp() can make the rim a cliff, which would take every ring."""
_MOST_WIDENINGS = 12


class Region(TypedDict):
    outline: list[Place]
    label: Note
    note: Note


class Hill(TypedDict):
    """Places and the grid's ranges are for standardised columns. `across` and `up` say where they are drawn."""

    b0: Range
    b1: Range
    size: int
    heights: Figures
    """size × size, with b0 along each row, from the ranges' low ends to their high ends."""
    levels: Numbers
    """Round log-likelihoods to draw contours at, rising."""
    labels: list[str]
    """The levels as text."""
    peak: Place
    raw: bool
    """Whether the axes are the equation's own intercept and slope."""
    across: HillAxis
    up: HillAxis
    slice: Note | None
    """Says so when the model has more than these two parameters."""
    notes: list[Note]
    region: Region | None
    """The 95% likelihood region, if it was asked for."""


def hill(
    fit: Fit, slope: int, units: Units, around: Sequence[Vector] = (), with_region: bool = False
) -> Hill:
    """The picture takes in the peak, and the flat start or else the places `around`."""
    places = around or [flat_start(fit.problem)[[0, slope]]]
    window = _window(fit, slope, places, is_for_climb=not around)
    outline = region_outline(fit, slope, units.raw) if with_region else None
    if outline is not None:
        window = _taking_in(window, outline)
    b0, b1 = np.linspace(window[0], window[1], SIZE).T
    grid = heights(fit, slope, b0, b1)
    levels = _levels(fit.log_likelihood, grid, min(height_at(fit, slope, place) for place in places))
    if units.raw:
        b0, grid = _widened(fit, slope, b0, b1, grid, levels[0])
    others = len(fit.coefficients) - 2
    notes = [Note("climb.hill.one_peak" if len(fit.problem.designs) == 1 else "climb.hill.peaks")]
    if not fit.model.has_likelihood:
        notes.append(Note("climb.hill.quasi"))
    return {
        "b0": b0[[0, -1]],
        "b1": b1[[0, -1]],
        "size": SIZE,
        "heights": grid.ravel(),
        "levels": levels,
        "labels": [in_full(level) for level in levels],
        "peak": fit.coefficients[[0, slope]],
        "raw": units.raw,
        "across": across(fit, slope, window, units),
        "up": up(fit, slope, window),
        "slice": Note("climb.hill.slice", n=others) if others else None,
        "notes": notes,
        "region": None if outline is None else _region(outline, others),
    }


def _region(outline: Matrix, others: int) -> Region:
    """On a slice the region is no contour, since it lets the other parameters move."""
    kind = "slice" if others else "whole"
    return {
        "outline": list(outline),
        "label": Note("coefficients.region.whole"),
        "note": Note(f"coefficients.region.{kind}_note"),
    }


def _taking_in(window: Matrix, outline: Matrix) -> Matrix:
    """A region may run off, so the window grows by no more than twice its size on each side."""
    size = np.ptp(window, axis=0)
    low = (outline.min(axis=0) - 0.1 * size).clip(window[0] - 2 * size, window[0])
    high = (outline.max(axis=0) + 0.1 * size).clip(window[1], window[1] + 2 * size)
    return np.array([low, high])


def _window(fit: Fit, slope: int, around: Sequence[Vector], is_for_climb: bool) -> Matrix:
    """The lowest (b₀, b₁) to show and the highest, with room around the places and for the peak's uncertainty."""
    axes = [0, slope]
    places = np.array([fit.coefficients[axes], *around])
    variance = fit.dispersion if fit.model.is_linear else 1
    se = np.sqrt(np.abs(fit.covariance.diagonal()[axes]) * variance)
    extent = np.ptp(places, axis=0)
    room = np.maximum(0.3 * extent, _ERRORS * se).clip(min=[0.45 * extent[1] if is_for_climb else 0, 0])
    # A step may overshoot, and the hand should be able to go wrong on every side.
    beyond = np.maximum(room, 0.55 * extent if is_for_climb else 0)
    ends = np.array([*(places - room), *(places + room), places[0] - beyond, places[0] + beyond])
    return np.array([ends.min(axis=0), ends.max(axis=0)])


def _levels(top: float, grid: Matrix, lowest_place: float) -> list[float]:
    """A hill is near a parabola, so depths that grow as squares give evenly spaced rings."""
    rim = np.concatenate([grid[0], grid[-1], grid[:, 0], grid[:, -1]])
    # The outer ring leaves a quarter of the rim outside it, and is deep enough for the rings to differ in print.
    depth = top - np.sort(np.nan_to_num(rim, nan=-np.inf))[len(rim) // 4]
    depth = max(min(depth, _DEEPEST * max(_ERRORS**2, top - lowest_place)), 1e-11 * abs(top), 0.01)

    def height(ring: float) -> float:
        return float(top - min(depth, 1e300) * (ring / _RINGS) ** 2)

    return [_roundest(height(ring + _LEEWAY), height(ring - _LEEWAY)) for ring in range(_RINGS, 0, -1)]


def _roundest(low: float, high: float) -> float:
    """The number between these that is a multiple of the largest step among … 100, 50, 10, 5, 1, 0.5 …"""
    exponent = math.ceil(math.log10(high - low)) + 1
    while True:
        for digit in (5, 1):
            multiple = round((low + high) / 2 / (digit * 10.0**exponent))
            if low <= (nearest := float(f"{multiple * digit}e{exponent}")) <= high:
                return nearest
        exponent -= 1


def _widened(
    fit: Fit, slope: int, b0: Vector, b1: Vector, grid: Matrix, lowest: float
) -> tuple[Vector, Matrix]:
    """The raw axes shear the grid and bring its sides into view, so no contour may reach a side."""
    for _ in range(_MOST_WIDENINGS):
        is_cut = (grid[:, [0, -1]] >= lowest).any(axis=0)
        if not is_cut.any():
            break
        low, high = b0[[0, -1]] + is_cut * np.ptp(b0) * np.array([-0.3, 0.3])
        b0 = np.linspace(low, high, SIZE)
        grid = heights(fit, slope, b0, b1)
    return b0, grid
