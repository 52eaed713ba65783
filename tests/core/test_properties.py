"""What must hold of any fit, on seeded random tables."""

from itertools import pairwise
from typing import get_args

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import optimize, special, stats

import tallyhill
from tallyhill.formula import Model
from tallyhill.glm.climb import climbers
from tallyhill.glm.models import MODELS
from tallyhill.glm.optimisation.peaks import flat_start
from tests.oracles import poisson_by_scipy
from tests.paths import DATA
from tools.bench.simulated import counts

COUNT_MODELS = [name for name, model in MODELS.items() if model.is_comparable]
SEEDS = range(6)


def table(seed, n=300):
    rng = np.random.default_rng(seed)
    x, group, exposure = rng.uniform(0, 5, n), rng.choice(["a", "b"], n), rng.uniform(0.5, 2, n)
    y = counts(rng, exposure * np.exp(1 + 0.3 * x - 0.4 * (group == "b")), theta=3, extra_zeros=0.25)
    return {"x": x, "group": group, "t": exposure, "y": y}


def fitted(data, model):
    return tallyhill.fit(data, "y", model=model, exposure="t")


def test_the_registry_holds_every_model_that_can_be_named():
    assert tuple(MODELS) == get_args(Model)


@pytest.mark.parametrize("seed", SEEDS)
def test_fitted_total_equals_observed_total(seed):
    data = table(seed)
    assert fitted(data, "poisson").predict(data).sum() == approx(data["y"].sum(), rel=1e-10)


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("model", MODELS)
def test_row_order_and_units_change_no_prediction(model, seed):
    data = table(seed)
    order = np.random.default_rng(seed).permutation(len(data["y"]))
    other = {name: values[order] for name, values in data.items()}
    other["x"] = 1.7e9 + 86_400 * other["x"]
    assert fitted(other, model).predict(other) == approx(fitted(data, model).predict(data)[order], rel=1e-6)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("model", COUNT_MODELS)
def test_doubling_every_exposure_moves_only_the_intercept(model, seed):
    data = table(seed)
    before, after = fitted(data, model), fitted(data | {"t": 2 * data["t"]}, model)
    assert after.coef == approx(
        before.coef | {"(Intercept)": before.coef["(Intercept)"] - np.log(2)}, abs=1e-7
    )
    assert after.loglik == approx(before.loglik, rel=1e-10)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("model", MODELS)
def test_score_and_information_equal_the_numerical_derivatives(model, seed):
    fit = fitted(table(seed), model)._fit
    at = fit.coefficients + np.random.default_rng(seed).normal(0, 0.2, len(fit.coefficients))
    sides = [(fit.problem.at(at + h), fit.problem.at(at - h)) for h in 1e-5 * np.eye(len(at))]
    step = fit.problem.at(at)
    assert step.score == approx([(a.log_likelihood - b.log_likelihood) / 2e-5 for a, b in sides], abs=1e-5)
    assert step.information == approx(np.array([(b.score - a.score) / 2e-5 for a, b in sides]), abs=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("model", ["zip", "zinb", "hurdle"])
def test_zero_models_with_an_exposure_match_scipy(model):
    data = table(0)
    y, design = data["y"], np.column_stack([np.ones(300), data["x"], data["group"] == "b"])

    def loglik(b):
        mean, share, theta = data["t"] * np.exp(design @ b[:3]), special.expit(design @ b[3:6]), np.exp(b[6])
        base = stats.nbinom(theta, theta / (theta + mean)) if model == "zinb" else stats.poisson(mean)
        if model == "hurdle":
            return np.log(np.where(y == 0, 1 - share, share * base.pmf(y) / base.sf(0))).sum()
        return np.log(share * (y == 0) + (1 - share) * base.pmf(y)).sum()

    best = optimize.minimize(lambda b: -loglik(b), [1, 0.3, 0, 0, 0, 0, 1], method="BFGS", jac="3-point")
    ours = fitted(data, model)
    assert ours.loglik == approx(-best.fun, rel=1e-8)
    assert [*ours.coef.values(), *ours.zero_coef.values()] == approx(best.x[:6], abs=1e-4)


@pytest.mark.parametrize("model", ["poisson", "negbin"])
@pytest.mark.parametrize("n", [8192, 8193, 30_000])
def test_every_row_of_a_long_table_counts_once_in_the_standard_errors(model, n):
    data = table(0, n)
    ours, design = fitted(data, model), np.column_stack([np.ones(n), data["x"], data["group"] == "b"])
    family = sm.families.NegativeBinomial(alpha=1 / ours.theta) if ours.theta else sm.families.Poisson()
    theirs = sm.GLM(data["y"], design, family, exposure=data["t"]).fit(tol=1e-12)
    assert list(ours.se.values()) == approx(theirs.bse, rel=1e-6)


@pytest.mark.parametrize("climber", ["scaled", "newton"])
@pytest.mark.parametrize(
    "name", ["huge_outlier_last", "years", "timestamps", "zero_except_middle", "two_points"]
)
def test_a_climb_never_falls_and_ends_at_the_top(name, climber):
    x, y = np.loadtxt(DATA / "hard" / f"{name}.csv", delimiter=",", skiprows=1).T
    fit = tallyhill.fit(x, y)._fit
    heights = [i.log_likelihood for i in climbers.run(fit, climber, flat_start(fit.problem), 0).iterates]
    assert heights[0] == approx(stats.poisson.logpmf(y, y.mean()).sum())
    assert all(a < b for a, b in pairwise(heights))
    assert heights[-1] == approx(poisson_by_scipy(x, y)[2], abs=1e-3)


@pytest.mark.parametrize("climber", ["scaled", "newton"])
@pytest.mark.parametrize("size", [1e9, 1e11])
def test_rounding_does_not_decide_how_long_a_climb_of_huge_counts_is(size, climber):
    x, y = np.arange(1.0, 7), size * np.array([1e-4, 3, 5, 9, 8, 20])
    endings = set()
    for seed in range(30):
        order = np.random.default_rng(seed).permutation(len(x))
        fit = tallyhill.fit(x[order], y[order])._fit
        climb = climbers.run(fit, climber, flat_start(fit.problem), 0)
        endings.add((climb.outcome, len(climb.iterates), sum(i.halvings for i in climb.iterates)))
    assert [outcome for outcome, *_ in endings] == ["converged"]


def test_a_logistic_climb_reaches_the_top_whatever_the_size_of_the_counts():
    x, present = np.arange(1.0, 9), np.array([0, 0, 1, 0, 1, 1, 0, 1])
    fit = tallyhill.fit(x, 1e13 * present, model="logistic")._fit
    top = climbers.run(fit, "scaled", flat_start(fit.problem), 0).iterates[-1]
    assert top.log_likelihood == approx(sm.Logit(present, sm.add_constant(x)).fit(disp=0).llf, abs=1e-5)


def test_a_fixed_rate_takes_the_textbook_step_and_crawls_or_overflows():
    x, y = np.arange(1.0, 9), np.array([1.0, 3, 2, 6, 9, 14, 20, 33])
    fit = tallyhill.fit(x, y)._fit
    slow, wild = (climbers.run(fit, "fixed", flat_start(fit.problem), rate) for rate in (1e-6, 1))
    expected = [np.log(y.mean()), 1e-6 * x @ (y - y.mean())]
    assert fit.to_real_units @ slow.iterates[1].coefficients == approx(expected)
    assert (slow.outcome, wild.outcome) == ("crawls", "overflows")
