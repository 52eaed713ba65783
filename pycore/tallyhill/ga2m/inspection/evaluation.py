"""FAST against fitting every pair."""

import time
from collections.abc import Generator
from dataclasses import dataclass

from tallyhill.ga2m import fast
from tallyhill.ga2m.backfit import Key
from tallyhill.ga2m.search import Search, join
from tallyhill.notes import Note


@dataclass(frozen=True)
class Racer:
    scores: dict[Key, float]
    seconds: float


def race(found: Search) -> Generator[Note, None, tuple[Racer, Racer]]:
    """The first round twice: by FAST, and by fitting each pair and measuring the deviance that it removes."""
    additive, pairs = found.additive, list(found.rounds[0].gains)
    deviance, dispersion = additive.deviance, additive.dispersion

    def by_fast(pair: Key) -> float:
        return fast.soft_best(*additive.histograms(pair), dispersion)

    def by_fitting(pair: Key) -> float:
        trial = additive.copy()
        join(trial, pair)
        return deviance - trial.deviance

    racers = []
    for score in (by_fast, by_fitting):
        scores, seconds = {}, 0.0
        for done, pair in enumerate(pairs):
            began = time.perf_counter()
            scores[pair] = score(pair)
            seconds += time.perf_counter() - began
            yield Note("ga2m.racing", n=done + 1, all=len(pairs))
        racers.append(Racer(scores, seconds))
    return racers[0], racers[1]
