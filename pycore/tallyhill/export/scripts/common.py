"""What the scripts share: the rows, and each regressor as arithmetic on them."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tallyhill.data.table import Column, unused_name
from tallyhill.formula.bases import Basis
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
    unfactored,
)
from tallyhill.formula.functions import Bands, Scaling, Summary
from tallyhill.glm.design import Level, Regressor
from tallyhill.glm.families import Part
from tallyhill.glm.fit import Fit
from tallyhill.glm.inference import estimates, notes
from tallyhill.notes import InputError

HEADING = "# The regression from Tallyhill. Dates are days since 1970-01-01."
REPEATING = "# Frequency weights: each row is repeated, so the degrees of freedom count every copy."
UNSEEN = "\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069"
"""Characters that would hide or reorder a script's text."""


def quoted(text: str) -> str:
    """A string that R and Python read alike, on one line."""
    string = json.dumps(text.replace("\0", ""), ensure_ascii=False)
    return re.sub(f"[{UNSEEN}]", lambda c: f"\\u{ord(c[0]):04x}", string)


def number(value: float) -> str:
    return repr(float(value)).removesuffix(".0")


def cell(column: Column, value: float) -> str:
    return quoted(column.label(value)) if column.is_categorical else number(value)


def listed(column: Column) -> str:
    cells = [cell(column, value) for value in column.values.tolist()]
    return ",\n        ".join(", ".join(cells[at : at + 12]) for at in range(0, len(cells), 12))


def columns_to_write(fit: Fit) -> tuple[list[Column], str | None]:
    """The count, the features in use, the exposure and, last, any weights; and the exposure's name."""
    if fit.status == "no_mle" or fit.is_logarithmic:
        raise InputError("share.no_script", why=notes(fit)[0])
    data, offset = fit.data.take(fit.data.is_first_copy), fit.spec.offset
    regressors = (regressor for design in fit.designs.values() for regressor in design.regressors)
    names = dict.fromkeys(name for regressor in regressors for name in regressor.term.columns)
    names |= dict.fromkeys(name for addend in zero_addends(fit) for name in columns_of(addend))
    columns = [Column(data.target, data.counts), *map(data.feature, names)]
    exposure = None
    if data.exposure is not None:
        exposure = unused_name((offset and offset.column) or "exposure", (data.target, *names))
        columns.append(Column(exposure, data.exposure))
    if data.weight:
        name = unused_name(data.weight, [column.name for column in columns])
        columns.append(Column(name, np.bincount(fit.data.rows)[data.rows].astype(float)))
    return columns, exposure


def zero_addends(fit: Fit) -> tuple[Expression, ...]:
    """Those of the zero part's offset, if the script has such a part."""
    return fit.spec.zero_offset.addends if fit.spec.zero_offset and fit.block("zero") else ()


def estimates_of(fit: Fit, part: Part) -> str:
    return ", ".join(number(estimate.value) for estimate in estimates(fit) if estimate.part == part)


def bases_of(fit: Fit) -> list[Basis]:
    """The scripts define them as basis1, basis2 and so on."""
    regressors = (regressor for design in fit.designs.values() for regressor in design.regressors)
    found = (basis_of(variable) for regressor in regressors for variable in regressor.term.variables)
    return list(dict.fromkeys(filter(None, found)))


@dataclass(frozen=True)
class Language:
    column: Callable[[str], str]
    function: str
    """A template for a call, of `name` and `argument`."""
    as_number: str
    """A template that makes 1 or 0 of a comparison."""
    power: str
    basis_column: Callable[[int], str]
    """Picks a matrix's column, counted from 0."""
    band: Callable[[Bands, str], str]
    """The number of the band that a value is in."""

    def regressor(self, fit: Fit, regressor: Regressor) -> str:
        return " * ".join(self._factor(fit, *factor) for factor in regressor.factors)

    def _factor(self, fit: Fit, variable: Expression, level: Level | None, j: int) -> str:
        inside = unfactored(variable)
        if isinstance(variable, Call) and (basis := basis_of(variable)):
            k = bases_of(fit).index(basis) + 1
            return f"basis{k}({self.expression(variable.argument)}){self.basis_column(j)}"
        if level is None:
            return self.expression(variable)
        is_column = isinstance(inside, Name)
        value = cell(fit.data.feature(level.column), level.value) if is_column else number(level.value)
        return self.as_number.format(f"{self.expression(inside)} == {value}")

    def expression(self, expression: Expression) -> str:
        match expression:
            case Name(column):
                return self.column(column)
            case Number(value):
                return number(value)
            case Indicator(column, operator, cells):
                values = (quoted(each) if isinstance(each, str) else number(each) for each in cells)
                tests = [
                    f"{self.column(column)} {operator.replace('%in%', '==')} {value}" for value in values
                ]
                return self.as_number.format(tests[0] if len(tests) == 1 else f"({') | ('.join(tests)})")
            case Call(_, argument, _, Scaling(centre, scale)):
                return f"(({self.expression(argument)} - {number(centre)}) / {number(scale)})"
            case Call(_, argument, _, Summary(value)):
                return f"({number(value)})"
            case Call(_, argument, _, Bands() as bands):
                return self.band(bands, self.expression(argument))
            case Call("!", argument):
                return self.as_number.format(f"{self.expression(argument)} == 0")
            case Call("-", argument):
                return f"-{self.expression(argument)}"
            case Call("" | "I" | "as.numeric", argument):
                return f"({self.expression(argument)})"
            case Call(name, argument):
                return self.function.format(name=name, argument=self.expression(argument))
            case Operation("&" | "|" as sign, left, right):
                return self.as_number.format(
                    f"({self.expression(left)} != 0) {sign} ({self.expression(right)} != 0)"
                )
            case Operation(sign, left, right) if sign in COMPARISONS:
                return self.as_number.format(f"{self.expression(left)} {sign} {self.expression(right)}")
            case Operation(operator, left, right):
                sign = self.power if operator == "^" else f" {operator} "
                return self.expression(left) + sign + self.expression(right)
