"""The rows that R's `subset` chooses. A value is a `Column`, in which NaN is R's NA."""

from collections.abc import Callable, Sequence

import numpy as np

from tallyhill.arrays import Mask, Vector
from tallyhill.data import limits
from tallyhill.data.table import Column, Table, text_column
from tallyhill.formula.expressions import ARITHMETIC, COMPARISONS, operated
from tallyhill.formula.pasted import Code
from tallyhill.formula.tokens import FormulaError, Token, Tokens, names_in

_BINDING = {"|": 1, "&": 2, **dict.fromkeys(COMPARISONS, 4), "+": 5, "-": 5, "*": 6, "/": 6}
_BINDING |= {"%in%": 7, ":": 8, "^": 10}
"""R's precedence: the higher, the tighter."""
_PREFIXES = {"!": 3, "-": 9}
_OF_NUMBERS: dict[str, Callable[[Vector], Vector]] = {"abs": np.abs, "log": np.log, "sqrt": np.sqrt}
_FUNCTIONS = ("c", "is.na", "which", *_OF_NUMBERS)
_TRUTHS = {"TRUE": 1.0, "FALSE": 0.0, "T": 1.0, "F": 0.0, "True": 1.0, "False": 0.0}
_MOST_SIGNS = 100
"""Each sign may take the reading one level deeper."""


def rows_outside(subsets: Sequence[Code], table: Table) -> tuple[int, ...]:
    """Those that are left out, when each subset chooses among the rows that those before it have left."""
    rows = np.arange(len(table))
    for code in subsets:
        left = Table(tuple(column.take(rows) for column in table.columns))
        rows = rows[_chosen(_Reader(code, left).whole(), len(rows), code)]
        if len(rows) == 0:
            raise FormulaError("calls.no_rows", code.span, text=str(code))
    is_outside = np.ones(len(table), bool)
    is_outside[rows] = False
    return tuple(np.flatnonzero(is_outside).tolist())


def columns_named(subsets: Sequence[Code]) -> list[str]:
    """This needs no table."""
    return [token.text for code in subsets for token in names_in(code.source[slice(*code.span)])]


def _chosen(value: Column, n: int, code: Code) -> Mask:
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
    raise FormulaError("calls.not_rows", code.span, text=str(code))


def _logical(holds: Mask | Vector) -> Column:
    return Column("", holds.astype(float), is_boolean=True)


def _as_logical(column: Column) -> Column:
    """R reads a file's column of TRUE and FALSE as logical."""
    if not (column.name and column.levels and set(column.levels) <= set(_TRUTHS)):
        return column
    truths = np.array([_TRUTHS.get(text or "", np.nan) for text in _texts(column)])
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


class _Reader:
    """Works the value out as it reads, by precedence climbing."""

    def __init__(self, code: Code, table: Table) -> None:
        start, end = code.span
        self._tokens, self._table = Tokens(" " * start + code.source[start:end]), table
        self._depth = 0

    @np.errstate(all="ignore")
    def whole(self) -> Column:
        value = self._expression()
        self._tokens.expect("end")
        return value

    def _expression(self, looser: int = 0) -> Column:
        """As far as its signs bind more tightly than that."""
        tokens, first = self._tokens, self._tokens.next
        self._depth += 1
        if self._depth > _MOST_SIGNS:
            raise FormulaError("formula.long_term", first.span, most=_MOST_SIGNS)
        if tokens.take(*_PREFIXES):
            numbers = self._numbers(self._expression(_PREFIXES[first.kind]), first)
            left = (
                Column("", -numbers) if first.kind == "-" else _logical(operated("==", numbers, np.zeros(1)))
            )
        else:
            left = self._operand()
        while _BINDING.get((sign := tokens.next).kind, 0) > looser:
            tokens.take(sign.kind)
            # Powers alone group from the right.
            right = self._expression(_BINDING[sign.kind] - (sign.kind == "^"))
            left = self._operation(sign.kind, left, right, first)
        self._depth -= 1
        return left

    def _operand(self) -> Column:
        tokens, first = self._tokens, self._tokens.next
        if first.kind == "(":
            with tokens.brackets():
                return self._expression()
        if tokens.at_call():
            return self._call(tokens.expect("name"))
        if tokens.take("number"):
            return Column("", np.array([float(first.text)]))
        if tokens.take("text"):
            return text_column("", [first.text])
        name = tokens.expect("name", "quoted")
        if name.text in self._table.names:
            return self._table[name.text]
        if name.text in _TRUTHS:
            return _logical(np.array([_TRUTHS[name.text]]))
        raise FormulaError("calls.no_such_column", name.span, column=name.text)

    def _call(self, function: Token) -> Column:
        tokens, name = self._tokens, function.text
        if name not in _FUNCTIONS:
            known = [f"{each}()" for each in _FUNCTIONS]
            raise FormulaError("calls.subset_function", function.span, name=name, known=known)
        with tokens.brackets():
            parts = [self._expression()]
            while name == "c" and tokens.take(","):
                parts.append(self._expression())
        if name == "c":
            return _joined(parts)
        if name == "is.na":
            return _logical(np.isnan(parts[0].values))
        numbers = self._numbers(parts[0], function)
        return Column(
            "", np.flatnonzero(numbers == 1) + 1.0 if name == "which" else _OF_NUMBERS[name](numbers)
        )

    def _operation(self, sign: str, left: Column, right: Column, first: Token) -> Column:
        if sign in ("==", "!=", "%in%"):
            a, b = self._alike(left, right, first)
        else:
            a, b = self._numbers(left, first, right), self._numbers(right, first, left)
        if sign == "%in%":
            return _logical(np.isin(a, b))
        if sign == ":":
            if len(a) != 1 or len(b) != 1 or not abs(b[0] - a[0]) <= limits.ROWS:
                raise self._refusal("calls.not_rows", first)
            return Column("", a[0] + np.sign(b[0] - a[0]) * np.arange(int(abs(b[0] - a[0])) + 1))
        # R repeats the shorter one.
        a, b = (np.resize(each, max(len(a), len(b)) if len(a) and len(b) else 0) for each in (a, b))
        return Column("", operated(sign, a, b), is_boolean=sign not in ARITHMETIC)

    def _alike(self, left: Column, right: Column, first: Token) -> tuple[Vector, Vector]:
        """Numbers that are equal where R takes the values as equal."""
        if left.is_boolean or right.is_boolean:
            left, right = _as_logical(left), _as_logical(right)
        if "text" not in (left.kind, right.kind) or "date" in (left.kind, right.kind):
            return self._numbers(left, first, right), self._numbers(right, first, left)
        codes = _joined([left, right]).values
        return codes[: len(left.values)], codes[len(left.values) :]

    def _numbers(self, column: Column, first: Token, beside: Column | None = None) -> Vector:
        """Beside a date, text is a date too."""
        column = _as_logical(column)
        if not column.is_categorical:
            return column.values
        if beside is None or beside.kind != "date":
            raise self._refusal("calls.text_as_number", first)
        try:
            moments = np.array(_texts(column), "M8[s]")
        except ValueError:
            raise self._refusal("calls.text_as_number", first) from None
        return np.asarray((moments - np.datetime64(0, "s")) / np.timedelta64(1, "D"))

    def _refusal(self, key: str, first: Token) -> FormulaError:
        span = self._tokens.since(first)
        return FormulaError(key, span, text=self._tokens.text[slice(*span)])
