"""Each column's curve after each sweep, among the residuals that it is fitted to."""

from typing import TypedDict

import numpy as np

from tallyhill.data.dataset import Dataset
from tallyhill.ga2m.bins import Bins
from tallyhill.ga2m.inspection.sweeps import partial_residuals
from tallyhill.ga2m.iterates import Iterate
from tallyhill.ga2m.model import Ga2m
from tallyhill.page.axis import Axis, axis_of
from tallyhill.strict_json import Figures, Numbers

_MOST_COLUMNS = 12
_MOST_DOTS = 24
_ROWS_TO_A_DOT = 4


class SweptColumn(TypedDict):
    axis: Axis
    xs: Numbers
    """The middles of its bins. For categories, their places on display."""
    curves: list[Numbers]
    """For each sweep, its multiplier at those."""
    dot_xs: Numbers
    dots: list[Figures]
    """For each sweep, the multiplier that each group of rows asks for, given the other columns' curves."""


class Sweeps(TypedDict):
    last: int
    """Sweep 0 is the constant model."""
    columns: list[SweptColumn]
    """Those whose curves end up largest, the largest first."""


def swept(states: list[Iterate[Ga2m]]) -> Sweeps:
    last, data = states[-1].model, states[-1].data
    by_size = sorted(range(len(last.features)), key=lambda i: -np.abs(last.contribution((i,))).mean())
    return {
        "last": len(states) - 1,
        "columns": [_column(data, states, i) for i in by_size[:_MOST_COLUMNS]],
    }


def _column(data: Dataset, states: list[Iterate[Ga2m]], feature: int) -> SweptColumn:
    bins = states[0].model.features[feature].fine
    n = len(bins.centres)
    shown, group_of_bin = bins.shown[:n], _groups(bins)
    groups, dots = group_of_bin[bins.codes], group_of_bin[:n].max() + 1
    places = np.argsort(shown).astype(float) if bins.kind == "text" else bins.centres
    weights = bins.rows[:n]
    return {
        "axis": axis_of(bins),
        "xs": places[shown],
        "curves": [np.exp(np.clip(state.model.tables[(feature,)][shown], -30, 30)) for state in states],
        "dot_xs": np.bincount(group_of_bin[:n], weights * places) / np.bincount(group_of_bin[:n], weights),
        "dots": [partial_residuals(state.model, data, feature, groups)[:dots] for state in states],
    }


def _groups(bins: Bins) -> np.ndarray:
    """Each bin's dot: its own if there are few, or else one for each run of about equally many rows."""
    n = len(bins.centres)
    most = int(np.clip(len(bins.codes) // _ROWS_TO_A_DOT, 12, _MOST_DOTS))
    if bins.kind == "text" or n <= most:
        return np.arange(bins.size)
    slots = (most * (np.cumsum(bins.rows[:n]) - bins.rows[:n] / 2) / bins.rows[:n].sum()).astype(np.intp)
    runs = np.cumsum(np.diff(slots, prepend=-1) > 0) - 1
    return np.append(runs, runs[-1] + 1)[: bins.size]
