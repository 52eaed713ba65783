"""What the formula's field says about a text before it becomes the model."""

from typing import TypedDict

from tallyhill.formula.parser import Formula
from tallyhill.formula.tokens import FormulaError, Span
from tallyhill.glm.fit import designs_for
from tallyhill.notes import InputError, Note
from tallyhill.scene.formulas import with_formula
from tallyhill.scene.model import Scene


class FormulaMistake(TypedDict):
    """`start` and `end` count UTF-16 units, as the page's strings do."""

    note: Note
    start: int
    end: int


class FormulaOffer(TypedDict):
    note: Note
    text: str
    """The whole formula, as it may have been meant."""


class FormulaCheck(TypedDict):
    mistake: FormulaMistake | None
    offer: FormulaOffer | None
    has_exposure: bool


def checked(scene: Scene, text: str) -> FormulaCheck:
    """The designs are built, so that what the table refuses is a mistake too. Nothing is fitted."""
    try:
        scene, formula = with_formula(scene, text)
    except InputError as refusal:
        span = refusal.span if isinstance(refusal, FormulaError) else (0, len(text))
        return _mistake(refusal.note, text, span)
    try:
        if len(scene.table):
            designs_for(scene.dataset(), scene.spec())
    except InputError as refusal:
        return _mistake(refusal.note, text, _span_of(refusal.note, formula))
    has_exposure = scene.framed_exposure is not None
    if not formula.offers:
        return {"mistake": None, "offer": None, "has_exposure": has_exposure}
    offer: FormulaOffer = {"note": formula.notes[0], "text": formula.as_offered()}
    return {"mistake": None, "offer": offer, "has_exposure": has_exposure}


def _span_of(note: Note, formula: Formula) -> Span:
    """Of the term or column that a refusal names, or else of all that follows the ~."""
    named = (str(note.args[key]) for key in ("term", "column") if key in note.args)
    right = formula.count.span[0], (formula.zero or formula.count).span[1]
    return next((formula.spans[name] for name in named if name in formula.spans), right)


def _mistake(note: Note, text: str, span: Span) -> FormulaCheck:
    start, end = (len(text[:at].encode("utf-16-le", "surrogatepass")) // 2 for at in span)
    return {"mistake": {"note": note, "start": start, "end": end}, "offer": None, "has_exposure": False}
