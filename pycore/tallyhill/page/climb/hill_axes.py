"""The hill's axes: from standardised coefficients to numbers that the reader can find in the equation."""

import math
from dataclasses import dataclass
from itertools import product
from typing import TypedDict

from tallyhill.arrays import Matrix
from tallyhill.glm.design import Regressor
from tallyhill.glm.fit import Fit
from tallyhill.notes import Note
from tallyhill.report.equation import form_of
from tallyhill.report.numbers import in_full
from tallyhill.strict_json import Range


class HillAxis(TypedDict):
    title: Note
    log: bool
    """The coordinate u is labelled as exp(u)."""
    window: Range
    """The coordinates to show."""
    of: tuple[float, float, float]
    """[c, m0, m1]: the place (b0, b1) is drawn at the coordinate c + m0·b0 + m1·b1."""


@dataclass(frozen=True)
class Units:
    raw: bool = False
    """The intercept runs across, in place of the rate at the mean."""
    exposure: tuple[str, float] | None = None
    """Rates are for this much of this column."""


def across(fit: Fit, slope: int, window: Matrix, units: Units) -> HillAxis:
    """Standardised columns have mean 0, so b₀ is the predictor where each term is at its mean."""
    if units.raw:
        weights, b = fit.to_real_units[0], fit.coefficients
        of_others = sum(weights[j] * b[j] for j in range(1, len(b)) if j != slope)
        return _axis(Note("climb.hill.intercept"), (of_others, 1, weights[slope]), window)
    first, *others = fit.designs["count"].regressors
    what = Note(f"climb.hill.of.{form_of(fit)}", count=fit.data.target)
    if _is_number(first) and not others:
        title = Note("climb.hill.at_mean", what=what, x=first.label)
    else:
        title = Note("climb.hill.at_means", what=what)
    column, amount = units.exposure or (None, 1.0)
    if column is not None:
        title = Note("climb.hill.per", title=title, amount=in_full(amount), column=column)
    return _axis(title, (math.log(amount), 1, 0), window, log=not fit.model.is_linear)


def up(fit: Fit, slope: int, window: Matrix) -> HillAxis:
    regressor = fit.designs["count"].regressors[slope - 1]
    kind = "coefficient" if not _is_number(regressor) else "first_slope" if slope == 1 else "slope"
    return _axis(
        Note(f"climb.hill.{kind}", name=regressor.label), (0, 0, fit.to_real_units[slope, slope]), window
    )


def _is_number(regressor: Regressor) -> bool:
    return regressor.term.kind == "column" and regressor.levels == (None,)


def _axis(title: Note, of: tuple[float, float, float], window: Matrix, log: bool = False) -> HillAxis:
    c, m0, m1 = of
    corners = [c + m0 * b0 + m1 * b1 for b0, b1 in product(*window.T)]
    return {"title": title, "log": log, "window": (min(corners), max(corners)), "of": of}
