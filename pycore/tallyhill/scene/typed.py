"""The scene that a typed formula or call asks for: its model, its roles, its rows and its plot."""

from dataclasses import replace

from tallyhill.data import limits
from tallyhill.data.formulas import formula_of_call
from tallyhill.data.subset import rows_outside
from tallyhill.formula.calls import ModelCall
from tallyhill.formula.expansion import Formula
from tallyhill.formula.expressions import Call
from tallyhill.formula.functions import Learnt
from tallyhill.formula.terms import Spec, columns_in
from tallyhill.formula.tokens import FormulaError, tokens_of
from tallyhill.formula.writing import quoted
from tallyhill.scene.model import Role, Scene, View

_MOST_COLOURS = 6
"""More groups than this are hard to tell apart."""


def understood(scene: Scene, call: ModelCall) -> tuple[Scene, Formula]:
    """A call settles the model, the weights and the rows. A bare formula leaves them as they are."""
    table, is_call = scene.table, call.model is not None
    dot = table.names if is_call else scene.named("feature", "categorical", "count")
    formula = formula_of_call(call, table, scene.named("categorical"), dot, None if is_call else scene.weight)
    model = call.model or ("logistic" if formula.above_zero else scene.view.model)
    spec = formula.spec(model, {})
    scene = replace(scene, roles=_roles(scene, call, formula, spec))
    limits.check_in_use(len(table.names) - len(scene.named("ignored")))
    text = _with_whole_dot(call.formula, scene, spec) if is_call else call.formula
    view = replace(_plotting(scene, spec), formula=text, model=model)
    if exposure := scene.named("exposure"):
        view = replace(view, offset=formula.offset is not None and formula.offset.column in exposure)
    aside = rows_outside(call.subsets, table) if is_call else scene.aside
    scene = replace(scene, view=view, aside=aside)
    if call.weights and _splines_of(scene.spec()) != _splines_of(spec):
        raise FormulaError("calls.weighted_knots", call.weights.span)
    return scene, formula


def _splines_of(spec: Spec) -> list[Learnt]:
    """A scene takes their knots from the repeated rows, and R from each row once."""
    variables = (variable for term in spec.all_terms for variable in term.variables)
    return [each.learnt for each in variables if isinstance(each, Call) and each.function in ("ns", "bs")]


def _roles(scene: Scene, call: ModelCall, formula: Formula, spec: Spec) -> dict[str, Role]:
    """A former response becomes a predictor, as in the Table. A former exposure or weight must not join the dot."""
    in_terms = columns_in(spec.all_terms)
    sole: dict[Role, str | None] = {"count": formula.target}
    if call.model:
        sole["weight"] = call.weights.word if call.weights else None
    weight = sole.get("weight", scene.weight)
    if formula.offset and formula.offset.column not in (None, weight, *in_terms):
        sole["exposure"] = formula.offset.column
    roles = dict(scene.roles)
    for name, role in scene.roles.items():
        if role == "ignored" or role in sole:
            as_predictor: Role = "categorical" if scene.table[name].is_categorical else "feature"
            roles[name] = as_predictor if name in in_terms or role == "count" else "ignored"
    return roles | {name: role for role, name in sole.items() if name}


def _with_whole_dot(text: str, scene: Scene, spec: Spec) -> str:
    """R's dot holds the exposure and the weights too, and the page's holds only the predictors."""
    others = [name for name in scene.named("exposure", "weight") if name in columns_in(spec.all_terms)]
    for token in reversed(tokens_of(text)):
        if token.kind == "." and others:
            start, end = token.span
            text = f"{text[:start]}(. + {' + '.join(map(quoted, others))}){text[end:]}"
    return text


def _plotting(scene: Scene, spec: Spec) -> View:
    """What is plotted stays if the formula has it, or has nothing to put in its place."""
    view, features = scene.view, scene.features
    used = [name for name in columns_in(spec.all_terms) if name in features]
    groups = [name for name in used if scene.roles[name] == "categorical" or name in spec.factors]
    x, y, colour = (name if name in features else None for name in (view.x, view.y, view.colour))
    if x is None or not (x in used or y in used):
        numbers = [name for name in used if name not in groups]
        x, y = next(iter([*numbers, *groups]), x or next(iter(features), None)), None
    if colour not in used or colour == x:
        few = (name for name in groups if len(scene.table[name].as_categorical().levels) <= _MOST_COLOURS)
        colour = next((name for name in (*few, colour) if name != x), None)
    return replace(view, x=x, y=y, colour=colour)
