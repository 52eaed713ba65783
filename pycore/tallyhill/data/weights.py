"""Frequency weights. A dataset holds each row as many times as its weight, so no statistic need know of them."""

from dataclasses import replace

import numpy as np

from tallyhill.arrays import Indices
from tallyhill.data import limits
from tallyhill.data.dataset import Dataset, numbers_in, refuse_any
from tallyhill.data.table import Table
from tallyhill.notes import InputError, Note


def copies(table: Table, name: str | None) -> Indices:
    """How many rows each of the table's stands for. A blank weight is 0."""
    if name is None:
        return np.ones(len(table), np.intp)
    weights = np.nan_to_num(numbers_in(table, name))
    whole = np.rint(weights)
    refuse_any(table, weights < 0, "data.negative_weight", name)
    refuse_any(table, np.abs(weights - whole) > 1e-9, "data.fractional_weight", name)
    if len(table) and not whole.any():
        raise InputError("data.no_weight", column=table[name].name)
    most = max(len(table), min(limits.ROWS, limits.CELLS // len(table.columns)))
    if whole.sum() > most:
        raise InputError("data.too_much_weight", column=table[name].name, most=most)
    return whole.astype(np.intp)


def repeated(data: Dataset, table: Table, name: str | None) -> Dataset:
    """With each row as many times as the table's column of that name says."""
    if name is None:
        return data
    column, times = table[name], copies(table, name)
    data = data.without(np.isnan(column.values[data.rows]), "data.left_out_missing", column.name)
    data = data.without(times[data.rows] == 0, "data.left_out_zero_weight", column.name)
    data = data.take(np.repeat(np.arange(len(data)), times[data.rows]))
    return replace(data, weight=column.name, notes=(*data.notes, Note("data.weighted", column=column.name)))
