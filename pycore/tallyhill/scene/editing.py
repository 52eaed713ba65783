"""A cell as it is typed into the Table tab."""

from dataclasses import replace

import numpy as np

from tallyhill.data.cells import MISSING, read_column
from tallyhill.data.dataset import Roles, prepare
from tallyhill.data.table import Column, Table, text_column
from tallyhill.notes import InputError
from tallyhill.scene.model import Role


def with_cell(column: Column, role: Role, row: int, text: str) -> Column:
    text, where = text.strip(), Table(()).where
    if column.is_categorical:
        cells = [*map(column.label, column.values.tolist())]
        cells[row] = text
        # Mending the one word in an ignored column of numbers makes it numbers again.
        if role == "ignored":
            return read_column(column.name, cells, "point", None, where)
        unused = [level for k, level in enumerate(column.levels) if k != column.values[row]]
        whole = text_column(column.name, [None if cell in MISSING else cell for cell in [*cells, *unused]])
        return replace(whole, values=whole.values[: len(cells)])
    typed = read_column(column.name, [text], "point", None, lambda _: where(row))
    if typed.kind != column.kind and not np.isnan(typed.values[0]):
        raise InputError(f"data.not_a_{column.kind}", column=column.name, where=where(row), value=text)
    alone = np.where(np.arange(len(column.values)) == row, typed.values[0], np.nan)
    prepare(Table((Column(column.name, alone),)), Roles(column.name), whole_counts=role == "count")
    return replace(column, values=np.where(np.arange(len(alone)) == row, alone, column.values))
