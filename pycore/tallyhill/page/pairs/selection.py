"""The search from inside: its rounds, FAST's cuts, and the race."""

from collections.abc import Generator, Sequence
from typing import TypedDict

import numpy as np

from tallyhill.data.table import Column
from tallyhill.ga2m import fast
from tallyhill.ga2m.backfit import Key
from tallyhill.ga2m.bins import Bins
from tallyhill.ga2m.inspection import evaluation
from tallyhill.ga2m.inspection.histograms import Histograms
from tallyhill.ga2m.search import Search
from tallyhill.names import product_name
from tallyhill.notes import InputError, Note
from tallyhill.page.axis import axis_of
from tallyhill.page.pairs.heatmap import Heatmap, PairCell, strengths
from tallyhill.report.fast import Tree, tree
from tallyhill.report.searched import SearchedScene
from tallyhill.strict_json import NumberRows, Positions

LISTED = 10
"""How many pairs of each ranking a race shows."""
_MOST_LEVELS_NAMED = 6
"""Enough for any cut of the days of the week."""


class Round(TypedDict):
    cells: list[PairCell]
    pair: Positions
    residuals: Heatmap
    notes: list[Note]


class GainMap(TypedDict):
    pair: tuple[str, str]
    residuals: Heatmap
    shades: NumberRows
    """Each cut's gain as a share of the best, [across][up]."""
    opening: Positions
    """Where the cuts stand until they are moved."""
    best: Positions
    best_gain: float
    score: float


class CutSums(Tree):
    rss_before: float
    rss: float


class Racer(TypedDict):
    seconds: float
    top: list[tuple[Sequence[str], float]]


class Race(TypedDict):
    fast: Racer
    exhaustive: Racer
    summary: list[Note]


def replay(view: SearchedScene, round_: int, names: list[str] | None) -> Round:
    """Without names, the residuals are those of the pair that this round chose, or the last one did."""
    found = view.found
    round_ = min(round_, len(found.rounds) - 1)
    one, joined = found.rounds[round_], found.model.pairs[:round_]
    shades = strengths(one.gains, one, found.rounds[0], len(found.data))
    cells: list[PairCell] = [
        {
            "pair": pair,
            "gain": gain,
            "strength": shades[pair],
            "order": joined.index(pair) + 1 if pair in joined else None,
            "verdict": "chosen" if pair in joined else "left",
            "why": Note("pairs.round.score", score=gain),
        }
        for pair, gain in one.gains.items()
    ]
    shown = names or list(found.model.names(one.chosen or (joined or [found.ranking[0][0]])[-1]))
    next_up = one.chosen and Note("pairs.round.next", pair=product_name(found.model.names(one.chosen)))
    return {
        "cells": cells,
        "pair": view.key(shown),
        "residuals": _residuals(Histograms.of(found, view.key(shown), round_)),
        "notes": [
            Note("pairs.round.with", n=round_) if round_ else Note("pairs.round.first"),
            next_up or found.stopped,
        ],
    }


def _opening_pair(found: Search) -> Key:
    """The best-ranked pair of two continuous features, or failing that of those with the most cuts that move."""

    def freedom(pair: Key) -> tuple[int, int]:
        moving = [bins for bins in found.model.bins(pair) if len(bins.centres) > 2]
        return len(moving), sum(bins.kind != "text" for bins in moving)

    if not found.ranking:
        raise InputError("ga2m.needs_two")
    return max((pair for pair, _ in found.ranking), key=freedom)


def _opening_cut(sums: Histograms) -> list[int]:
    """Of the cuts with half the best gain or more, that with the largest smallest leaf, so that all four tell."""
    smallest_leaf = fast.quadrants(sums.weights).min(axis=0)
    candidates = np.where(sums.gains >= sums.gains.max() / 2, smallest_leaf, -np.inf)
    return list(divmod(int(candidates.argmax()), candidates.shape[1]))


