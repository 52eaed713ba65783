"""The sums that FAST saw for one pair."""

from dataclasses import dataclass, replace

from tallyhill.arrays import Matrix
from tallyhill.ga2m import fast
from tallyhill.ga2m.backfit import Key
from tallyhill.ga2m.bins import Bins
from tallyhill.ga2m.search import Search


@dataclass(frozen=True)
class Histograms:
    """A pair's Hᵗ and Hʷ as a round began, turned as they are drawn."""

    across: Bins
    up: Bins
    targets: Matrix
    weights: Matrix
    rss: float
    dispersion: float

    @classmethod
    def of(cls, found: Search, pair: Key, round_: int = 0) -> "Histograms":
        one = found.rounds[round_]
        across, up = found.model.bins(pair)[:: -1 if found.model.is_transposed(pair) else 1]
        rss = float(((one.y - one.mean) ** 2 / one.mean).sum())
        return cls(across, up, *one.histograms(across, up), rss, one.dispersion)

    @property
    def gains(self) -> Matrix:
        return fast.gains(self.targets, self.weights)

    def within(self, across: int, up: int) -> tuple[int, int]:
        """The nearest cut that the bins have."""
        return min(across, self.across.size - 2), min(up, self.up.size - 2)

    def as_cut(self) -> "Histograms":
        """A cut parts neighbouring bins, so under one the levels must stand as FAST has them."""
        return replace(self, across=replace(self.across, order=()), up=replace(self.up, order=()))
