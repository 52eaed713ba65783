"""A regression in words: its equation, and the units that its sentences use."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.formula import Term
from tallyhill.glm.fit import Fit
from tallyhill.names import joined
from tallyhill.notes import Note

_DIVERGED = 1000
"""Means that are this many times too large or too small are nowhere near the plot."""
_MOST_IN_FULL = 10
"""An equation with more coefficients is abbreviated, since it would take the canvas's room."""
_MOST_ABBREVIATED = 7


@dataclass(frozen=True)
class Equation:
    """The coefficients that are passed in are in real units."""

    fit: Fit

    @cached_property
    def _reaches(self) -> list[float]:
        """How many times each coefficient's rounding error would show in the predictor, relative to what matters."""
        design = self.fit.designs["count"]
        noticed = 0.005 * (self.fit.data.counts.std() or 1 if self.fit.model.is_linear else 1)
        sizes = np.concatenate([[1] * design.has_intercept, np.abs(design.centres) + 2 * design.scales])
        return (sizes / noticed).tolist()

    @cached_property
    def _best_size(self) -> float:
        return float(np.abs(self.fit.moments[0]).sum())

    @cached_property
    def _symbols(self) -> dict[int, str]:
        """By their positions, the coefficients that a long equation does not spell out, and what it writes instead.

        A term with several coefficients is written once, as β[month]. What is still too much becomes "…".
        """
        regressors = self.fit.designs["count"].regressors
        size = len(self._reaches)
        if size <= _MOST_IN_FULL:
            return {}
        places: dict[Term, list[int]] = {}
        for j, regressor in enumerate(regressors, size - len(regressors)):
            places.setdefault(regressor.term, []).append(j)
        symbols: dict[int, str] = {}
        for k, (term, (first, *others)) in enumerate(places.items(), 1):
            symbols |= dict.fromkeys(others, "")
            if k >= _MOST_ABBREVIATED:
                symbols[first] = "…" if k == _MOST_ABBREVIATED else ""
            elif others:
                symbols[first] = joined(["β[", term.label, "]"])
        return symbols

    def at(self, coefficients: Vector, means: Vector) -> Note:
        """After a climb that has diverged there is no curve to give back, so three digits will do."""
        fit = self.fit
        is_near = self._best_size / _DIVERGED <= np.abs(means).sum() <= self._best_size * _DIVERGED
        pieces: list[str] = []
        if fit.is_logarithmic:
            # The intercept falls with log θ for ever. Only what is left of it has an estimate.
            pieces.append("log θ")
            coefficients = coefficients - fit.undefined * coefficients[fit.block("spread")]
        design = fit.designs["count"]
        labels = [""] * design.has_intercept + [joined([" × ", each.label]) for each in design.regressors]
        figures = zip(coefficients.tolist(), self._reaches, labels, strict=False)
        for j, (value, reach, label) in enumerate(figures):
            signs = (" + ", " − ") if pieces else ("", "−")
            if j not in self._symbols:
                figure = _rounded(abs(value), reach) if is_near else _roughly(abs(value), reach)
                pieces.append(joined([signs[value < 0], figure, label]))
            elif self._symbols[j]:
                pieces.append(joined([signs[0], self._symbols[j]]))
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
