"""The arguments that both fits take."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise
from numbers import Number
from typing import Any, get_args

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.columns import as_column, joined, named_values
from tallyhill.data.libraries import library_of
from tallyhill.data.roles import Roles
from tallyhill.data.table import Column, Table, unused_name
from tallyhill.notes import InputError


@dataclass(frozen=True, eq=False)
class _Given(Table):
    """A table that remembers what it was made of, so that a column given beside it can be held against that."""

    sources: tuple[tuple[str, Any], ...] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled result holds no data frame, and so opens without that frame's library."""
        return Table, (self.columns, self.lines)


def table_of(data: Any) -> Table:
    if isinstance(data, Table):
        return data
    sources = tuple(named_values(data))
    table = joined(*(as_column(name, values) for name, values in sources))
    if not library_of(data):  # a frame's columns share one index
        _require_aligned(sources)
    return _Given(table.columns, sources=sources)


def with_roles(
    table: Table, target: Any, categorical: str | Iterable[str], exposure: Any, weights: Any
) -> tuple[Table, Roles]:
    """The table gains each of these columns that is given by its values."""
    table, target = _with_column(table, target, "y")
    if exposure is not None:
        table, exposure = _with_column(table, exposure, "exposure")
    if weights is not None:
        table, weights = _with_column(table, weights, "weights")
        weights = table[weights].name
    return table, Roles(target, None, names_of(categorical), exposure, weights)


def _with_column(table: Table, column: Any, name: str) -> tuple[Table, str]:
    """A column is given by its name, or by its values. An exposure may also be one value for every row."""
    if isinstance(column, str):
        return table, column
    is_exposure = name == "exposure"
    if is_exposure and _is_single(column):
        column = np.repeat(column, len(table))
    name = unused_name(name, table.names)
    added, sources = as_column(name, column), table.sources if isinstance(table, _Given) else ()
    wider = joined(*table.columns, added)
    _require_aligned((*sources, (name, column)))
    # A column of the table itself must not also count as a feature.
    equal = [own.name for own in table.columns if _are_equal(own, added)]
    if (own := str(getattr(column, "name", ""))) in equal:
        return table, own
    for own, source in sources if len(sources) > 1 else ():
        # pyarrow's columns do not know their names. An array may serve as both a feature and the exposure.
        is_arrows = library_of(source) == library_of(column) == "pyarrow"
        if own in equal and (is_arrows or (not is_exposure and _is_same_data(source, column))):
            return table, own
    return _Given(wider.columns, sources=(*sources, (name, column))), name


def _are_equal(first: Column, second: Column) -> bool:
    return first.levels == second.levels and np.array_equal(first.values, second.values, equal_nan=True)


def _is_same_data(first: Any, second: Any) -> bool:
    return first is second or np.may_share_memory(first, second)


def _is_single(value: Any) -> bool:
    return isinstance(value, Number | timedelta) or getattr(value, "ndim", None) == 0


def _require_aligned(sources: Sequence[tuple[str, Any]]) -> None:
    """Rows are matched by position, which is wrong wherever pandas would match them otherwise."""
    series = [(name, values) for name, values in sources if library_of(values)]
    if len(series) < 2:
        return
    from tallyhill.data.frames import index_of

    indexes = [(name, index) for name, values in series if (index := index_of(values)) is not None]
    for (first, expected), (name, index) in pairwise(indexes):
        if not index.equals(expected):
            raise InputError("api.misaligned", column=name, first=first)


def require_choice(value: object, choices: object) -> None:
    if value not in get_args(choices):
        raise InputError("data.no_such_choice", value=str(value), choices=get_args(choices))


def names_of(names: str | Iterable[str]) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else tuple(map(str, names))


def require_exposure(table: Table, columns: Iterable[str]) -> None:
    """Without its exposure a prediction would be a rate, where a count is expected."""
    for name in columns:
        if name not in table.names:
            raise InputError("api.needs_exposure", column=name)


def exposure_of(table: Table, exposure: Any, fitted_with: str) -> Vector:
    """For a prediction: the exposure given, or else the column that the fit used."""
    if exposure is None:
        require_exposure(table, [fitted_with])
    table, name = _with_column(table, fitted_with if exposure is None else exposure, "exposure")
    if table[name].kind != "number" or (table[name].values < 0).any():
        raise InputError("data.bad_exposure", column=name)
    return table[name].values
