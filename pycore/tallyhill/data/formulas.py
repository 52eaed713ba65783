"""A formula, read against a table.

formula = read_formula(text, table, categorical)
fit(formula_dataset(table, formula, categorical), formula.spec(model, bases))
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from tallyhill.data import limits
from tallyhill.data.dataset import Dataset, Roles, prepare
from tallyhill.data.table import Column, Table
from tallyhill.data.weights import copies
from tallyhill.formula.parser import Formula, parse_formula
from tallyhill.formula.terms import Offset
from tallyhill.formula.variables import Columns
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
    return parse_formula(text, replace(columns_of(table, categorical, dot, weight), count=count))


def columns_of(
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
        lambda name: np.repeat(column(name).values, copies(table, weight)),
        lambda name: column(name).labels(),
        table.names if dot is None else dot,
    )


def formula_dataset(
    table: Table,
    formula: Formula,
    categorical: Collection[str] = (),
    others: Sequence[str] = (),
    aside: Sequence[int] = (),
) -> Dataset:
    """Its exposure is the formula's offset. `others` are further features, for the checks to try."""
    offset, spec = formula.offset, formula.spec("logistic" if formula.above_zero else "poisson", {})
    lone = offset.column if offset and offset.column not in (*spec.columns, *others) else None
    needed = [name for name in formula.count.columns if name != lone]
    wanted = {*others, *needed, *spec.columns} - {formula.target}
    # In factor(), text such as 1, 2, 5+ is no column of numbers with a stray cell.
    factors = [name for name in spec.factors & wanted if table[name].is_categorical]
    roles = Roles(
        formula.target, tuple(n for n in table.names if n in wanted), (*categorical, *factors), lone
    )
    if offset and not lone:
        exposure = _exposure(table, offset, categorical, aside)
        table, roles = (
            replace(table, columns=(*table.columns, exposure)),
            replace(roles, exposure=exposure.name),
        )
    return prepare(table, roles, aside=aside).complete(needed)


def _exposure(table: Table, offset: Offset, categorical: Collection[str], aside: Sequence[int]) -> Column:
    """As a column of its own, so that it is checked as any exposure is."""
    columns = [
        table[name].as_categorical() if name in categorical else table[name] for name in offset.columns
    ]
    exposure = offset.exposure({column.name: column.values for column in columns})
    is_fitted = np.asarray(~np.isnan([column.values for column in columns]).any(axis=0))
    is_fitted[list(aside)] = False
    if (bad := is_fitted & ~(np.abs(exposure) <= limits.MAGNITUDE)).any():
        where = table.where(int(bad.argmax()))
        raise InputError("formula.no_exposure", exposure=offset.label, column=offset.columns[0], where=where)
    name = offset.label
    while name in table.names:
        name += " "
    return Column(name, exposure)
