"""Tables from Python values: a mapping of columns, a data frame or an array."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, time, timedelta
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from tallyhill.data.libraries import library_of
from tallyhill.data.table import Column, Table, text_column
from tallyhill.notes import InputError

_DAY = np.timedelta64(1, "D")


def as_table(data: Any) -> Table:
    return joined(*(as_column(name, values) for name, values in named_values(data)))


def named_values(data: Any) -> list[tuple[str, Any]]:
    """Each column as it was given. An array's are named x1, x2…, and a single one x."""
    if library_of(data):
        from tallyhill.data import frames

        if (named := frames.named_series(data)) is not None:
            return named
    if callable(getattr(data, "keys", None)) and getattr(data, "ndim", 2) == 2:
        return [(str(name), data[name]) for name in data.keys()]  # noqa: SIM118
    if isinstance(data, Sequence) and data and all(isinstance(row, Mapping) for row in data):
        names = dict.fromkeys(name for row in data for name in row)
        return [(str(name), [row.get(name) for row in data]) for name in names]
    array = _array("data", data)
    if array.dtype.names:
        return [(name, array[name]) for name in array.dtype.names]
    if array.ndim == 2:
        return [(f"x{j + 1}", values) for j, values in enumerate(array.T)]
    if array.ndim != 1:
        raise InputError("data.frame.not_a_table", kind=type(data).__name__)
    return [(str(getattr(data, "name", None) or "x"), data)]


def joined(*columns: Column) -> Table:
    for j, column in enumerate(columns):
        n, expected = len(column.values), len(columns[0].values)
        if n != expected:
            raise InputError("data.uneven", column=column.name, n=n, first=columns[0].name, expected=expected)
        if any(other.name == column.name for other in columns[:j]):
            raise InputError("data.same_name", column=column.name)
    return Table(columns)


def as_column(name: str, values: Any) -> Column:
    if not library_of(values):
        return _from_array(name, _array(name, values))
    from tallyhill.data import frames

    cells, categories, rows = frames.cells_of(name, values)
    column = _from_array(name, _array(name, cells))
    return column if categories is None else _in_order(column.as_categorical(), categories).take(rows)


def _array(name: str, values: Any) -> Any:
    if isinstance(values, np.ma.MaskedArray):
        return values
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError("data.frame.ragged", column=name) from None
    # NumPy makes text of a list that mixes numbers and words, so such a list is read again.
    return np.asarray(values, dtype=object) if array.dtype.kind in "US" else array


def _from_array(name: str, array: Any) -> Column:
    if array.ndim != 1 or array.dtype.kind == "V":
        raise InputError("data.not_a_column", column=name)
    if array.dtype.kind in "OUST":
        return _from_cells(name, array.tolist())  # a masked cell is None here
    if isinstance(array, np.ma.MaskedArray):
        column = _from_array(name, array.data)
        return replace(column, values=np.where(np.ma.getmaskarray(array), np.nan, column.values))
    if array.dtype.kind == "M":
        return Column(name, (array - np.datetime64(0, "s")) / _DAY, "date")
    if array.dtype.kind == "m":
        return Column(name, _days(name, array), unit="days")
    if array.dtype.kind == "c":
        raise InputError("data.frame.complex", column=name)
    return Column(name, array.astype(float), is_boolean=array.dtype.kind == "b")


def _from_cells(name: str, given: list[Any]) -> Column:
    if set(map(type, given)) - {type(None)} == {str}:
        return text_column(name, given)
    cells = [cell if type(cell) is str or not _is_missing(cell) else None for cell in given]
    kinds = set(map(type, cells)) - {type(None)}

    def all_are(wanted: Any) -> bool:
        return bool(kinds) and all(issubclass(kind, wanted) for kind in kinds)

    if all_are(timedelta | np.timedelta64):  # before numbers, since NumPy's is an integer
        days = [np.nan if cell is None else _days(name, np.timedelta64(cell)) for cell in cells]
        return Column(name, np.array(days), unit="days")
    if not kinds or all_are(Real | Decimal | np.bool_):
        try:
            return Column(name, np.array(cells, dtype=float), is_boolean=all_are(bool | np.bool_))
        except OverflowError:
            raise InputError("data.frame.too_large", column=name) from None
    if all_are(complex | Real):
        raise InputError("data.frame.complex", column=name)
    if all_are(date | np.datetime64):
        # The first 19 characters are the time on the wall clock, without its zone.
        return _from_array(
            name, np.array([str(cell)[:19] if cell is not None else "NaT" for cell in cells], "M8[s]")
        )
    if all_are(time):
        return Column(
            name, np.array([np.nan if cell is None else _hours(cell) for cell in cells]), unit="hours"
        )
    if {kind.__name__ for kind in kinds} == {"Period"}:
        return _from_cells(name, [None if cell is None else cell.start_time for cell in cells])
    return text_column(name, [None if cell is None else _text(cell) for cell in cells])


def _in_order(column: Column, categories: Any) -> Column:
    """With its levels in the order of its declared categories."""
    if len(categories) == 0:
        return column
    declared = _from_array(column.name, _array(column.name, categories))
    places = {declared.label(value): place for place, value in enumerate(declared.values)}
    # Unused categories of another type make text of them all, so that a level may not be found.
    order = sorted(range(len(column.levels)), key=lambda k: places.get(column.levels[k], len(places)))
    return replace(column, order=tuple(order))


def _days(name: str, durations: Any) -> Any:
    if np.datetime_data(durations.dtype)[0] in ("Y", "M", "generic"):
        raise InputError("data.frame.no_length", column=name)
    return durations / _DAY


def _hours(moment: time) -> float:
    return moment.hour + moment.minute / 60 + (moment.second + moment.microsecond / 1e6) / 3600


def _text(cell: object) -> str:
    return cell.decode(errors="backslashreplace") if isinstance(cell, bytes) else str(cell)


def _is_missing(cell: object) -> bool:
    if isinstance(cell, Decimal):
        return cell.is_nan()
    if isinstance(cell, float | np.floating | np.datetime64 | np.timedelta64):
        return bool(cell != cell)
    return cell is None or cell is np.ma.masked or type(cell).__name__ in ("NAType", "NaTType")
