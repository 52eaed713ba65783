"""A regression in words: its equation, and the units that its sentences use."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.fit import Fit
from tallyhill.names import joined
from tallyhill.notes import Note

_RUNAWAY = 1000
"""Means that are this many times too large or too small are nowhere near the plot."""


@dataclass(frozen=True)
class Equation:
    """The coefficients that are passed in are in real units."""

    fit: Fit

    @cached_property
    def _reaches(self) -> list[float]:
        """How many times each coefficient's rounding error would show in the predictor, relative to what matters."""
        design = self.fit.designs["count"]
        noticed = 0.005 * (self.fit.data.counts.std() or 1 if self.fit.model.is_linear else 1)
        return (np.concatenate([[1], np.abs(design.centres) + 2 * design.scales]) / noticed).tolist()

    @cached_property
    def _best_size(self) -> float:
        return float(np.abs(self.fit.moments[0]).sum())

    def at(self, coefficients: Vector, means: Vector) -> Note:
        """After a climb that has run away there is no curve to give back, so three digits will do."""
        fit = self.fit
        is_near = self._best_size / _RUNAWAY <= np.abs(means).sum() <= self._best_size * _RUNAWAY
        pieces: list[str] = []
        labels = ["", *(joined([" × ", label]) for label in fit.designs["count"].labels[1:])]
        for value, reach, label in zip(coefficients.tolist(), self._reaches, labels, strict=False):
            signs = (" + ", " − ") if pieces else ("", "−")
            figure = _rounded(abs(value), reach) if is_near else _roughly(abs(value), reach)
            pieces.append(joined([signs[value < 0], figure, label]))
        per = "" if fit.data.exposure is None else "_exposure"
        return Note(f"report.equation.{form_of(fit)}{per}", count=fit.data.target, inside=joined(pieces))


def form_of(fit: Fit) -> str:
    """What the equation gives: `log` for a rate, `part` for the count part's rate, `ols` or `logistic`."""
    return fit.spec.model if not fit.model.is_of_counts else "part" if fit.block("zero") else "log"


def reads_as_plural(name: str) -> bool:
    """One can say "3 cups", but not "3 count" or "3 y"."""
    return name.endswith("s")


def unit_for(span: float) -> float:
    """+1, unless that is more than the column's whole range or a speck within it."""
    return 1.0 if 1 <= span <= 1000 else 10.0 ** math.floor(math.log10(span / 10) + 0.5)


def _rounded(value: float, reach: float) -> str:
    if not math.isfinite(value):
        return "∞"
    if value * reach < 1e-3:
        return "0"
    needed = math.ceil(math.log10(value) + math.log10(reach))
    digits = min(max(3, needed), 12)
    return f"{float(f'{value:.{digits}g}'):.12g}".replace("e-", "e−")


def _roughly(value: float, reach: float) -> str:
    if not math.isfinite(value) or value * reach < 1e-3:
        return _rounded(value, reach)
    return f"{float(f'{value:.3g}'):g}".replace("e-", "e−")
