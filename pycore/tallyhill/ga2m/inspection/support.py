"""How much data lies behind each cell of a pair."""

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.ga2m.bins import Bins

_DENSE = 5
"""Rows to a cell. In a table this full, an empty cell is a combination that does not occur."""


def support_of(rows: Vector, across: Bins, up: Bins) -> Vector:
    """From 0, where no row is in a cell or near it, to 1 where there are enough."""
    near = rows if rows.mean() >= _DENSE else _nearby(_nearby(rows, across).T, up).T
    return np.clip(near / min(4, 0.4 * rows.mean()), 0, 1)


def _nearby(rows: Vector, bins: Bins) -> Vector:
    """A smooth surface borrows from neighbouring bins, so they lend a cell some support."""
    if bins.kind == "text" or bins.size < 12:
        return rows
    padded = np.pad(rows, ((1, 1), (0, 0)), mode="edge")
    return (padded[:-2] + 2 * rows + padded[2:]) / 4
