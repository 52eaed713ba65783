"""From a table and its columns' roles to a `Dataset`, checking each column for its role.

Frequency weights end here: the dataset holds each row as many times as its weight, so no statistic knows of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from tallyhill.arrays import Indices, Mask, Vector
from tallyhill.data import limits
from tallyhill.data.cells import stray_row
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Column, Table
from tallyhill.notes import InputError, Note


@dataclass(frozen=True)
class Roles:
    """`features` is None for every column that has no other role."""

    target: str
    features: tuple[str, ...] | None = None
    categorical: tuple[str, ...] = ()
    exposure: str | None = None
    weight: str | None = None

    def others(self, table: Table) -> tuple[str, ...]:
        return tuple(name for name in table.names if name not in (self.target, self.exposure, self.weight))


def prepare(table: Table, roles: Roles, *, whole_counts: bool = True, aside: Sequence[int] = ()) -> Dataset:
    """`whole_counts=False` lets the target be any number, as the identity link may.

    The rows `aside`, and those with no weight, are left out, whatever their count and their exposure are.
    """
    times = _times(table, roles.weight)
    weight = None if roles.weight is None else table[roles.weight]
    table = _blanked(table, (roles.target, roles.exposure), [*aside, *np.flatnonzero(times == 0)])
    names = roles.others(table) if roles.features is None else roles.features
    categorical = [table[name].name for name in roles.categorical]
    for name in (roles.target, roles.exposure):
        if name is not None and (name in names or name in categorical or roles.target == roles.exposure):
            raise InputError("data.two_roles", column=name)
    counts = _numbers(table, roles.target)
    if whole_counts:
        counts = _whole(table, roles.target)
    features = tuple(_feature(table, name, name in categorical) for name in dict.fromkeys(names))
    exposure = None
    if roles.exposure is not None:
        exposure = _numbers(table, roles.exposure)
        _refuse_any(table, exposure < 0, "data.negative_exposure", roles.exposure)
        _refuse_any(table, (exposure == 0) & (counts > 0), "data.count_without_exposure", roles.exposure)
    data = Dataset(table[roles.target].name, counts, features, exposure, np.arange(len(table)))
    used = [table[roles.target], *features, *([] if roles.exposure is None else [table[roles.exposure]])]
    data = replace(data, notes=unit_notes(used)).setting_aside(aside)
    if weight is not None:
        data = data.without(np.isnan(weight.values[data.rows]), "data.left_out_missing", weight.name)
        data = data.without(times[data.rows] == 0, "data.left_out_zero_weight", weight.name)
    data = data.without(np.isnan(data.counts), "data.left_out_missing", data.target)
    if roles.exposure is not None and exposure is not None:
        name = table[roles.exposure].name
        data = data.without(np.isnan(exposure[data.rows]), "data.left_out_missing", name)
        data = data.without(exposure[data.rows] == 0, "data.left_out_zero_exposure", name)
    return data if weight is None else _repeated(data, times, weight.name)


def repeated_rows(table: Table, weight: str | None) -> Indices:
    """Each row's position, as many times as its weight."""
    return np.repeat(np.arange(len(table)), _times(table, weight))


def _times(table: Table, weight: str | None) -> Indices:
    """How many rows each stands for. A blank weight is 0."""
    if weight is None:
        return np.ones(len(table), np.intp)
    weights = np.nan_to_num(_numbers(table, weight))
    whole = np.rint(weights)
    _refuse_any(table, weights < 0, "data.negative_weight", weight)
    _refuse_any(table, np.abs(weights - whole) > 1e-9, "data.fractional_weight", weight)
    if len(table) and not whole.any():
        raise InputError("data.no_weight", column=table[weight].name)
    most = max(len(table), min(limits.ROWS, limits.CELLS // len(table.columns)))
    if whole.sum() > most:
        raise InputError("data.too_much_weight", column=table[weight].name, most=most)
    return whole.astype(np.intp)


def _repeated(data: Dataset, times: Indices, weight: str) -> Dataset:
    data = data.take(np.repeat(np.arange(len(data)), times[data.rows]))
    return replace(data, weight=weight, notes=(*data.notes, Note("data.weighted", column=weight)))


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
    _refuse_any(table, values < 0, "data.negative_count", name)
    _refuse_any(table, np.abs(values - counts) > 1e-9, "data.fractional_count", name)
    _refuse_any(table, counts > limits.COUNT, "data.out_of_range", name)
    return counts


def _feature(table: Table, name: str, is_categorical: bool) -> Column:
    column = table[name]
    if is_categorical:
        return column.as_categorical()
    if column.is_categorical:
        if (row := stray_row(column)) is not None:
            raise table.refusal(row, "data.stray_text", name)
    else:
        _refuse_any(table, np.abs(column.values) > limits.MAGNITUDE, "data.out_of_range", name)
    return column


def _numbers(table: Table, name: str) -> Vector:
    column = table[name]
    if column.kind != "number":
        row = stray_row(column) or int(np.isnan(column.values).argmin() if len(table) else -1)
        if row >= 0:
            raise table.refusal(row, "data.not_a_number", name)
    _refuse_any(table, np.abs(column.values) > limits.MAGNITUDE, "data.out_of_range", name)
    return column.values


def _refuse_any(table: Table, bad: Mask, key: str, name: str) -> None:
    if bad.any():
        raise table.refusal(int(bad.argmax()), key, name)
