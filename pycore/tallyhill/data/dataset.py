"""A table with its roles given and its counts checked: what every model starts from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tallyhill.arrays import Indices, Mask, Vector
from tallyhill.data import limits
from tallyhill.data.cells import stray_row
from tallyhill.data.table import Column, Table
from tallyhill.notes import InputError, Note


@dataclass(frozen=True)
class Roles:
    """`features` is None for every column that has no other role."""

    target: str
    features: tuple[str, ...] | None = None
    categorical: tuple[str, ...] = ()
    exposure: str | None = None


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
            seen = np.sort(column.values[~np.isnan(column.values)])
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


def prepare(table: Table, roles: Roles, *, whole_counts: bool = True, aside: Sequence[int] = ()) -> Dataset:
    """`whole_counts=False` lets the target be any number, as the identity link may.

    The rows `aside` are left out, whatever their count and their exposure are.
    """
    table = _blanked(table, (roles.target, roles.exposure), aside)
    names = roles.features
    if names is None:
        names = tuple(name for name in table.names if name not in (roles.target, roles.exposure))
    categorical = [table[name].name for name in roles.categorical]
    for name in (roles.target, roles.exposure):
        if name is not None and (name in names or name in categorical or roles.target == roles.exposure):
            raise InputError("data.two_roles", column=name)
    counts = numbers_in(table, roles.target)
    if whole_counts:
        counts = _whole(table, roles.target)
    features = tuple(_feature(table, name, name in categorical) for name in dict.fromkeys(names))
    exposure = None
    if roles.exposure is not None:
        exposure = numbers_in(table, roles.exposure)
        refuse_any(table, exposure < 0, "data.negative_exposure", roles.exposure)
        refuse_any(table, (exposure == 0) & (counts > 0), "data.count_without_exposure", roles.exposure)
    data = Dataset(table[roles.target].name, counts, features, exposure, np.arange(len(table)))
    used = [table[roles.target], *features, *([] if roles.exposure is None else [table[roles.exposure]])]
    data = replace(data, notes=unit_notes(used)).setting_aside(aside)
    data = data.without(np.isnan(data.counts), "data.left_out_missing", data.target)
    if roles.exposure is not None and exposure is not None:
        name = table[roles.exposure].name
        data = data.without(np.isnan(exposure[data.rows]), "data.left_out_missing", name)
        data = data.without(exposure[data.rows] == 0, "data.left_out_zero_exposure", name)
    return data


def _blanked(table: Table, names: Sequence[str | None], rows: Sequence[int]) -> Table:
    def blanked(column: Column) -> Column:
        values = column.values.copy()
        values[list(rows)] = np.nan
        return replace(column, values=values)

    return replace(table, columns=tuple(blanked(c) if rows and c.name in names else c for c in table.columns))


def unit_notes(columns: Sequence[Column]) -> tuple[Note, ...]:
    keys = {"days": "data.frame.read_as_days", "hours": "data.read_as_hours"}
    return tuple(Note(keys[column.unit], column=column.name) for column in columns if column.unit)


def _whole(table: Table, name: str) -> Vector:
    """A spreadsheet's 2.9999999999999996 is 3."""
    values = table[name].values
    counts = np.rint(values) if table.whole_counts else values
    refuse_any(table, values < 0, "data.negative_count", name)
    refuse_any(table, np.abs(values - counts) > 1e-9, "data.fractional_count", name)
    refuse_any(table, counts > limits.COUNT, "data.out_of_range", name)
    return counts


def _feature(table: Table, name: str, is_categorical: bool) -> Column:
    column = table[name]
    if is_categorical:
        return column.as_categorical()
    if column.is_categorical:
        if (row := stray_row(column)) is not None:
            raise refusal_at(table, row, "data.stray_text", name)
    else:
        refuse_any(table, np.abs(column.values) > limits.MAGNITUDE, "data.out_of_range", name)
    return column


def numbers_in(table: Table, name: str) -> Vector:
    column = table[name]
    if column.kind != "number":
        row = stray_row(column) or int(np.isnan(column.values).argmin() if len(table) else -1)
        if row >= 0:
            raise refusal_at(table, row, "data.not_a_number", name)
    refuse_any(table, np.abs(column.values) > limits.MAGNITUDE, "data.out_of_range", name)
    return column.values


def refuse_any(table: Table, bad: Mask, key: str, name: str) -> None:
    if bad.any():
        raise refusal_at(table, int(bad.argmax()), key, name)


def refusal_at(table: Table, row: int, key: str, name: str) -> InputError:
    column = table[name]
    return InputError(key, where=table.where(row), column=column.name, value=column.label(column.values[row]))
