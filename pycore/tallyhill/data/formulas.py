"""A formula or a call, read against a table."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from tallyhill.arrays import Mask
from tallyhill.data import limits
from tallyhill.data.dataset import Dataset
from tallyhill.data.roles import Roles, prepare, repeated_rows
from tallyhill.data.table import Column, Table
from tallyhill.formula.calls import ModelCall
from tallyhill.formula.expansion import Formula, parse_formula
from tallyhill.formula.terms import Offset
from tallyhill.formula.tokens import FormulaError
from tallyhill.formula.variables import Columns
from tallyhill.formula.writing import quoted
from tallyhill.notes import InputError


def read_formula(
    text: str,
    table: Table,
    categorical: Collection[str] = (),
    dot: Sequence[str] | None = None,
    count: str | None = None,
    weight: str | None = None,
) -> Formula:
    """`.` stands for `dot`, or for every other column. `count` is the only column allowed on the left."""
    return parse_formula(text, replace(columns_for_formula(table, categorical, dot, weight), count=count))


def formula_of_call(
    call: ModelCall, table: Table, categorical: Collection[str], dot: Sequence[str], weight: str | None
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


def columns_for_formula(
    table: Table, categorical: Collection[str], dot: Sequence[str] | None, weight: str | None
) -> Columns:
    categories = {*categorical, *(column.name for column in table.columns if column.is_categorical)}

    @cache
    def column(name: str) -> Column:
        return table[name].as_categorical() if name in categories else table[name]

    return Columns(
        table.names,
        categories,
        {each.name for each in table.columns if each.is_boolean},
        lambda name: column(name).values[repeated_rows(table, weight)],
        lambda name: column(name).labels(),
        table.names if dot is None else dot,
    )


def formula_dataset(
    table: Table,
    formula: Formula,
    categorical: Collection[str] = (),
    others: Sequence[str] = (),
    aside: Sequence[int] = (),
    weight: str | None = None,
) -> Dataset:
    """Its exposure is the formula's offset. `others` are further features, for the checks to try."""
    offset, spec = formula.offset, formula.spec("logistic" if formula.above_zero else "poisson", {})
    exposure = offset.column if offset and offset.column not in (*spec.columns, *others) else None
    needed = [name for name in formula.count.columns if name != exposure]
    wanted = {*others, *needed, *spec.columns} - {formula.target}
    # In factor(), text such as 1, 2, 5+ is no column of numbers with a stray cell.
    factors = [name for name in spec.factors & wanted if table[name].is_categorical]
    features = tuple(name for name in table.names if name in wanted)
    if offset and not exposure:
        is_used = np.bincount(repeated_rows(table, weight), minlength=len(table)) > 0
        is_used[list(aside)] = False
        table = replace(table, columns=(*table.columns, _exposure(table, offset, categorical, is_used)))
        exposure = table.names[-1]
    roles = Roles(formula.target, features, (*categorical, *factors), exposure, weight)
    return prepare(table, roles, aside=aside).complete(needed)


def _exposure(table: Table, offset: Offset, categorical: Collection[str], is_used: Mask) -> Column:
    """As a column of its own, so that it is checked as any exposure is."""
    columns = [
        table[name].as_categorical() if name in categorical else table[name] for name in offset.columns
    ]
    exposure = offset.exposure({column.name: column.values for column in columns})
    is_fitted = is_used & ~np.isnan([column.values for column in columns]).any(axis=0)
    if (bad := is_fitted & ~(np.abs(exposure) <= limits.MAGNITUDE)).any():
        where = table.where(int(bad.argmax()))
        raise InputError("formula.no_exposure", exposure=offset.label, column=offset.columns[0], where=where)
    name = offset.label
    while name in table.names:
        name += " "
    return Column(name, exposure)
