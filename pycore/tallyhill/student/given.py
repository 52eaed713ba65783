"""The names that a student's code starts with."""

import inspect
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

import tallyhill
from tallyhill.arrays import Vector
from tallyhill.data.table import SECONDS_IN_A_DAY, Column, Table
from tallyhill.glm.families import Counts
from tallyhill.notes import Note


def log_factorial(y: ArrayLike) -> Vector:
    """log y!, for each count."""
    counts = np.asarray(y, dtype=float)
    return Counts(counts.ravel()).log_factorial.reshape(counts.shape)[()]


def _help(thing: Any) -> None:
    """The page has no pydoc, and keeps only Tallyhill's own docstrings."""
    print(inspect.getdoc(thing) or Note("code.no_help"))


def given(table: Table) -> dict[str, Any]:
    return {
        "__name__": "__main__",
        "help": _help,
        "np": np,
        "tallyhill": tallyhill,
        "log_factorial": log_factorial,
        "table": {column.name: _array(column) for column in table.columns},
    }


def _array(column: Column) -> NDArray[Any]:
    """A missing cell is NaN among numbers, NaT among dates and None among words."""
    is_missing = np.isnan(column.values)
    if column.kind == "number":
        return column.values.copy()
    if column.kind == "date":
        seconds = (np.nan_to_num(column.values) * SECONDS_IN_A_DAY).round().astype(np.int64)
        return np.where(is_missing, np.datetime64("NaT", "s"), seconds.astype("datetime64[s]"))
    words = np.array([*column.levels, None], object) if is_missing.any() else np.array(column.levels, str)
    return words[np.where(is_missing, -1, column.values).astype(np.intp)]
