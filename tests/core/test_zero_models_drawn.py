"""The bands and the bars that a zero model draws, against its likelihood written out with SciPy."""

from functools import cache

import numpy as np
import pytest
from pytest import approx
from scipy import optimize, special, stats
from statsmodels.tools.numdiff import approx_hess

from tests.asking import Asker, scene_of

RNG = np.random.default_rng(5)
X = RNG.uniform(0, 4, 300)
Y = RNG.poisson(np.exp(1 + 0.6 * X) * RNG.gamma(3, 1 / 3, 300)) * (RNG.random(300) > special.expit(X - 3))
COUNTS = np.arange(2000)[:, None]
pytestmark = pytest.mark.parametrize("model", ["zip", "zinb", "hurdle"])


def probability(model, beta, x, count):
    rate, share = np.exp(beta[0] + beta[1] * x), special.expit(beta[2] + beta[3] * x)
    theta = np.exp(beta[-1])
    law = stats.nbinom(theta, theta / (theta + rate)) if model == "zinb" else stats.poisson(rate)
    if model == "hurdle":
        return np.where(count == 0, 1 - share, share * law.pmf(count) / law.sf(0))
    return share * (count == 0) + (1 - share) * law.pmf(count)


@cache
def maximum(model, prior=0):
    """The estimates and their covariance. The prior is worth so many rows, half of them zeros."""

    def loss(beta):
        share = special.expit(beta[2] + beta[3] * X)
        return -np.log(probability(model, beta, X, Y)).sum() - prior / 2 * np.log(share * (1 - share)).mean()

    start = [1, 0.6, 0, 0, 1][: 5 if model == "zinb" else 4]
    beta = optimize.minimize(loss, start, method="Nelder-Mead", tol=1e-9, options={"maxfev": 5000}).x
    return beta, np.linalg.inv(approx_hess(beta, loss))


def reach(model):
    return stats.t.ppf(0.975, 298) * np.sqrt(300 / 298) if model == "zinb" else stats.norm.ppf(0.975)


def drawn(model):
    view = {"model": model, "formula": "cases ~ x | x", "show_bands": True, "show_distributions": True}
    return Asker()("regression", scene_of(Y, view, x=X), frame={"x": [0, 4], "exposure": 1}, quick=True)


@pytest.mark.slow
def test_the_means_band_is_its_range_over_the_estimates_ellipsoid(model):
    (beta, covariance), shown = maximum(model, prior=2), drawn(model)
    root = reach(model) * np.linalg.cholesky(covariance)

    def signed_mean(direction, x, sign):
        edge = beta + root @ direction / np.linalg.norm(direction)
        return sign * (COUNTS * probability(model, edge, x, COUNTS)).sum()

    for sign, ends in zip((1, -1), shown["bands"][0]["mean"], strict=True):
        for x, end in zip(shown["grid"][::60], ends[::60], strict=True):
            least = optimize.minimize(signed_mean, np.full(len(beta), -0.5 * sign), args=(x, sign)).fun
            assert end == approx(sign * least, rel=5e-4)


@pytest.mark.slow
def test_a_new_counts_band_leaves_each_tail_of_the_mixture_over_the_estimates_error_2_to_3_percent(model):
    (beta, covariance), shown = maximum(model, prior=2), drawn(model)
    grid, band = np.array(shown["grid"])[::20], shown["bands"][0]
    draws = stats.qmc.MultivariateNormalQMC(beta, covariance, seed=1).random(256)
    chances = np.array([probability(model, draw, grid, COUNTS[:300]) for draw in draws])
    mixture, (low, high) = chances.mean(axis=0), np.array(band["count"])[:, ::20]
    for beyond, end in ((COUNTS[:300] < low, low), (COUNTS[:300] > high, high)):
        tail = (mixture * beyond).sum(axis=0)
        assert (tail < 0.03).all()
        assert (tail + (mixture * (COUNTS[:300] == end)).sum(axis=0) > 0.02).all()


@pytest.mark.slow
def test_each_bar_is_as_high_as_its_counts_are_probable(model):
    distributions = drawn(model)["distributions"]
    assert len(distributions) == 5
    for each in distributions:
        chances = probability(model, maximum(model)[0], each["x"], COUNTS[:, 0])
        spans = [chances[int(low) : int(high) + 1] for low, high, _ in each["bars"]]
        assert [height for *_, height in each["bars"]] == approx(
            [s.mean() for s in spans], rel=1e-4, abs=1e-9
        )
        assert np.concatenate(spans).sum() > 0.99
