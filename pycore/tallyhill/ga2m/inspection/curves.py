"""The model along one feature, averaged over the others: its partial dependence."""

import numpy as np

from tallyhill.arrays import Mask, Vector
from tallyhill.data.table import Column
from tallyhill.ga2m.bins import Bins
from tallyhill.ga2m.model import Ga2m


def partial_dependence(model: Ga2m, x: Column | None, xs: Vector, rows: Mask) -> Vector:
    """β₀ + every term along x, each averaged over `rows` in its other feature. On the link's scale."""
    eta = np.full(len(xs), model.intercept)
    for key, table in model.tables.items():
        names, bins = model.names(key), model.bins(key)
        if x is None or x.name not in names:
            eta += model.contribution(key)[rows].mean()
            continue
        side = names.index(x.name)
        values = model.averaged(key, side, rows) if len(key) == 2 else table
        eta += _along(bins[side], values, x, xs)
    return eta


def _along(bins: Bins, values: Vector, column: Column, xs: Vector) -> Vector:
    """Through the middles of the bins, and not beyond the data."""
    if bins.kind == "text":
        return np.append(values, np.nan)[
            bins.of(Column(column.name, np.array(column.shown, float), "text", column.levels))
        ]
    inside = (xs >= bins.edges[0] - np.ptp(xs) / 60) & (xs <= bins.edges[-1] + np.ptp(xs) / 60)
    return np.where(inside, np.interp(xs, bins.centres, values[: len(bins.centres)]), np.nan)
