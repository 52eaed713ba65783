"""Each feature is cut into bins: fine ones for its shape function, and coarser ones for its pairs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tallyhill.arrays import Indices, Matrix, Vector
from tallyhill.data import limits
from tallyhill.data.table import Column, Kind
from tallyhill.notes import Note

FINE, COARSE = 128, 32
_FEWEST_WAVES, _MOST_WAVES = 7, 48
_NAMED_AS_ID = re.compile(
    r"^(id|no\.?|row|row.?(number|num|no)|index|instant|번호)$|[_ .]id$|(?-i:[a-z]I[Dd])$", re.I
)


@dataclass(frozen=True, eq=False)
class Bins:
    """The bins of the values, in order, and then one for missing cells if there are any."""

    name: str
    kind: Kind
    edges: Vector
    """Of numbers and dates: one more than there are bins of values."""
    centres: Vector
    """The mean value in each bin. For categories, 0, 1, 2…"""
    labels: tuple[str, ...]
    codes: Indices
    """Each training row's bin."""
    size: int
    order: tuple[int, ...] = ()
    """Of categories: their bins in the order of display."""

    @property
    def shown(self) -> Indices:
        """Every bin, in the order of display."""
        return np.array([*self.order, *range(len(self.order), self.size)], dtype=np.intp)

    @property
    def has_missing(self) -> bool:
        return self.size > len(self.centres)

    @property
    def has_line(self) -> bool:
        """Whether the first basis function is a straight line, as it is for numbers and for two levels."""
        return len(self.centres) == 2 or (self.kind != "text" and len(self.centres) > 2)

    @cached_property
    def rows(self) -> Vector:
        return np.bincount(self.codes, minlength=self.size).astype(float)

    def of(self, column: Column) -> Indices:
        """Each row's bin. A value out of range takes the end bin, and one never seen takes `size`, past the last."""
        missing = np.isnan(column.values)
        if self.kind == "text":
            column = column.as_categorical()
            known = {label: code for code, label in enumerate(self.labels)}
            codes = np.array([*(known.get(level, self.size) for level in column.levels), 0], dtype=np.intp)
            found = codes[np.where(missing, -1, column.values).astype(np.intp)]
        else:
            column.require_like(self.kind)
            found = self.edges[1:-1].searchsorted(column.values, side="right")
        return np.where(missing, len(self.centres), found)

    @cached_property
    def basis(self) -> tuple[Matrix, Vector]:
        """Functions of the bins to build a term from, each with mean 0, and how rough each is.

        For numbers they are a line and then ever shorter waves. For categories they mark the levels.
        """
        n = len(self.centres)
        if self.kind == "text" and n > 2:
            functions, roughness = np.eye(n), np.ones(n)
        else:
            # With a wave for every row, one curve could zigzag between two groups and hide their pair.
            roughness = np.arange(1.0, min(n, _MOST_WAVES, max(_FEWEST_WAVES, len(self.codes) // 3) + 1))
            place = _places(self.centres, np.ones(n))
            functions = np.cos((place[:, None] * (n - 1) + 0.5) * (np.pi / n * roughness)) / 2
            functions[:, :1] = place[:, None] * 1.2
        shares = self.rows[:n] / self.rows[:n].sum()
        functions = functions - shares @ functions
        if self.has_missing:
            functions = np.pad(functions, ((0, 1), (0, 1)))
            functions[:, -1] = (np.arange(self.size) == n) - self.rows[n] / self.rows.sum()
            roughness = np.append(roughness, 1.0)
        return functions, roughness

    @cached_property
    def shortest_waves(self) -> Matrix:
        """Those that the basis leaves out. They run along the ranks: along uneven values they are all but collinear."""
        n = len(self.centres)
        roughness = np.arange(n if self.kind == "text" else self.basis[1].max() + 1, n)
        waves = np.zeros((self.size, len(roughness)))
        waves[:n] = np.cos(np.pi * np.outer(np.arange(n) + 0.5, roughness) / n) / 2
        waves[:n] -= self.rows[:n] @ waves[:n] / self.rows[:n].sum()
        return waves


@dataclass(frozen=True, eq=False)
class Feature:
    fine: Bins
    coarse: Bins
    coarse_of_fine: Indices

    @property
    def name(self) -> str:
        return self.fine.name


def set_aside(column: Column) -> Note | None:
    """Why a column cannot be a feature, if it cannot."""
    seen = np.sort(column.values[~np.isnan(column.values)])
    distinct = int(np.count_nonzero(seen[1:] != seen[:-1])) + bool(len(seen))
    if distinct + (0 < len(seen) < len(column.values)) < 2:
        return Note("ga2m.constant", column=column.name)
    if column.is_categorical:
        is_identifier = len(seen) > 12 and distinct > 0.9 * len(seen)
    else:
        is_identifier = distinct == len(seen) > 12 and bool(_NAMED_AS_ID.search(column.name))
    if is_identifier:
        return Note("ga2m.identifier", column=column.name)
    if column.is_categorical and distinct > limits.LEVELS:
        return Note("ga2m.too_many_levels", column=column.name, n=distinct, most=limits.LEVELS)
    return None


def binned(column: Column, levels: Sequence[int] = ()) -> Feature:
    """A category has a bin for each of `levels`, in that order."""
    missing = np.isnan(column.values)
    if column.is_categorical:
        shown = [level for level in column.shown if level in levels]
        # Two bins have one cut in either order, so they may stand as they are shown.
        used = list(levels) if len(levels) + missing.any() > 2 else shown
        bin_of_level = np.full(len(column.levels) + 1, len(used))
        bin_of_level[used] = range(len(used))
        codes = bin_of_level[np.where(missing, -1, column.values).astype(np.intp)]
        labels = tuple(column.levels[level] for level in used)
        size = len(used) + int(missing.any())
        order = tuple(map(used.index, shown))
        centres = np.arange(len(used), dtype=float)
        bins = Bins(column.name, "text", np.empty(0), centres, labels, codes, size, order)
        return Feature(bins, bins, np.arange(size))

    seen = np.sort(column.values[~missing])
    bounds = np.concatenate([[True], seen[1:] != seen[:-1], [True]]).nonzero()[0]
    values, rows = seen[bounds[:-1]], (bounds[1:] - bounds[:-1]).astype(float)
    # Every value reaches halfway to its neighbours, and whole numbers half a step beyond the ends.
    gaps = values[1:] - values[:-1]
    reach, middles = gaps.min() / 2 if len(gaps) else 0.5, values[:-1] + gaps / 2
    middles = np.where(middles > values[:-1], middles, values[1:])
    edges = np.concatenate([[values[0] - reach], middles, [values[-1] + reach]])
    codes = values.searchsorted(column.values)  # a missing cell sorts last
    exact = Bins(column.name, column.kind, edges, values, (), codes, len(values) + int(missing.any()))
    fine, _ = merged(exact, rows, FINE)
    coarse, coarse_of_fine = merged(fine, fine.rows[: len(fine.centres)], COARSE)
    return Feature(fine, coarse, coarse_of_fine)


def merged(bins: Bins, rows: Vector, most: int) -> tuple[Bins, Indices]:
    """At most so many bins, and which of them each of the old ones went into."""
    if len(rows) <= most:
        return bins, np.arange(bins.size)
    # One very common value, such as no rain, must not use up the bins that the others need.
    places = _places(bins.centres, np.minimum(rows, rows.sum() / most))
    slot = np.minimum(most * places, most - 1).astype(np.intp)
    is_first = np.concatenate([[True], slot[1:] > slot[:-1]])
    firsts = is_first.nonzero()[0]
    centres = np.add.reduceat(bins.centres * rows, firsts) / np.add.reduceat(rows, firsts)
    into = np.concatenate([is_first.cumsum() - 1, [len(firsts)]])[: bins.size]
    edges = np.concatenate([bins.edges[firsts], bins.edges[-1:]])
    size = len(firsts) + bins.has_missing
    return Bins(bins.name, bins.kind, edges, centres, (), into[bins.codes], size), into


def _places(values: Vector, rows: Vector) -> Vector:
    """From 0 to 1, partly by rank and partly by value: rank alone would hide the tails, and value the crowd."""
    if len(values) < 2:
        return np.zeros(len(values))
    ranks = rows.cumsum() - rows / 2
    ranks, values = ranks - ranks[0], values - values[0]
    return 0.7 * ranks / ranks[-1] + 0.3 * values / values[-1]


def cells_of(first: Bins, second: Bins) -> Indices:
    """Each training row's cell in the two features' grid, counted row by row."""
    return first.codes * second.size + second.codes


def histogram(cells: Indices, values: Vector | None, shape: tuple[int, int]) -> Matrix:
    """The sum of the values in each cell."""
    return np.bincount(cells, values, shape[0] * shape[1]).reshape(shape).astype(float, copy=False)
