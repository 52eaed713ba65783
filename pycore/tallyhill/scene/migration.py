"""What a view that was stored before version 4 of the scene means now."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial, reduce
from itertools import product
from typing import Any

import numpy as np

from tallyhill.arrays import Indices
from tallyhill.formula import Term
from tallyhill.formula.expressions import Call, Expression, Indicator, Name, Operation, written
from tallyhill.formula.terms import columns_in
from tallyhill.glm.design import levels_of
from tallyhill.notes import InputError
from tallyhill.scene.formulas import simple_term
from tallyhill.scene.model import Scene
from tallyhill.strict_json import Json


def model_before_version_4(scene: Scene, old: Json) -> Json:
    """The `added` and `zero_terms` that give the fit of those of the old fields that `old` has."""
    new: Json = {}
    if "constant_zero" in old:
        new["zero_terms"] = () if _checked(old, "constant_zero", bool) else None
    has_dot = _checked(old, "adjust", bool) if "adjust" in old else "." in scene.view.added
    others = [text for text in scene.view.added if text != "."]
    if "terms" in old:
        terms = [simple_term(entry, scene.features) for entry in _checked(old, "terms", list | tuple)]
        plain = [Term.column(name) for name in scene.features if has_dot or name == scene.view.x]
        others = [text for term in terms for text in _in_notation(scene, term, [*plain, *terms])]
    if "terms" in old or "adjust" in old:
        new["added"] = (".", *others) if has_dot else tuple(others)
    return new


def model_terms_before_version_4(value: Any, columns: Sequence[str]) -> Any:
    """What a step's check compares `model_terms` with. It had a button's I(x^2) as x^2, and no backticks."""
    if isinstance(value, list | tuple):
        return [model_terms_before_version_4(each, columns) for each in value]
    if not isinstance(value, str):
        return value
    names = {f"{name}^2": Term.square(name).text for name in columns}
    names |= {f"log({name})": Term.log(name).text for name in columns} | {name: name for name in columns}
    old = value.split(" + ")
    new = [names.get(term, term) for term in old]
    return value if new == old else " + ".join(sorted(new))


def _checked(old: Json, name: str, kind: Any) -> Any:
    if not isinstance(old[name], kind):
        raise InputError("scene.damaged", part=name)
    return old[name]


def _in_notation(scene: Scene, term: Term, terms: Sequence[Term]) -> list[str]:
    """A stored product never had columns for reference levels. R's has, without the other column's own term.

    Such a product is written as its columns: I(x * (g == "B")) + I(x * (g == "C")).
    """
    if term.kind != "product":
        return [term.text]
    first, second = term.names
    is_as_in_r = first != second and all(
        Term.column(other) in terms or not _is_categorical(scene, name)
        for name, other in ((first, second), (second, first))
    )
    if is_as_in_r:
        return [term.text]
    with suppress(InputError):  # a scene with no regression has no fit to keep
        choices = (_contrasts(scene, name, terms) for name in term.names)
        return [written(Call("I", reduce(partial(Operation, "*"), pair))) for pair in product(*choices)]
    return [term.text]


def _is_categorical(scene: Scene, name: str) -> bool:
    return scene.table[name].is_categorical or scene.roles[name] == "categorical"


def _contrasts(scene: Scene, name: str, terms: Sequence[Term]) -> list[Expression]:
    if not _is_categorical(scene, name):
        return [Name(name)]
    column = scene.dataset_by_roles().complete(columns_in(terms)).feature(name)
    labels = [level.label for level in levels_of(column, scene.view.bases.get(name))]
    # The reference level was then the first in `levels`, unless one was chosen.
    if scene.view.bases.get(name) not in labels:
        labels.sort(key=column.levels.index)
    return [Call("", Indicator(name, "==", (label,), (column.levels.index(label),))) for label in labels[1:]]


def bases_before_version_4(scene: Scene) -> dict[str, str]:
    """The `bases` that keep a scene's reference levels. The default was the first in `levels`, not the first shown."""
    table, bases = scene.table, dict(scene.view.bases)
    rows: Indices = np.arange(len(table))
    in_model: tuple[str, ...] = ()
    with suppress(InputError):  # a scene need not have a regression
        in_model = scene.spec().columns
        rows = scene.dataset().complete(in_model).rows
    for column in (table[name] for name in (*scene.features, *in_model)):
        fitted = column.take(rows).shown_in_use() if column.is_categorical else []
        is_chosen = bases.get(column.name) in [column.levels[level] for level in fitted]
        if fitted and min(fitted) != fitted[0] and not is_chosen:
            bases[column.name] = column.levels[min(fitted)]
    return bases
