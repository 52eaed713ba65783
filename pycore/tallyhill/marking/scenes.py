"""A student's scene as it differs from the activity's tables, so that one added point does not repeat a table.

A column's `values` may hold `[start, length]` among its numbers: a run of the column whose digest is `base`.
Runs are found as rsync finds them, by looking up whole blocks of the base.
"""

import zlib
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data import limits
from tallyhill.data.table import Table
from tallyhill.notes import InputError
from tallyhill.scene.document import from_document, to_document
from tallyhill.scene.model import Scene
from tallyhill.strict_json import Json, plain

_CELL = 8
_BLOCK = 32 * _CELL
"""Bytes. A shorter block would match by chance in a column of zeros and ones."""


def packed(scene: Scene, start: Scene) -> Json:
    """`start` is the scene that the step began with."""
    document: Json = {**to_document(scene)}
    for column in document["columns"]:
        column.pop("natural", None)
        name = column["name"]
        base = _bytes(start.table[name].values) if name in start.table.names else b""
        column["values"] = list(_pieces(_bytes(column["values"]), base))
        if any(isinstance(piece, list) for piece in column["values"]):
            column["base"] = _digest(base)
    return plain(document)


def bases_of(starts: Iterable[Table]) -> dict[str, Vector]:
    """The columns of the scenes that an activity's steps begin with, by their digests."""
    return {_digest(_bytes(column.values)): column.values for start in starts for column in start.columns}


def unpacked(document: Json, bases: dict[str, Vector]) -> Scene:
    columns = document.get("columns")
    if not isinstance(columns, list) or not all(isinstance(column, dict) for column in columns):
        raise InputError("scene.damaged", part="columns")
    limits.check_shape(0, len(columns))
    whole = [
        {**column, "values": _values(column, bases)} if "base" in column else column for column in columns
    ]
    return from_document({**document, "columns": whole})


def _bytes(values: Vector) -> bytes:
    """Equal cells have equal bytes: there is one NaN and one zero."""
    return np.where(np.isnan(values), np.nan, values + 0.0).astype("<f8").tobytes()


def _digest(content: bytes) -> str:
    return f"{len(content) // _CELL}-{zlib.crc32(content):08x}"


def _pieces(content: bytes, base: bytes) -> Iterator[float | list[int]]:
    blocks = {base[at : at + _BLOCK]: at for at in reversed(range(0, len(base) - _BLOCK + 1, _BLOCK))}
    cells, at = np.frombuffer(content, "<f8").tolist(), 0
    while at < len(content):
        start = blocks.get(content[at : at + _BLOCK])
        if start is None:
            cell = cells[at // _CELL]
            yield int(cell) if cell.is_integer() and abs(cell) < limits.COUNT else cell
            at += _CELL
        else:
            length = _shared_length(memoryview(content)[at:], memoryview(base)[start:])
            yield [start // _CELL, length // _CELL]
            at += length


def _shared_length(a: memoryview, b: memoryview) -> int:
    length, most = 0, min(len(a), len(b))
    for stride in (_BLOCK, _CELL):
        while length + stride <= most and a[length : length + stride] == b[length : length + stride]:
            length += stride
    return length


def _values(column: Json, bases: dict[str, Vector]) -> list[Any]:
    if not isinstance(column["base"], str) or not isinstance(column.get("values"), list):
        raise InputError("scene.damaged", part="values")
    if column["base"] not in bases:
        raise InputError("marks.other_table")
    base: list[float | None] = plain(bases[column["base"]])
    values: list[Any] = []
    for piece in column["values"]:
        match piece:
            case [int(start), int(length)] if 0 <= start <= start + length <= len(base):
                values += base[start : start + length]
            case _:
                values.append(piece)
        limits.check_shape(len(values), 0)
    return values
