"""FAST on a made-up 4×4 table, small enough to check by hand."""

from typing import TypedDict

import numpy as np

from tallyhill.ga2m import fast
from tallyhill.notes import Note
from tallyhill.page.pairs.selection import Tree, tree
from tallyhill.strict_json import NumberRows, Positions

COUNTS = np.array([[15, 9, 8, 7], [16, 8, 6, 8], [3, 13, 12, 13], [4, 11, 13, 14]], dtype=float)
"""[across][up]. Their mean is `MEAN`, and the best cut is off the centre, so the sweep has something to find."""
MEAN = 10.0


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
