"""FAST's tree at one cut, and a made-up 4×4 table that is small enough to check by hand."""

from typing import TypedDict

import numpy as np

from tallyhill.arrays import Matrix
from tallyhill.ga2m import fast
from tallyhill.notes import Note
from tallyhill.strict_json import Figure, NumberRows, Positions

COUNTS = np.array([[15, 9, 8, 7], [16, 8, 6, 8], [3, 13, 12, 13], [4, 11, 13, 14]], dtype=float)
"""[across][up]. Their mean is `MEAN`, and the best cut is off the centre, so the sweep has something to find."""


MEAN = 10.0


class Quadrant(TypedDict):
    target: float
    weight: float
    value: Figure


class Tree(TypedDict):
    cut: Positions
    splits: tuple[Note, Note]
    quadrants: list[Quadrant]
    corners: tuple[float, float, float, float]
    """The cumulative sums at the cuts' crossing, above it, to its right, and of everything."""
    gain: float


def tree(targets: Matrix, weights: Matrix, cut: tuple[int, int], splits: tuple[Note, Note]) -> Tree:
    across, up = cut
    leaves = zip(*(fast.quadrants(table)[:, across, up] for table in (targets, weights)), strict=True)
    running = fast.cumulative(targets)
    return {
        "cut": [across, up],
        "splits": splits,
        "quadrants": [
            {"target": t, "weight": w, "value": t / w}
            if w > 1e-12 * weights.sum()
            else {"target": 0, "weight": 0, "value": np.nan}
            for t, w in leaves
        ],
        "corners": (running[across, up], running[across, -1], running[-1, up], running[-1, -1]),
        "gain": fast.gains(targets, weights)[across, up],
    }


class WorkedCase(TypedDict):
    mean: float
    counts: NumberRows
    histogram: NumberRows
    cumulative: NumberRows
    gains: NumberRows
    trees: list[list[Tree]]
    """One for each cut. Like the tables, [across][up]."""
    best: Positions


def worked_case() -> WorkedCase:
    targets, weights = COUNTS - MEAN, np.full_like(COUNTS, MEAN)
    best, cuts = fast.best_cut(targets, weights), range(len(COUNTS) - 1)

    def split(column: str, cut: int) -> Note:
        return Note("fast.up_to", column=column, value=str(cut + 1))

    return {
        "mean": MEAN,
        "counts": COUNTS,
        "histogram": targets,
        "cumulative": fast.cumulative(targets),
        "gains": fast.gains(targets, weights),
        "trees": [
            [tree(targets, weights, (i, j), (split("x₁", i), split("x₂", j))) for j in cuts] for i in cuts
        ],
        "best": [best.across, best.up],
    }
