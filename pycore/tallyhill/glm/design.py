"""From terms to a design matrix whose columns are standardised, and back to real units."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Column
from tallyhill.formula.expressions import Call, Expression, Name, columns_of, marks, value_of, written
from tallyhill.formula.terms import FormulaTerm, Term, is_factor
from tallyhill.names import INTERCEPT, column_name, joined, product_name
from tallyhill.notes import InputError, Note

MOST_COEFFICIENTS = 300
MOST_CELLS = 25_000_000
_LARGEST = 1e300
"""A column of larger values could not be summed."""

Values = Mapping[str, Vector]


@dataclass(frozen=True)
class Level:
    """One level of a categorical column, or one value of a number in factor()."""

    column: str
    value: float
    """As the dataset's column has it."""
    label: str
    base: str
    """The label of the column's base level."""
    among: tuple[float, ...] = field(repr=False, compare=False)
    """The values of all the levels that some row has, with the base first."""

    def marks(self, values: Vector) -> Vector:
        """The model says nothing about a level that it has not seen."""
        return marks(np.where(np.isin(values, self.among), values, np.nan), self.value)


@dataclass(frozen=True)
class Regressor:
    """One column of a design. For each of the term's variables, `levels` has the level that it marks, or None."""

    term: Term
    levels: tuple[Level | None, ...]

    @property
    def name(self) -> str:
        return ":".join(self._with_levels(self.term.names))

    @property
    def label(self) -> str:
        return product_name(self._with_levels(self.term.labels))

    def _with_levels(self, names: Sequence[str]) -> list[str]:
        marked = zip(names, self.levels, strict=True)
        return [name if level is None else joined([name, "[", level.label, "]"]) for name, level in marked]

    @np.errstate(all="ignore")
    def of(self, values: Values) -> Vector:
        first, *others = (
            value_of(variable, values) if level is None else level.marks(value_of(variable, values))
            for variable, level in zip(self.term.variables, self.levels, strict=True)
        )
        return math.prod(others, start=first)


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
        return [INTERCEPT, *(regressor.label for regressor in self.regressors)]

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


def design_for(data: Dataset, terms: Sequence[Term], bases: Sequence[tuple[str, str]] = ()) -> Design:
    """Columns that are constant, or that earlier columns determine, are left out and named."""
    n = len(data)
    notes: list[Note] = []
    regressors, columns, largest = [], [], []
    values = {column.name: column.values for column in data.features}
    for regressor in _regressors(data, terms, dict(bases), notes):
        column = regressor.of(values)
        low, high = column.min(), column.max()
        if not -_LARGEST < low <= high < _LARGEST:
            raise _no_value(regressor, data, values)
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


def _regressors(
    data: Dataset, terms: Sequence[Term], bases: Mapping[str, str], notes: list[Note]
) -> list[Regressor]:
    found: list[Regressor] = []
    for term in terms:
        if term.kind in ("square", "log") and data.feature(term.columns[0]).is_categorical:
            raise InputError("glm.not_a_number", term=term.label, column=column_name(term.columns[0]))
        coding = zip(term.variables, term.in_full, strict=True)
        choices = [_levels(data, variable, in_full, bases) for variable, in_full in coding]
        size = len(found) + math.prod(map(len, choices))
        if size >= MOST_COEFFICIENTS or size * len(data) > MOST_CELLS:
            most = min(MOST_COEFFICIENTS, MOST_CELLS // len(data))
            raise InputError("glm.too_many_coefficients", term=term.label, n=size + 1, most=most)
        if size == len(found):
            notes.append(Note("glm.constant", name=term.label))
        found += [Regressor(term, levels) for levels in _crossed(term, choices)]
    return found


def _crossed(term: Term, choices: list[Sequence[Level | None]]) -> list[tuple[Level | None, ...]]:
    """In R the first variable's levels run fastest. The order decides which collinear column is left out."""
    if isinstance(term, FormulaTerm):
        return [levels[::-1] for levels in product(*choices[::-1])]
    return list(product(*choices))


def _levels(
    data: Dataset, variable: Expression, in_full: bool, bases: Mapping[str, str]
) -> Sequence[Level | None]:
    """Treatment contrasts: the base level gets no coefficient, unless the variable is coded in full."""
    column = data.feature(columns_of(variable)[0])
    if not has_levels(variable, column):
        return [None]
    levels = levels_of(column, bases.get(column.name))
    return levels if in_full else levels[1:]


def has_levels(variable: Expression, column: Column) -> bool:
    """`column` is the first that the variable names."""
    return is_factor(variable) or (isinstance(variable, Name) and column.is_categorical)


def levels_of(column: Column, base: str | None) -> list[Level]:
    """Those that some row has. The base comes first: the one asked for, or else the first in the column."""
    seen = column.levels_in_use() if column.is_categorical else sorted(set(column.values.tolist()))
    labels = {float(value): column.label(value) for value in seen}
    ordered = tuple(sorted(labels, key=lambda value: labels[value] != base))
    return [Level(column.name, value, labels[value], labels[ordered[0]], ordered) for value in ordered]


def _no_value(regressor: Regressor, data: Dataset, values: Values) -> InputError:
    """Names the first row for which the regressor is not a number."""
    at = int((~(np.abs(regressor.of(values)) < _LARGEST)).argmax())
    row, term = int(data.rows[at]) + 1, regressor.term
    failing = next((v for v in term.variables if np.isnan(value_of(v, values)[at])), None)
    name = written(failing) if failing else term.label
    match failing:
        case Call("log", Name(column)):
            value = data.feature(column).label(values[column][at])
            return InputError(
                "glm.log_of_nonpositive", term=name, column=column_name(column), row=row, value=value
            )
    return InputError("formula.no_value", term=name, row=row)
