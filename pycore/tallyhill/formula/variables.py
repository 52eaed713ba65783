"""Reading one variable of a formula: a column, factor(x), or arithmetic inside a function."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from tallyhill.formula.expressions import (
    FUNCTIONS,
    Call,
    Expression,
    Indicator,
    Name,
    Number,
    Operation,
    columns_of,
    quoted,
    written,
)
from tallyhill.formula.tokens import FormulaError, Span, Token, Tokens

LONGEST_VARIABLE = 100
"""Names, numbers and signs. This also bounds the depth of its tree."""


@dataclass(frozen=True)
class Columns:
    """What a formula may name."""

    names: Sequence[str]
    categorical: Collection[str]
    levels: Callable[[str], Sequence[str]]
    dot: Sequence[str]
    """What `.` stands for, once the count is taken out."""
    count: str | None = None
    """If it is settled already, the formula must have it on the left."""


class Variables:
    """From the loosest sign to the tightest, as in R: + and -, then * and /, then a minus sign, then ^."""

    def __init__(self, tokens: Tokens, columns: Columns) -> None:
        self._tokens, self._columns = tokens, columns
        self._first, self._begun = tokens.next, 0
        self.count: str | None = None
        self.spans: dict[str, Span] = {}
        """Where each column and each function of columns is first written."""

    def column(self) -> str:
        token = self._tokens.expect("name", "quoted")
        if token.text not in self._columns.names:
            raise self._unknown(token)
        if token.text == self.count:
            raise FormulaError("formula.count_on_right", token.span, column=token.text)
        self.spans.setdefault(token.text, token.span)
        # The table's own string may carry a mark that lets the page show its label.
        return next(name for name in self._columns.names if name == token.text)

    def _unknown(self, token: Token) -> FormulaError:
        names, text, start = self._columns.names, self._tokens.text, token.span[0]
        unquoted = [name for name in names if len(name) > len(token.text) and text.startswith(name, start)]
        if close := unquoted or get_close_matches(token.text, names, 1):
            return FormulaError(
                "formula.did_you_mean", token.span, column=token.text, other=quoted(str(close[0]))
            )
        return FormulaError("formula.no_such_column", token.span, column=token.text)

    def variable(self) -> Expression:
        tokens = self._tokens
        self._first, self._begun = tokens.next, tokens.position
        if not tokens.at_call():
            return Name(self.column())
        function = tokens.expect("name")
        if function.text in ("factor", "as.factor"):
            with tokens.brackets():
                found = Call("factor", Name(self.column()))
        elif function.text == "offset":
            with tokens.brackets():
                found = Call("offset", self._sum())
        else:
            found = self._call(function)
        span = tokens.since(function)
        if not columns_of(found):
            raise FormulaError("formula.no_column", span, term=written(found))
        if _is_comparison(found):
            raise FormulaError("formula.comparison_alone", span)
        self.spans.setdefault(written(found), span)
        return found

    def _call(self, function: Token) -> Call:
        if function.text not in FUNCTIONS:
            known = [f"{name}()" for name in (*FUNCTIONS, "factor", "offset")]
            key = "formula.not_inside" if f"{function.text}()" in known else "formula.no_such_function"
            raise FormulaError(key, function.span, name=function.text, known=known)
        with self._tokens.brackets():
            return Call(function.text, self._sum())

    def _sum(self) -> Expression:
        found = self._product()
        while sign := self._tokens.take("+", "-"):
            found = Operation(sign.kind, found, self._product())
        return found

    def _product(self) -> Expression:
        found = self._signed()
        while sign := self._tokens.take("*", "/"):
            found = Operation(sign.kind, found, self._signed())
        return found

    def _signed(self) -> Expression:
        tokens = self._tokens
        if tokens.position - self._begun > LONGEST_VARIABLE:
            raise FormulaError("formula.long_term", tokens.since(self._first), most=LONGEST_VARIABLE)
        if sign := tokens.take("+", "-"):
            return Call("-", self._signed()) if sign.kind == "-" else self._signed()
        base = self._operand()
        return Operation("^", base, self._signed()) if tokens.take("^") else base

    def _operand(self) -> Expression:
        tokens, first = self._tokens, self._tokens.next
        if tokens.take("number"):
            if math.isinf(float(first.text)):
                raise FormulaError("formula.huge_number", first.span)
            return Number(float(first.text))
        if tokens.at_call():
            return self._call(tokens.expect("name"))
        if first.kind == "(":
            with tokens.brackets():
                compares = tokens.has("name", "==") or tokens.has("quoted", "==")
                return self._indicator() if compares else Call("", self._sum())
        column = self.column()
        if tokens.next.kind == "==":
            raise FormulaError("formula.comparison_alone", tokens.next.span)
        if column in self._columns.categorical:
            raise FormulaError("formula.not_a_number", first.span, column=column)
        return Name(column)

    def _indicator(self) -> Indicator:
        column = self.column()
        self._tokens.expect("==")
        level = self._tokens.expect("text", "number")
        levels = self._columns.levels(column) if column in self._columns.categorical else ()
        if level.text not in levels:
            raise FormulaError("formula.no_such_level", level.span, column=column, level=level.text)
        return Indicator(column, level.text, levels.index(level.text))


def _is_comparison(expression: Expression) -> bool:
    """R would take it as a factor, and not as a number."""
    while isinstance(expression, Call) and expression.function in ("I", ""):
        expression = expression.argument
    return isinstance(expression, Indicator)
