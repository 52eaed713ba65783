"""Rank the models by AIC, where their likelihoods are of the same thing."""

import math
from collections.abc import Generator, Iterable
from dataclasses import dataclass

from tallyhill.checks.finding import Verdict
from tallyhill.data.dataset import Dataset
from tallyhill.formula import Model, Spec
from tallyhill.formula.models import model_label
from tallyhill.glm.fit import Fit, Fitter
from tallyhill.glm.inference import status_of_other_rows
from tallyhill.glm.models import MODELS
from tallyhill.notes import Note

_TIE = 2
"""A smaller ΔAIC is no reason to prefer a model."""


@dataclass(frozen=True)
class RankedFit:
    fit: Fit
    delta_aic: float
    """How much higher its AIC is than the lowest. NaN if it is not ranked."""

    @property
    def remark(self) -> Note | None:
        if not self.fit.model.is_comparable:
            return Note(f"checks.unranked.{self.fit.spec.model}")
        # Separated rows are the same for every model, so they are no remark on this one.
        return None if self.fit.without_separated.status == "ok" else status_of_other_rows(self.fit)


@dataclass(frozen=True)
class Underway:
    """The model that is being fitted, if one is left, and those that have been."""

    model: Model | None
    fits: list[Fit]

    @property
    def note(self) -> Note:
        if self.model is None:
            return Note("app.working")
        return Note("checks.fitting", model=model_label(self.model))


def compare(
    data: Dataset,
    spec: Spec,
    models: Iterable[Model] = MODELS,
) -> Generator[Underway, None, list[RankedFit]]:
    """Fit each model to the same rows and terms, and rank them."""
    fitter = Fitter(data.complete(spec.columns_besides_exposure), spec)
    fits: list[Fit] = []
    for model in models:
        yield Underway(model, fits.copy())
        fits.append(fitter.fit(model))
    yield Underway(None, fits)
    return by_aic(fits)


def by_aic(fits: list[Fit]) -> list[RankedFit]:
    """The lowest AIC first, and the unranked last."""
    ranked = sorted(filter(is_ranked, fits), key=lambda f: f.aic)
    others = [f for f in fits if f not in ranked]
    with_delta = [RankedFit(f, f.aic - ranked[0].aic) for f in ranked]
    return with_delta + [RankedFit(f, math.nan) for f in others]


def is_ranked(fit: Fit) -> bool:
    """Its likelihood is a probability of the counts, with a maximum."""
    return fit.model.is_comparable and fit.has_fitted_values


def advice(found: Verdict, present: Model, ranking: list[RankedFit]) -> tuple[Model | None, Note]:
    """The model that the verdict advises, if any, and how the ranking is to be read in its light."""
    if found.kind in ("left_out", "shape"):
        return None, Note("checks.compare.mean_first")
    advised = present if found.kind == "fine" else found.model
    if advised is None or found.kind == "not_checked":
        return None, Note("checks.compare.only_ranks")
    delta_aic = next(ranked.delta_aic for ranked in ranking if ranked.fit.spec.model == advised)
    names = {
        "model": model_label(advised),
        "lowest": model_label(ranking[0].fit.spec.model),
    }
    if math.isnan(delta_aic):
        return advised, Note("checks.compare.unranked", **names)
    if delta_aic < _TIE:
        return advised, Note("checks.compare.agrees", **names)
    return advised, Note("checks.compare.enough" if found.kind == "fine" else "checks.compare.first", **names)
