"""The order in which the search tests its pairs, and its record of each round."""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tallyhill.arrays import Matrix, Vector
from tallyhill.ga2m.backfit import Backfit, Key
from tallyhill.ga2m.bins import Bins, cells_of, histogram
from tallyhill.ga2m.fast import soft_best
from tallyhill.ga2m.model import Ga2m
from tallyhill.ga2m.order import rounded
from tallyhill.ga2m.significance.ftest import STRICT_PAIRS, Evidence

_ALWAYS_SCORED, _ALWAYS_SCORED_LATER = 15, 3
"""With up to six columns the first is every pair. After the strict pairs, the order matters little."""
_HOPELESS = 0.2
"""A pair sent back with a p-value above this is not tested again."""
_SHORTLIST = 150
"""With dozens of columns, only the likelier pairs outlast the first round."""


@dataclass(frozen=True, eq=False)
class Round:
    """The model as a round began, what FAST makes of its residuals, and the pair that then joined."""

    model: Ga2m
    dispersion: float
    chosen: Key | None
    pairs: Sequence[Key]
    scored: Mapping[Key, float]
    """The scores that the search needed. The chosen pair's is among them."""
    y: Vector
    offset: Vector

    @cached_property
    def gains(self) -> dict[Key, float]:
        """Every pair's score. Those that the search did without are worked out when they are first shown."""
        return {
            pair: self.scored.get(pair)
            or soft_best(*self.histograms(*self.model.bins(pair)), self.dispersion)
            for pair in self.pairs
        }

    @cached_property
    def mean(self) -> Vector:
        return self.model.predict(self.offset)

    def histograms(self, first: Bins, second: Bins) -> tuple[Matrix, Matrix]:
        """Hᵗ and Hʷ."""
        cells, shape = cells_of(first, second), (first.size, second.size)
        weights = self.model.family.variance_function(self.mean)
        return histogram(cells, self.y - self.mean, shape), histogram(cells, weights, shape)


class Ranking:
    """FAST's latest score for each pair, and how often each has been sent to the back of the queue."""

    def __init__(self, pairs: Sequence[Key], forced: Collection[Key], excluded: Collection[Key]) -> None:
        """Pairs with equal scores stay in the order given."""
        self._forced, self._excluded = forced, excluded
        self._latest = dict.fromkeys(pairs, math.inf)
        self._scored: dict[Key, float] = {}
        self._sent_back = Counter[Key]()
        self._smoothed_away: set[Key] = set()

    def rescore(self, fit: Backfit) -> Iterator[None]:
        """Lazily (Minoux 1978): scores mostly fall as pairs join, so one that was below this round's best can wait."""
        self._scored, dispersion, best = {}, fit.dispersion, 0.0
        always = _ALWAYS_SCORED if fit.pair_count < STRICT_PAIRS else _ALWAYS_SCORED_LATER
        for pair in self._by_score():
            if pair in fit.terms or pair in self._sent_back:
                continue
            if len(self._scored) >= always and self._latest[pair] < best:
                return
            self._scored[pair] = soft_best(*fit.histograms(pair), dispersion)
            self._latest[pair] = rounded(self._scored[pair])
            if pair not in self._excluded:
                best = max(best, self._latest[pair])
            yield

    def queue(self, fit: Backfit, evidence: Mapping[Key, Evidence], level: float) -> list[Key]:
        """The pairs that may join, by score. Then come those sent back that came near the level, the nearest first."""
        left = self._left(fit)
        back = [pair for pair in left if pair in self._sent_back and pair not in self._smoothed_away]
        back = [pair for pair in back if evidence[pair].p < max(_HOPELESS, level)]
        back.sort(key=lambda pair: (self._sent_back[pair], evidence[pair].p))
        return [pair for pair in left if pair not in self._sent_back] + back

    def failed(self, fit: Backfit, pair: Key, passed_test: bool) -> None:
        """In a table full of pairs, the same few would be tested in vain before each one that joins.

        One that passed its test, and of which smoothing then left nothing, would only do so again.
        """
        if fit.pair_count >= STRICT_PAIRS:
            self._sent_back[pair] += 1
            if passed_test:
                self._smoothed_away.add(pair)

    def end_round(self, fit: Backfit, chosen: Key | None) -> Round:
        if chosen and chosen not in self._scored:
            self._scored[chosen] = soft_best(*fit.histograms(chosen), fit.dispersion)
        ended = Round(
            Ga2m.of(fit), fit.dispersion, chosen, sorted(self._latest), self._scored, fit.y, fit.offset
        )
        if not fit.pair_count:
            shortlist = {*self._left(fit)[:_SHORTLIST], *self._forced, chosen}
            self._latest = {pair: score for pair, score in self._latest.items() if pair in shortlist}
        return ended

    def _left(self, fit: Backfit) -> list[Key]:
        return [pair for pair in self._by_score() if pair not in fit.terms and pair not in self._excluded]

    def _by_score(self) -> list[Key]:
        return sorted(self._latest, key=self._latest.__getitem__, reverse=True)