def fast_map(view: SearchedScene, names: list[str] | None) -> GainMap:
    names = names or list(view.found.model.names(_opening_pair(view.found)))
    sums = Histograms.of(view.found, view.key(names))
    gains, best = sums.gains, fast.best_cut(sums.targets, sums.weights)
    return {
        "pair": (names[0], names[1]),
        "residuals": _residuals(sums.as_cut()),
        "shades": (gains / max(best.gain, 1e-300)).round(3),
        "opening": _opening_cut(sums),
        "best": [best.across, best.up],
        "best_gain": best.gain,
        "score": fast.soft_best(sums.targets, sums.weights, sums.dispersion),
    }


def fast_cut(view: SearchedScene, names: list[str], across: int, up: int) -> CutSums:
    sums, column = Histograms.of(view.found, view.key(names)), view.found.data.feature
    across, up = sums.within(across, up)
    splits = _split(column(sums.across.name), sums.across, across), _split(column(sums.up.name), sums.up, up)
    grown = tree(sums.targets, sums.weights, (across, up), splits)
    return {**grown, "rss_before": sums.rss, "rss": sums.rss - grown["gain"]}


def _split(column: Column, bins: Bins, cut: int) -> Note:
    """What lies on the low side of a cut. Missing cells never do."""
    if bins.kind == "text":
        low = [bins.labels[k] for k in bins.shown if k <= cut]
        if len(low) <= _MOST_LEVELS_NAMED:
            return Note("fast.levels", column=bins.name, levels=low)
        return Note("fast.many_levels", column=bins.name, levels=low[:3], n=len(low) - 3)
    last = column.values[bins.codes <= cut].max()
    if bins.kind != "date":
        last = _roundest(last, float(np.nanmin(column.values[bins.codes > cut], initial=np.inf)))
    return Note("fast.up_to", column=bins.name, value=column.label(last))


def _roundest(low: float, high: float) -> float:
    """A number with few digits, from `low` up to but not including `high`."""
    rounded = (float(f"{value:.{digits}g}") for digits in range(3, 18) for value in (low, (low + high) / 2))
    return next(value for value in rounded if low <= value < high)


def race(found: Search) -> Generator[Note, None, Race]:
    racers = yield from evaluation.race(found)
    rankings = [sorted(racer.scores, key=racer.scores.__getitem__, reverse=True) for racer in racers]
    fast_racer, slow_racer = (
        Racer(
            seconds=racer.seconds,
            top=[(found.model.names(pair), racer.scores[pair]) for pair in ranking[:LISTED]],
        )
        for racer, ranking in zip(racers, rankings, strict=True)
    )
    # A browser's clock ticks every 0.1 ms at best.
    times = racers[1].seconds / max(racers[0].seconds, 1e-4)
    speed = Note("fast.race.speed", times=float(f"{times:.2g}"))
    return {"fast": fast_racer, "exhaustive": slow_racer, "summary": [speed, *_agreement(*rankings)]}


def _agreement(first: list[Key], second: list[Key]) -> list[Note]:
    """At most the top halves are compared: longer lists would have to overlap."""
    if len(first) < 2:
        return [Note("fast.race.alone")]
    winner = Note("fast.race.same" if first[0] == second[0] else "fast.race.differ")
    n = min(LISTED, len(first) // 2)
    shared = Note("fast.race.shared", shared=len({*first[:n]} & {*second[:n]}), n=n, all=len(first))
    return [winner, shared] if n > 1 else [winner]


def _residuals(sums: Histograms) -> Heatmap:
    """Observed over expected in each cell, as a surface."""
    ratios = np.where(sums.weights > 0, 1 + sums.targets / np.maximum(sums.weights, 1e-300), 1)
    support = np.clip(sums.weights / min(10.0, sums.weights.sum() / np.count_nonzero(sums.weights)), 0, 1)
    on_display = np.ix_(sums.across.shown, sums.up.shown)
    return {
        "across": axis_of(sums.across),
        "up": axis_of(sums.up),
        "multipliers": np.maximum(ratios[on_display], 1e-3).round(3),
        "support": np.sqrt(support[on_display]).round(2),
        "reach": 3,
        "points": np.empty((0, 2)),
        "description": Note("pairs.residuals", first=sums.across.name, second=sums.up.name),
    }
