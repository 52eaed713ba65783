"""From terms to a design matrix whose columns are standardised, and back to real units."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

import numpy as np

from tallyhill.arrays import Indices, Matrix, Vector
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Column
from tallyhill.formula.expressions import Call, Expression, Name, columns_of, marks, value_of, written
from tallyhill.formula.terms import FormulaTerm, Spec, Term, is_factor
from tallyhill.glm.coded import RUN, Coded, DesignMatrix, dense
from tallyhill.names import INTERCEPT, column_name, joined, product_name
from tallyhill.notes import InputError, Note

MOST_COEFFICIENTS = 300
MOST_CELLS = 25_000_000
_LARGEST = 1e300
"""A column of larger values could not be summed."""
_CODED_FROM_LEVELS, _CODED_FROM_WORK = 10, 1_000_000
"""With fewer levels, or fewer rows × levels², dummies are about as quick as codes."""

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

    @cached_property
    def name(self) -> str:
        return ":".join(self._with_levels(self.term.names))

    @property
    def quoted_name(self) -> str:
        """With its columns written as a formula must have them."""
        return ":".join(self._with_levels([written(variable) for variable in self.term.variables]))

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
    columns: DesignMatrix
    whitener: Matrix
    """`matrix @ whitener` has uncorrelated columns."""
    notes: tuple[Note, ...] = ()

    @property
    def matrix(self) -> Matrix:
        return dense(self.columns)

    def column(self, j: int) -> Vector:
        x = self.columns
        return x @ np.eye(1, x.shape[1], j)[0] if isinstance(x, Coded) else x[:, j]

    def whitened(self) -> DesignMatrix:
        x = self.columns
        return x.times(self.whitener) if isinstance(x, Coded) else (self.whitener.T @ x.T).T

    @cached_property
    def names(self) -> list[str]:
        """No two are alike. Where they would be, a column's name takes its backticks, as in R."""
        uses = Counter(["(Intercept)", *(regressor.name for regressor in self.regressors)])
        names = ["(Intercept)"]
        for regressor in self.regressors:
            name = regressor.name
            if uses[name] > 1:
                name = regressor.quoted_name
                while name in names or uses[name] == 1:
                    name += "_"
            names.append(name)
        return names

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
    notes: list[Note] = []
    regressors = _regressors(data, terms, dict(bases), notes)
    return _coded_design(data, regressors, notes) or _dense_design(data, regressors, notes)


@dataclass(frozen=True, eq=False)
class _Varying:
    """The intercept and the regressors that are not constant, standardised."""

    regressors: list[Regressor]
    centres: Vector
    scales: Vector
    matrix: Matrix
    noise: Vector
    """What is left of a column once the earlier ones are taken out must stand clear of this rounding error."""
    notes: list[Note]

    @classmethod
    def of(cls, data: Dataset, candidates: Sequence[Regressor]) -> "_Varying":
        n = len(data)
        regressors, columns, largest, notes = [], [], [], []
        values = {column.name: column.values for column in data.features}
        for regressor in candidates:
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
        return cls(regressors, centres, spreads[1:] * largest, matrix, 1e-9 + 1e-14 / spreads, notes)


def _dense_design(data: Dataset, regressors: list[Regressor], notes: list[Note]) -> Design:
    found = _Varying.of(data, regressors)
    kept, triangle = _independent(found.matrix, found.noise)
    lost = [Note("glm.collinear", name=r.label) for j, r in enumerate(found.regressors, 1) if j not in kept]
    slopes = [j - 1 for j in kept[1:]]
    return Design(
        tuple(found.regressors[j] for j in slopes),
        found.centres[slopes],
        found.scales[slopes],
        found.matrix.T[kept].T if lost else found.matrix,
        np.linalg.inv(triangle),
        (*notes, *found.notes, *lost),
    )


