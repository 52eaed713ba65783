"""Which of a table's columns is most like the response, by its name, its values and its place.

The points were set by trying them on textbooks' tables.
"""

import re
from collections.abc import Sequence

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data import limits
from tallyhill.data.table import Column
from tallyhill.scene.identifiers import counts_the_rows, words_of

_POINTS_FOR_NAME = {
    # What counts are called, and what is most often counted.
    r"^(y|cnt|freq\w*)$|count(?!r|y)|^number$|cases|deaths|claims|visits|events|incidents|accidents|crashes"
    r"|absences|\brent(al|ed)|sales|calls|anzahl|건수|횟수|빈도|개수|[자객] ?수$": 3,
    # These may as well be a number of trials, or a predictor such as the number of rooms.
    r"^(n|total)$|^n |^num|^tot": 0.75,
    r"^x$|\b(year|yr|month|day|hour|age|time|dose|size|level|type|group|class|code|score)\b|연도": -2,
    r"exposure|population|person years|노출": -2,
}
"""Each pattern is for a name in lower case, with a space between its words."""
_FIRST, _LAST = 1.0, 0.9
"""A table is written with its response at one end."""


def likely_response(columns: Sequence[Column]) -> Column | None:
    """A column that is named like a count is the choice even with a bad number, so that the cell gets named."""
    points = {
        column: _points(column) + _FIRST * (j == 0) + _LAST * (j == len(columns) - 1)
        for j, column in enumerate(columns)
        if column.kind == "number" and _share_of_counts(column.observed) >= 0.5
    }
    return max(points, key=points.__getitem__, default=None)


def _share_of_counts(values: Vector) -> float:
    is_count = (values >= 0) & (values <= limits.COUNT) & (values == np.floor(values))
    return float(is_count.mean()) if len(values) else 0.0


def _points(column: Column) -> float:
    name, values = words_of(column.name), column.observed
    by_name = sum(points for pattern, points in _POINTS_FOR_NAME.items() if re.search(pattern, name))
    has_bad_number = _share_of_counts(values) < 1
    return (
        by_name
        + _points_for_shape(values.clip(0, limits.COUNT))
        - 2 * (has_bad_number + counts_the_rows(column))
    )


def _points_for_shape(values: Vector) -> float:
    """Counts start near 0, lean to the right, and vary at least as Poisson's do. Codes and measurements seldom do."""
    _, frequencies = np.unique(values, return_counts=True)
    if len(frequencies) <= 2:
        return -2
    is_by_design = frequencies.min() == frequencies.max() > 1
    mean, variance = values.mean(), values.var()
    skewness = ((values - mean) ** 3).mean() / variance**1.5
    start = 1.5 if values.min() == 0 else 1 if values.min() == 1 else 0.5 * (values.min() < mean / 4)
    return start + float(np.clip(skewness, 0, 1)) + min(variance / mean, 1) - 2 * is_by_design
