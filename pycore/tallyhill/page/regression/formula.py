"""What the formula's field says about a text before it becomes the model."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Annotated, NotRequired, TypedDict

from tallyhill.formula.calls import ModelCall, read_call
from tallyhill.formula.expansion import Formula
from tallyhill.formula.tokens import FormulaError, Span
from tallyhill.formula.writing import quoted
from tallyhill.glm.fit import designs_for
from tallyhill.names import as_note
from tallyhill.notes import InputError, Note
from tallyhill.scene.formulas import removable_terms, with_formula
from tallyhill.scene.model import Role, Scene, View
from tallyhill.scene.typed import understood
from tallyhill.strict_json import Json, Sent


class FormulaMistake(TypedDict):
    """`start` and `end` count UTF-16 units, as the page's strings do."""

    note: Note
    start: int
    end: int


class FormulaOffer(TypedDict):
    note: Note
    text: str
    """The whole formula, as it may have been meant."""


class Understood(TypedDict):
    """What the text makes of the scene. None stands for no change."""

    view: Annotated[Json, Sent(View)]
    roles: list[Role] | None
    """Of each column."""
    aside: Sequence[int] | None


class FormulaCheck(TypedDict):
    mistake: FormulaMistake | None
    offer: FormulaOffer | None
    understood: Understood | None


class ModelFields(TypedDict):
    """Those of a view's fields that an edit changes."""

    added: NotRequired[Sequence[str]]
    zero_terms: NotRequired[Sequence[str]]
    formula: NotRequired[str]
    formula_exposure: NotRequired[str | None]


class ModelOutline(TypedDict):
    """What the model's controls show. It needs no fit, so a term that cannot be fitted can still be taken out."""

    removable: list[tuple[str, Note]]
    """Each term's label, and how to show it."""
    is_zero_constant: bool
    """The typed formula ends in | 1."""
    quoted_names: list[tuple[str, str]]
    """Each column, and how a formula writes it."""


def outline(scene: Scene) -> ModelOutline:
    removable, is_zero_constant = [], False
    with suppress(InputError):  # the formula's field points at the mistake
        removable = [(term.label, as_note(term.label)) for term in removable_terms(scene)]
        zero = scene.formula.zero if scene.formula else None
        is_zero_constant = zero is not None and not (zero.terms or zero.offsets)
    names = [(name, quoted(name)) for name in scene.table.names]
    return {"removable": removable, "is_zero_constant": is_zero_constant, "quoted_names": names}


def checked(scene: Scene, text: str) -> FormulaCheck:
    """The designs are built, so that what the table refuses is a mistake too. Nothing is fitted.

    The scene's own formula changes nothing, so that it does not undo a role that was given since.
    """
    try:
        if text == scene.view.formula:
            call, (changed, formula) = ModelCall(text, range(len(text))), with_formula(scene, text)
        else:
            call = read_call(text)
            changed, formula = understood(scene, call)
    except InputError as refusal:
        span = refusal.span if isinstance(refusal, FormulaError) else (0, len(text))
        return _mistake(refusal.note, text, span)
    try:
        if len(changed.table):
            designs_for(changed.dataset(), changed.spec())
    except InputError as refusal:
        return _mistake(refusal.note, text, call.span_in_text(_span_of(refusal.note, formula)))
    offer: FormulaOffer | None = None
    if formula.offers:
        offer = {"note": formula.notes[0], "text": formula.as_offered()}
    return {"mistake": None, "offer": offer, "understood": _changes(scene, changed)}


def _changes(before: Scene, after: Scene) -> Understood:
    return {
        "view": asdict(after.view),
        "roles": None if after.roles == before.roles else [after.roles[name] for name in after.table.names],
        "aside": None if after.aside == before.aside else after.aside,
    }


def _span_of(note: Note, formula: Formula) -> Span:
    """Of the term or column that a refusal names, or else of all that follows the ~."""
    named = (str(note.args[key]) for key in ("term", "column") if key in note.args)
    right = formula.count.span[0], (formula.zero or formula.count).span[1]
    return next((formula.spans[name] for name in named if name in formula.spans), right)


def _mistake(note: Note, text: str, span: Span) -> FormulaCheck:
    start, end = (len(text[:at].encode("utf-16-le", "surrogatepass")) // 2 for at in span)
    return {"mistake": {"note": note, "start": start, "end": end}, "offer": None, "understood": None}
