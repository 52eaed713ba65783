"""Where curves are drawn: a grid along the canvas's x, once for each colour group."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypedDict

import numpy as np

from tallyhill.arrays import Matrix, Vector, distinct
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Column
from tallyhill.formula import Spec
from tallyhill.glm.models import MODELS
from tallyhill.notes import Note
from tallyhill.report.numbers import in_full
from tallyhill.scene.model import Scene
from tallyhill.strict_json import Numbers, Range

GRID = 61
_MOST_GROUPS = 7
_FEW_NUMBERS = 6


@dataclass(frozen=True)
class Frame:
    """The canvas's range of x, and the exposure that curves are drawn at."""

    x: Range
    exposure: float = 1.0


class Curves(TypedDict):
    """Curves share a grid of x. For a categorical x the grid is the levels' places on display: 0, 1, 2…

    For a number in factor() it is the values that some row has.
    """

    grid: Numbers
    groups: list[int | None]
    """For each curve, the colour level that it is drawn for, or null for all the points."""
    held: Note | None
    """Says where the other columns are held, and the exposure if the axis does not."""


@dataclass(frozen=True, eq=False)
class Grid:
    """`values` has a row for each group and each x, group after group."""

    xs: Vector
    groups: list[int | None]
    values: Mapping[str, Vector]
    settings: list[Note]
    """Where the other columns are held."""

    def __len__(self) -> int:
        return len(self.xs) * len(self.groups)

    def by_group(self, values: Vector) -> Matrix:
        return values.reshape(len(self.groups), len(self.xs))

    def described(self, exposure: Sequence[Note]) -> Curves:
        return {"grid": self.xs, "groups": self.groups, "held": drawn_for([*self.settings, *exposure])}


def drawn_for(settings: list[Note]) -> Note | None:
    return Note("report.held", where=settings) if settings else None


def stated_exposure(scene: Scene, data: Dataset, frame: Frame, with_spread: bool = False) -> list[Note]:
    """The regression's. Any other offset is among the columns that are held."""
    if scene.framed_exposure in (None, *scene.spec().columns):
        return []
    return exposure_in_words(scene, data, frame, with_spread)


def exposure_in_words(scene: Scene, data: Dataset, frame: Frame, with_spread: bool = False) -> list[Note]:
    """An axis of rates already gives the curves' exposure. It does not say that a count's spread depends on it."""
    shows_rates = scene.view.rates and MODELS[scene.view.model].is_of_counts
    if data.exposure is None or (shows_rates and not with_spread):
        return []
    return [Note("report.setting", column=scene.named("exposure")[0], value=in_full(frame.exposure))]


def regression_grid(scene: Scene, data: Dataset, spec: Spec, frame: Frame) -> Grid:
    """It has the zero part's columns under any model, so that other models can be drawn on it."""
    in_offset = spec.offset.columns if spec.offset and not scene.framed_exposure else ()
    fixed = {name: frame.exposure for name in spec.columns if name == scene.framed_exposure}
    return grid_for(scene, data, dict.fromkeys(spec.columns + in_offset), frame, spec.factors, fixed.items())


def grid_for(
    scene: Scene,
    data: Dataset,
    used: Collection[str],
    frame: Frame,
    factors: Collection[str] = (),
    fixed: Iterable[tuple[str, float]] = (),
) -> Grid:
    """The other columns that a model uses are held at their mean or commonest level, unless they are `fixed`.

    `factors` are numbers that the model knows only at the values that some row has.
    """
    x = data.feature(scene.view.x) if scene.view.x else None
    xs, along = _along(x, frame, scene.view.log_x, x.name in factors) if x else (np.zeros(1), np.zeros(1))
    colour = scene.view.colour if scene.view.colour in used and scene.view.colour != scene.view.x else None
    groups = groups_of(scene, data, colour) if colour else {}
    values = {x.name: np.tile(along, len(groups) or 1)} if x else {}
    if colour and groups:
        values[colour] = np.repeat(list(groups.values()), len(xs))
    features = {column.name: column for column in data.features}
    others = [features.get(name) or scene.table[name].take(data.rows) for name in used if name not in values]
    held = {column.name: typical(column, column.name in factors, data.counts) for column in others}
    held |= dict(fixed)
    values |= {name: np.full(len(xs) * (len(groups) or 1), value) for name, value in held.items()}
    where = [setting(column, held[column.name], column.name in factors) for column in others]
    return Grid(xs, [*groups] or [None], values, where)


def _along(x: Column, frame: Frame, in_logs: bool, is_factor: bool) -> tuple[Vector, Vector]:
    """The grid's places on the axis, and x's value at each."""
    if x.is_categorical:
        return np.arange(float(len(x.levels))), np.where(np.isin(x.shown, x.levels_in_use()), x.shown, np.nan)
    low, high = frame.x
    xs: Vector = np.linspace(low, high, GRID)
    if is_factor:
        xs = np.array(distinct(x.values))
    elif in_logs and min(low, high) > 0:
        xs = np.geomspace(low, high, GRID, dtype=float)
    return xs, xs


def groups_of(scene: Scene, data: Dataset, name: str) -> dict[int, float]:
    """From each group's position, as the page counts them, to its value. Empty for too many groups."""
    column = data.feature(name)
    if column.is_categorical:
        used = set(column.levels_in_use())
        groups = {place: float(level) for place, level in enumerate(column.shown) if level in used}
        return groups if len(used) <= _MOST_GROUPS else {}
    every, present = distinct(scene.table[name].values), distinct(column.values)
    return {every.index(value): value for value in present} if len(every) <= _FEW_NUMBERS else {}


def typical(column: Column, is_factor: bool, counts: Vector) -> float:
    """A level whose counts are all 0 is the last choice, since its curve would lie along the axis."""
    seen = column.observed
    if len(seen) == 0:
        return math.nan
    if not (column.is_categorical or is_factor):
        return float(seen.mean())
    levels, sizes = np.unique(seen, return_counts=True)
    has_counts = np.isin(levels, column.values[counts > 0])
    return float(levels[(sizes + len(seen) * has_counts).argmax()])


def setting(column: Column, value: float, is_factor: bool) -> Note:
    is_level = is_factor or column.is_categorical
    shown = (
        value
        if column.kind == "number" and not is_level
        else column.label(value if is_level else np.rint(value))
    )
    return Note("report.setting", column=column.name, value=shown)
