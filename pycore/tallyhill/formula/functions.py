"""The functions of formulas, each a row of `FUNCTIONS`.

Some learn from their column: its knots, its mean or its breaks. What they learn is a part of the term from then on,
so that it is the same for any rows that are fitted or predicted.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.formula.arguments import Arguments, Cell
from tallyhill.formula.bases import Basis, BSplines, NaturalSplines, OrthogonalPolynomials, Powers
from tallyhill.formula.tokens import FormulaError
from tallyhill.formula.writing import cell_label

HIGHEST_DEGREE = 20

Labels: TypeAlias = Mapping[float, str]
"""From each level's value to its label, in the levels' order."""


@dataclass(frozen=True)
class Scaling:
    centre: float
    scale: float

    def __call__(self, x: Vector) -> Vector:
        return (x - self.centre) / self.scale


@dataclass(frozen=True)
class Summary:
    """One number for the whole column."""

    value: float

    def __call__(self, x: Vector) -> Vector:
        return self.value + 0 * x


@dataclass(frozen=True)
class Bands:
    """Each value's band, counted from 1. NaN outside the breaks."""

    breaks: tuple[float, ...]
    is_right_closed: bool
    includes_end: bool
    """The outermost break belongs to its band, though that side of a band is open."""
    labels: tuple[str, ...]
    """With none, the bands are numbers and not levels."""

    def __call__(self, x: Vector) -> Vector:
        n = len(self.breaks) - 1
        band = np.searchsorted(self.breaks, x, side="left" if self.is_right_closed else "right")
        if self.includes_end:
            band = np.where(x == self.breaks[0], 1, np.where(x == self.breaks[-1], n, band))
        return np.where((band >= 1) & (band <= n), band, np.nan)


@dataclass(frozen=True)
class Arrangement:
    """Levels that come first, in this order."""

    first: tuple[float, ...]
    keeps_others: bool
    labels: tuple[str, ...] = ()
    """New ones for `first`."""

    def __call__(self, x: Vector) -> Vector:
        return x if self.keeps_others else np.where(np.isin(x, self.first), x, np.nan)

    def of(self, labels: Labels) -> Labels:
        renamed = {**labels, **dict(zip(self.first, self.labels, strict=False))}
        order = [*self.first, *(labels if self.keeps_others else ())]
        return {value: renamed[value] for value in order if value in labels}


Learnt: TypeAlias = Basis | Scaling | Summary | Bands | Arrangement | None


def _poly(x: Vector, arguments: Arguments) -> Basis:
    degree = arguments.whole("degree", 1, HIGHEST_DEGREE)
    if arguments.flag("raw", False):
        return Powers(degree)
    _require_distinct(x, arguments, degree + 1)
    return OrthogonalPolynomials.on(x, degree)


def _bs(x: Vector, arguments: Arguments) -> BSplines:
    degree = arguments.whole("degree", 3, HIGHEST_DEGREE)
    return _b_splines(x, arguments, degree, df_without_knots=degree)


def _ns(x: Vector, arguments: Arguments) -> NaturalSplines:
    return NaturalSplines(_b_splines(x, arguments, degree=3, df_without_knots=1))


def _b_splines(x: Vector, arguments: Arguments, degree: int, df_without_knots: int) -> BSplines:
    """Each further degree of freedom is a knot, at evenly spaced quantiles of the values within the boundary."""
    _require_distinct(x, arguments, 2)
    boundary = arguments.numbers("Boundary.knots") or (float(x.min()), float(x.max()))
    inside = x[(x >= boundary[0]) & (x <= boundary[-1])]
    if len(boundary) != 2 or boundary[0] == boundary[1] or len(inside) == 0:
        raise arguments.refusal("Boundary.knots", "boundary")
    (low, high), has_intercept = boundary, arguments.flag("intercept", False)
    n_knots = max(arguments.whole("df", 0) - df_without_knots - has_intercept, 0)
    quantiles = np.quantile(inside, np.linspace(0, 1, n_knots + 2)[1:-1])
    knots = arguments.numbers("knots") or tuple(quantiles.tolist())
    if not all(low <= knot < high for knot in knots):
        key = "functions.knot_outside" if "knots" in arguments.given else "functions.knot_at_end"
        raise FormulaError(key, arguments.span, function=arguments.function, low=low, high=high)
    return BSplines(knots, (low, high), degree, has_intercept)


