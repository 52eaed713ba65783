"""The pairs as the main screen shows them."""

import math
from collections.abc import Mapping
from typing import Annotated, Literal, TypedDict

from tallyhill.arrays import Matrix
from tallyhill.checks.significance import p_in_words
from tallyhill.ga2m.backfit import Key
from tallyhill.ga2m.ranking import Round
from tallyhill.ga2m.search import Search
from tallyhill.notes import Note
from tallyhill.page.axis import Axis
from tallyhill.strict_json import (
    NumberRows,
    Positions,
    Sent,
)

_NOISE = 4
"""Noise seldom scores more than this many dispersions."""
_DARKEST_LEFT, _PALEST_CHOSEN = 0.4, 0.6


class Selection(TypedDict):
    order: int | None
    """From 1, in the order of choosing."""
    verdict: Literal["chosen", "suggestive", "left", "forced_in", "forced_out"]
    why: Note


class PairCell(Selection):
    pair: Positions
    """In `features`, the smaller first."""
    gain: float
    strength: float
    """0 to 1, on a scale where noise stays near 0."""


class SearchedCell(PairCell):
    first_strength: float
    """By FAST's first score, before any pair joined."""


class Pairs(TypedDict):
    features: list[str]
    n: int
    cells: list[SearchedCell]
    stopped: Note
    """Why the selection stopped, or why there could be none."""
    notes: list[Note]


class Heatmap(TypedDict):
    across: Axis
    up: Axis
    multipliers: NumberRows
    """[across bin][up bin]"""
    support: NumberRows
    """0 where a cell has no data behind it, to 1 where it has enough."""
    reach: float
    """The colour scale runs from ×1/reach to ×reach."""
    points: Annotated[Matrix, Sent(list[tuple[float, float]])]
    """Up to 400 rows, in bin units: 2.5 is the middle of the third bin."""
    description: Note


def strengths(gains: Mapping[Key, float], one: Round, first: Round, rows: int) -> dict[Key, float]:
    """From 0 to 1. A strong pair makes a small table look noisy, so its own part is taken out of the noise."""

    def over_noise(gain: float, dispersion: float) -> float:
        return gain / _NOISE / max(dispersion - gain / max(rows - 4, 1), dispersion / 10)

    darkest = math.log(max(6, over_noise(max(first.gains.values(), default=0), first.dispersion)))
    ratios = {pair: over_noise(gain, one.dispersion) for pair, gain in gains.items()}
    return {p: 0.1 * r if r < 1 else min(1.0, 0.1 + 0.9 * math.log(r) / darkest) for p, r in ratios.items()}


def _shades(found: Search) -> dict[Key, float]:
    """A pair that the data chose is in the darker half, by its score as it joined.

    One that was left is in the paler, by its last score. Forcing a pair in earns it no shade.
    """
    first, last, rows = found.rounds[0], found.rounds[-1], len(found.data)
    left = strengths(first.gains, first, first, rows) | strengths(last.gains, last, first, rows)
    shades = {pair: _DARKEST_LEFT * strength for pair, strength in left.items()}
    for one in found.rounds:
        if one.chosen:
            strength = strengths(one.scored, one, first, rows)[one.chosen]
            palest = 0 if one.chosen in found.forced else _PALEST_CHOSEN
            shades[one.chosen] = palest + (1 - palest) * strength
    return shades


def heatmap(found: Search | None) -> Pairs:
    if found is None:
        return {"features": [], "n": 0, "cells": [], "stopped": Note("glm.no_points"), "notes": []}
    first = found.rounds[0]
    shades, at_first = _shades(found), strengths(first.gains, first, first, len(found.data))
    cells: list[SearchedCell] = [
        {
            "pair": p,
            "gain": gain,
            "strength": shades[p],
            "first_strength": _DARKEST_LEFT * at_first[p],
            **_selection(found, p),
        }
        for p, gain in first.gains.items()
    ]
    names = [feature.name for feature in found.model.features]
    return {
        "features": names,
        "n": len(found.data),
        "cells": cells,
        "stopped": found.stopped,
        "notes": found.notes,
    }


def _selection(found: Search, pair: Key) -> Selection:
    chosen = found.model.pairs
    if pair in found.forced:
        order = chosen.index(pair) + 1
        return {"order": order, "verdict": "forced_in", "why": Note("pairs.status.forced_in")}
    if pair in found.excluded:
        return {"order": None, "verdict": "forced_out", "why": Note("pairs.status.forced_out")}
    evidence = found.evidence.get(pair)
    if evidence is None:
        return {"order": None, "verdict": "left", "why": Note("pairs.status.untested")}
    p = evidence.p
    if pair in chosen:
        return {
            "order": chosen.index(pair) + 1,
            "verdict": "chosen",
            "why": Note("pairs.status.kept", p=p_in_words(p)),
        }
    if pair in found.suggestive:
        return {
            "order": None,
            "verdict": "suggestive",
            "why": Note("pairs.status.suggestive", p=p_in_words(p)),
        }
    first, last = found.rounds[0], found.rounds[-1]
    scored_well = first.gains[pair] > 3 * _NOISE * first.dispersion
    if chosen and scored_well and last.gains.get(pair, 0) < first.gains[pair] / 2:
        why = Note("pairs.status.faded")
    elif evidence.p_if_notable is None:
        why = Note("pairs.status.untestable")
    else:
        why = Note("pairs.status.noise")
    return {"order": None, "verdict": "left", "why": why}
