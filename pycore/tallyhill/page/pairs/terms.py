"""The GA²M term by term: shape functions, and their importance."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from tallyhill.ga2m.backfit import Key
from tallyhill.ga2m.search import Search
from tallyhill.page.axis import Axis, axis_of
from tallyhill.strict_json import Numbers


class Shape(TypedDict):
    axis: Axis
    rows: Numbers
    density: Numbers
    low: Numbers
    multipliers: Numbers
    high: Numbers


class RankedTerm(TypedDict):
    names: Sequence[str]
    importance: float
    shape: Shape | None


class Terms(TypedDict):
    base: float
    terms: list[RankedTerm]


@np.errstate(all="ignore")
def terms(found: Search) -> Terms:
    model = found.model
    shapes: dict[Key, Shape] = {}
    for i, feature in enumerate(model.features):
        reach = found.half_widths[i]
        low, middle, high = (
            np.exp(np.clip(model.tables[(i,)] + side * reach, -12, 12))[feature.fine.shown]
            for side in (-1, 0, 1)
        )
        shapes[(i,)] = {
            "axis": axis_of(feature.fine),
            "rows": (rows := feature.fine.rows[feature.fine.shown]),
            "density": rows[: len(feature.fine.centres)]
            / (np.diff(feature.fine.edges) if len(feature.fine.edges) else 1),
            "low": low,
            "multipliers": middle,
            "high": high,
        }
    ranked: list[RankedTerm] = [
        {"names": model.names(key), "importance": importance, "shape": shapes.get(key)}
        for key, importance in model.importances().items()
    ]
    return {"base": np.exp(model.intercept), "terms": ranked}
