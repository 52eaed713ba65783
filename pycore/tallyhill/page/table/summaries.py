"""The Table's summaries, as the page draws them."""

import math
from dataclasses import replace
from typing import TypedDict

import numpy as np

from tallyhill.arrays import Indices, distinct
from tallyhill.checks import descriptive
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Column
from tallyhill.notes import InputError, Note
from tallyhill.scene.model import Role, Scene
from tallyhill.strict_json import Figure, Figures

_LEVELS_LISTED = 12
"""Enough for the months. Of more levels, the commonest are listed."""


class NumberSummary(TypedDict):
    column: str
    is_date: bool
    missing: int
    quartiles: Figures
    """With the minimum before them, and the maximum after."""
    mean: Figure
    sd: Figure


class LevelSummary(TypedDict):
    column: str
    missing: int
    levels: list[tuple[str, int]]
    others: int
    """The rows of the levels that are not listed."""


class ColumnSummaries(TypedDict):
    n: int
    numbers: list[NumberSummary]
    categories: list[LevelSummary]
    notes: list[Note]


class ResponseHistogram(TypedDict):
    response: str
    exposure: str | None
    starts: list[float]
    observed: list[float]
    expected: list[float]
    rate: float
    notes: list[Note]


class GroupMoments(TypedDict):
    ends: list[str]
    """The group's level or value, or the least and the greatest value in its band. Empty for all the rows."""
    at: float
    """The mean of the predictor in the group, or a level's place among the groups."""
    n: int
    mean: float
    variance: Figure
    exposure: float
    rate: float
    log_rate: Figure
    dispersion: Figure
    adjusted_variance: Figure
    """Dispersion × mean: the variance, less what unequal exposures add to it."""


class GroupMeans(TypedDict):
    response: str
    exposure: str | None
    by: str | None
    is_categorical: bool
    is_date: bool
    groups: list[GroupMoments]
    notes: list[Note]


def of_columns(scene: Scene) -> ColumnSummaries:
    """A blank cell leaves its row out of that column's summary alone, as in R."""
    rows = scene.rows
    rows = rows[~np.isin(rows, np.array(scene.aside, np.intp), kind="table")]
    notes = [Note("data.weighted", column=scene.weight)] if scene.weight else []
    summaries: ColumnSummaries = {"n": len(rows), "numbers": [], "categories": [], "notes": notes}
    for name in (name for name in scene.table.names if name != scene.weight):
        column = scene.column(name).take(rows)
        seen = column.take(~np.isnan(column.values))
        missing = len(rows) - len(seen.values)
        if column.is_categorical:
            summaries["categories"].append(_of_levels(seen, missing))
        else:
            summaries["numbers"].append(_of_numbers(seen, missing))
    return summaries


def _of_numbers(column: Column, missing: int) -> NumberSummary:
    values = column.values
    return {
        "column": column.name,
        "is_date": column.kind == "date",
        "missing": missing,
        "quartiles": descriptive.quartiles(values) if len(values) else np.full(5, np.nan),
        "mean": values.mean() if len(values) else math.nan,
        "sd": values.std(ddof=1) if len(values) > 1 else math.nan,
    }


def _of_levels(column: Column, missing: int) -> LevelSummary:
    sizes, used = np.bincount(column.values.astype(np.intp)).tolist(), column.shown_in_use()
    if len(used) > _LEVELS_LISTED:
        used = sorted(used, key=lambda level: -sizes[level])[:_LEVELS_LISTED]
    levels = [(column.levels[level], sizes[level]) for level in used]
    others = len(column.values) - sum(size for _, size in levels)
    return {"column": column.name, "missing": missing, "levels": levels, "others": others}


def _dataset(scene: Scene, by: str | None = None) -> Dataset:
    """The rows that have a response, an exposure and a value of `by`. No other predictor bears on them."""
    unused: dict[str, Role] = {name: "ignored" for name in scene.features if name != by}
    data = replace(scene, roles={**scene.roles, **unused}).dataset_by_roles().complete([by] if by else [])
    if len(data) == 0:
        raise InputError("summaries.no_rows")
    return data


def of_response(scene: Scene) -> ResponseHistogram:
    data = _dataset(scene)
    bars = descriptive.histogram(data)
    return {
        "response": data.target,
        "exposure": scene.exposure_by_role,
        "starts": bars.starts.tolist(),
        "observed": bars.observed.tolist(),
        "expected": bars.expected.tolist(),
        "rate": bars.rate,
        "notes": list(data.notes),
    }


def by_group(scene: Scene, by: str | None) -> GroupMeans:
    data = _dataset(scene, by)
    column = data.feature(by) if by else None
    if column is None:
        groups = [_group(data, np.arange(len(data)), [], 0)]
    elif column.is_categorical:
        groups = [
            _group(data, np.flatnonzero(column.values == level), [column.levels[level]], place)
            for place, level in enumerate(column.shown_in_use())
        ]
    else:
        bands = descriptive.bands_of(column.values)
        groups = [_band(data, column, np.flatnonzero(bands == band)) for band in distinct(bands)]
    return {
        "response": data.target,
        "exposure": scene.exposure_by_role,
        "by": by,
        "is_categorical": column is None or column.is_categorical,
        "is_date": column is not None and column.kind == "date",
        "groups": groups,
        "notes": list(data.notes),
    }


def _band(data: Dataset, column: Column, rows: Indices) -> GroupMoments:
    values = column.values[rows]
    # Six digits tell bands apart, and hide the noise in a computed column.
    ends = [
        v if column.kind == "date" or v % 1 == 0 else float(f"{v:.6g}") for v in (values.min(), values.max())
    ]
    return _group(data, rows, list(dict.fromkeys(map(column.label, ends))), float(values.mean()))


def _group(data: Dataset, rows: Indices, ends: list[str], at: float) -> GroupMoments:
    found = descriptive.moments(data, rows)
    return {
        "ends": ends,
        "at": at,
        "n": found.n,
        "mean": found.mean,
        "variance": found.variance,
        "exposure": found.exposure,
        "rate": found.rate,
        "log_rate": found.log_rate,
        "dispersion": found.dispersion,
        "adjusted_variance": found.dispersion * found.mean if found.mean else found.variance,
    }
