"""The operations of the map."""

import math
from typing import TypedDict

import numpy as np

from tallyhill.examples.shapes import Shape, scattered_events
from tallyhill.ga2m.stages import Stage
from tallyhill.names import column_name, product_name
from tallyhill.notes import InputError, Note
from tallyhill.page.canvas.field import OnSquares, RegressionMap, of_iterates
from tallyhill.page.climb.stages import iterates_of
from tallyhill.page.progress import Searching
from tallyhill.page.request import Request
from tallyhill.page.wire import operation
from tallyhill.report.numbers import in_full, significant
from tallyhill.report.squares import Squares
from tallyhill.strict_json import Block, Figure


class Square(TypedDict):
    count: Figure
    """The total of its fitted rows. Null if it has none."""
    expected: Figure
    """Its colour."""
    factors: list[tuple[Note, float]]
    """They multiply to `expected`. There are none without the log link."""
    notes: list[Note]
    """The same in words: the count and the expected count, and then the product."""


@operation
def square(
    request: Request, at: list[int], stage: Stage, step: int, beta: list[float] | None
) -> Searching[Square]:
    """`at` is across and up. The regression is at `beta`, or else at its fit, and a later stage at its `step`."""
    squares = Squares.required(request.scene)
    across, up = at
    if across not in range(squares.across.size) or up not in range(squares.up.size):
        raise InputError("map.none")
    states = None if stage == "regression" else (yield from iterates_of(request, stage))[: step + 1]
    with np.errstate(all="ignore"):
        if states:
            model = of_iterates(squares, states[-1:])[0]
        else:
            fit = request.regression().fit
            coefficients = np.array(beta) if beta and len(beta) == len(fit.coefficients) else fit.coefficients
            model = RegressionMap(squares, fit, request.scene.exposure).at(coefficients)
        return _described(model, across * squares.up.size + up, is_binary=not states and fit.model.is_binary)


def _described(model: OnSquares, number: int, is_binary: bool) -> Square:
    squares, data = model.squares, model.data
    rows, count = (squares.totals(data, values)[number] for values in (np.ones(len(data)), data.counts))
    # With no events the mean is only where the solver stopped on its way to 0.
    expected, factors = (model.mean[number], _factors(model, number)) if data.counts.any() else (0.0, [])
    if not rows:
        notes = [Note("map.square.no_rows")]
    elif squares.is_grid:
        notes = [Note("map.square.count", count=int(count))]
    else:
        notes = [Note("map.square.rows", n=int(rows), mean=count / rows)]
    if math.isfinite(expected):
        kind = "chance" if is_binary else "expected" if squares.is_grid else "held"
        notes.append(Note(f"map.square.{kind}", mean=expected))
    if factors:
        parts = [Note("map.factor", name=name, value=in_full(significant(v, 3))) for name, v in factors]
        notes.append(Note("map.square.product", factors=_multiplied(parts)))
    return {"count": count if rows else math.nan, "expected": expected, "factors": factors, "notes": notes}


def _multiplied(parts: list[Note]) -> Note:
    first, *others = parts
    return Note("map.times", first=first, second=_multiplied(others)) if others else first


def _factors(model: OnSquares, number: int) -> list[tuple[Note, float]]:
    """Off a grid the other columns are held, so all the terms that read them are one factor."""
    if model.terms is None or not 0 < model.mean[number] < math.inf:
        return []
    logs = {columns: term[number] for columns, term in model.terms.items()}
    factors = [(Note("map.base"), np.exp(logs.pop(())))]
    held = [c for c in logs if not (model.squares.is_grid or {*c} <= {*model.squares.names})]
    if held:
        factors.append((Note("map.others"), np.exp(sum(logs.pop(columns) for columns in held))))
    for columns, value in logs.items():
        name = product_name(map(column_name, columns))
        factors.append((Note("map.pair" if len(columns) > 1 else "map.term", name=name), np.exp(value)))
    if model.data.exposure is not None:
        factors.append((Note("map.exposure"), np.exp(model.offset[number])))
    if not math.isclose(rest := model.mean[number] / np.prod([value for _, value in factors]), 1):
        factors.append((Note("map.zero_part"), rest))
    return factors


@operation
def map_shape(request: Request, shape: Shape, seed: int) -> Block:
    """The count column, with a shape's simulated events in place of the map's."""
    scene, squares = request.scene, Squares.required(request.scene)
    if not squares.is_grid:
        raise InputError("map.unpaintable")
    counts, is_placed = scene.table[scene.count].values.copy(), squares.of_row >= 0
    across, up = (place[squares.of_row[is_placed]] + 0.5 for place in squares.places)
    counts[is_placed] = scattered_events(shape, across / squares.across.size, up / squares.up.size, seed)
    return counts.data
