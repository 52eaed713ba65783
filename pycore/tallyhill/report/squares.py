"""Where a map is drawn: a grid of squares over the canvas's two predictors."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tallyhill.arrays import Indices, Matrix, Vector
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Column, Table
from tallyhill.ga2m.bins import Bins, binned, cells_of, merged
from tallyhill.notes import InputError
from tallyhill.report.grid import typical
from tallyhill.scene.model import Scene

_FEWEST_BINS, _MOST_BINS = 4, 24
"""The hours of a day keep a square each."""


@dataclass(frozen=True, eq=False)
class Squares:
    """They are numbered up each column in turn, as the cells of a pair are."""

    scene: Scene
    across: Bins
    up: Bins
    of_row: Indices
    """The square of each row of the table, or -1 if it has a blank on either axis or does not count."""
    is_grid: bool
    """Whether each row has a square to itself, and most squares have a row."""

    @classmethod
    def of(cls, scene: Scene) -> "Squares | None":
        """None unless the canvas is a map, and some row lies on it."""
        if scene.view.x is None or scene.view.y is None:
            return None
        columns = [scene.table[name] for name in (scene.view.x, scene.view.y)]
        rows = scene.rows
        placed = rows[~np.isnan(columns[0].values + columns[1].values)[rows]]
        if len(placed) == 0:
            return None
        across, up = (_bins(scene, column.take(placed)) for column in columns)
        sizes = np.bincount(cells_of(across, up), minlength=across.size * up.size)
        is_grid = bool(sizes.max() == 1 and sizes.mean() > 0.5)
        if not is_grid:
            most = min(max(math.isqrt(len(placed)), _FEWEST_BINS), _MOST_BINS)
            across, up = (b if b.kind == "text" else merged(b, b.rows, most)[0] for b in (across, up))
        of_row = np.full(len(scene.table), -1, dtype=np.intp)
        of_row[placed] = cells_of(across, up)
        return cls(scene, across, up, of_row, is_grid)

    @classmethod
    def required(cls, scene: Scene) -> "Squares":
        if (squares := cls.of(scene)) is None:
            raise InputError("map.none")
        return squares

    def __len__(self) -> int:
        return self.across.size * self.up.size

    @property
    def names(self) -> tuple[str, str]:
        return self.across.name, self.up.name

    @cached_property
    def places(self) -> tuple[Indices, Indices]:
        """How far across and how far up each square is."""
        return np.divmod(np.arange(len(self)), self.up.size)

    def laid_out(self, values: Vector) -> Matrix:
        return values.reshape(self.across.size, self.up.size)

    def totals(self, data: Dataset, values: Vector) -> Vector:
        """The sum in each square of a value for each of the data's rows."""
        return np.bincount(self.of_row[data.rows] + 1, values, len(self) + 1)[1:].astype(float)

    def table(self, data: Dataset, names: Collection[str], factors: Collection[str] = ()) -> Table:
        """A row for each square: its own on a grid, and otherwise its middle with the other columns held."""
        columns = []
        for name in dict.fromkeys([*self.names, *names]):
            column = self.scene.table[name]
            is_factor = name in factors or self.scene.roles[name] == "categorical"
            if name in self.names:
                side = self.names.index(name)
                values = _middles((self.across, self.up)[side], column, is_factor)[self.places[side]]
            else:
                values = np.full(len(self), typical(column.take(data.rows), is_factor, data.counts))
            if self.is_grid:
                values[self.of_row[self.of_row >= 0]] = column.values[self.of_row >= 0]
            columns.append(replace(column, values=values))
        return Table(tuple(columns))


def _bins(scene: Scene, column: Column) -> Bins:
    """Only the levels in use, in the order of display."""
    if scene.roles[column.name] == "categorical":
        column = column.as_categorical()
    return binned(column, column.shown_in_use() if column.is_categorical else ()).fine


def _middles(bins: Bins, column: Column, is_factor: bool) -> Vector:
    """Each bin's value, as the table writes it. A model knows a factor only at the values that some row has."""
    if bins.kind != "text" and not is_factor:
        return bins.centres
    seen = np.flatnonzero(~np.isnan(column.values))
    codes, firsts = np.unique(bins.of(column)[seen], return_index=True)
    return column.values[seen[firsts[codes < bins.size]]]
