"""Whether a pair is more than noise: three tests of patterns that no additive model can produce."""

import math
from dataclasses import dataclass

import numpy as np

from tallyhill.arrays import Indices, Matrix, Vector
from tallyhill.ga2m.backfit import Backfit, Key
from tallyhill.ga2m.bins import Bins, cells_of, histogram
from tallyhill.ga2m.links import IDENTITY, LOG
from tallyhill.special import f_tail, t_tail

FALSE_ALARMS = 0.04
_MOST_LEVELS = 8
_ROWS_FOR_BLOCKS = 500


def threshold(kept: int, pairs: int) -> float:
    """The p-value that the next pair must be under.

    For the first it is Bonferroni's. It eases as pairs are kept, by the rule of Gavrilov, Benjamini and Sarkar
    (2009) for a share of false ones. That share grows past the fourth pair: in a table so full of interactions, a
    doubtful one is more often real than not.
    """
    share = min(FALSE_ALARMS * max(1, kept / 4), 0.2)
    return (kept + 1) * share / (pairs + 1 - (kept + 1) * (1 - share))


@dataclass(frozen=True)
class Residuals:
    """Each row's pull y − μ and its weight, both scaled down where large counts are noisier than Poisson."""

    fit: Backfit
    pulls: Vector
    weights: Vector
    chi2: float

    @classmethod
    def of(cls, fit: Backfit) -> "Residuals":
        pulls, weights = fit.y - fit.mean, fit.weights
        if fit.link is LOG:
            trust = 1 / (1 + _overdispersion(pulls**2, weights) * weights)
            pulls, weights = pulls * trust, weights * trust
        return cls(fit, pulls, weights, float(np.sum(pulls**2 / np.maximum(weights, 0.02 * weights.mean()))))

    def p_value(self, pair: Key) -> float:
        """The least of the tests' p-values, each divided by its share of the false alarms."""
        first, second = (self.fit.features[i].coarse for i in pair)
        trend, quadrant = self._contrasts(first, second)
        if len(self.pulls) < _ROWS_FOR_BLOCKS:
            return min(1.0, trend / 0.6, quadrant / 0.4)
        return min(1.0, trend / 0.3, quadrant / 0.3, self._blocks(first, second) / 0.4)

    def _dispersion(self, explained: Vector | float) -> Vector:
        fit = self.fit
        floor = max(fit.link.least_dispersion, 1e-6 * fit.dispersion)
        return np.maximum((self.chi2 - explained) / (fit.df_resid - 1), floor)

    def _contrasts(self, first: Bins, second: Bins) -> list[float]:
        """t tests of the product of two trends, and of the quadrants at the quintiles, corrected for their number."""
        cells, shape = cells_of(first, second), (first.size, second.size)
        r, w = self.pulls, self.weights
        sums = np.array([histogram(cells, values, shape).ravel() for values in (w, r, r * r, r * w, w * w)])
        filled = np.flatnonzero(sums[0])
        weights, pulls, rr, rw, ww = sums[:, filled]
        i, j = np.divmod(filled, second.size)
        kinds = [
            (along(first)[i][:, :, None] * along(second)[j][:, None, :]).reshape(len(filled), -1)
            for along in (_trends, _steps)
        ]
        contrasts = np.hstack(kinds)
        # Take out whatever the two shape functions could explain, so that their errors do not count as a pair.
        smooth = min(round(len(r) ** (1 / 3)), 12)
        additive = np.hstack(
            [np.ones((len(filled), 1)), _shapes(first, smooth)[i], _shapes(second, smooth)[j]]
        )
        pure = _residual(contrasts, additive, weights)
        squared = pure * pure
        score, information = pulls @ pure, weights @ squared
        is_additive = information <= 1e-6 * (weights @ contrasts**2)
        effect = score / np.where(is_additive, np.inf, information)
        # Two variances, from the residuals that the contrast leaves: the model's, and the sandwich.
        sandwich = rr @ squared - 2 * effect * (rw @ (squared * pure)) + effect**2 * (ww @ squared**2)
        df = self.fit.df_resid - 1
        variance = np.maximum(sandwich * len(r) / df, self._dispersion(effect * score) * information)
        t = np.abs(score) / np.sqrt(np.where(is_additive, np.inf, variance))
        return [len(kind) * 2 * t_tail(float(kind.max()), df) for kind in np.split(t, [kinds[0].shape[1]])]

    def _blocks(self, first: Bins, second: Bins) -> float:
        """An F test that a coarse grid's residuals are additive. It sees the patterns that change sign many times."""
        side = min(math.isqrt(len(self.pulls) // 50), 12)
        across, up = (
            _grouped(first, side * side // min(side, second.size)),
            _grouped(second, side * side // min(side, first.size)),
        )
        shape = (int(across.max()) + 1, int(up.max()) + 1)
        cells = across[first.codes] * shape[1] + up[second.codes]
        rows, weights, pulls, squares = (
            histogram(cells, values, shape) for values in (None, self.weights, self.pulls, self.pulls**2)
        )
        dispersion = float(self._dispersion(0.0))
        enough = (rows >= 10) & ((weights >= 5 * dispersion) | (self.fit.link is IDENTITY))
        i, j = np.nonzero(enough)
        df = len(i) - len({*i.tolist()}) - len({*j.tolist()}) + 1
        if df < 1 or not len(i):
            return 1.0
        precisions = weights[enough] ** 2 / np.maximum(squares, dispersion * weights)[enough]
        additive = np.hstack([np.eye(shape[0])[i], np.eye(shape[1])[j]])
        left = _residual((pulls[enough] / weights[enough])[:, None], additive, precisions)[:, 0]
        return f_tail(float(precisions @ left**2) / df, df, self.fit.df_resid)


def _residual(values: Matrix, explainers: Matrix, weights: Vector) -> Matrix:
    """What a weighted regression leaves of each column of values."""
    weighted = explainers.T * weights
    gram = weighted @ explainers
    return values - explainers @ np.linalg.solve(
        gram + np.diag(1e-9 * gram.diagonal() + 1e-300), weighted @ values
    )


def _overdispersion(squares: Vector, mean: Vector) -> float:
    """1/θ, by moments, for the variance μ + μ²/θ."""
    alpha = 0.0
    for _ in range(3):
        weights = 1 / (1 + alpha * mean) ** 2
        alpha = max(0.0, float(weights @ (squares - mean) / (weights @ mean**2)))
    return alpha


def _grouped(bins: Bins, most: int) -> Indices:
    """Each bin's group, for groups of about equally many rows."""
    if bins.size <= most or bins.kind == "text":
        return np.arange(bins.size)
    return (most * (np.cumsum(bins.rows) - bins.rows / 2) / bins.rows.sum()).astype(np.intp)


def _shapes(bins: Bins, most: int) -> Matrix:
    functions, roughness = bins.basis
    return functions[:, roughness <= most]


def _trends(bins: Bins) -> Matrix:
    """The centred rank. Categories have no order, so there each of the commonest stands against the rest."""
    if bins.kind == "text" or bins.size == 2:
        return _steps(bins)
    ranks = (np.cumsum(bins.rows) - bins.rows / 2) / bins.rows.sum() - 0.5
    return np.where(np.arange(bins.size) < len(bins.centres), ranks, 0)[:, None]


def _steps(bins: Bins) -> Matrix:
    """Cuts at the quintiles, and the missing cells against the rest."""
    position = np.arange(bins.size)[:, None]
    if bins.kind == "text":
        marked = position == np.argsort(-bins.rows, kind="stable")[: _MOST_LEVELS if bins.size > 2 else 1]
    else:
        below = np.cumsum(bins.rows)[:-1, None] / bins.rows.sum()
        cuts = {*np.abs(below - [0.2, 0.4, 0.6, 0.8]).round(9).argmin(axis=0).tolist()}
        marked = position > sorted(cuts | ({bins.size - 2} if bins.has_missing else set()))
    return marked - bins.rows @ marked / bins.rows.sum()
