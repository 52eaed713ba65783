"""The verdict, the diagnostics and the simulator. The benchmarks run the full simulations."""

import random

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import tallyhill
from tallyhill.checks.simulator import Truth, with_poisson_noise
from tallyhill.page.regression.simulation import samples
from tallyhill.steps import finish
from tests.paths import DATA
from tools.bench.simulated import counts

X = np.linspace(0, 10, 200)
MEAN = np.exp(1 + 0.15 * X)


def share(verdict, draw, runs=40):
    checks = [tallyhill.fit(X, draw(np.random.default_rng(seed))).check() for seed in range(runs)]
    return np.mean([check.verdict == verdict for check in checks])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("verdict", "draw"),
    [
        ("fine", lambda rng: counts(rng, MEAN)),
        ("spread", lambda rng: counts(rng, MEAN, theta=1)),
        ("zeros", lambda rng: counts(rng, MEAN, extra_zeros=0.3)),
        ("shape", lambda rng: counts(rng, np.exp(3 - 0.08 * (X - 5) ** 2))),
        ("tidy", lambda rng: np.round(MEAN + rng.normal(0, 0.7, 200)).clip(0)),
    ],
)
def test_each_kind_of_misfit_is_named(verdict, draw):
    assert share(verdict, draw) >= 0.9


def test_a_column_left_out_is_named_before_the_spread_that_it_causes():
    group = np.arange(200) % 2
    data = {"x": X, "group": group, "y": counts(np.random.default_rng(0), MEAN * (1 + 2 * group))}
    check = tallyhill.fit(data, "y", features="x").check()
    assert (check.verdict, check.add_terms) == ("left_out", ["group"])


def test_three_points_are_too_few():
    assert tallyhill.fit([1, 2, 3], [2, 5, 4]).check().verdict == "too_few"


def test_the_doctors_need_a_shape_and_a_pair_and_not_the_negative_binomial():
    doctors, features, said = pd.read_csv(DATA / "counts" / "doctors.csv"), ["age", "smoker"], []
    for _ in range(3):
        fit = tallyhill.fit(doctors, "deaths", features=features, exposure="person_years")
        said.append(fit.check().verdict)
        features += fit.check().add_terms
    assert said == ["shape", "left_out", "fine"]
    assert fit.deviance == approx(1.6354, abs=1e-4)  # Dobson and Barnett's model of these data


def test_diagnostics_match_scipy():
    y = counts(np.random.default_rng(1), MEAN, theta=2)
    fit = tallyhill.fit(X, y, model="negbin")
    law = stats.nbinom(fit.theta, fit.theta / (fit.theta + fit.predict(X)))
    plots = fit.check().diagnostics
    edges = np.array(plots["rootogram"]["edges"])
    assert plots["rootogram"]["expected"] == approx(
        np.diff(law.cdf(edges[:, None] - 1).sum(axis=1)), abs=1e-3
    )
    assert plots["rootogram"]["observed"] == np.histogram(y, edges - 0.5)[0].tolist()
    assert plots["zeros"]["expected"] == approx(law.pmf(0).sum())
    assert stats.kstest(plots["residuals"]["sorted"], "norm").pvalue > 0.05
    assert plots == fit.check().diagnostics


@pytest.mark.parametrize("scale", [1, 10])
def test_quantile_residuals_match_scipy_and_those_past_the_edge_are_counted(scale):
    y = counts(np.random.default_rng(1), scale * MEAN, theta=1)
    fit, chance = tallyhill.fit(X, y), random.Random(0)
    law, draws = stats.poisson(fit.predict(X)), np.array([chance.random() for _ in y])
    exact = np.sort(stats.norm.ppf(np.minimum(law.cdf(y - 1) + draws * law.pmf(y), 1)))
    shown = fit.check().diagnostics["residuals"]
    assert shown["sorted"] == approx(exact.clip(-5, 5), abs=1e-3)
    assert shown["beyond"] == (np.abs(exact) > 5).sum() > 0


def test_only_likelihoods_of_counts_are_ranked():
    ranking = tallyhill.fit(X, counts(np.random.default_rng(1), MEAN, theta=1)).compare()
    assert set(ranking) <= {"poisson", "negbin", "zip", "zinb", "hurdle", "hurdle_negbin"}
    assert next(iter(ranking)) == "negbin" and list(ranking.values()) == sorted(ranking.values())


def test_the_simulator_draws_from_its_truth():
    y = Truth(1.5, 0, 4000, 0.5, 0.2, 0).sample(random.Random(0))["count"].values
    chances = 0.8 * stats.nbinom.pmf(np.arange(12), 2, 2 / (2 + np.exp(1.5))) + 0.2 * (np.arange(12) == 0)
    seen = np.bincount(np.minimum(y, 12).astype(int))
    assert stats.chisquare(seen, 4000 * np.append(chances, 1 - chances.sum())).pvalue > 0.01
    noisy = with_poisson_noise(np.full(4000, 5e4), 0)
    assert stats.kstest(noisy, stats.norm(5e4, 5e4**0.5).cdf).pvalue > 0.01


@pytest.mark.slow
def test_intervals_cover_the_truth_only_under_the_right_model():
    truth = Truth(2, 0.1, 200, 1.0, 0, 0)
    assert finish(samples(truth, 0, "negbin"))["covered"] >= 90
    assert finish(samples(truth, 0, "poisson"))["covered"] < 60
