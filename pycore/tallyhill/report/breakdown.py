"""One row's prediction by the GA²M, as a product of its terms."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from tallyhill.ga2m.search import Search
from tallyhill.notes import InputError
from tallyhill.strict_json import Figure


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
