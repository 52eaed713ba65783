"""Reading one variable of a formula: a column, or a function of columns and of arithmetic on them."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.formula import expressions
from tallyhill.formula.arguments import TRUTHS, Arguments, read_arguments, read_constant
from tallyhill.formula.expressions import Call, Expression, Indicator, Name, Number, Operation, columns_of
from tallyhill.formula.functions import FUNCTIONS, Elementwise, Labels, Learnt, OfLevels
from tallyhill.formula.syntax import Node
from tallyhill.formula.tokens import FormulaError, Span, Token
from tallyhill.formula.writing import cell_label, quoted

_OPERATORS = (*expressions.ARITHMETIC, *expressions.COMPARISONS, "&", "|")


@dataclass(frozen=True)
class Columns:
    """What a formula may name."""

    names: Sequence[str]
    categorical: Collection[str]
    boolean: Collection[str]
    """They are numbers in arithmetic, and categories as terms."""
    values: Callable[[str], Vector]
    """As in R, a basis is made from these before any row is left out."""
    levels: Callable[[str], Labels]
    dot: Sequence[str]
    """What `.` stands for, once the count is taken out."""
    count: str | None = None
    """If it is settled already, the formula must have it on the left."""

    def has_levels(self, variable: Expression) -> bool:
        if isinstance(variable, Name):
            return variable.column in self.categorical or variable.column in self.boolean
        return expressions.is_factor(variable)


class Variables:
    """Turns the parts of one formula's tree into expressions, on the columns that it may name."""

    def __init__(self, text: str, columns: Columns) -> None:
        self._text, self.columns = text, columns
        self._frame = ""
        self.response: str | None = None
        self.spans: dict[str, Span] = {}
        """Where each column and each function of columns is first written."""

    def column(self, token: Token) -> str:
        self._frame = self._frame or token.frame
        if token.frame not in ("", self._frame):
            raise FormulaError("functions.two_tables", token.span, first=self._frame, second=token.frame)
        if token.text not in self.columns.names:
            raise self.unquoted(token) or self._unknown(token)
        if token.text == self.response:
            raise FormulaError("formula.count_on_right", token.span, column=token.text)
        self.spans.setdefault(token.text, token.span)
        # The table's own string may carry a mark that lets the page show its label.
        return next(name for name in self.columns.names if name == token.text)

    def unquoted(self, token: Token) -> FormulaError | None:
        """The mistake, if the token begins a column's name that needs backticks."""
        for name in self.columns.names:
            if len(name) > len(token.text) and self._text.startswith(name, token.span[0]):
                return _did_you_mean(token, name)
        return None

    def _unknown(self, token: Token) -> FormulaError:
        if close := get_close_matches(token.text, self.columns.names, 1):
            return _did_you_mean(token, close[0])
        return FormulaError("formula.no_such_column", token.span, column=token.text)

    def variable(self, node: Node) -> Expression:
        """A column, a call, or a comparison in brackets."""
        node.require_short()
        if node.is_name:
            return self._name(node)
        if node.function == "offset":
            found: Expression = Call("offset", self._number(read_arguments(node, (), "object")[0]))
        else:
            found = self._call(node) if node.function else self._number(node)
        if not columns_of(found):
            raise FormulaError("formula.no_column", node.span, term=expressions.written(found))
        self.spans.setdefault(expressions.written(found), node.span)
        return found

    def _name(self, node: Node) -> Name:
        return Name(self.column(node.token), node.token.frame)

    def _call(self, node: Node) -> Call:
        function = node.token.text
        if function not in FUNCTIONS:
            known = [f"{name}()" for name in (*FUNCTIONS, "offset")]
            key = "formula.not_inside" if function == "offset" else "formula.no_such_function"
            raise FormulaError(key, node.token.span, name=function, known=known)
        row = FUNCTIONS[function]
        subject, arguments = read_arguments(node, () if isinstance(row, Elementwise) else row.parameters)
        argument = self._category(subject) if isinstance(row, OfLevels) else self._number(subject)
        return Call(function, argument, arguments.texts, self._learnt(argument, arguments))

    @np.errstate(all="ignore")
    def _learnt(self, argument: Expression, arguments: Arguments) -> Learnt:
        """Nothing from a column with no values, to which nothing can be fitted."""
        row = FUNCTIONS[arguments.function]
        if isinstance(row, Elementwise) or not columns_of(argument):
            return None
        values = {name: self.columns.values(name) for name in columns_of(argument)}
        x = expressions.value_of(argument, values)
        if np.isnan(x).all():
            return None
        if isinstance(row, OfLevels):
            return row.learn(expressions.labels_of(argument, values, self.columns.levels), arguments)
        return row.learn(x[~np.isnan(x)], arguments)

    def _category(self, node: Node) -> Expression:
        """What factor() and its like are given, which need not be a number."""
        if not node.function:
            return self._name(node) if node.is_name else self._number(node)
        found = self._call(node)
        if expressions.basis_of(found):
            raise FormulaError("formula.not_inside", node.token.span, name=node.function)
        return found

    def _number(self, node: Node) -> Expression:
        """What arithmetic can take: a number for each row, or TRUE or FALSE."""
        if node.kind == "number":
            if math.isinf(float(node.token.text)):
                raise FormulaError("formula.huge_number", node.span)
            return Number(float(node.token.text))
        if node.is_name:
            return self._named_number(node)
        if node.function:
            found = self._category(node)
            if expressions.is_factor(found) and not expressions.is_logical(found):
                raise FormulaError("formula.not_inside", node.token.span, name=node.function)
            return found
        if node.kind in ("(", "!", "-", "+") and len(node.operands) == 1:
            inside = self._number(node.operands[0])
            return inside if node.kind == "+" else Call(node.kind.strip("("), inside)
        if self._picks_levels(node):
            return self._indicator(node)
        if node.kind not in _OPERATORS:
            raise node.unexpected()
        return Operation(node.kind, *map(self._number, node.operands))

    def _named_number(self, node: Node) -> Expression:
        if str(node) in ("TRUE", "FALSE"):
            return Number(str(node) == "TRUE")
        if str(node) == "pi" and "pi" not in self.columns.names:
            return Number(math.pi)
        name = self._name(node)
        if name.column not in self.columns.categorical:
            return name
        # R reads a file's column of TRUE and FALSE as logical.
        levels = self.columns.levels(name.column)
        true = {value: label for value, label in levels.items() if TRUTHS.get(label)}
        if not true or not set(levels.values()) <= set(TRUTHS):
            raise FormulaError("formula.not_a_number", node.span, column=name.column)
        return Call(
            "", Indicator(name.column, "%in%" if len(true) > 1 else "==", (*true.values(),), (*true,))
        )

    def _picks_levels(self, node: Node) -> bool:
        if not (node.kind in ("==", "!=", "%in%") and node.operands[0].is_name):
            return False
        left, right = node.operands
        return node.kind == "%in%" or left.word in self.columns.categorical or right.kind == "text"

    def _indicator(self, node: Node) -> Indicator:
        left, right = node.operands
        column, cells = self.column(left.token), read_constant(right).cells
        if len(cells) > 1 and node.kind != "%in%":
            raise FormulaError("functions.one_level", right.span)
        is_category = column in self.columns.categorical
        if not is_category and not any(isinstance(cell, str) for cell in cells):
            numbers = tuple(map(float, cells))
            return Indicator(column, node.kind, numbers, numbers)
        levels = self.columns.levels(column)
        values, labels = {label: value for value, label in levels.items()}, tuple(map(cell_label, cells))
        for label in labels:
            if label not in values:
                raise FormulaError("formula.no_such_level", right.span, column=column, level=label)
        chosen = tuple(values[label] for label in labels)
        return Indicator(column, node.kind, labels if is_category else chosen, chosen)


def _did_you_mean(token: Token, column: str) -> FormulaError:
    return FormulaError("formula.did_you_mean", token.span, column=token.text, other=quoted(str(column)))
