"""What a lesson can check or quote about overfitting: the figures of the Flexibility slider."""

from dataclasses import replace

from tallyhill.ga2m.held_out import Deviances, of_smoothings
from tallyhill.lessons.facts import Facts, fact
from tallyhill.report.searched import find_pairs, folds_of
from tallyhill.steps import finish

_CHOSEN, _STRAIGHT = 1.0, 1e12
"""The smoothing at the slider's mark, and at its left end."""


def _deviances(facts: Facts, smoothing: float | None = None) -> Deviances:
    """With the scene's own smoothing, unless another is given."""
    scene = facts.regression.scene
    if not facts.deviances:
        smoothings = [scene.view.smoothing, _CHOSEN, _STRAIGHT]
        as_chosen = replace(scene, view=replace(scene.view, smoothing=_CHOSEN))
        found = finish(find_pairs(as_chosen)).found
        figures = finish(of_smoothings(folds_of(as_chosen), found, smoothings))
        facts.deviances.update(zip(smoothings, figures, strict=True))
    return facts.deviances[scene.view.smoothing if smoothing is None else smoothing]


def _as_on_screen(value: float) -> str:
    """Rounding can leave a perfect fit's deviance just below zero."""
    return f"{abs(value):,.1f}"


@fact
def effective_df(facts: Facts) -> str:
    return _as_on_screen(_deviances(facts).df)


@fact
def fitted_deviance(facts: Facts) -> str:
    return _as_on_screen(_deviances(facts).fitted)


@fact
def held_out_deviance(facts: Facts) -> str:
    return _as_on_screen(_deviances(facts).held_out)


@fact
def fitted_at_mark(facts: Facts) -> str:
    return _as_on_screen(_deviances(facts, _CHOSEN).fitted)


@fact
def held_out_at_mark(facts: Facts) -> str:
    return _as_on_screen(_deviances(facts, _CHOSEN).held_out)


@fact
def held_out_if_straight(facts: Facts) -> str:
    return _as_on_screen(_deviances(facts, _STRAIGHT).held_out)


@fact
def held_out_ratio(facts: Facts) -> float:
    """The held-out deviance, as a multiple of that at the mark."""
    at_mark = _deviances(facts, _CHOSEN).held_out
    return _deviances(facts).held_out / at_mark if at_mark else 1.0


@fact
def held_out_rise(facts: Facts) -> str:
    return f"{held_out_ratio(facts) - 1:.0%}"
