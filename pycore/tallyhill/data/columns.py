"""Tables from Python values: a mapping of columns, a data frame or an array."""

from datetime import date
from numbers import Real
from typing import Any

import numpy as np

from tallyhill.data.table import Column, Table, text_column
from tallyhill.notes import InputError


def as_table(data: Any) -> Table:
    """An array's columns are named x1, x2…, and a single one x."""
    if hasattr(data, "keys") and getattr(data, "ndim", 2) == 2:
        named = [(str(name), data[name]) for name in data.keys()]  # noqa: SIM118
    elif (array := np.asarray(data)).ndim == 2:
        named = [(f"x{j + 1}", values) for j, values in enumerate(array.T)]
    else:
        named = [(str(getattr(data, "name", None) or "x"), data)]
    return joined(*(as_column(name, values) for name, values in named))


def joined(*columns: Column) -> Table:
    for j, column in enumerate(columns):
        n, expected = len(column.values), len(columns[0].values)
        if n != expected:
            raise InputError("data.uneven", column=column.name, n=n, first=columns[0].name, expected=expected)
        if any(other.name == column.name for other in columns[:j]):
            raise InputError("data.same_name", column=column.name)
    return Table(columns)


def as_column(name: str, values: Any) -> Column:
    array = np.asarray(values)
    if array.ndim != 1:
        raise InputError("data.not_a_column", column=name)
    if array.dtype.kind in "OUS":
        # NumPy would make text of a list that mixes numbers and words, so such a list is read again.
        mixed = array if array.dtype.kind == "O" else np.asarray(values, dtype=object)
        cells = [cell if type(cell) is str or not _is_missing(cell) else None for cell in mixed.tolist()]
        kinds = set(map(type, cells)) - {type(None)}
        if all(issubclass(kind, Real) for kind in kinds):
            array = np.array(cells, dtype=float)
        elif all(issubclass(kind, date) for kind in kinds):
            array = np.array([str(cell or "NaT")[:19] for cell in cells], dtype="datetime64[s]")
        else:
            return text_column(name, [None if cell is None else str(cell) for cell in cells])
    if array.dtype.kind == "M":
        return Column(name, (array - np.datetime64(0, "s")) / np.timedelta64(1, "D"), "date")
    column = Column(name, array.astype(float))
    return column.as_categorical() if hasattr(getattr(values, "dtype", None), "categories") else column


def _is_missing(cell: object) -> bool:
    if isinstance(cell, float):
        return cell != cell
    return cell is None or type(cell).__name__ in ("NAType", "NaTType")
