"""Cells as they are typed or pasted into the Table, and a column read again as another kind."""

import csv
import io
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data import limits
from tallyhill.data.cells import (
    MISSING,
    NO_NUMBER,
    decimal_shown_by,
    number,
    read_column,
    stray_row,
)
from tallyhill.data.roles import Roles, prepare
from tallyhill.data.table import Column, Table, text_column
from tallyhill.data.times import DateOrder
from tallyhill.notes import InputError
from tallyhill.scene.model import Role

Form = Literal["text", "point", "comma", "dmy", "mdy"]

_where = Table(()).where
# Read beside other dates, one that has a single reading holds them all to its order.
_NEW_YEARS_EVE = {"dmy": "31/12/2000", "mdy": "12/31/2000"}


def block_of(text: str) -> list[list[str]]:
    """The rows of cells that a spreadsheet put on the clipboard. An empty line is one empty cell."""
    limits.check_bytes(len(text))
    try:
        rows = [row or [""] for row in csv.reader(io.StringIO(text, newline=""), "excel-tab", strict=True)]
    except csv.Error:
        raise InputError("table.open_quote") from None
    limits.check_shape(len(rows), 0)
    return rows


def with_cells(column: Column, role: Role, typed: Mapping[int, str]) -> tuple[Column, Role]:
    """`typed` has the new text of some rows. One bad cell refuses them all."""
    typed = {row: text.strip() for row, text in typed.items()}
    if not column.is_categorical:
        return _with_values(column, role, typed), role
    cells = [typed.get(row, column.label(value)) for row, value in enumerate(column.values.tolist())]
    if role == "ignored" and stray_row(column) is not None:
        # It was ignored for the words among its numbers or dates, and the last of them may now be gone.
        with suppress(InputError):
            mended = read_column(column.name, cells, "point", None, _where)
            if not mended.is_categorical:
                return mended, "feature"
    changed = _with_texts(column, cells, typed)
    if role != "ignored" and len(changed.levels) > max(limits.LEVELS, len(column.levels)):
        n = len(changed.levels)
        raise InputError("table.sheet.too_many_levels", column=column.name, n=n, most=limits.LEVELS)
    return changed, role


def _with_texts(column: Column, cells: list[str], typed: Mapping[int, str]) -> Column:
    """A level goes with its last cell. The others keep their order."""
    gone = {column.label(column.values[row]) for row in typed} - set(cells)
    new = sorted(set(typed.values()) - set(column.levels) - MISSING)
    levels = [level for level in column.levels if level not in gone] + new
    if list(column.levels) == sorted(column.levels):
        levels.sort()
    codes = {level: code for code, level in enumerate(levels)}
    values = np.array([codes.get(cell, np.nan) for cell in cells], dtype=float)
    order = None
    if column.order is not None:
        shown = [*(column.levels[code] for code in column.order), *new]
        order = tuple(codes[level] for level in shown if level in codes)
    return Column(column.name, values, "text", tuple(levels), order)


def _with_values(column: Column, role: Role, typed: Mapping[int, str]) -> Column:
    rows, texts = list(typed), list(typed.values())
    read = _read_like(column, texts)
    if read is None:
        row = next((row for row in rows if _read_like(column, [typed[row]]) is None), None)
        if row is None:
            raise InputError("table.mixed", column=column.name)
        if column.kind == "date" and _read_like(column, [typed[row]], "dmy") is not None:
            raise InputError("table.two_dates", column=column.name, where=_where(row), value=typed[row])
        raise InputError(f"data.not_a_{column.kind}", column=column.name, where=_where(row), value=typed[row])
    if column.kind == "number" and role != "count":
        _refuse_doubtful_marks(column, texts)
    alone, values = np.full(len(column.values), np.nan), column.values.copy()
    alone[rows] = values[rows] = read
    table = Table((Column(column.name, alone),))
    prepare(table, Roles(column.name), whole_counts=role == "count")
    if role == "exposure" and (alone < 0).any():
        raise table.refusal(int((alone < 0).argmax()), "data.negative_exposure", column.name)
    return replace(column, values=values)


def _refuse_doubtful_marks(column: Column, texts: Sequence[str]) -> None:
    """1.200 is taken with a decimal point, as the page writes numbers, unless 1200 is more like the column's others."""
    sizes = np.abs(column.values[np.abs(column.values) > 0])
    if decimal_shown_by(texts) or not len(sizes):
        return
    for text in texts:
        point, comma = number(text, "point"), number(text, "comma")
        if point and comma:
            distances = np.abs(np.log(np.abs([point, comma])) - np.log(sizes).mean())
            if distances[1] < distances[0]:
                readings = {"point": f"{point:.12g}", "comma": f"{comma:.12g}"}
                raise InputError("table.two_readings", column=column.name, value=text, **readings)


def _read_like(column: Column, texts: Sequence[str], order: DateOrder | None = None) -> Vector | None:
    """The texts as values of the column's kind, if they all have one such reading."""
    with suppress(InputError):
        read = read_column(column.name, texts, "point", order, _where)
        if read.kind == column.kind or np.isnan(read.values).all():
            return read.values
    return None


def as_form(column: Column, role: Role, form: Form) -> tuple[Column, Role, list[int]]:
    """The column read again, its role then, and the rows that could not be read and are now empty."""
    labelled = column.as_categorical()
    if form == "text":
        text = text_column(column.name, [labelled.label(v) or None for v in labelled.values.tolist()])
        return text, "ignored" if role == "ignored" or len(text.levels) > limits.LEVELS else "categorical", []
    texts = [level for level in labelled.levels if level not in NO_NUMBER]
    if form == "point" or form == "comma":
        read, found = Column(column.name, column.values), [number(text, form) for text in texts]
    else:
        read = Column(column.name, column.values, "date")
        found = _days(read, texts, form)
    known = {t: v for t, v in zip(texts, found, strict=True) if v is not None and abs(v) <= limits.MAGNITUDE}
    values = labelled.recoded([known.get(level, np.nan) for level in labelled.levels])
    is_written = labelled.recoded([level not in NO_NUMBER for level in labelled.levels]) == 1
    if is_written.any() and np.isnan(values).all():
        raise InputError("table.none_read", column=column.name)
    return replace(read, values=values), "feature", np.flatnonzero(is_written & np.isnan(values)).tolist()


def _days(dates: Column, texts: list[str], order: DateOrder) -> list[float | None]:
    """Dates are read much faster together, so those that are none are found by bisection."""
    read = _read_like(dates, [_NEW_YEARS_EVE[order], *texts], order)
    if read is not None:
        return list(read[1:].tolist())
    half = len(texts) // 2
    return _days(dates, texts[:half], order) + _days(dates, texts[half:], order) if half else [None]
