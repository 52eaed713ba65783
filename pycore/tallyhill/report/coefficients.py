"""The table of coefficients, with its forest plot."""

from collections.abc import Generator
from typing import Annotated, Literal, TypedDict

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm import inference
from tallyhill.glm.families import Part
from tallyhill.glm.fit import Fit
from tallyhill.glm.intervals.profile import profiling
from tallyhill.names import as_note
from tallyhill.notes import Note
from tallyhill.report.meaning import meaning, unit_of
from tallyhill.steps import relayed
from tallyhill.strict_json import Figure, FigurePair, Sent

WithEnds = Annotated[Vector, Sent(tuple[Figure, Figure, Figure])]


class Coefficient(TypedDict):
    name: str
    label: Note
    """The name, to be read."""
    part: Annotated[Part, Sent(Literal["count", "zero"])]
    estimate: Figure
    se: Figure
    low: Figure
    high: Figure
    statistic: Figure
    statistic_name: Literal["z", "t"]
    p: Figure
    unit: Note | None
    """The step in the term that `change` and `ratio` are for, unless it is 1."""
    change: WithEnds | None
    """What that step adds to the predictor, with its interval. Null for the intercept."""
    ratio: WithEnds | None
    """exp(change), or exp(intercept): a rate ratio or an odds ratio. Null for least squares."""
    words: Note | None
    remarks: list[Note]
    """What qualifies the words."""


class ProfileInterval(TypedDict):
    """Of one of the count part's coefficients, on the same three scales."""

    ends: FigurePair
    change: FigurePair
    ratio: FigurePair
    is_infinite: tuple[bool, bool]
    """Which ends are infinite."""


@np.errstate(over="ignore")
def coefficients(fitted: Fit, robust: bool = False) -> list[Coefficient]:
    rows: list[Coefficient] = []
    for estimate in inference.estimates(fitted, robust):
        with_ends = np.array([estimate.value, *inference.wald_interval(fitted, estimate)])
        unit = unit_of(fitted, estimate)
        rows.append(
            {
                "name": estimate.label,
                "label": as_note(estimate.label),
                "part": estimate.part,
                "estimate": estimate.value,
                "se": estimate.se,
                "low": with_ends[1],
                "high": with_ends[2],
                "statistic": estimate.statistic,
                "statistic_name": inference.statistic_name(fitted),
                "p": inference.p_value(fitted, estimate),
                "unit": unit.label,
                "change": unit.size * with_ends if estimate.regressor else None,
                "ratio": None if fitted.model.is_linear else np.exp(unit.size * with_ends),
                "words": meaning(fitted, estimate),
                "remarks": _remarks(fitted, estimate, with_ends[1] < 0 < with_ends[2]),
            }
        )
    return rows


def _remarks(fitted: Fit, estimate: inference.Estimate, spans_zero: bool) -> list[Note]:
    if estimate.regressor is None:
        return [Note("coefficients.intercept")] if estimate.part == "count" else []
    if np.isnan(estimate.value):
        return [Note("coefficients.no_estimate", name=estimate.label)]
    own = set(estimate.regressor.term.columns)
    has_others = any(set(other.term.columns) - own for other in fitted.designs[estimate.part].regressors)
    return [Note("coefficients.held")] * has_others + [Note("coefficients.may_be_none")] * bool(spans_zero)


def profile_rows(fitted: Fit) -> Generator[Note, None, list[ProfileInterval]]:
    """In the order of the table."""
    found, total = inference.estimates(fitted), len(fitted.designs["count"].names)
    intervals = yield from relayed(
        profiling(fitted), lambda done: Note("coefficients.profiling", at=done + 1, total=total)
    )
    return [_profile_row(ends, unit_of(fitted, found[j]).size) for j, ends in enumerate(intervals)]


@np.errstate(over="ignore")
def _profile_row(ends: Vector, unit: float) -> ProfileInterval:
    low, high = np.isinf(ends).tolist()
    return {"ends": ends, "change": unit * ends, "ratio": np.exp(unit * ends), "is_infinite": (low, high)}
