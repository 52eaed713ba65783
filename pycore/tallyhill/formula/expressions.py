"""One variable of a formula, as a tree: a column, or functions and arithmetic on columns."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np

from tallyhill.arrays import Vector, distinct
from tallyhill.formula.bases import Basis
from tallyhill.formula.functions import FUNCTIONS, Arrangement, Bands, Elementwise, Labels, Learnt, OfLevels
from tallyhill.formula.writing import cell_label, cell_text, quoted

Values = Mapping[str, Vector]

ARITHMETIC = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "^": np.power}
COMPARISONS: dict[str, np.ufunc] = {
    "==": np.equal,
    "!=": np.not_equal,
    "<": np.less,
    "<=": np.less_equal,
    ">": np.greater,
    ">=": np.greater_equal,
}


@dataclass(frozen=True)
class Name:
    column: str
    frame: str = field(default="", compare=False)
    """The d$ of d$x, which R keeps in a coefficient's name."""


@dataclass(frozen=True)
class Number:
    value: float


@dataclass(frozen=True)
class Call:
    """Of one of FUNCTIONS. The function "" is a pair of brackets, and "-" and "!" are those signs."""

    function: str
    argument: "Expression"
    options: tuple[str, ...] = ()
    """The further arguments, as they are written."""
    learnt: Learnt = field(default=None, compare=False)


@dataclass(frozen=True)
class Operation:
    operator: str
    left: "Expression"
    right: "Expression"


@dataclass(frozen=True)
class Indicator:
    """column == "label", or the same with != or %in%. It is 1 or 0."""

    column: str
    operator: str
    cells: tuple[str | float, ...]
    """The labels of a category's levels, or numbers."""
    values: tuple[float, ...]
    """As the column has them."""


Expression: TypeAlias = Name | Number | Call | Operation | Indicator


def parts_of(expression: Expression) -> Iterator[Expression]:
    """Itself, and all that stands within it, from left to right."""
    yield expression
    match expression:
        case Call(_, argument):
            yield from parts_of(argument)
        case Operation(_, left, right):
            yield from parts_of(left)
            yield from parts_of(right)


def columns_of(expression: Expression) -> tuple[str, ...]:
    named = (part.column for part in parts_of(expression) if isinstance(part, Name | Indicator))
    return tuple(dict.fromkeys(named))


def basis_of(expression: Expression) -> Basis | None:
    return (
        expression.learnt if isinstance(expression, Call) and isinstance(expression.learnt, Basis) else None
    )


def is_logical(expression: Expression) -> bool:
    """Whether it is TRUE or FALSE. In arithmetic those are 1 and 0."""
    match expression:
        case Call("I" | "", argument):
            return is_logical(argument)
        case Operation(operator):
            return operator not in ARITHMETIC
        case Call("!") | Indicator():
            return True
    return False


def is_factor(expression: Expression) -> bool:
    """Whether the formula gives it levels, whatever kind its columns are of."""
    match expression:
        case Call(learnt=Bands(labels=labels)):
            return bool(labels)
        case Call(function) if isinstance(FUNCTIONS.get(function), OfLevels):
            return True
    return is_logical(expression)


def unfactored(expression: Expression) -> Expression:
    """What stands within any factor() and relevel(). Its values are the levels' values."""
    while isinstance(expression, Call) and isinstance(FUNCTIONS.get(expression.function), OfLevels):
        expression = expression.argument
    return expression


def labels_of(expression: Expression, values: Values, of_column: Callable[[str], Labels]) -> Labels:
    """Its levels, when it is taken as a category. Some may have no row."""
    match expression:
        case Name(column):
            return of_column(column)
        case Call(learnt=Bands(labels=labels)) if labels:
            return {float(band): label for band, label in enumerate(labels, 1)}
        case Call(function, argument, _, learnt) if isinstance(FUNCTIONS.get(function), OfLevels):
            within = labels_of(argument, values, of_column)
            return learnt.of(within) if isinstance(learnt, Arrangement) else within
    if is_logical(expression):
        return {0.0: "FALSE", 1.0: "TRUE"}
    return {value: cell_label(value) for value in distinct(value_of(expression, values))}


@np.errstate(all="ignore")
def value_of(expression: Expression, values: Values) -> Vector:
    """NaN where there is no finite value. A basis gives the number that its columns are made from."""
    found = _value(expression, values)
    return found if isinstance(expression, Name) else np.where(np.isfinite(found), found, np.nan)


def _value(expression: Expression, values: Values) -> Vector:
    match expression:
        case Name(column):
            return values[column]
        case Number(value):
            return np.array(value)
        case Indicator(column, operator, _, chosen):
            return np.asarray((np.isin(values[column], chosen) != (operator == "!=")) + 0 * values[column])
        case Call(function, argument, _, learnt):
            return _called(function, learnt, _value(argument, values))
        case Operation(operator, left, right):
            return operated(operator, _value(left, values), _value(right, values))


def _called(function: str, learnt: Learnt, x: Vector) -> Vector:
    if function == "-":
        return -x
    if function == "!":
        return marks(x, 0)
    if isinstance(row := FUNCTIONS.get(function), Elementwise):
        return np.asarray(row.apply(x))
    return x if learnt is None or isinstance(learnt, Basis) else learnt(x)


def operated(operator: str, left: Vector, right: Vector) -> Vector:
    """As in R, whose NA is NaN here. One side may settle & or | though the other is unknown."""
    if operator in ARITHMETIC:
        return np.asarray(ARITHMETIC[operator](left, right))
    is_unknown = np.isnan(left) | np.isnan(right)
    if operator == "&":
        return np.select([(left == 0) | (right == 0), is_unknown], [0.0, np.nan], 1.0)
    if operator == "|":
        return np.select([(np.abs(left) > 0) | (np.abs(right) > 0), is_unknown], [1.0, np.nan], 0.0)
    return np.where(is_unknown, np.nan, COMPARISONS[operator](left, right))


def marks(values: Vector, level: float) -> Vector:
    """1 in the rows of this level, 0 in the others, and NaN for a missing cell."""
    return np.asarray((values == level) + 0 * values)


def written(expression: Expression) -> str:
    """In R's notation, spaced as R prints it."""
    match expression:
        case Name(column, frame):
            return frame + quoted(column)
        case Number(value):
            return "pi" if value == np.pi else cell_text(value)
        case Indicator(column, operator, cells):
            listed = ", ".join(map(cell_text, cells))
            return f"{quoted(column)} {operator} " + (f"c({listed})" if operator == "%in%" else listed)
        case Call("-" | "!" as prefix, argument):
            return prefix + written(argument)
        case Call(function, argument, options):
            return f"{function}({', '.join([written(argument), *options])})"
        case Operation(operator, left, right):
            sign = operator if operator in "/^" else f" {operator} "
            return written(left) + sign + written(right)
