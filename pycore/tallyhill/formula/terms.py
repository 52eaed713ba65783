"""A model's terms, and the whole request for a regression."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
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
    value_of,
    written,
)
from tallyhill.formula.tokens import tokens_of
from tallyhill.names import column_name, joined, product_name

Model = Literal["poisson", "quasipoisson", "negbin", "zip", "zinb", "hurdle", "ols", "logistic"]
TermKind = Literal["column", "square", "log", "product", "other"]
STORED_KINDS = ("column", "square", "log", "product")


@dataclass(frozen=True, eq=False)
class Term:
    """A column as it is, its square or its log, or a product. Only a formula has terms of another kind."""

    kind: TermKind
    columns: tuple[str, ...]

    @property
    def variables(self) -> tuple[Expression, ...]:
        """What is multiplied: log(x):g has log(x) and g."""
        first = Name(self.columns[0])
        if self.kind == "square":
            return (square_of(first),)
        return (Call("log", first),) if self.kind == "log" else tuple(map(Name, self.columns))

    @property
    def in_full(self) -> tuple[bool, ...]:
        """For each variable, whether its base level too would get a column."""
        return (False,) * len(self.variables)

    @property
    def names(self) -> tuple[str, ...]:
        """Of the variables."""
        first = self.columns[0]
        return {"square": (f"{first}^2",), "log": (f"log({first})",)}.get(self.kind, self.columns)

    @property
    def labels(self) -> tuple[str, ...]:
        named = zip(self.variables, self.names, strict=True)
        return tuple(_label_of(variable, name) for variable, name in named)

    def __str__(self) -> str:
        """As coefficients are named: x, x^2, log(x) or a:b."""
        return ":".join(self.names)

    @property
    def label(self) -> str:
        """As it is shown: x, x², log(x) or a × b."""
        return product_name(self.labels)

    def __eq__(self, other: object) -> bool:
        """a:b is b:a, and a button's x² is a formula's I(x^2)."""
        return isinstance(other, Term) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[frozenset[Expression], int]:
        return frozenset(self.variables), len(self.variables)


@dataclass(frozen=True, eq=False)
class FormulaTerm(Term):
    """It keeps the coding that it had in its formula when other terms are dropped, as in R's drop1."""

    coding: tuple[tuple[Expression, bool], ...]

    @classmethod
    def of(cls, coding: Sequence[tuple[Expression, bool]]) -> "FormulaTerm":
        columns = dict.fromkeys(name for variable, _ in coding for name in columns_of(variable))
        return cls("product" if len(coding) > 1 else _kind_of(coding[0][0]), tuple(columns), tuple(coding))

    @property
    def variables(self) -> tuple[Expression, ...]:
        return tuple(variable for variable, _ in self.coding)

    @property
    def in_full(self) -> tuple[bool, ...]:
        return tuple(in_full for _, in_full in self.coding)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(name_of, self.variables))


def name_of(variable: Expression) -> str:
    return variable.column if isinstance(variable, Name) else written(variable)


def _label_of(variable: Expression, name: str) -> str:
    first = column_name(columns_of(variable)[0])
    if isinstance(variable, Name):
        return first
    if _kind_of(variable) == "square":
        return joined([first, "²"])
    return joined(["log(", first, ")"]) if name == f"log({first})" else _marked(name, columns_of(variable))


def _marked(text: str, columns: Collection[str]) -> str:
    """Part of a formula, with the places where it names these columns."""
    pieces, done = [], 0
    for token, following in pairwise(tokens_of(text)):
        if token.kind in ("name", "quoted") and token.text in columns and following.kind != "(":
            start, end = token.span
            pieces += [text[done:start], column_name(token.text, text[start:end])]
            done = end
    return joined([*pieces, text[done:]])


def square_of(variable: Expression) -> Expression:
    return Call("I", Operation("^", variable, Number(2.0)))


def is_factor(variable: Expression) -> bool:
    """Whether it is written factor(x)."""
    return isinstance(variable, Call) and variable.function == "factor"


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


def parse_term(text: str, columns: Collection[str]) -> Term:
    """Text that is no term of these columns is taken as a column's name, which may then not be found."""
    readings = [
        Term("column", (text,)),
        Term("square", (text.removesuffix("^2"),)),
        Term("log", (text.removeprefix("log(").removesuffix(")"),)),
        *(Term("product", (text[:at], text[at + 1 :])) for at, mark in enumerate(text) if mark == ":"),
    ]
    fitting = (term for term in readings if str(term) == text and all(n in columns for n in term.columns))
    return next(fitting, readings[0])


@dataclass(frozen=True)
class Offset:
    """What a formula adds to the predictor with no coefficient. The exposure is exp() of the sum."""

    addends: tuple[Expression, ...]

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
    """`zero_terms` are those of the zero part, in the models that have one. Each part has an intercept."""

    model: Model
    terms: tuple[Term, ...]
    zero_terms: tuple[Term, ...] = ()
    bases: tuple[tuple[str, str], ...] = ()
    """A column, and the label of its base level. For any other, or if no row has it, the first is the base."""
    offset: Offset | None = None
    """A formula's. The dataset already has it as its exposure: this says how to find it for other rows."""

    @property
    def columns(self) -> tuple[str, ...]:
        """What a prediction needs, besides an exposure that is a column."""
        in_offset = self.offset.columns if self.offset and not self.offset.column else ()
        return tuple(dict.fromkeys(columns_in(self.terms + self.zero_terms) + in_offset))

    @property
    def factors(self) -> set[str]:
        """The columns that stand in a factor()."""
        variables = (variable for term in self.terms + self.zero_terms for variable in term.variables)
        return {columns_of(variable)[0] for variable in variables if is_factor(variable)}

    def exposure_at(self, values: Values) -> Vector | None:
        """The exposure, if these columns settle it."""
        if self.offset is None or not all(name in values for name in self.offset.columns):
            return None
        return self.offset.exposure(values)
