"""The rows that R's `subset` chooses. A value is a `Column`, in which NaN is R's NA."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import numpy as np

from tallyhill.arrays import Mask, Vector
from tallyhill.data import limits
from tallyhill.data.table import Column, Table, text_column
from tallyhill.formula.arguments import TRUTHS
from tallyhill.formula.expressions import ARITHMETIC, COMPARISONS, operated
from tallyhill.formula.syntax import Node
from tallyhill.formula.tokens import FormulaError

_OF_NUMBERS: dict[str, Callable[[Vector], Vector]] = {
    "abs": np.abs,
    "log": np.log,
    "sqrt": np.sqrt,
    "min": partial(np.min, keepdims=True, initial=np.inf),
    "max": partial(np.max, keepdims=True, initial=-np.inf),
    "which": lambda x: np.flatnonzero(x == 1) + 1.0,
}
_FUNCTIONS = ("c", "is.na", *_OF_NUMBERS)


@np.errstate(all="ignore")
def rows_outside(subsets: Sequence[Node], table: Table) -> tuple[int, ...]:
    """Those that are left out, when each subset chooses among the rows that those before it have left."""
    rows = np.arange(len(table))
    for node in subsets:
        node.require_short()
        rows = rows[_chosen(_value(node, table.take(rows)), len(rows), node)]
        if len(rows) == 0:
            raise FormulaError("calls.no_rows", node.span, text=str(node))
    is_outside = np.ones(len(table), bool)
    is_outside[rows] = False
    return tuple(np.flatnonzero(is_outside).tolist())


def _chosen(value: Column, n: int, node: Node) -> Mask:
    """By a condition, by row numbers, or by negative row numbers."""
    value = _as_logical(value)
    if value.is_boolean:
        return np.resize(value.values == 1, n)
    numbers = value.values[value.values != 0]
    if value.kind == "number" and (numbers == np.floor(numbers)).all():
        is_listed = np.isin(np.arange(1, n + 1), np.abs(numbers))
        if len(numbers) and (numbers < 0).all():
            return ~is_listed
        if (numbers > 0).all() and len(set(numbers.tolist())) == len(numbers):
            return is_listed
    raise FormulaError("calls.not_rows", node.span, text=str(node))


def _logical(holds: Mask | Vector) -> Column:
    return Column("", holds.astype(float), is_boolean=True)


def _as_logical(column: Column) -> Column:
    """R reads a file's column of TRUE and FALSE as logical."""
    if not (column.name and column.levels and set(column.levels) <= set(TRUTHS)):
        return column
    truths = np.array([TRUTHS.get(text or "", np.nan) for text in _texts(column)])
    return _logical(truths)


def _texts(column: Column) -> list[str | None]:
    if column.is_boolean:
        return [{1.0: "TRUE", 0.0: "FALSE"}.get(value) for value in column.values.tolist()]
    return [column.label(value) or None for value in column.values.tolist()]


def _joined(parts: Sequence[Column]) -> Column:
    """R's c(), which makes text of them all if one is text."""
    if any(part.is_categorical for part in parts):
        return text_column("", [text for part in parts for text in _texts(part)])
    values = np.concatenate([np.empty(0), *(part.values for part in parts)])
    return Column("", values, is_boolean=all(part.is_boolean for part in parts))


def _value(node: Node, table: Table) -> Column:
    if node.kind == "number":
        return Column("", np.array([float(node.token.text)]))
    if node.kind == "text":
        return text_column("", [node.token.text])
    if node.is_name:
        return _named(node, table)
    if node.function and node.function not in _FUNCTIONS:
        known = [f"{each}()" for each in _FUNCTIONS]
        raise FormulaError("calls.subset_function", node.token.span, name=node.function, known=known)
    if node.kind not in ("call", "(", "!", "&", "|", "%in%", ":", *ARITHMETIC, *COMPARISONS):
        raise node.unexpected()
    operands = [_value(operand, table) for operand in node.operands]
    if node.function == "c":
        return _joined(operands)
    if len(operands) == 1:
        return _of_one(node, operands[0])
    if node.function:
        raise FormulaError("functions.one_argument", node.span, function=node.function)
    return _of_two(node, *operands)


def _named(node: Node, table: Table) -> Column:
    name = node.token.text
    if name in table.names:
        return table[name]
    if name in TRUTHS:
        return _logical(np.array([TRUTHS[name]]))
    raise FormulaError("calls.no_such_column", node.span, column=name)


def _of_one(node: Node, operand: Column) -> Column:
    if node.kind in ("(", "+"):
        return operand
    if node.function == "is.na":
        return _logical(np.isnan(operand.values))
    numbers = _numbers(operand, node)
    if node.kind == "!":
        return _logical(operated("==", numbers, np.zeros(1)))
    return Column("", _OF_NUMBERS[node.function](numbers) if node.function else -numbers)


def _of_two(node: Node, left: Column, right: Column) -> Column:
    sign = node.kind
    if sign in ("==", "!=", "%in%"):
        a, b = _alike(left, right, node)
    else:
        a, b = _numbers(left, node, right), _numbers(right, node, left)
    if sign == "%in%":
        return _logical(np.isin(a, b))
    if sign == ":":
        if len(a) != 1 or len(b) != 1 or not abs(b[0] - a[0]) <= limits.ROWS:
            raise FormulaError("calls.not_rows", node.span, text=str(node))
        return Column("", a[0] + np.sign(b[0] - a[0]) * np.arange(int(abs(b[0] - a[0])) + 1))
    # R repeats the shorter one.
    a, b = (np.resize(each, max(len(a), len(b)) if len(a) and len(b) else 0) for each in (a, b))
    return Column("", operated(sign, a, b), is_boolean=sign not in ARITHMETIC)


def _alike(left: Column, right: Column, node: Node) -> tuple[Vector, Vector]:
    """Numbers that are equal where R takes the values as equal."""
    if "number" in (left.kind, right.kind):
        left, right = _as_logical(left), _as_logical(right)
    if "text" not in (left.kind, right.kind) or "date" in (left.kind, right.kind):
        return _numbers(left, node, right), _numbers(right, node, left)
    codes = _joined([left, right]).values
    return codes[: len(left.values)], codes[len(left.values) :]


def _numbers(column: Column, node: Node, beside: Column | None = None) -> Vector:
    """Beside a date, text is a date too."""
    column = _as_logical(column)
    if not column.is_categorical:
        return column.values
    if beside is not None and beside.kind == "date":
        with suppress(ValueError):
            moments = np.array(_texts(column), "M8[s]")
            return np.asarray((moments - np.datetime64(0, "s")) / np.timedelta64(1, "D"))
    raise FormulaError("calls.text_as_number", node.span, text=str(node))