def _coded_design(data: Dataset, regressors: list[Regressor], notes: list[Note]) -> Design | None:
    """The same design with its widest category as codes. None if that gains nothing, or a column may be collinear."""
    n, (span, levels) = len(data), _widest_category(regressors)
    if len(levels) < _CODED_FROM_LEVELS or n * len(levels) ** 2 < _CODED_FROM_WORK:
        return None
    codes = _codes(data.feature(regressors[span.start].term.columns[0]), levels)
    others = _Varying.of(data, regressors[: span.start] + regressors[span.stop :])
    shares = np.bincount(codes) / n
    means = np.transpose([np.bincount(codes, column) / (n * shares) for column in others.matrix.T])
    within = others.matrix.T[1:]
    for column, mean in zip(within, means.T[1:], strict=True):
        column -= mean[codes]
    if (factor := _clear_triangle(within @ within.T / n, others.noise[1:])) is None:
        return None

    whitener = np.linalg.inv(factor).T
    for rows in np.array_split(within, n // RUN + 1, axis=1):
        rows[:] = whitener @ rows

    before = set(regressors[: span.start])
    at = sum(regressor in before for regressor in others.regressors)
    centres, scales = shares[1:], np.sqrt(shares * (1 - shares))[1:]
    dummies = (np.eye(len(levels))[:, 1:] - centres) / scales
    by_level = np.hstack([np.ones((len(levels), 1)), means[:, 1 : at + 1], dummies, means[:, at + 1 :]])
    by_column = np.insert(factor, [0] + [at] * len(centres), 0, axis=1)
    if (triangle := _clear_triangle((by_level.T * shares) @ by_level + by_column.T @ by_column, 0)) is None:
        return None
    return Design(
        (*others.regressors[:at], *regressors[span], *others.regressors[at:]),
        np.insert(others.centres, at, centres),
        np.insert(others.scales, at, scales),
        Coded(codes, within.T, by_level, by_column),
        np.linalg.inv(triangle),
        (*notes, *others.notes),
    )


def _widest_category(regressors: list[Regressor]) -> tuple[slice, tuple[float, ...]]:
    """Of the terms that are one category alone: where its dummies stand, and its levels with the base first."""
    span = slice(0)
    levels: tuple[float, ...] = ()
    for j, regressor in enumerate(regressors):
        match regressor.levels:
            case (Level(value=value, among=among),) if len(among) > max(len(levels), 1) and value == among[1]:
                span, levels = slice(j, j + len(among) - 1), among
    return span, levels


def _codes(column: Column, levels: tuple[float, ...]) -> Indices:
    """Each row's position in `levels`."""
    if column.is_categorical:
        positions = np.zeros(len(column.levels), np.intp)
        positions[np.array(levels, np.intp)] = np.arange(len(levels))
        return positions[column.values.astype(np.intp)]
    order = np.argsort(levels)
    return order[np.searchsorted(levels, column.values, sorter=order)]


def _standardised(columns: list[Vector], centres: Vector, scales: Vector, n: int) -> Matrix:
    # Stored column by column, which is the order that Xᵀ W X reads.
    matrix = np.ones((len(columns) + 1, n))
    for j, column in enumerate(columns):
        matrix[j + 1] = (column - centres[j]) / scales[j]
    return matrix.T


def _independent(matrix: Matrix, noise: Vector) -> tuple[list[int], Matrix]:
    """The columns that earlier ones do not determine, and R in their factoring X = √n Q R."""
    n, kept = len(matrix), list(range(matrix.shape[1]))
    if (triangle := _clear_triangle(matrix.T @ matrix / n, noise)) is not None:
        return kept, triangle
    triangle = _triangle(matrix) / math.sqrt(n)
    while True:
        left = np.abs(triangle.diagonal())
        small = [j for j, size in enumerate(left) if j and size < noise[kept[j]]]
        if not small:
            return kept[: len(left)], triangle[:, : len(left)]
        del kept[small[0]]
        triangle = _triangle(np.delete(triangle, small[0], axis=1))


def _clear_triangle(correlations: Matrix, noise: Vector | float) -> Matrix | None:
    """R by Cholesky's factoring, which is quick, if that is enough to show that no column comes near the others."""
    try:
        triangle = np.linalg.cholesky(correlations).T
    except np.linalg.LinAlgError:
        return None
    return triangle if (triangle.diagonal() > 1e-3 + noise).all() else None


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
        choices = [_levels(data, term, variable, in_full, bases) for variable, in_full in coding]
        size = len(found) + math.prod(map(len, choices))
        if size >= MOST_COEFFICIENTS or size * len(data) > MOST_CELLS:
            most = min(MOST_COEFFICIENTS, MOST_CELLS // len(data) + 1)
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
    data: Dataset, term: Term, variable: Expression, in_full: bool, bases: Mapping[str, str]
) -> Sequence[Level | None]:
    """Treatment contrasts: the base level gets no coefficient, unless the variable is coded in full."""
    column = data.feature(columns_of(variable)[0])
    if not has_levels(term, variable, column):
        return [None]
    levels = levels_of(column, bases.get(column.name))
    return levels if in_full else levels[1:]


def has_levels(term: Term, variable: Expression, column: Column) -> bool:
    """`column` is the first that the variable names."""
    is_category = column.is_categorical or (column.is_boolean and isinstance(term, FormulaTerm))
    return is_factor(variable) or (isinstance(variable, Name) and is_category)


def levels_of(column: Column, base: str | None) -> list[Level]:
    """Those that some row has. The base comes first: the one asked for, or else the first in the order shown."""
    seen = column.shown_in_use() if column.is_categorical else sorted(set(column.values.tolist()))
    labels = {float(value): str(bool(value)) if column.is_boolean else column.label(value) for value in seen}
    ordered = tuple(sorted(labels, key=lambda value: labels[value] != base))
    return [Level(column.name, value, labels[value], labels[ordered[0]], ordered) for value in ordered]


def check_bases(data: Dataset, spec: Spec) -> None:
    """Refuse a reference level that the fit of these rows would pass over."""
    with_levels = {
        name
        for term in spec.terms + spec.zero_terms
        for variable in term.variables
        for name in columns_of(variable)
        if data.feature(name).is_categorical or has_levels(term, variable, data.feature(name))
    }
    for name, label in spec.bases:
        if name not in with_levels:
            raise InputError("formula.no_levels", column=name)
        if levels_of(data.feature(name), label)[0].label != label:
            raise InputError("formula.no_such_level", column=name, level=label)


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
