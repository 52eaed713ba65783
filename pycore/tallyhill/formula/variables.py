"""Reading one variable of a formula: a column, or a function of columns and of arithmetic on them."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches

import numpy as np

from tallyhill.arrays import Indices, Vector
from tallyhill.formula.arguments import Arguments, read_arguments, read_constant
from tallyhill.formula.expressions import (
    COMPARISONS,
    Call,
    Expression,
    Indicator,
    Name,
    Number,
    Operation,
    basis_of,
    columns_of,
    is_factor,
    is_logical,
    labels_of,
    value_of,
    written,
)
from tallyhill.formula.functions import FUNCTIONS, Elementwise, Labels, Learnt, OfLevels
from tallyhill.formula.tokens import FormulaError, Span, Token, Tokens
from tallyhill.formula.writing import cell_label, quoted

LONGEST_VARIABLE = 100
"""Names, numbers and signs. This also bounds the depth of its tree."""


@dataclass(frozen=True)
class Columns:
    """What a formula may name."""

    names: Sequence[str]
    categorical: Collection[str]
    boolean: Collection[str]
    """They are numbers in arithmetic, and categories as terms."""
    values: Callable[[str], Vector]
    """In every row of the table. As in R, a basis is made before any row is left out."""
    levels: Callable[[str], Labels]
    copies: Callable[[], Indices]
    """How many rows each of the table's stands for, by its frequency weight."""
    dot: Sequence[str]
    """What `.` stands for, once the count is taken out."""
    count: str | None = None
    """If it is settled already, the formula must have it on the left."""

    def has_levels(self, variable: Expression) -> bool:
        if isinstance(variable, Name):
            return variable.column in self.categorical or variable.column in self.boolean
        return is_factor(variable)


