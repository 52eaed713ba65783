"""From terms to a design matrix whose columns are standardised, and back to real units."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Column
from tallyhill.formula import Term
from tallyhill.notes import InputError, Note

MOST_COEFFICIENTS = 300
MOST_CELLS = 25_000_000

Values = Mapping[str, Vector]


@dataclass(frozen=True)
class Regressor:
    """One column of a design. For each of the term's columns, `levels` has the level that it marks, or None."""

    term: Term
    levels: tuple[int | None, ...]
    names: tuple[str, ...]

    @property
    def name(self) -> str:
        return str(Term(self.term.kind, self.names))

    @property
    def label(self) -> str:
        return Term(self.term.kind, self.names).label

    def of(self, values: Values) -> Vector:
        first, *others = (
            values[name] if level is None else (values[name] == level) + 0 * values[name]
            for name, level in zip(self.term.columns, self.levels, strict=True)
        )
        if self.term.kind == "log":
            return np.log(np.where(first > 0, first, np.nan))
        return first**2 if self.term.kind == "square" else math.prod(others, start=first)


@dataclass(frozen=True, eq=False)
class Design:
    """The intercept comes first. The other columns of `matrix` have mean 0 and standard deviation 1."""

    regressors: tuple[Regressor, ...]
    centres: Vector
    scales: Vector
    matrix: Matrix
    whitener: Matrix
    """`matrix @ whitener` has uncorrelated columns."""
    notes: tuple[Note, ...] = ()

    @property
    def names(self) -> list[str]:
        return ["(Intercept)", *(regressor.name for regressor in self.regressors)]

    @property
    def labels(self) -> list[str]:
        return ["(Intercept)", *(regressor.label for regressor in self.regressors)]

    @cached_property
    def to_real_units(self) -> Matrix:
        """β = T b, for b the coefficients of the standardised columns."""
        transform = np.diag(np.concatenate([[1.0], 1 / self.scales]))
        transform[0, 1:] = -self.centres / self.scales
        return transform

    def at(self, values: Values, n: int) -> Matrix:
        """The matrix for n other rows."""
        return _standardised(
            [regressor.of(values) for regressor in self.regressors], self.centres, self.scales, n
        )


def design_for(data: Dataset, terms: Sequence[Term]) -> Design:
    """Columns that are constant, or that earlier columns determine, are left out and named."""
    n = len(data)
    notes: list[Note] = []
    regressors, columns, largest = [], [], []
    values = {column.name: column.values for column in data.features}
    for regressor in _regressors(data, terms, notes):
        column = regressor.of(values)
        low, high = column.min(), column.max()
        if high - low > 1e-15 * abs(high):
            regressors.append(regressor)
            columns.append(column)
            largest.append(max(-low, high))
        else:
            notes.append(Note("glm.constant", name=regressor.label))
    centres = np.array([column.sum() / n for column in columns])
    matrix = _standardised(columns, centres, np.array(largest), n)
    spreads = np.sqrt(np.einsum("ij,ij->j", matrix, matrix) / n)
    matrix /= spreads
    # What is left of a column once the earlier ones are taken out must stand clear of its rounding error.
    kept, triangle = _independent(matrix, 1e-9 + 1e-14 / spreads)
    notes += [Note("glm.collinear", name=r.label) for j, r in enumerate(regressors, 1) if j not in kept]
    slopes = [j - 1 for j in kept[1:]]
    return Design(
        tuple(regressors[j] for j in slopes),
        centres[slopes],
        (spreads[1:] * largest)[slopes],
        matrix if len(slopes) == len(regressors) else matrix.T[kept].T,
        np.linalg.inv(triangle),
        tuple(notes),
    )


def _standardised(columns: list[Vector], centres: Vector, scales: Vector, n: int) -> Matrix:
    # Stored column by column, which is the order that Xᵀ W X reads.
    matrix = np.ones((len(columns) + 1, n))
    for j, column in enumerate(columns):
        matrix[j + 1] = (column - centres[j]) / scales[j]
    return matrix.T


def _independent(matrix: Matrix, noise: Vector) -> tuple[list[int], Matrix]:
    """The columns that earlier ones do not determine, and R in their factoring X = √n Q R."""
    n, kept = len(matrix), list(range(matrix.shape[1]))
    try:
        # Quick, and enough to show that no column comes near the others.
        triangle = np.linalg.cholesky(matrix.T @ matrix / n).T
        if (triangle.diagonal() > 1e-3 + noise).all():
            return kept, triangle
    except np.linalg.LinAlgError:
        pass
    triangle = _triangle(matrix) / math.sqrt(n)
    while True:
        left = np.abs(triangle.diagonal())
        small = [j for j, size in enumerate(left) if j and size < noise[kept[j]]]
        if not small:
            return kept[: len(left)], triangle[:, : len(left)]
        del kept[small[0]]
        triangle = _triangle(np.delete(triangle, small[0], axis=1))


def _triangle(matrix: Matrix) -> Matrix:
    return np.asarray(np.linalg.qr(matrix, mode="r"))


def _regressors(data: Dataset, terms: Sequence[Term], notes: list[Note]) -> list[Regressor]:
    found: list[Regressor] = []
    for term in terms:
        columns = [data.feature(name) for name in term.columns]
        _check(term, columns[0], data)
        choices = [_levels(column) for column in columns]
        size = len(found) + math.prod(map(len, choices))
        if size >= MOST_COEFFICIENTS or size * len(data) > MOST_CELLS:
            most = min(MOST_COEFFICIENTS, MOST_CELLS // len(data))
            raise InputError("glm.too_many_coefficients", term=term.label, n=size + 1, most=most)
        if size == len(found):
            notes.append(Note("glm.constant", name=term.label))
        for choice in product(*choices):
            levels, names = zip(*choice, strict=True)
            found.append(Regressor(term, levels, names))
    return found


def _levels(column: Column) -> list[tuple[int | None, str]]:
    """The first level that any row has is the base, and gets no coefficient."""
    if not column.is_categorical:
        return [(None, column.name)]
    return [(level, f"{column.name}[{column.levels[level]}]") for level in column.levels_in_use()[1:]]


def _check(term: Term, column: Column, data: Dataset) -> None:
    if term.kind in ("square", "log") and column.is_categorical:
        raise InputError("glm.not_a_number", term=term.label, column=column.name)
    if term.kind == "log" and column.values.min() <= 0:
        row = int((column.values <= 0).argmax())
        value = column.label(column.values[row])
        raise InputError(
            "glm.log_of_nonpositive", column=column.name, row=int(data.rows[row]) + 1, value=value
        )
