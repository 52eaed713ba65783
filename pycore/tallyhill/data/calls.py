"""A call, read against a table."""

from collections.abc import Collection, Sequence

import numpy as np

from tallyhill.data.formulas import read_formula
from tallyhill.data.table import Table
from tallyhill.formula.calls import ModelCall
from tallyhill.formula.parser import Formula
from tallyhill.formula.tokens import FormulaError
from tallyhill.formula.writing import quoted


def formula_of(
    call: ModelCall, table: Table, categorical: Collection[str], dot: Sequence[str], weight: str | None = None
) -> Formula:
    """A mistake points into the call as it was written."""
    try:
        formula = read_formula(call.formula, table, categorical, dot, weight=weight)
    except FormulaError as mistake:
        mistake.span = call.span_in_text(mistake.span)
        raise
    name = formula.target
    # The logistic model here takes any count above zero as a 1, where R refuses it.
    if call.model == "logistic" and not formula.above_zero and np.any(table[name].values > 1):
        span = call.span_in_text(formula.spans[name])
        raise FormulaError("calls.not_binary", span, column=name, name=quoted(name))
    if call.weights and call.weights.word not in table.names:
        raise FormulaError("calls.no_such_column", call.weights.span, column=str(call.weights.word))
    if call.weights and call.weights.word == name:
        raise FormulaError("data.two_roles", call.weights.span, column=name)
    return formula
