"""The GA²M term by term: shape functions, their importance, and the held-out deviances."""

from collections.abc import Generator, Sequence
from typing import TypedDict

import numpy as np

from tallyhill.ga2m.backfit import Key
from tallyhill.ga2m.inspection import held_out
from tallyhill.ga2m.search import Search
from tallyhill.names import product_name
from tallyhill.notes import InputError, Note
from tallyhill.page.pairs.heatmap import Axis, axis_of
from tallyhill.strict_json import Figure, Numbers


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


class HeldOutModel(TypedDict):
    label: Note
    deviance: Figure


class HeldOutModels(TypedDict):
    models: list[HeldOutModel]
    method: Note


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


def held_out_models(found: Search) -> Generator[Note, None, HeldOutModels]:
    if len(found.data) < held_out.FEWEST_ROWS:
        raise InputError("ga2m.ladder_needs_rows", n=held_out.FEWEST_ROWS)
    deviances = yield from held_out.deviances(found)
    labels = [Note(f"ga2m.rung.{name}") for name in ("constant", "regression", "additive")]
    labels += [
        Note("ga2m.rung.pair", pair=product_name(found.model.names(pair))) for pair in found.model.pairs
    ]
    all_folds = len(found.data) <= held_out.MOST_ROWS_FOR_ALL_FOLDS
    return {
        "models": [
            {"label": label, "deviance": value} for label, value in zip(labels, deviances, strict=True)
        ],
        "method": Note("ga2m.ladder_folds" if all_folds else "ga2m.ladder_split"),
    }
