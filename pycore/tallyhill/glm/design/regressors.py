"""From terms to regressors: a number gives one column, a basis several, and a category one for each contrast."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Column
from tallyhill.formula.expressions import (
    Call,
    Expression,
    Name,
    Values,
    basis_of,
    columns_of,
    is_factor,
    labels_of,
    marks,
    parts_of,
    unfactored,
    value_of,
    written,
)
from tallyhill.formula.functions import Arrangement, Bands
from tallyhill.formula.terms import Spec, Term
from tallyhill.names import column_name, joined, product_name
from tallyhill.notes import InputError, Note

MOST_COEFFICIENTS = 300
MOST_CELLS = 25_000_000


@dataclass(frozen=True)
class Level:
    """One level of a categorical column, or of a variable such as factor(x), cut(x, 3) or I(x > 5)."""

    column: str
    """The column whose level it is, or else the variable's label."""
    value: float
    """As the variable gives it."""
    label: str
    reference: str
    """The label of the column's reference level."""
    among: tuple[float, ...] = field(repr=False, compare=False)
    """The values of all the levels that some row has, with the reference level first."""

    def marks(self, values: Vector) -> Vector:
        """The model says nothing about a level that it has not seen."""
        return marks(np.where(np.isin(values, self.among), values, np.nan), self.value)


_Choice = tuple[Level | None, int]
"""What one variable brings to a regressor: its level, or the column of its basis."""


@dataclass(frozen=True)
class Regressor:
    """One column of a design. For each of the term's variables, `levels` has the level that it marks, or None."""

    term: Term
    levels: tuple[Level | None, ...]
    basis_columns: tuple[int, ...] = ()
    """For each variable, which column of its basis this is, from 0. It is 0 for a variable that is no basis."""

    @property
    def is_of_basis(self) -> bool:
        return any(map(basis_of, self.term.variables))

    @property
    def is_contrast(self) -> bool:
        """Whether it compares one level with the reference. If that has a column too, each level stands alone."""
        return len(self.levels) == 1 and self.levels[0] is not None and not self.term.full_coding

    @property
    def factors(self) -> list[tuple[Expression, Level | None, int]]:
        """It is the product of these: each a variable, with its level or the column of its basis."""
        columns = self.basis_columns or (0,) * len(self.levels)
        return list(zip(self.term.variables, self.levels, columns, strict=True))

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
        return [_named(name, *factor) for name, factor in zip(names, self.factors, strict=True)]

    @np.errstate(all="ignore")
    def of(self, values: Values) -> Vector:
        first, *others = (_column(values, *factor) for factor in self.factors)
        return math.prod(others, start=first)


def _named(name: str, variable: Expression, level: Level | None, j: int) -> str:
    """As in R, the columns of a basis are numbered, unless it has only one."""
    if level is not None:
        return joined([name, "[", level.label, "]"])
    basis = basis_of(variable)
    return joined([name, str(j + 1)]) if basis and basis.size > 1 else name


def _column(values: Values, variable: Expression, level: Level | None, j: int) -> Vector:
    x, basis = value_of(variable, values), basis_of(variable)
    return level.marks(x) if level else basis.column(x, j) if basis else x