class Variables:
    """From the loosest sign to the tightest, as in R: |, &, !, comparisons, + and -, * and /, a minus sign, ^."""

    def __init__(self, tokens: Tokens, columns: Columns) -> None:
        self._tokens, self._columns = tokens, columns
        self._first, self._begun = tokens.next, tokens.position
        self._frame = ""
        self.count: str | None = None
        self.spans: dict[str, Span] = {}
        """Where each column and each function of columns is first written."""

    def column(self) -> str:
        return self.named_by(self._tokens.expect("name", "quoted"))

    def named_by(self, token: Token) -> str:
        self._frame = self._frame or token.frame
        if token.frame not in ("", self._frame):
            raise FormulaError("functions.two_tables", token.span, first=self._frame, second=token.frame)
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

    def _name(self) -> Name:
        token = self._tokens.expect("name", "quoted")
        return Name(self.named_by(token), token.frame)

    def variable(self) -> Expression:
        """A column, a call, or a comparison in brackets."""
        tokens = self._tokens
        first = self._first = tokens.next
        self._begun = tokens.position
        if first.kind == "(":
            found = self._operand()
        elif not tokens.at_call():
            return self._name()
        elif first.text == "offset":
            tokens.expect("name")
            with tokens.brackets():
                found = Call("offset", self._sum())
        else:
            found = self._call()
        span = tokens.since(first)
        if not columns_of(found):
            raise FormulaError("formula.no_column", span, term=written(found))
        self.spans.setdefault(written(found), span)
        return found

    def _call(self) -> Call:
        tokens = self._tokens
        function = tokens.expect("name")
        if function.text not in FUNCTIONS:
            known = [f"{name}()" for name in (*FUNCTIONS, "offset")]
            key = "formula.not_inside" if function.text == "offset" else "formula.no_such_function"
            raise FormulaError(key, function.span, name=function.text, known=known)
        row = FUNCTIONS[function.text]
        with tokens.brackets():
            argument = self._category() if isinstance(row, OfLevels) else self.expression()
            arguments = read_arguments(
                tokens, function, () if isinstance(row, Elementwise) else row.parameters
            )
        arguments = replace(arguments, span=tokens.since(function))
        return Call(function.text, argument, arguments.texts, self._learnt(argument, arguments))

    def _category(self) -> Expression:
        """What factor() and its like are given, which need not be a number."""
        tokens = self._tokens
        if tokens.at_call() and not isinstance(FUNCTIONS.get(tokens.next.text), Elementwise):
            first, found = tokens.next, self._call()
            if basis_of(found):
                raise FormulaError("formula.not_inside", first.span, name=first.text)
            return found
        is_column = any(tokens.has(kind, after) for kind in ("name", "quoted") for after in ",)")
        return self._name() if is_column else self.expression()

    @np.errstate(all="ignore")
    def _learnt(self, argument: Expression, arguments: Arguments) -> Learnt:
        """Nothing from a column with no values, to which nothing can be fitted."""
        row, columns = FUNCTIONS[arguments.function], self._columns
        if isinstance(row, Elementwise) or not columns_of(argument):
            return None
        values = {name: columns.values(name) for name in columns_of(argument)}
        x = np.repeat(value_of(argument, values), columns.copies())
        if np.isnan(x).all():
            return None
        if isinstance(row, OfLevels):
            return row.learn(labels_of(argument, values, columns.levels), arguments)
        return row.learn(x[~np.isnan(x)], arguments)

    def expression(self) -> Expression:
        found = self._conjunction()
        while self._tokens.take("|"):
            found = Operation("|", found, self._conjunction())
        return found

    def _conjunction(self) -> Expression:
        found = self._comparison()
        while self._tokens.take("&"):
            found = Operation("&", found, self._comparison())
        return found

    def _comparison(self) -> Expression:
        tokens = self._tokens
        self._refuse_if_long()
        if tokens.take("!"):
            return Call("!", self._comparison())
        signs = ("==", "!=", "%in%") if tokens.next.text in self._columns.categorical else ("%in%",)
        if any(tokens.has(kind, sign) for kind in ("name", "quoted") for sign in signs):
            return self._indicator()
        left = self._sum()
        sign = tokens.take(*COMPARISONS)
        if sign and isinstance(left, Name) and (level := tokens.take("text")):
            raise FormulaError("formula.no_such_level", level.span, column=left.column, level=level.text)
        return Operation(sign.kind, left, self._sum()) if sign else left

    def _indicator(self) -> Indicator:
        tokens, column = self._tokens, self.column()
        operator, first = tokens.expect("==", "!=", "%in%").kind, tokens.next
        cells = read_constant(tokens).cells
        if len(cells) > 1 and operator != "%in%":
            raise FormulaError("functions.one_level", tokens.since(first))
        if column not in self._columns.categorical and not any(isinstance(cell, str) for cell in cells):
            numbers = tuple(map(float, cells))
            return Indicator(column, operator, numbers, numbers)
        levels = self._columns.levels(column) if column in self._columns.categorical else {}
        values, labels = {label: value for value, label in levels.items()}, tuple(map(cell_label, cells))
        for label in labels:
            if label not in values:
                raise FormulaError("formula.no_such_level", tokens.since(first), column=column, level=label)
        return Indicator(column, operator, labels, tuple(values[label] for label in labels))

    def _refuse_if_long(self) -> None:
        if self._tokens.position - self._begun > LONGEST_VARIABLE:
            raise FormulaError("formula.long_term", self._tokens.since(self._first), most=LONGEST_VARIABLE)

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
        self._refuse_if_long()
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
            found = self._call()
            if basis_of(found) or (is_factor(found) and not is_logical(found)):
                raise FormulaError("formula.not_inside", first.span, name=first.text)
            return found
        if first.kind == "(":
            with tokens.brackets():
                return Call("", self.expression())
        if first.kind == "name" and first.text in ("TRUE", "FALSE"):
            return Number(tokens.expect("name").text == "TRUE")
        name = self._name()
        if name.column in self._columns.categorical:
            raise FormulaError("formula.not_a_number", first.span, column=name.column)
        return name
