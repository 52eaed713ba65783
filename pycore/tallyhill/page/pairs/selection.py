"""The search from inside: its rounds, FAST's cuts, and the race."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import TypedDict

import numpy as np

from tallyhill.arrays import Matrix
from tallyhill.data.table import Column
from tallyhill.ga2m import fast
from tallyhill.ga2m.backfit import Key
from tallyhill.ga2m.bins import Bins, cells_of, histogram
from tallyhill.ga2m.inspection import evaluation
from tallyhill.ga2m.search import Search
from tallyhill.names import product_name
from tallyhill.notes import InputError, Note
from tallyhill.page.pairs.heatmap import Heatmap, PairCell, PairsView, axis_of, strengths
from tallyhill.strict_json import (
    Figure,
    NumberRows,
    Positions,
)

LISTED = 10
"""How many pairs of each ranking a race shows."""


class Round(TypedDict):
    rounds: int
    cells: list[PairCell]
    pair: Positions
    residuals: Heatmap
    notes: list[Note]


class GainMap(TypedDict):
    pair: tuple[str, str]
    residuals: Heatmap
    shades: NumberRows
    """Each cut's gain as a share of the best, [across][up]."""
    best: Positions
    best_gain: float
    score: float


class Quadrant(TypedDict):
    target: float
    weight: float
    value: Figure


class Tree(TypedDict):
    cut: Positions
    splits: tuple[Note, Note]
    quadrants: list[Quadrant]
    corners: tuple[float, float, float, float]
    """The cumulative sums at the cuts' crossing, above it, to its right, and of everything."""
    gain: float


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


@dataclass(frozen=True)
class Histograms:
    """A pair's Hᵗ and Hʷ as a round began, turned as the page draws them."""

    across: Bins
    up: Bins
    targets: Matrix
    weights: Matrix
    rss: float
    dispersion: float

    @classmethod
    def of(cls, view: PairsView, names: list[str], round_: int = 0) -> "Histograms":
        pair, data, one = view.key(names), view.found.data, view.found.rounds[round_]
        across, up = view.found.model.bins(pair)[:: -1 if view.oriented(pair) else 1]
        mean = one.model.predict(data.offset)
        targets, weights = (
            histogram(cells_of(across, up), v, (across.size, up.size)) for v in (data.counts - mean, mean)
        )
        return cls(
            across, up, targets, weights, float(((data.counts - mean) ** 2 / mean).sum()), one.dispersion
        )

    def as_cut(self) -> "Histograms":
        """A cut parts neighbouring bins, so under one the levels must stand as FAST has them."""
        return replace(self, across=replace(self.across, order=()), up=replace(self.up, order=()))

    def residuals(self) -> Heatmap:
        """Observed over expected in each cell, as a surface."""
        ratios = np.where(self.weights > 0, 1 + self.targets / np.maximum(self.weights, 1e-300), 1)
        support = np.clip(self.weights / min(10.0, self.weights.sum() / np.count_nonzero(self.weights)), 0, 1)
        on_display = np.ix_(self.across.shown, self.up.shown)
        return {
            "across": axis_of(self.across),
            "up": axis_of(self.up),
            "multipliers": np.maximum(ratios[on_display], 1e-3).round(3),
            "support": np.sqrt(support[on_display]).round(2),
            "reach": 3,
            "points": np.empty((0, 2)),
            "description": Note("views.residuals", first=self.across.name, second=self.up.name),
        }


def replay(view: PairsView, round_: int, names: list[str] | None) -> Round:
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
            "verdict": "kept" if pair in joined else "left",
            "why": Note("views.round.score", score=gain),
        }
        for pair, gain in one.gains.items()
    ]
    shown = names or list(found.model.names(one.chosen or (joined or [found.ranking[0][0]])[-1]))
    next_up = one.chosen and Note("views.round.next", pair=product_name(found.model.names(one.chosen)))
    return {
        "rounds": len(found.rounds),
        "cells": cells,
        "pair": view.key(shown),
        "residuals": Histograms.of(view, shown, round_).residuals(),
        "notes": [
            Note("views.round.with", n=round_) if round_ else Note("views.round.first"),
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


def fast_map(view: PairsView, names: list[str] | None) -> GainMap:
    names = names or list(view.found.model.names(_opening_pair(view.found)))
    sums = Histograms.of(view, names)
    gains, best = fast.gains(sums.targets, sums.weights), fast.best_cut(sums.targets, sums.weights)
    return {
        "pair": (names[0], names[1]),
        "residuals": sums.as_cut().residuals(),
        "shades": (gains / max(best.gain, 1e-300)).round(3),
        "best": [best.across, best.up],
        "best_gain": best.gain,
        "score": fast.soft_best(sums.targets, sums.weights, sums.dispersion),
    }


def fast_cut(view: PairsView, names: list[str], across: int, up: int) -> CutSums:
    sums, column = Histograms.of(view, names), view.found.data.feature
    across, up = min(across, sums.across.size - 2), min(up, sums.up.size - 2)
    splits = _split(column(sums.across.name), sums.across, across), _split(column(sums.up.name), sums.up, up)
    grown = tree(sums.targets, sums.weights, (across, up), splits)
    return {**grown, "rss_before": sums.rss, "rss": sums.rss - grown["gain"]}


def tree(targets: Matrix, weights: Matrix, cut: tuple[int, int], splits: tuple[Note, Note]) -> Tree:
    across, up = cut
    leaves = zip(*(fast.quadrants(table)[:, across, up] for table in (targets, weights)), strict=True)
    running = fast.cumulative(targets)
    return {
        "cut": [across, up],
        "splits": splits,
        "quadrants": [
            {"target": t, "weight": w, "value": t / w}
            if w > 1e-12 * weights.sum()
            else {"target": 0, "weight": 0, "value": np.nan}
            for t, w in leaves
        ],
        "corners": (running[across, up], running[across, -1], running[-1, up], running[-1, -1]),
        "gain": fast.gains(targets, weights)[across, up],
    }


def _split(column: Column, bins: Bins, cut: int) -> Note:
    """What lies on the low side of a cut. Missing cells never do."""
    if bins.kind == "text":
        low = bins.labels[: cut + 1]
        return Note("fast.levels", column=bins.name, levels=low if cut < 4 else (low[0], "…", low[-1]))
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
