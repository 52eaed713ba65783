"""What a pickled result keeps of its data: the cells that the model was fitted to, and no others."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from tallyhill.arrays import Indices
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Column, Table


def dataset_to_keep(data: Dataset, names: Collection[str]) -> Dataset:
    return replace(data, features=tuple(_without_unused_levels(c) for c in data.features if c.name in names))


def table_to_keep(table: Table, names: Collection[str | None], rows: Indices) -> Table:
    """The other rows keep their places, blank, since residuals and predictions go by the table's rows."""
    is_kept = np.isin(np.arange(len(table)), rows)
    columns = (
        replace(c, values=np.where(is_kept, c.values, np.nan)) for c in table.columns if c.name in names
    )
    return Table(tuple(map(_without_unused_levels, columns)))


def _without_unused_levels(column: Column) -> Column:
    """A fit knows a level by its position, so one that no row has keeps that and loses its label."""
    if not column.is_categorical:
        return column
    used = set(column.levels_in_use())
    levels = tuple(label if level in used else "" for level, label in enumerate(column.levels))
    return replace(column, levels=levels, order=column.shown)
