"""Tables from Python values: a mapping of columns, a data frame or an array."""

from typing import Any

import numpy as np

from tallyhill.data.table import Column, Table, text_column


def as_table(columns: Any) -> Table:
    return Table(tuple(_column(str(name), columns[name]) for name in columns))


def _column(name: str, values: Any) -> Column:
    array = np.asarray(values)
    if array.dtype.kind in "biuf":
        return Column(name, array.astype(float))
    return text_column(name, [None if cell is None else str(cell) for cell in array.tolist()])
