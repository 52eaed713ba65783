"""The rows that a model is fitted to."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tallyhill.arrays import Indices, Mask, Vector
from tallyhill.data.table import Column, Table
from tallyhill.notes import Note


@dataclass(frozen=True, eq=False)
class Dataset:
    """Counts and exposures are complete. Features may have missing cells, and levels that no row uses."""

    target: str
    counts: Vector
    features: tuple[Column, ...]
    exposure: Vector | None
    rows: Indices
    """Each row's position in the table, in rising order. A row of the table may stand here several times."""
    notes: tuple[Note, ...] = ()
    weight: str | None = None
    """The column of frequency weights, by which the rows are already repeated."""

    def __len__(self) -> int:
        return len(self.counts)

    @property
    def offset(self) -> Vector:
        """log(exposure), or zeros."""
        return np.zeros(len(self)) if self.exposure is None else np.log(self.exposure)

    @property
    def is_first_copy(self) -> Mask:
        """Picks each of the table's rows once."""
        return np.diff(self.rows, prepend=-1) != 0

    def place_of(self, row: int) -> int:
        """Where a row of the table first stands."""
        return int(np.searchsorted(self.rows, row))

    def feature(self, name: str) -> Column:
        return Table(self.features)[name]

    def take(self, rows: Indices | Mask) -> "Dataset":
        return replace(
            self,
            counts=self.counts[rows],
            features=tuple(column.take(rows) for column in self.features),
            exposure=None if self.exposure is None else self.exposure[rows],
            rows=self.rows[rows],
        )

    def in_table(self, values: Vector, table: Table) -> Vector:
        """Each row's value at its position in the table, and NaN in the table's other rows."""
        column = np.full(len(table), np.nan)
        column[self.rows] = values
        return column

    def thinned(self, most: int) -> "Dataset":
        return self.take(scattered(len(self), most))

    def filled(self) -> "Dataset":
        """Each missing cell takes its column's middle value, for checks that must not lose rows."""

        def filled(column: Column) -> Column:
            seen = np.sort(column.observed)
            return replace(column, values=np.nan_to_num(column.values, nan=seen[len(seen) // 2]))

        return replace(self, features=tuple(filled(c) for c in self.features if not np.isnan(c.values).all()))

    def without(self, rows: Mask, key: str, column: str) -> "Dataset":
        """Leave some rows out, and say how many of the table's they are."""
        if not rows.any():
            return self
        note = Note(key, n=int((rows & self.is_first_copy).sum()), column=column)
        return replace(self.take(~rows), notes=(*self.notes, note))

    def setting_aside(self, rows: Sequence[int]) -> "Dataset":
        """Without these rows of the table."""
        return self.without(
            np.isin(self.rows, np.array(rows, dtype=np.intp), kind="table"), "points.left_out", self.target
        )

    def complete(self, names: Sequence[str]) -> "Dataset":
        """The rows that have a value for each of these features."""
        data = self
        for name in names:
            data = data.without(np.isnan(data.feature(name).values), "data.left_out_missing", name)
        return data


def scattered(n: int, most: int) -> Indices:
    """At most so many of n rows, in order. Steps of the golden ratio keep in time with no cycle in the table."""
    if n <= most:
        return np.arange(n)
    return np.sort(np.argsort(np.arange(n) * 0.6180339887498949 % 1, kind="stable")[:most])
