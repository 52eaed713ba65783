"""A view's model, after some columns have been renamed."""

from collections.abc import Mapping

from tallyhill.formula.tokens import exposure_in, renamed
from tallyhill.strict_json import Json


def renamed_model(view: Json, new_names: Mapping[str, str]) -> Json:
    """The fields that change. The view need not suit the table: a baseline model's may name a deleted column."""
    changes: Json = {}
    if view.get("formula"):
        formula = renamed(view["formula"], new_names)
        changes |= {"formula": formula, "formula_exposure": exposure_in(formula)}
    for part in ("added", "zero_terms"):
        if view.get(part):
            changes[part] = [renamed(text, new_names) for text in view[part]]
    if view.get("terms"):
        # A baseline model that was stored before version 4 of the scene is converted only when it is fitted.
        changes["terms"] = [
            term | {"columns": [new_names.get(name, name) for name in term["columns"]]}
            for term in view["terms"]
        ]
    return changes
