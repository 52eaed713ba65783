"""The effects of a category with many levels, in the levels' order."""

from typing import TypedDict

import numpy as np

from tallyhill.formula import Term
from tallyhill.glm import inference
from tallyhill.glm.design.regressors import Level, levels_of
from tallyhill.glm.fit import Fit
from tallyhill.names import as_note
from tallyhill.notes import Note
from tallyhill.report.coefficients import WithEnds

_FEWEST_LEVELS = 7
"""The days of the week are worth a plot. Fewer are read as easily from the table."""


class LevelEffects(TypedDict):
    term: Note
    reference: Note
    levels: list[Note]
    changes: list[WithEnds]
    """What each level adds to the count part's predictor, with its Wald interval. The reference level adds 0."""
    interacts: bool
    """Another term has the column too, so these hold only where that term is 0."""


def level_effects(fit: Fit, robust: bool = False) -> list[LevelEffects]:
    by_term: dict[Term, dict[Level, inference.Estimate]] = {}
    for estimate in inference.estimates(fit, robust):
        regressor = estimate.regressor
        if estimate.part == "count" and regressor and len(regressor.levels) == 1 and regressor.levels[0]:
            by_term.setdefault(regressor.term, {})[regressor.levels[0]] = estimate
    return [_effects(fit, term, found) for term, found in by_term.items() if len(found) + 1 >= _FEWEST_LEVELS]


def _effects(fit: Fit, term: Term, found: dict[Level, inference.Estimate]) -> LevelEffects:
    first = next(iter(found))
    changes = {first.reference: np.zeros(3)}
    for level, estimate in found.items():
        changes[level.label] = np.array([estimate.value, *inference.wald_interval(fit, estimate)])
    in_order = [level.label for level in levels_of(fit.data.feature(first.column), None)]
    return {
        "term": as_note(term.label),
        "reference": as_note(first.reference),
        "levels": [as_note(label) for label in in_order],
        "changes": [changes.get(label, np.full(3, np.nan)) for label in in_order],
        "interacts": any(other != term and first.column in other.columns for other in fit.spec.terms),
    }
