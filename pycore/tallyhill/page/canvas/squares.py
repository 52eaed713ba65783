"""The map's squares, as the page draws them under any model."""

from typing import TypedDict

import numpy as np

from tallyhill.data.dataset import Dataset
from tallyhill.ga2m.stages import Stage
from tallyhill.notes import Note
from tallyhill.page.axis import Axis, axis_of
from tallyhill.report.squares import Squares
from tallyhill.scene.model import Scene
from tallyhill.strict_json import NumberRows


class Layout(TypedDict):
    across: Axis
    up: Axis
    rows: NumberRows
    """[across][up]: how many of the fitted rows each square has."""
    unpaintable: Note | None
    """Null if a square is one row of the table."""
    too_few: Note | None
    """The headline of a map with no events, or with one."""


def layout(squares: Squares, data: Dataset) -> Layout:
    return {
        "across": axis_of(squares.across),
        "up": axis_of(squares.up),
        "rows": squares.laid_out(squares.totals(data, np.ones(len(data)))),
        "unpaintable": None if squares.is_grid else Note("map.unpaintable"),
        "too_few": too_few(data),
    }


def too_few(data: Dataset) -> Note | None:
    return {0: Note("map.no_events"), 1: Note("map.one_event")}.get(int(data.counts.sum()))


def headline(scene: Scene, data: Dataset, stage: Stage, pairs: int) -> Note | None:
    """A later stage's, where a map has better words than any table's."""
    columns = {*scene.table.names} - {*scene.named("ignored")}
    is_of_nests = (
        scene.count == "nests" and columns == {"east", "north", "nests"} and not scene.named("exposure")
    )
    if is_of_nests and data.counts.sum() > 1 and (pairs or stage == "gam"):
        return Note("map.nests.pair" if pairs else "map.nests.plaid")
    return too_few(data)
