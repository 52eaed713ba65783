"""Orders that the data decide, so that no result depends on the order of rows or columns, or on spelling."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.data.table import Column


def rounded(value: float) -> float:
    """Sums that are equal on paper differ in their last digits with the order of the rows. Rounded, they tie."""
    return float(f"{value:.9g}")


def level_orders(columns: Sequence[Column], y: Vector, offset: Vector) -> dict[str, list[int]]:
    """Each category's levels in use, from the lowest observed rate to the highest."""
    categories = [column for column in columns if column.is_categorical]
    rates = {column.name: _rates(column, y, offset) for column in categories}
    # To break ties each cell becomes a number: a level is its rate at first, and its place once that is settled.
    cells = {c.name: _by_row(c, rates[c.name]) if c.is_categorical else c.values for c in columns}
    orders = {}
    for column in sorted(categories, key=lambda c: (sorted(rates[c.name].values()), c.name)):
        rate = rates[column.name]
        sharing = Counter(rate.values())
        tied_rows = {
            level: _sorted_rows([y, offset], list(cells.values()), column.values == level)
            for level in rate
            if sharing[rate[level]] > 1
        }
        orders[column.name] = sorted(rate, key=lambda level: (rate[level], tied_rows.get(level, [])))
        cells[column.name] = _by_row(column, {level: k for k, level in enumerate(orders[column.name])})
    return orders


def _rates(column: Column, y: Vector, offset: Vector) -> dict[int, float]:
    """Σy / Σ exposure in each level that has rows."""
    seen = ~np.isnan(column.values)
    codes = column.values[seen].astype(np.intp)
    totals, exposures = np.bincount(codes, y[seen]), np.bincount(codes, np.exp(offset[seen]))
    return {level: rounded(totals[level] / exposures[level]) for level in column.levels_in_use()}


def _by_row(column: Column, of_level: dict[int, float]) -> Vector:
    lookup = np.array([*(of_level.get(level, np.nan) for level in range(len(column.levels))), np.nan])
    return lookup[np.nan_to_num(column.values, nan=-1).astype(np.intp)]


def _sorted_rows(responses: list[Vector], predictors: list[Vector], rows: np.ndarray) -> list[list[float]]:
    """These rows, written in a way that does not depend on the order of the rows or of the predictors."""
    cells: Matrix = np.sort(np.nan_to_num([values[rows] for values in predictors], nan=np.inf), axis=0)
    return sorted(np.vstack([*(values[rows] for values in responses), cells]).T.tolist())