def _require_distinct(x: Vector, arguments: Arguments, least: int) -> None:
    if (n := len(set(x.tolist()))) < least:
        raise FormulaError(
            "functions.few_values", arguments.span, function=arguments.function, least=least, n=n
        )


def _scale(x: Vector, arguments: Arguments) -> Scaling:
    """The scale is the root mean square about the centre, on n − 1: about the mean, the standard deviation."""

    def chosen(name: str, if_true: float, if_false: float) -> float:
        match arguments.cells(name):
            case (float(number),) if np.isfinite(number):
                return number
        return if_true if arguments.flag(name, True) else if_false

    centre = chosen("center", float(x.mean()), 0.0)
    scale = chosen("scale", float(np.sqrt(((x - centre) ** 2).sum() / max(len(x) - 1, 1))), 1.0)
    return Scaling(centre, scale)


def _mean(x: Vector, arguments: Arguments) -> Summary:
    arguments.flag("na.rm", True)  # refuses a number, which R would take as a share to trim
    return Summary(float(x.mean()))


def _sd(x: Vector, arguments: Arguments) -> Summary:
    _require_distinct(x, arguments, 2)
    return Summary(float(x.std(ddof=1)))


def _cut(x: Vector, arguments: Arguments) -> Bands:
    breaks = arguments.numbers("breaks", infinite=True)
    if len(breaks) == 1 and breaks != (1,):
        _require_distinct(x, arguments, 2)
        even = np.linspace(x.min(), x.max(), arguments.whole("breaks", 2) + 1)
        # As in R, the ends move out by a thousandth of the range, to take in the extreme values.
        even[[0, -1]] += np.array([-1, 1]) * np.ptp(x) / 1000
        breaks = tuple(even.tolist())
    if len(breaks) < 2 or len(set(breaks)) < len(breaks):
        raise arguments.refusal("breaks", "breaks")
    is_right_closed, includes_end = arguments.flag("right", True), arguments.flag("include.lowest", False)
    if arguments.cells("labels") == (False,) and arguments.is_flag("labels"):
        return Bands(breaks, is_right_closed, includes_end, labels=())
    intervals = _intervals(breaks, is_right_closed, includes_end, arguments.whole("dig.lab", 3, 17))
    return Bands(breaks, is_right_closed, includes_end, _labels(arguments, len(intervals)) or intervals)


def _intervals(
    breaks: tuple[float, ...], is_right_closed: bool, includes_end: bool, digits: int
) -> tuple[str, ...]:
    """Such as (20,24], with as many more digits as it takes to tell the breaks apart."""
    texts = [f"{value + 0.0:.{digits}g}".replace("inf", "Inf") for value in breaks]
    if len(set(texts)) < len(texts):
        return _intervals(breaks, is_right_closed, includes_end, digits + 1)
    if (texts[0], texts[-1]) == ("-Inf", "Inf"):
        texts[-1] = " Inf"  # R pads the two to one width
    labels = [f"({low},{high}]" if is_right_closed else f"[{low},{high})" for low, high in pairwise(texts)]
    if includes_end:
        end = 0 if is_right_closed else -1
        labels[end] = f"[{labels[end][1:-1]}]"
    return tuple(labels)


def _labels(arguments: Arguments, n: int) -> tuple[str, ...]:
    labels = tuple(map(cell_label, arguments.cells("labels")))
    if labels and not len(labels) == len(set(labels)) == n:
        raise arguments.refusal("labels", "labels", n)
    return labels


