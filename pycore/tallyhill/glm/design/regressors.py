"""From terms to regressors: a number gives one column of the design, and a category one for each contrast."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.dataset import Dataset
from tallyhill.data.table import Column
from tallyhill.formula.expressions import Expression, Name, Values, columns_of, marks, value_of, written
from tallyhill.formula.terms import Spec, Term, is_factor
from tallyhill.names import column_name, joined, product_name
from tallyhill.notes import InputError, Note

MOST_COEFFICIENTS = 300
MOST_CELLS = 25_000_000


@dataclass(frozen=True)
class Level:
    """One level of a categorical column, or one value of a number in factor()."""

    column: str
    value: float
    """As the dataset's column has it."""
    label: str
    reference: str
    """The label of the column's reference level."""
    among: tuple[float, ...] = field(repr=False, compare=False)
    """The values of all the levels that some row has, with the reference level first."""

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


def regressors_of(
    data: Dataset, terms: Sequence[Term], reference_levels: Mapping[str, str], notes: list[Note]
) -> list[Regressor]:
    found: list[Regressor] = []
    for term in terms:
        if term.kind in ("square", "log") and data.feature(term.columns[0]).is_categorical:
            raise InputError("glm.not_a_number", term=term.label, column=column_name(term.columns[0]))
        choices = [
            _levels(data, variable, variable in term.full_coding, reference_levels)
            for variable in term.variables
        ]
        size = len(found) + math.prod(map(len, choices))
        if size >= MOST_COEFFICIENTS or size * len(data) > MOST_CELLS:
            most = min(MOST_COEFFICIENTS, MOST_CELLS // len(data) + 1)
            raise InputError("glm.too_many_coefficients", term=term.label, n=size + 1, most=most)
        if size == len(found):
            notes.append(Note("glm.constant", name=term.label))
        found += [Regressor(term, levels) for levels in _crossed(term, choices)]
    return found


def _crossed(term: Term, choices: list[Sequence[Level | None]]) -> list[tuple[Level | None, ...]]:
    """In R the first variable's levels run fastest. Terms given outside a formula run as they are spelt."""
    if term.spelling is None:
        return [levels[::-1] for levels in product(*choices[::-1])]
    return list(product(*choices))


def _levels(
    data: Dataset, variable: Expression, in_full: bool, reference_levels: Mapping[str, str]
) -> Sequence[Level | None]:
    """Treatment contrasts: the reference level gets no coefficient, unless the variable is coded in full."""
    column = data.feature(columns_of(variable)[0])
    if not has_levels(variable, column):
        return [None]
    levels = levels_of(column, reference_levels.get(column.name))
    return levels if in_full else levels[1:]


def has_levels(variable: Expression, column: Column) -> bool:
    """`column` is the first that the variable names."""
    is_category = column.is_categorical or column.is_boolean
    return is_factor(variable) or (isinstance(variable, Name) and is_category)


def levels_of(column: Column, reference: str | None) -> list[Level]:
    """Those that some row has. The reference level comes first: the one asked for, or else the first shown."""
    seen = column.shown_in_use() if column.is_categorical else sorted(set(column.values.tolist()))
    labels = {float(value): str(bool(value)) if column.is_boolean else column.label(value) for value in seen}
    ordered = tuple(sorted(labels, key=lambda value: labels[value] != reference))
    return [Level(column.name, value, labels[value], labels[ordered[0]], ordered) for value in ordered]


def check_reference_levels(data: Dataset, spec: Spec) -> None:
    """Refuse a reference level that the fit of these rows would pass over."""
    with_levels = {
        name
        for term in spec.terms + spec.zero_terms
        for variable in term.variables
        for name in columns_of(variable)
        if data.feature(name).is_categorical or has_levels(variable, data.feature(name))
    }
    for name, label in spec.reference_levels:
        if name not in with_levels:
            raise InputError("formula.no_levels", column=name)
        if levels_of(data.feature(name), label)[0].label != label:
            raise InputError("formula.no_such_level", column=name, level=label)
