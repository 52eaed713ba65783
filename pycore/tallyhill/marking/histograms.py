"""How a class's answers to one question are spread."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import TypedDict

from tallyhill.lessons.activity import ActivityStep
from tallyhill.lessons.judging_answers import Given
from tallyhill.marking.handin import choices_of
from tallyhill.marking.marks import MarkedAnswer, has_right_answer

_BARS = 8
"""Up to this many different numbers have a bar each. More are put into about as many bins."""
_FENCE = 3
"""Tukey's far fence, in interquartile ranges. One outlying answer would otherwise put all the rest into one bin."""


class AnswerBar(TypedDict):
    given: Given
    """The choice, number or text that it counts. Null for a bin."""
    low: float | None
    high: float | None
    """A bin holds from `low` to below `high`. An open end is null."""
    count: int
    right: int


class Histogram(TypedDict):
    bars: list[AnswerBar]
    answered: int
    right: int | None
    """Null if the question has no right answer."""
    blank: int
    outdated: int


def histogram(step: ActivityStep, answers: Sequence[MarkedAnswer]) -> Histogram:
    marks = Counter(answer["mark"] for answer in answers)
    taken = [answer for answer in answers if answer["mark"] in ("right", "wrong", "unmarked")]
    counts = Counter(answer["given"] for answer in taken)
    rights = Counter(answer["given"] for answer in taken if answer["mark"] == "right")
    values: Sequence[Given] = [given for given, _ in counts.most_common()]
    if step["answer"]["kind"] == "choice":
        values = range(len(choices_of(step)))
    numbers = (
        sorted(float(given or 0) for given in counts.elements()) if step["answer"]["kind"] == "number" else []
    )
    if numbers:
        values = sorted(set(numbers))
    bars: list[AnswerBar] = [
        {"given": given, "low": None, "high": None, "count": counts[given], "right": rights[given]}
        for given in values
    ]
    return {
        "bars": _binned(bars, _edges(numbers)) if numbers and len(bars) > _BARS else bars,
        "answered": len(taken),
        "right": marks["right"] if has_right_answer(step) else None,
        "blank": marks["blank"] + marks["not_asked"],
        "outdated": marks["outdated"],
    }


def _edges(numbers: Sequence[float]) -> list[float]:
    """Round edges that cover the sorted numbers, but for those beyond the fences."""
    distinct = sorted(
        set(numbers)
    )  # most of a class may agree, which would leave no range between the quartiles
    lower, upper = distinct[len(distinct) // 4], distinct[-1 - len(distinct) // 4]
    reach = _FENCE * (upper - lower)
    low, *_, high = (number for number in distinct if lower - reach <= number <= upper + reach)
    least = max((high - low) / _BARS, 1e-10 * max(abs(low), abs(high)), 1e-100)
    power = math.floor(math.log10(least))
    digit = next(digit for digit in (1, 2, 5, 10) if digit * 10.0**power >= least)
    width = digit * 10.0**power
    # Read from decimal text, an edge is the very number that a student would type.
    return [
        float(f"{k * digit}e{power}")
        for k in range(math.floor(low / width) - 1, math.floor(high / width) + 3)
    ]


def _binned(bars: Sequence[AnswerBar], edges: Sequence[float]) -> list[AnswerBar]:
    bins: list[AnswerBar] = [
        {"given": None, "low": low, "high": high, "count": 0, "right": 0}
        for low, high in pairwise([None, *edges, None])
    ]
    for bar in bars:
        its = bins[bisect_right(edges, float(bar["given"] or 0))]
        its["count"] += bar["count"]
        its["right"] += bar["right"]
    below, *inner, above = bins
    filled = [k for k, each in enumerate(inner) if each["count"]]
    inner = inner[filled[0] : filled[-1] + 1]
    below["high"], above["low"] = inner[0]["low"], inner[-1]["high"]
    return [below] * bool(below["count"]) + inner + [above] * bool(above["count"])