def _factor(levels: Labels, arguments: Arguments) -> Arrangement | None:
    """As in R, `levels` may name some that the column lacks, and a row of any other level is left out."""
    if not arguments.given:
        return None
    values = [_value_of(cell, levels) for cell in arguments.cells("levels")] or [*levels]
    first = tuple(value for value in values if value is not None)
    if not first or len(set(first)) < len(first):
        raise arguments.refusal("levels", "levels")
    labelled = zip(values, _labels(arguments, len(values)), strict=False)
    return Arrangement(first, False, tuple(label for value, label in labelled if value is not None))


def _relevel(levels: Labels, arguments: Arguments) -> Arrangement:
    """As in R, a number is a level's position and not its label."""
    match arguments.cells("ref"):
        case (float(),):
            return Arrangement(([*levels][arguments.whole("ref", 1, len(levels)) - 1],), True)
    return Arrangement((_reference(levels, arguments, "ref"),), True)


def _patsy_factor(levels: Labels, arguments: Arguments) -> Arrangement | None:
    chosen = _factor(levels, arguments) if "levels" in arguments.given else None
    if "contrast" not in arguments.given:
        return chosen
    if not arguments.given["contrast"].text.startswith("Treatment("):
        raise arguments.refusal("contrast", "treatment")
    reference = _reference(chosen.of(levels) if chosen else levels, arguments, "contrast")
    return Arrangement(tuple(dict.fromkeys([reference, *(chosen.first if chosen else ())])), chosen is None)


def _reference(levels: Labels, arguments: Arguments, name: str) -> float:
    values = [_value_of(cell, levels) for cell in arguments.cells(name)]
    if len(values) != 1 or values[0] is None:
        raise arguments.refusal(name, "level")
    return values[0]


def _value_of(cell: Cell, levels: Labels) -> float | None:
    """Python's True is R's TRUE."""
    spellings = {cell_label(cell), str(cell)}
    return next((value for value, label in levels.items() if label in spellings), None)


@dataclass(frozen=True)
class Elementwise:
    """It maps a number to a number, and has the same name in R."""

    apply: np.ufunc


@dataclass(frozen=True)
class OfNumbers:
    learn: Callable[[Vector, Arguments], Learnt]
    """From the values that are not missing."""
    parameters: tuple[str, ...]
    """Those after the column, in R's order."""


@dataclass(frozen=True)
class OfLevels:
    learn: Callable[[Labels, Arguments], Learnt]
    parameters: tuple[str, ...]


FUNCTIONS: dict[str, Elementwise | OfNumbers | OfLevels] = {
    "I": Elementwise(np.positive),
    "log": Elementwise(np.log),
    "log2": Elementwise(np.log2),
    "log10": Elementwise(np.log10),
    "log1p": Elementwise(np.log1p),
    "sqrt": Elementwise(np.sqrt),
    "exp": Elementwise(np.exp),
    "abs": Elementwise(np.absolute),
    "sin": Elementwise(np.sin),
    "cos": Elementwise(np.cos),
    "as.numeric": Elementwise(np.positive),
    "mean": OfNumbers(_mean, ("na.rm",)),
    "sd": OfNumbers(_sd, ("na.rm",)),
    "scale": OfNumbers(_scale, ("center", "scale")),
    "poly": OfNumbers(_poly, ("degree", "raw")),
    "ns": OfNumbers(_ns, ("df", "knots", "intercept", "Boundary.knots")),
    "bs": OfNumbers(_bs, ("df", "knots", "degree", "intercept", "Boundary.knots")),
    "cut": OfNumbers(_cut, ("breaks", "labels", "include.lowest", "right", "dig.lab")),
    "factor": OfLevels(_factor, ("levels", "labels")),
    "as.factor": OfLevels(_factor, ()),
    "relevel": OfLevels(_relevel, ("ref",)),
    "C": OfLevels(_patsy_factor, ("contrast", "levels")),
}
