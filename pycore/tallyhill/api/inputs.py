"""The arguments that both fits take."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.columns import as_column, as_table, joined
from tallyhill.data.table import Table
from tallyhill.notes import InputError


def table_of(data: Any) -> Table:
    return data if isinstance(data, Table) else as_table(data)


def with_column(table: Table, column: Any, name: str) -> tuple[Table, str]:
    """A column is given by its name, or by its values."""
    if isinstance(column, str):
        return table, column
    own = str(getattr(column, "name", ""))
    if own in table.names and np.array_equal(
        table[own].values, as_column(own, column).values, equal_nan=True
    ):
        return table, own  # a column of the frame itself, which must not also count as a feature
    while name in table.names:
        name += "_"
    return joined(*table.columns, as_column(name, column)), name


def names_of(names: str | Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(map(str, names))


def exposure_of(table: Table, exposure: Any, fitted_with: str | None) -> Vector:
    """For a prediction: the exposure given, or else the column that the fit used, or else 1."""
    if exposure is None and fitted_with not in table.names:
        return np.ones(len(table))
    if isinstance(exposure, int | float):
        exposure = np.full(len(table), exposure)
    table, name = with_column(table, fitted_with if exposure is None else exposure, "exposure")
    if table[name].kind != "number" or (table[name].values < 0).any():
        raise InputError("data.bad_exposure", column=name)
    return table[name].values


def text_table(header: list[str], rows: Iterable[Iterable[str | float | None]]) -> list[str]:
    """Lines for a terminal: the first column to the left, the others to the right."""
    cells = [
        header,
        *(
            [c if isinstance(c, str) else "–" if c is None or c != c else f"{c:.6g}" for c in row]
            for row in rows
        ),
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in cells]
