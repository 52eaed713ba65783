"""Whether a pair is more than noise: how far its patterns lower the deviance that the model leaves."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from tallyhill.arrays import Matrix, Vector
from tallyhill.ga2m.backfit import Backfit, Key
from tallyhill.ga2m.bins import Bins, cells_of, histogram
from tallyhill.ga2m.ftest import NOTABLE, Evidence, FTest
from tallyhill.ga2m.grid import Grid, Side, lower_inverse
from tallyhill.ga2m.grouped import AllPairs, can_fit_all_pairs, is_grouped
from tallyhill.ga2m.links import IDENTITY, LOG
from tallyhill.ga2m.patterns import Tries, seen, tries_of
from tallyhill.notes import Note

_CLIP = 2.5
"""In robust standard deviations."""
_MOST_CLIPPED = 10
"""More wild rows than this are the shape of the noise, and clipping them would bias the mean."""
_ROWS_FOR_A_PATTERN = 5
_MOST_PATTERNS = 150
_MOST_OWN_WAVES = 12
_MOST_OWN_LEVELS = 24
_WORTH_CHECKING = 0.05


class Judge:
    """Weighs a table's pairs: against all the others where that model can be fitted, or else against those chosen."""

    def __init__(self, fit: Backfit, excluded: Collection[Key] = ()) -> None:
        self._all_pairs = AllPairs(fit, excluded) if can_fit_all_pairs(fit) else None
        self._clips, self._side = not is_grouped(fit), cache(Side.of)

    def given(self, fit: Backfit, level: float = 1.0) -> Callable[[Key], Evidence]:
        """The test. A p-value above the level may be understated, since no more work is spent on it."""
        if self._all_pairs:
            return self._all_pairs.evidence
        residuals = Residuals.of(fit, self._clips)
        return lambda pair: residuals.evidence(pair, self._side, level)

    @property
    def notes(self) -> list[Note]:
        return [Note("ga2m.assumed_poisson")] if self._all_pairs and self._all_pairs.assumes_poisson else []


