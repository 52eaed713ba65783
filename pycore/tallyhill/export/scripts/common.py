"""What the scripts share: the rows, and each regressor as arithmetic on them."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from tallyhill.data.table import Column, unused_name
from tallyhill.formula.expressions import Call, Expression, Indicator, Name, Number, Operation, columns_of
from tallyhill.glm.design import Regressor
from tallyhill.glm.families import Part
from tallyhill.glm.fit import Fit
from tallyhill.glm.inference import estimates, notes
from tallyhill.notes import InputError

HEADING = "# The regression from Tallyhill. Dates are days since 1970-01-01."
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
    """The count, the features in use, and the exposure; and the exposure's name."""
    if fit.status == "no_mle" or fit.is_logarithmic:
        raise InputError("share.no_script", why=notes(fit)[0])
    data, offset = fit.data, fit.spec.offset
    regressors = (regressor for design in fit.designs.values() for regressor in design.regressors)
    names = dict.fromkeys(name for regressor in regressors for name in regressor.term.columns)
    names |= dict.fromkeys(name for addend in zero_addends(fit) for name in columns_of(addend))
    columns = [Column(data.target, data.counts), *map(data.feature, names)]
    if data.exposure is None:
        return columns, None
    exposure = unused_name((offset and offset.column) or "exposure", (data.target, *names))
    return [*columns, Column(exposure, data.exposure)], exposure


def zero_addends(fit: Fit) -> tuple[Expression, ...]:
    """Those of the zero part's offset, if the script has such a part."""
    return fit.spec.zero_offset.addends if fit.spec.zero_offset and fit.block("zero") else ()


def estimates_of(fit: Fit, part: Part) -> str:
    return ", ".join(number(estimate.value) for estimate in estimates(fit) if estimate.part == part)


@dataclass(frozen=True)
class Language:
    column: Callable[[str], str]
    function: str
    """A template for a call, of `name` and `argument`."""
    as_number: str
    """A template that makes 1 or 0 of a comparison."""
    power: str

    def regressor(self, fit: Fit, regressor: Regressor) -> str:
        return " * ".join(
            self.expression(variable)
            if level is None
            else self._equals(level.column, cell(fit.data.feature(level.column), level.value))
            for variable, level in zip(regressor.term.variables, regressor.levels, strict=True)
        )

    def expression(self, expression: Expression) -> str:
        match expression:
            case Name(column):
                return self.column(column)
            case Number(value):
                return number(value)
            case Indicator(column, label):
                return self._equals(column, quoted(label))
            case Call("-", argument):
                return f"-{self.expression(argument)}"
            case Call("" | "I", argument):
                return f"({self.expression(argument)})"
            case Call(name, argument):
                return self.function.format(name=name, argument=self.expression(argument))
            case Operation(operator, left, right):
                sign = self.power if operator == "^" else f" {operator} "
                return self.expression(left) + sign + self.expression(right)

    def _equals(self, column: str, value: str) -> str:
        return self.as_number.format(f"{self.column(column)} == {value}")
