"""A table of named columns, each held as one array of floats."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from tallyhill.arrays import Indices, Mask, Vector, distinct
from tallyhill.data.order import natural_order
from tallyhill.notes import InputError, Note

Kind = Literal["number", "text", "date"]
SECONDS_IN_A_DAY = 86_400

_MOST_ORDERED = 5000
"""More levels than this are names or remarks, which no axis shows and which would be slow to sort."""


@dataclass(frozen=True, eq=False)
class Column:
    """NaN is a missing cell. Text is a position in `levels`, and a date is days since 1970-01-01."""

    name: str
    values: Vector
    kind: Kind = "number"
    levels: tuple[str, ...] = ()
    order: tuple[int, ...] | None = None
    """Positions in `levels`, if they are to be shown in another order than the natural one."""
    unit: Literal["days", "hours"] | None = None
    """What Python's durations or times of day were turned into, which the user must be told."""
    is_boolean: bool = False
    """Its numbers stand for False and True. As in R, a formula takes these as two levels."""

    @cached_property
    def natural(self) -> tuple[int, ...]:
        many = len(self.levels) > _MOST_ORDERED
        return tuple(range(len(self.levels))) if many else natural_order(self.levels)

    @property
    def shown(self) -> tuple[int, ...]:
        """The levels in the order of display. The first is a regression's reference level."""
        return self.natural if self.order is None else self.order

    def place_of(self, value: float) -> float:
        """Where a value stands on an axis."""
        return self.shown.index(int(value)) if self.is_categorical else value

    @property
    def is_categorical(self) -> bool:
        return self.kind == "text"

    def require_like(self, fitted: Kind) -> None:
        """New values must be of the kind that a model was fitted to. Days may be given as numbers."""
        if self.is_categorical and fitted != "text":
            raise InputError("ga2m.was_numbers", column=self.name)
        if (self.kind, fitted) == ("date", "number"):
            raise InputError("data.was_not_dates", column=self.name)

    def take(self, rows: Indices | Mask) -> "Column":
        return replace(self, values=self.values[rows])

    @property
    def observed(self) -> Vector:
        """Its values, without the missing ones."""
        return self.values[~np.isnan(self.values)]

    def recoded(self, by_level: ArrayLike) -> Vector:
        """Each row's entry in a list that has one for each level. A missing cell stays NaN."""
        return np.append(by_level, np.nan)[np.nan_to_num(self.values, nan=-1).astype(np.intp)]

    def levels_in_use(self) -> list[int]:
        return np.flatnonzero(np.bincount(self.observed.astype(np.intp))).tolist()

    def shown_in_use(self) -> list[int]:
        used = set(self.levels_in_use())
        return [level for level in self.shown if level in used]

    def as_categorical(self) -> "Column":
        """Each distinct value becomes a level: numbers and dates in rising order, text as it is."""
        if self.is_categorical:
            return self
        levels = distinct(self.values)
        codes = np.where(np.isnan(self.values), np.nan, np.searchsorted(levels, self.values))
        return Column(self.name, codes, "text", tuple(map(self.label, levels)), tuple(range(len(levels))))

    def labels(self) -> dict[float, str]:
        """The label of each level, or of each distinct number, in the order of display."""
        if self.is_categorical:
            return {float(level): self.levels[level] for level in self.shown}
        return {v: str(bool(v)) if self.is_boolean else self.label(v) for v in distinct(self.values)}

    def label(self, value: float) -> str:
        """A value as it would stand in a cell."""
        if np.isnan(value):
            return ""
        if self.kind == "text":
            return self.levels[int(value)]
        if self.kind == "date":
            moment = str(np.datetime64(round(value * SECONDS_IN_A_DAY), "s"))
            return moment.removesuffix("T00:00:00").replace("T", " ")
        return repr(float(value)).removesuffix(".0")


def text_column(name: str, cells: Sequence[str | None]) -> Column:
    levels = tuple(sorted(cell for cell in set(cells) if cell is not None))
    codes: dict[str | None, float] = {None: np.nan, **{level: i for i, level in enumerate(levels)}}
    return Column(name, np.fromiter(map(codes.get, cells), float, len(cells)), "text", levels)


@dataclass(frozen=True, eq=False)
class Table:
    """`lines` holds each row's line in the file that it was read from, for messages."""

    columns: tuple[Column, ...]
    lines: Indices | None = None
    whole_counts: bool = True
    """False takes a fractional count, as scikit-learn's Poisson regressors do."""

    def __len__(self) -> int:
        return len(self.columns[0].values) if self.columns else 0

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def __getitem__(self, name: str) -> Column:
        for column in self.columns:
            if column.name == name:
                return column
        raise InputError("data.no_such_column", column=name, columns=self.names)

    def take(self, rows: Indices | Mask) -> "Table":
        return Table(tuple(column.take(rows) for column in self.columns))

    def where(self, row: int) -> Note:
        if self.lines is None:
            return Note("data.row", row=row + 1)
        return Note("data.row_and_line", row=row + 1, line=int(self.lines[row]))

    def refusal(self, row: int, key: str, name: str) -> InputError:
        """One that points at a cell."""
        column = self[name]
        return InputError(
            key, where=self.where(row), column=column.name, value=column.label(column.values[row])
        )


def unused_name(name: str, taken: Collection[str]) -> str:
    while name in taken:
        name += "_"
    return name
