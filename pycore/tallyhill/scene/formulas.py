"""A scene's model in R's notation, and what the buttons do to that text."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypedDict

from tallyhill.formula.expansion import Formula, Side
from tallyhill.formula.expressions import Call, Expression, Name, is_factor, unfactored, written
from tallyhill.formula.terms import Term, TermKind
from tallyhill.formula.writing import quoted
from tallyhill.glm.models import MODELS
from tallyhill.notes import InputError
from tallyhill.scene.model import Scene


class SimpleTerm(TypedDict):
    """What a button asks for: a column, its square or its log, or the product of two."""

    kind: TermKind
    columns: Sequence[str]


def simple_term(entry: Any, names: Collection[str]) -> Term:
    match entry:
        case {"kind": "column" | "square" | "log" as kind, "columns": [str(name)]} if name in names:
            return {"column": Term.column, "square": Term.square, "log": Term.log}[kind](name)
        case {"kind": "product", "columns": [str(first), str(second)]} if first in names and second in names:
            return Term.product(first, second)
    raise InputError("scene.damaged", part="terms")


def formula_text(scene: Scene) -> str:
    """The user's own text, or the model that follows the plot, written out."""
    if scene.view.formula is not None:
        return scene.view.formula
    spec, zero = scene.spec(), None
    addends = [term.text for term in spec.terms]
    if scene.exposure:
        addends.append(_offset(Call("log", Name(scene.exposure))))
    if scene.view.zero_terms is not None and MODELS[spec.model].has_zero_part:
        zero = " + ".join(term.text for term in spec.zero_terms) or "1"
    response = next(iter(scene.named("count")), "y")
    return _joined(quoted(response), [f"+ {addend}" for addend in addends], zero)


def removable_terms(scene: Scene) -> list[Term]:
    """All of a typed formula's. Otherwise x stays, and "." has a switch of its own."""
    if scene.formula is not None:
        return list(scene.formula.count.terms)
    return [term for text in scene.view.added if text != "." for term in scene.terms_of([text])]


def _offset(inside: Expression) -> str:
    return f"offset({written(inside)})"


def _joined(response: str, signed: Iterable[str], zero: str | None) -> str:
    right = " ".join(signed).removeprefix("+ ") or "1"
    return f"{response} ~ {right}" + ("" if zero is None else f" | {zero}")


def with_formula(scene: Scene, text: str) -> tuple[Scene, Formula]:
    """Raises `FormulaError` for a mistake."""
    changed = replace(scene, view=replace(scene.view, formula=text))
    assert changed.formula is not None
    return changed, changed.formula


def with_terms(scene: Scene, add: Sequence[Term], remove: Collection[str]) -> tuple[str, ...]:
    """The view's `added`, for a model that follows the plot. `remove` holds labels."""
    kept = [term for term in removable_terms(scene) if term.label not in remove]
    dot = ["."] if "." in scene.view.added else []
    return (*dot, *(term.text for term in [*kept, *_brought(add, scene.spec().terms)]))


def edited(
    scene: Scene,
    add: Sequence[Term],
    remove: Collection[str],
    offset: bool | None,
    constant_zero: bool | None,
) -> str:
    """`remove` holds labels. What is not changed stays as the user wrote it, though offsets go to the end."""
    text = formula_text(scene)
    formula = with_formula(scene, text)[1]
    count = formula.count
    kept = [term for term in count.terms if term.label not in remove]
    signed = [
        *_keeping(count, kept),
        *(f"+ {term.text}" for term in _brought(add, kept)),
        *(f"+ {_offset(inside)}" for inside in _offsets(scene, count, offset)),
    ]
    # Without its last term, a model needs its intercept again.
    signed += ["- 1"] * bool(not count.has_intercept and (kept or add))
    zero = text[slice(*formula.zero.span)] if formula.zero else None
    if constant_zero is not None:
        has_own_terms = formula.zero is not None and (formula.zero.terms or formula.zero.offsets)
        zero = "1" if constant_zero else zero if has_own_terms else None
    return _joined(quoted(formula.target) + " > 0" * formula.above_zero, signed, zero)


def _keeping(side: Side, kept: Sequence[Term]) -> list[str]:
    """A piece such as a * b is written out if it loses a term."""
    if len(kept) == len(side.terms):
        return [f"{'-' if piece.is_removed else '+'} {piece.text}" for piece in side.pieces]
    signed: list[str] = []
    listed: set[Term] = set()
    for piece in (piece for piece in side.pieces if not piece.is_removed):
        left = [term for term in piece.terms if term in kept]
        texts = [piece.text] if len(left) == len(piece.terms) else [t.text for t in left if t not in listed]
        signed += [f"+ {text}" for text in texts]
        listed.update(left)
    return signed


def _brought(add: Sequence[Term], present: Sequence[Term]) -> list[Term]:
    """A square or a product brings its own columns with it, as a * b does."""
    wanted = dict.fromkeys(each for term in add for each in _with_its_columns(term, present))
    return [term for term in wanted if term not in present]


def _with_its_columns(term: Term, present: Sequence[Term]) -> list[Term]:
    """A column that the formula has as factor(x) joins a product as that."""
    if term.kind == "log":
        return [term]
    alone = (t.variables[0] for t in present if t.kind != "product")
    factors = {unfactored(variable): variable for variable in alone if is_factor(variable)}
    variables = [factors.get(Name(name), Name(name)) for name in term.columns]
    own = [Term((variable,)) for variable in variables]
    if term.kind == "product":
        return [*own, Term(tuple(variables))]
    return [*own, term] if term.kind == "square" else [*own]


def _offsets(scene: Scene, side: Side, wanted: bool | None) -> Sequence[Expression]:
    if wanted is None or (wanted and not scene.named("exposure")):
        return side.offsets
    return [Call("log", Name(name)) for name in scene.named("exposure") if wanted]
