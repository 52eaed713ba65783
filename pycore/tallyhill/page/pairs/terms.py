"""The GA²M term by term: shape functions, importance, one row's prediction, and the ladder."""

from collections.abc import Generator, Sequence
from typing import TypedDict

import numpy as np

from tallyhill.ga2m.backfit import Key
from tallyhill.ga2m.inspection import held_out
from tallyhill.ga2m.model import Ga2m
from tallyhill.ga2m.search import Search
from tallyhill.names import product_name
from tallyhill.notes import InputError, Note
from tallyhill.page.pairs.heatmap import Axis, axis_of
from tallyhill.strict_json import (
    Figure,
    Numbers,
)


class Shape(TypedDict):
    axis: Axis
    centres: Numbers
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


class Factor(TypedDict):
    names: Sequence[str]
    values: list[str]
    multiplier: float


class Product(TypedDict):
    base: float
    exposure: Figure
    factors: list[Factor]
    prediction: float
    count: float


class Rung(TypedDict):
    label: Note
    deviance: Figure


class Ladder(TypedDict):
    rungs: list[Rung]
    method: Note


def importances(model: Ga2m) -> dict[Key, float]:
    """The mean size of each term over the rows, on the link's scale. The largest comes first."""
    sizes = {key: float(np.abs(model.contribution(key)).mean()) for key in model.tables}
    return dict(sorted(sizes.items(), key=lambda item: -item[1]))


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
            "centres": feature.fine.centres,
            "rows": (rows := feature.fine.rows[feature.fine.shown]),
            "density": rows[: len(feature.fine.centres)]
            / (np.diff(feature.fine.edges) if len(feature.fine.edges) else 1),
            "low": low,
            "multipliers": middle,
            "high": high,
        }
    ranked: list[RankedTerm] = [
        {"names": model.names(key), "importance": importance, "shape": shapes.get(key)}
        for key, importance in importances(model).items()
    ]
    return {"base": np.exp(model.intercept), "terms": ranked}


def breakdown(found: Search, row: int) -> Product:
    """base rate × exposure × each term's multiplier = the prediction."""
    if row not in found.data.rows:
        raise InputError("ga2m.row_left_out", row=row + 1)
    one, model = found.data.take(found.data.rows == row), found.model
    at = int(np.searchsorted(found.data.rows, row))
    cells = {column.name: column.label(column.values[0]) or "–" for column in one.features}
    factors: list[Factor] = [
        {
            "names": model.names(key),
            "values": [cells[name] for name in model.names(key)],
            "multiplier": np.exp(model.contribution(key)[at]),
        }
        for key in model.tables
    ]
    return {
        "base": np.exp(model.intercept),
        "exposure": np.nan if one.exposure is None else one.exposure[0],
        "factors": factors,
        "prediction": model.predict(found.data.offset)[at],
        "count": one.counts[0],
    }


def ladder(found: Search) -> Generator[Note, None, Ladder]:
    if len(found.data) < held_out.FEWEST_ROWS:
        raise InputError("ga2m.ladder_needs_rows", n=held_out.FEWEST_ROWS)
    deviances = yield from held_out.ladder(found)
    labels = [Note(f"ga2m.rung.{name}") for name in ("constant", "regression", "additive")]
    labels += [
        Note("ga2m.rung.pair", pair=product_name(found.model.names(pair))) for pair in found.model.pairs
    ]
    all_folds = len(found.data) <= held_out.MOST_ROWS_FOR_ALL_FOLDS
    return {
        "rungs": [
            {"label": label, "deviance": value} for label, value in zip(labels, deviances, strict=True)
        ],
        "method": Note("ga2m.ladder_folds" if all_folds else "ga2m.ladder_split"),
    }
