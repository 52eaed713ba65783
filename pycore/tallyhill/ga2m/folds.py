"""The folds of cross-validation. They derive from the rows' contents, and are spread along the data."""

from collections.abc import Sequence

import numpy as np

from tallyhill.arrays import Indices, Vector
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Column
from tallyhill.ga2m.order import level_orders
from tallyhill.ga2m.stages import predictors

FOLDS = 5
FEWEST_ROWS_FOR_FOLDS = 20
"""A smaller table cannot spare a fifth of its rows, so each row is left out alone."""
MOST_PREDICTORS_TO_LEAVE_ONE_OUT = 10
"""The search takes time as the square of the predictors, so a wider table has five folds however short it is."""


def fold_of_each_row(data: Dataset, tie_breakers: Sequence[Vector] = ()) -> Indices:
    """Sort the rows by the predictors, break ties by the response, and deal them in turn."""
    columns = _in_canonical_order(data)
    order = np.lexsort([*columns, data.counts, data.offset, *tie_breakers][::-1])
    folds = np.empty(len(data), np.intp)
    if len(data) < FEWEST_ROWS_FOR_FOLDS and len(columns) <= MOST_PREDICTORS_TO_LEAVE_ONE_OUT:
        folds[order] = np.arange(len(data))
    else:
        folds[order] = _dealt([ranks[order] for ranks in columns], len(data))
    return folds


def _dealt(sorted_columns: list[Indices], n: int) -> Indices:
    """After a run of rows that ends on a full round, one fold is skipped.

    Each row of a grid 10 wide would otherwise start at the same fold, and a fold would be two whole columns.
    """
    changes = np.logical_or.accumulate([np.diff(ranks, prepend=-1) != 0 for ranks in sorted_columns])
    steps = np.ones(n, np.intp)
    for starts_run in changes[::-1]:
        starts = np.flatnonzero(starts_run)
        ends = np.append(starts[1:], n) - 1
        steps[ends] += np.add.reduceat(steps, starts) % FOLDS == 0
    return (np.cumsum(steps) - steps) % FOLDS


def _in_canonical_order(data: Dataset) -> list[Indices]:
    """Each predictor as ranks. Those with the fewest values come first, so that each fold shares in every group."""
    columns = predictors(data)
    by_rate = level_orders(columns, data.counts, data.offset)
    ranks = {column.name: _ranks(column, by_rate.get(column.name, [])) for column in columns}

    def contents(name: str) -> tuple[int, list[int], list[float], str]:
        """The response decides only between columns that are otherwise alike, and the name only after that."""
        rows, totals = np.bincount(ranks[name]), np.bincount(ranks[name], data.counts)
        return len(rows), rows.tolist(), totals.tolist(), name

    return [ranks[name] for name in sorted(ranks, key=contents)]


def _ranks(column: Column, levels_by_rate: list[int]) -> Indices:
    """A level ranks by its number of rows, and then by its rate. Missing cells come last."""
    if not column.is_categorical:
        return np.unique(column.values, return_inverse=True)[1]
    codes = np.nan_to_num(column.values, nan=len(column.levels)).astype(np.intp)
    rows = np.bincount(codes)
    rank_of_code = np.full(len(column.levels) + 1, len(levels_by_rate))
    rank_of_code[sorted(levels_by_rate, key=rows.__getitem__)] = range(len(levels_by_rate))
    return rank_of_code[codes]
