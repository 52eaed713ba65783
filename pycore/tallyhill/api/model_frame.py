"""From the arguments of `tallyhill.fit` to the rows and the terms that they ask for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from tallyhill.api.features import term_of
from tallyhill.api.inputs import names_of
from tallyhill.data.dataset import Dataset
from tallyhill.data.formulas import formula_dataset, formula_of_call
from tallyhill.data.roles import Roles, prepare
from tallyhill.data.subset import rows_outside
from tallyhill.data.table import Column, Table
from tallyhill.formula import Model, Spec, Term
from tallyhill.formula.calls import ModelCall, is_call_or_formula, read_call
from tallyhill.formula.terms import Offset
from tallyhill.glm.models import MODELS
from tallyhill.notes import InputError, Note

Names = str | Iterable[str]
Option = TypeVar("Option", bound=str)


@dataclass(frozen=True, eq=False)
class ModelFrame:
    """The table that a regression was given, and the rows and the terms that it takes from it."""

    table: Table
    categorical: tuple[str, ...]
    exposure: str | None
    """The column that is the exposure, if one is."""
    data: Dataset
    spec: Spec
    notes: tuple[Note, ...] = ()

    def left_out(self) -> Iterator[Column]:
        """The table's other columns, for the checks to try. One that could not be a feature is passed over."""
        used = {self.data.weight, *(column.name for column in self.data.features)}
        # A target or an exposure that was given by its values may also stand in the table.
        in_roles = [self.table[name].values for name in (self.data.target, self.exposure) if name]
        for column in self.table.columns:
            if column.name in used or any(np.array_equal(column.values, v, equal_nan=True) for v in in_roles):
                continue
            try:
                alone = prepare(self.table, Roles(self.data.target, (column.name,), self.categorical))
            except InputError:
                continue
            yield alone.features[0].take(np.searchsorted(alone.rows, self.data.rows))


def call_in(target: object, table: Table) -> ModelCall | None:
    """None if the target is a column."""
    if isinstance(target, str) and is_call_or_formula(target) and target not in table.names:
        return read_call(target)
    return None


def agreed(option: str, in_call: Option | None, given: Option | None) -> Option | None:
    if in_call and given and in_call != given:
        raise InputError("calls.contradiction", option=option, own=in_call, given=given)
    return in_call or given


def by_features(
    table: Table, roles: Roles, model: Model, features: Names | None, zero_features: Names | None
) -> ModelFrame:
    def parsed(texts: Names) -> tuple[Term, ...]:
        return tuple(dict.fromkeys(term_of(text, table.names) for text in names_of(texts)))

    # Outside a formula, True and False are the numbers 1 and 0, and not two levels.
    table = replace(table, columns=tuple(replace(column, is_boolean=False) for column in table.columns))
    terms = parsed(roles.others(table) if features is None else features)
    spec = Spec(model, terms, terms if zero_features is None else parsed(zero_features))
    data = prepare(table, replace(roles, features=spec.columns))
    return ModelFrame(table, roles.categorical, roles.exposure, data, spec)


def by_formula(table: Table, roles: Roles, model: Model, call: ModelCall) -> ModelFrame:
    """An exposure t stands for + offset(log(t)). Neither it nor the weight is part of the dot.

    A call's own weights are as in R: they are part of the dot, and move no knots.
    """
    beside = replace(roles, weight=None) if call.weights else roles
    formula = formula_of_call(call, table, roles.categorical, beside.others(table), beside.weight)
    weight = agreed("weights", call.weights.word if call.weights else None, roles.weight)
    if formula.zero and not MODELS[model].has_zero_part:
        models = [name for name, other in MODELS.items() if other.has_zero_part]
        raise InputError("api.no_zero_part", model=model, models=models)
    if roles.exposure is not None:
        if formula.offset:
            raise InputError("api.two_exposures")
        side, offset = formula.count, Offset.of_exposure(roles.exposure)
        side = replace(side, offsets=offset.addends, columns=(*side.columns, roles.exposure))
        formula = replace(formula, count=side)
    aside = rows_outside(call.subsets, table)
    data = formula_dataset(table, formula, roles.categorical, aside=aside, weight=weight)
    column = formula.offset.column if formula.offset else None
    return ModelFrame(table, roles.categorical, column, data, formula.spec(model, {}), tuple(formula.notes))