@dataclass(frozen=True)
class Residuals:
    """Each row's pull y − μ and its weight, both scaled down where large counts are noisier than Poisson."""

    fit: Backfit
    pulls: Vector
    weights: Vector

    @classmethod
    def of(cls, fit: Backfit, clips: bool) -> "Residuals":
        pulls, weights = fit.y - fit.mean, fit.weights
        if clips:
            sd = np.sqrt(np.maximum(weights, 0.02 * weights.mean()) / _trust(fit, pulls))
            pulls = sd * _clipped(pulls / sd, float(fit.link is not IDENTITY))
        trust = _trust(fit, pulls)
        return cls(fit, pulls * trust, weights * trust)

    @cached_property
    def _squares(self) -> Vector:
        """Each row's part of Pearson's χ²."""
        return self.pulls**2 / np.maximum(self.weights, 0.02 * self.weights.mean())

    @cached_property
    def _chi2(self) -> float:
        return float(self._squares.sum())

    @cached_property
    def _df_of_a_row(self) -> float:
        return self.fit.df_resid / len(self.pulls)

    def evidence(self, pair: Key, side: Callable[[Bins, int], Side], level: float) -> Evidence:
        """Rows that lack either feature are left out: there the other stands in for it, which looks like a pair."""
        fit, (first, second) = self.fit, (self.fit.features[i].coarse for i in pair)
        cells, shape = cells_of(first, second), (first.size, second.size)

        def summed(values: Vector) -> Matrix:
            return histogram(cells, values, shape)[: seen(first), : seen(second)]

        pulls, weights = summed(self.pulls), summed(self.weights)
        rows, chi2 = len(cells), self._chi2
        if first.has_missing or second.has_missing:
            squares = self._squares[(first.codes < seen(first)) & (second.codes < seen(second))]
            rows, chi2 = len(squares), float(squares.sum())

        # The features' own patterns go in first, so that errors in their shape functions do not count as a pair.
        tries = _affordable(tries_of(first, second), rows)
        across, up = (
            side(bins, max(_own_patterns(bins, rows), used))
            for bins, used in zip((first, second), tries[-1], strict=True)
        )
        grid, sizes = Grid.of(across, up, tries), [a * b for a, b in tries]
        own = len(grid.columns) - sizes[-1]
        root, scores, shares = grid.whitened(pulls, weights)
        # Squared, a whitened score is the deviance that its column removes in one Newton step.
        is_new, drops = shares > 1e-6, scores**2
        dfs, pair_drops = is_new[own:].cumsum(), drops[own:].cumsum()

        smoothed = 1 + sum(fit.terms[(i,)].degrees_of_freedom for i in pair)
        df_before = self._df_of_a_row * rows - max(np.count_nonzero(is_new[:own]) - smoothed, 0)
        chi2_before = chi2 - float(drops[:own].sum())
        floor = max(fit.link.least_dispersion, 1e-6 * self._chi2 / len(cells), 1e-300)
        tests: dict[int, FTest] = {}
        for size in sizes:
            drop, df = float(pair_drops[size - 1]), int(dfs[size - 1])
            if df and (df_left := float(df_before - df)) >= 1:
                tests[own + size] = FTest(drop, df, max((chi2_before - drop) / df_left, floor), df_left)
        if not tests:
            return Evidence()

        # The best is checked: the noise may be greater in sparse cells, and one step overstates the drop there.
        end = min(tests, key=lambda end: tests[end].p)
        best = tests[end]
        if best.p < _WORTH_CHECKING and len(tests) * best.p < level:
            part, whitening = grid.first(end), lower_inverse(root[:end, :end])
            step = part.table(scores[:end] @ whitening, weights)
            left = self.pulls - self.weights * _padded(step, shape).take(cells)
            # The sandwich estimate of the scores' covariance. Poisson noise would give the identity.
            tested = whitening[own:][is_new[own:end]]
            noise = tested @ part.information(summed(left**2)) @ tested.T * (rows / best.df_left)
            best = best.under(noise)
            if fit.link is LOG and len(tests) * best.p < level:
                alone = grid.first(own)
                drop = part.full_drop(pulls, weights, step)
                drop -= alone.full_drop(
                    pulls, weights, alone.table(scores[:own] @ whitening[:own, :own], weights)
                )
                best = replace(best, drop=drop) if drop < best.drop else best
        unit = float(fit.y.var()) if fit.link is IDENTITY else 1.0
        notable = NOTABLE**2 * unit * float(weights.sum() * shares[own : own + sizes[0]].max())
        return Evidence.of(list(tests.values()), best, notable)


def _affordable(tries: Tries, rows: int) -> Tries:
    """The first try, and those that these rows can bear."""
    most = min(rows / _ROWS_FOR_A_PATTERN, _MOST_PATTERNS)
    return (tries[0], *((a, b) for a, b in tries[1:] if a * b <= most))


def _own_patterns(bins: Bins, rows: int) -> int:
    return _MOST_OWN_LEVELS if bins.kind == "text" else min(round(rows ** (1 / 3)), _MOST_OWN_WAVES)


def _padded(table: Matrix, shape: tuple[int, int]) -> Matrix:
    """With zeros for the bins of missing cells."""
    whole = np.zeros(shape)
    whole[: table.shape[0], : table.shape[1]] = table
    return whole


def _clipped(residuals: Vector, least_sd: float) -> Vector:
    """A few wild rows may count for no more than a fairly large one."""
    sizes = np.abs(residuals)
    median, wildest = (
        np.partition(sizes, k)[k] for k in (len(sizes) // 2, max(len(sizes) - 1 - _MOST_CLIPPED, 0))
    )
    limit = max(_CLIP * max(1.4826 * median, least_sd), wildest)
    return np.clip(residuals, -limit, limit)


def _trust(fit: Backfit, pulls: Vector) -> Vector | float:
    """μ / (μ + μ²/θ), with θ by moments, scaled so that the weights keep their sum."""
    if fit.link is not LOG:
        return 1.0
    mean, trust = fit.mean, np.ones(len(pulls))
    excess, squared = pulls**2 - mean, mean**2
    for _ in range(3):
        weights = trust * trust
        trust = 1 / (1 + max(0.0, float(weights @ excess / (weights @ squared + 1e-300))) * mean)
    return trust * (mean.sum() / (trust @ mean))
