"""A model's terms, and the whole request for a regression."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.formula.expressions import (
    Call,
    Expression,
    Name,
    Number,
    Operation,
    Values,
    columns_of,
    is_factor,
    unfactored,
    value_of,
    written,
)
from tallyhill.formula.models import Model
from tallyhill.formula.tokens import names_in
from tallyhill.names import column_name, joined, product_name

TermKind = Literal["column", "square", "log", "product", "other"]


@dataclass(frozen=True, eq=False)
class Term:
    """A product of one or more variables: log(x):g has log(x) and g."""

    variables: tuple[Expression, ...]
    full_coding: frozenset[Expression] = frozenset()
    """The factors whose reference level gets a column too. Dropping other terms leaves this, as in R's drop1."""
    spelling: tuple[str, ...] | None = None
    """The variables' names, if the user gave them outside a formula."""

    @classmethod
    def column(cls, name: str) -> "Term":
        return cls((Name(name),))

    @classmethod
    def square(cls, name: str) -> "Term":
        return cls((square_of(Name(name)),))

    @classmethod
    def log(cls, name: str) -> "Term":
        return cls((Call("log", Name(name)),))

    @classmethod
    def product(cls, *names: str) -> "Term":
        return cls(tuple(map(Name, names)))

    @property
    def kind(self) -> TermKind:
        return "product" if len(self.variables) > 1 else _kind_of(self.variables[0])

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for variable in self.variables for name in columns_of(variable)))

    @property
    def names(self) -> tuple[str, ...]:
        """Of the variables, as coefficients are named."""
        return self.spelling or tuple(map(_name_of, self.variables))

    def __str__(self) -> str:
        return ":".join(self.names)

    @property
    def text(self) -> str:
        """As a formula has it."""
        return ":".join(map(written, self.variables))

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(map(_label_of, self.variables))

    @property
    def label(self) -> str:
        """As it is shown: x, x², log(x) or a × b."""
        return product_name(self.labels)

    def __eq__(self, other: object) -> bool:
        """a:b is b:a."""
        return isinstance(other, Term) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[frozenset[Expression], int]:
        return frozenset(self.variables), len(self.variables)


def _name_of(variable: Expression) -> str:
    return variable.frame + variable.column if isinstance(variable, Name) else written(variable)


def _label_of(variable: Expression) -> str:
    first = column_name(columns_of(variable)[0])
    match _kind_of(variable):
        case "column":
            return first
        case "square":
            return joined([first, "²"])
        case "log":
            return joined(["log(", first, ")"])
    return _marked(written(variable), columns_of(variable))


def _marked(text: str, columns: Collection[str]) -> str:
    """Part of a formula, with the places where it names these columns."""
    pieces, done = [], 0
    for token in names_in(text):
        if token.text in columns:
            start, end = token.span
            pieces += [text[done:start], column_name(token.text, text[start:end])]
            done = end
    return joined([*pieces, text[done:]])


def square_of(variable: Expression) -> Expression:
    return Call("I", Operation("^", variable, Number(2.0)))


def _kind_of(variable: Expression) -> TermKind:
    match variable:
        case Name():
            return "column"
        case Call("log", Name()):
            return "log"
        case Call("I", Operation("^", Name(), Number(2))):
            return "square"
    return "other"


def columns_in(terms: Iterable[Term]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for term in terms for name in term.columns))


@dataclass(frozen=True)
class Offset:
    """What a formula adds to the predictor with no coefficient. The exposure is exp() of the sum."""

    addends: tuple[Expression, ...]

    @classmethod
    def of_exposure(cls, column: str) -> "Offset":
        return cls((Call("log", Name(column)),))

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for addend in self.addends for name in columns_of(addend)))

    @property
    def column(self) -> str | None:
        """t, if the offset is log(t): the exposure is then that column."""
        match self.addends:
            case (Call("log", Name(column)),):
                return column
        return None

    @property
    def text(self) -> str:
        """As a formula has it."""
        return " + ".join(f"offset({written(addend)})" for addend in self.addends)

    @property
    def label(self) -> str:
        """Of the exposure."""
        match self.addends:
            case (Call("log", inside),):
                return (
                    column_name(inside.column)
                    if isinstance(inside, Name)
                    else _marked(written(inside), self.columns)
                )
        return _marked(f"exp({' + '.join(map(written, self.addends))})", self.columns)

    @np.errstate(all="ignore")
    def exposure(self, values: Values) -> Vector:
        match self.addends:
            case (Call("log", inside),):
                return value_of(inside, values)
        return np.asarray(np.exp(sum(value_of(addend, values) for addend in self.addends)))


@dataclass(frozen=True)
class Spec:
    """`zero_terms` are those of the zero part, in the models that have one."""

    model: Model
    terms: tuple[Term, ...]
    zero_terms: tuple[Term, ...] = ()
    reference_levels: tuple[tuple[str, str], ...] = ()
    """A column, and the label of its reference level. For any other, or if no row has it, that is the first."""
    offset: Offset | None = None
    """A formula's. The dataset already has it as its exposure: this says how to find it for other rows."""
    zero_offset: Offset | None = None
    """What is added to the zero part's log-odds. Its columns are among the dataset's features."""
    has_intercept: bool = True
    has_zero_intercept: bool = True

    @property
    def all_terms(self) -> tuple[Term, ...]:
        """Of both parts, each once."""
        return tuple(dict.fromkeys(self.terms + self.zero_terms))

    @property
    def columns(self) -> tuple[str, ...]:
        """What a prediction needs, besides an exposure that is a column."""
        in_offset = self.offset.columns if self.offset and not self.offset.column else ()
        in_zero_offset = self.zero_offset.columns if self.zero_offset else ()
        return tuple(dict.fromkeys(columns_in(self.all_terms) + in_offset + in_zero_offset))

    @property
    def columns_besides_exposure(self) -> tuple[str, ...]:
        return replace(self, offset=None).columns

    @property
    def factors(self) -> set[str]:
        """The columns that stand in a factor(), and so have a level for each of their values."""
        variables = (variable for term in self.all_terms for variable in term.variables)
        insides = (unfactored(variable) for variable in variables if is_factor(variable))
        return {name for inside in insides if not is_factor(inside) for name in columns_of(inside)}

    def with_constant_zero(self) -> "Spec":
        """With an intercept alone in the zero part."""
        return replace(self, zero_terms=(), zero_offset=None, has_zero_intercept=True)

    def exposure_at(self, values: Values) -> Vector | None:
        """The exposure, if these columns settle it."""
        if self.offset is None or not all(name in values for name in self.offset.columns):
            return None
        return self.offset.exposure(values)