def regressors_of(
    data: Dataset, terms: Sequence[Term], reference_levels: Mapping[str, str], notes: list[Note]
) -> list[Regressor]:
    found: list[Regressor] = []
    for term in terms:
        if term.kind in ("square", "log") and data.feature(term.columns[0]).is_categorical:
            raise InputError("glm.not_a_number", term=term.label, column=column_name(term.columns[0]))
        choices = [
            _choices(data, variable, variable in term.full_coding, reference_levels)
            for variable in term.variables
        ]
        size = len(found) + math.prod(map(len, choices))
        if size >= MOST_COEFFICIENTS or size * len(data) > MOST_CELLS:
            most = min(MOST_COEFFICIENTS, MOST_CELLS // len(data) + 1)
            raise InputError("glm.too_many_coefficients", term=term.label, n=size + 1, most=most)
        if size == len(found):
            notes.append(Note("glm.constant", name=term.label))
        for chosen in _crossed(term, choices):
            found.append(Regressor(term, tuple(level for level, _ in chosen), tuple(j for _, j in chosen)))
    return found


def _crossed(term: Term, choices: list[list[_Choice]]) -> list[tuple[_Choice, ...]]:
    """In R the first variable's levels run fastest. Terms given outside a formula run as they are spelt."""
    if term.spelling is None:
        return [chosen[::-1] for chosen in product(*choices[::-1])]
    return list(product(*choices))


def _choices(
    data: Dataset, variable: Expression, in_full: bool, references: Mapping[str, str]
) -> list[_Choice]:
    """Treatment contrasts: the reference level gets no coefficient, unless the variable is coded in full."""
    if has_levels(variable, data.feature(columns_of(variable)[0])):
        return [(level, 0) for level in levels_of_variable(data, variable, references)[not in_full :]]
    basis = basis_of(variable)
    return [(None, j) for j in range(basis.size if basis else 1)]


def has_levels(variable: Expression, column: Column) -> bool:
    """`column` is the first that the variable names."""
    is_category = column.is_categorical or column.is_boolean
    return is_factor(variable) or (isinstance(variable, Name) and is_category)


def levels_of(column: Column, reference: str | None) -> list[Level]:
    """Those that some row has. The reference level comes first: the one asked for, or else the first shown."""
    labels = column.labels()
    if column.is_categorical:
        labels = {float(level): labels[level] for level in column.shown_in_use()}
    return _as_levels(column.name, dict(sorted(labels.items(), key=lambda level: level[1] != reference)))


def levels_of_variable(data: Dataset, variable: Expression, references: Mapping[str, str]) -> list[Level]:
    """Those that some row has, with the reference level first."""
    if name := column_in_own_order(variable):
        return levels_of(data.feature(name), references.get(name))
    values = {name: data.feature(name).values for name in columns_of(variable)}
    labels = labels_of(variable, values, lambda name: data.feature(name).labels())
    seen, inside = set(value_of(variable, values).tolist()), unfactored(variable)
    name = inside.column if isinstance(inside, Name) else Term((variable,)).label
    return _as_levels(name, {value: label for value, label in labels.items() if value in seen})


def _as_levels(name: str, labels: Mapping[float, str]) -> list[Level]:
    among = tuple(labels)
    return [Level(name, value, label, labels[among[0]], among) for value, label in labels.items()]


def column_in_own_order(variable: Expression) -> str | None:
    """The column whose levels these are, unless the formula arranges them. Only then can a reference be chosen."""
    inside = unfactored(variable)
    is_arranged = any(isinstance(part, Call) and part.options for part in parts_of(variable))
    return inside.column if isinstance(inside, Name) and not is_arranged else None


def rows_with_levels(data: Dataset, terms: Sequence[Term]) -> Dataset:
    """As in R, a row that is outside the breaks of a cut(), or the levels of a factor(), is left out."""
    for call in dict.fromkeys(part for term in terms for each in term.variables for part in parts_of(each)):
        if isinstance(call, Call) and isinstance(call.learnt, Bands | Arrangement):
            values = {name: data.feature(name).values for name in columns_of(call)}
            is_outside = np.isnan(value_of(call, values)) & ~np.isnan(value_of(call.argument, values))
            data = data.without(is_outside, "functions.left_out", Term((call,)).label)
    return data


def check_reference_levels(data: Dataset, spec: Spec) -> None:
    """Refuse a reference level that the fit of these rows would pass over."""
    with_levels = {
        name
        for term in spec.terms + spec.zero_terms
        for variable in term.variables
        for name in columns_of(variable)
        if (data.feature(name).is_categorical and not is_factor(variable))
        or (name == column_in_own_order(variable) and has_levels(variable, data.feature(name)))
    }
    for name, label in spec.reference_levels:
        if name not in with_levels:
            raise InputError("formula.no_levels", column=name)
        if levels_of(data.feature(name), label)[0].label != label:
            raise InputError("formula.no_such_level", column=name, level=label)
