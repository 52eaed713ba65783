"""Data frames and their series, by way of narwhals. This module is not in the page."""

from collections import Counter
from typing import Any, NamedTuple

import narwhals.stable.v2 as nw
import numpy as np
from narwhals.exceptions import DuplicateError

from tallyhill.data.libraries import library_of
from tallyhill.notes import InputError


def named_series(data: Any) -> list[tuple[str, Any]] | None:
    """A frame's columns, each as its own library's series. None for what is not a frame."""
    try:
        if library_of(data) == "pyarrow" and hasattr(data, "column_names"):  # a batch, as well as a table
            data = nw.from_arrow(data, backend="pyarrow")
        frame = nw.from_native(data, pass_through=True)
    except DuplicateError:
        names = data.column_names if library_of(data) == "pyarrow" else data.columns
        raise InputError("data.same_name", column=str(Counter(names).most_common(1)[0][0])) from None
    if isinstance(frame, nw.LazyFrame):
        raise InputError("data.frame.lazy")
    if not isinstance(frame, nw.DataFrame):
        return None
    return [(str(name), frame.get_column(name).to_native()) for name in frame.columns]


class Cells(NamedTuple):
    values: Any
    categories: Any = None
    """None if the series has none, and empty if they are in no chosen order."""
    rows: Any = slice(None)
    """Which of `values` each row has."""


def cells_of(name: str, values: Any) -> Cells:
    series = _series(name, values)
    kind = series.dtype
    if kind in (nw.Categorical, nw.Enum):
        return _categorical(series)
    if isinstance(kind, nw.Datetime) and kind.time_zone:
        return Cells(series.dt.replace_time_zone(None).to_numpy())
    if kind.is_float() or kind in (nw.Datetime, nw.Duration):
        return Cells(series.to_numpy())
    if kind.is_integer():
        return Cells((series.cast(nw.Float64) if series.implementation.is_polars() else series).to_numpy())
    return Cells(_objects(series))


def index_of(values: Any) -> Any:
    """The labels of a series' rows, or None in a library that has none."""
    series = nw.from_native(values, series_only=True, pass_through=True)
    return nw.maybe_get_index(series) if isinstance(series, nw.Series) else None


def _series(name: str, values: Any) -> "nw.Series[Any]":
    series = nw.from_native(values, series_only=True, pass_through=True)
    if isinstance(series, nw.Series):
        return series
    # What is left of a column is an index, or one of the bare arrays that a series is made of.
    library = library_of(values)
    if library == "pandas" and getattr(values, "ndim", 0) == 1:
        return nw.new_series(name, values, backend="pandas")
    if library == "pyarrow" and hasattr(values, "null_count"):
        return nw.new_series(name, values, backend="pyarrow")
    raise InputError("data.not_a_column", column=name)


def _objects(series: "nw.Series[Any]") -> Any:
    """By way of a list, since pyarrow's own conversion gives a null the value of some category."""
    return np.fromiter(series.to_list(), dtype=object, count=len(series))


def _categorical(series: "nw.Series[Any]") -> Cells:
    if hasattr(
        getattr(series.to_native(), "dtype", None), "pyarrow_dtype"
    ):  # pandas cannot list these categories
        series = nw.new_series("", series.to_arrow(), backend="pyarrow")
    is_ordered = nw.is_ordered_categorical(series)
    if len(series) == 0 or (series.implementation.is_polars() and not is_ordered):
        return Cells(_objects(series), ())  # polars lists the categories as it first met them
    categories = _objects(series.cat.get_categories())
    declared = list(dict.fromkeys(categories))
    # The alphabet is pandas' default and nobody's choice: it would put Apr before Jan.
    is_default = all(isinstance(each, str) for each in declared) and declared == sorted(declared)
    order = () if is_default and not is_ordered else categories
    if not series.implementation.is_pandas_like():
        return Cells(_objects(series), order)
    # pandas' code for a missing cell is −1.
    codes = series.to_native().cat.codes.to_numpy().astype(np.intp) + 1
    is_used = np.bincount(codes, minlength=len(categories) + 1) > 0
    return Cells(np.append([None], categories)[is_used], order, (np.cumsum(is_used) - 1)[codes])
