"""Rival peaks, and what the three scores, the simulator and The Python say of each model."""

import random
from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import special, stats

import tallyhill
from tallyhill import examples
from tallyhill.checks.simulator import Truth
from tallyhill.glm.models import MODELS
from tallyhill.page.climb.scores import shared_score
from tallyhill.page.code import source
from tallyhill.page.regression import simulation
from tallyhill.steps import finish
from tests.paths import DATA


def fitted(name, model):
    table = np.loadtxt(DATA / "faults" / f"{name}.csv", delimiter=",", skiprows=1)
    return table[:, :3], table[:, 3], tallyhill.fit(table[:, :3], table[:, 3], model=model)


def test_of_two_peaks_the_higher_is_found():
    x, y, ours = fitted("zinb_two_peaks", "zinb")
    design = sm.add_constant(x)
    mean, share = np.exp(design @ [*ours.coef.values()]), special.expit(design @ [*ours.zero_coef.values()])
    base = stats.nbinom.pmf(y, ours.theta, ours.theta / (ours.theta + mean))
    assert ours.status == "ok"
    assert np.log(share * (y == 0) + (1 - share) * base).sum() == approx(-190.627, abs=1e-3)


def test_a_peak_is_not_called_best_when_a_zero_part_that_runs_off_is_higher():
    ours = fitted("zip_runaway", "zip")[2]
    assert ours.status == "no_mle"
    assert ours._fit.log_likelihood > -52.11


def test_with_an_exposure_the_three_scores_still_draw_curves_of_x():
    poisson = shared_score(examples.load("doctors"))[-1]
    theirs = sm.GLM(poisson["ys"], sm.add_constant(poisson["xs"]), sm.families.Poisson()).fit()
    assert poisson["steps"][-1]["mean"] == approx(theirs.mu)
    assert poisson["ignores_exposure"]


def test_every_simulated_sample_is_accounted_for():
    truth, chance = Truth(-1, -0.3, 10, 0, 0, 0), random.Random(1)
    counts = [truth.sample(chance).columns[-1].values for _ in range(100)]
    # A Poisson slope runs off just when every count above zero stands at one end.
    failed = sum(not y[1:].any() or not y[:-1].any() for y in counts)
    shown = finish(simulation.samples(truth, 1, "poisson"))
    assert 0 < failed == shown["failed"] == 100 - len(shown["samples"])
    assert f"other {failed} of the 100" in str(shown["summary"])


def test_the_coverage_names_the_formula_that_it_fits():
    shown = finish(simulation.samples(Truth(1, 0.1, 20, 0, 0, 0), 1, "poisson"))
    assert "(Poisson, count ~ x)" in str(shown["summary"])


def test_the_python_lists_every_coefficient_and_the_models_own_score():
    rng = np.random.default_rng(0)
    ours = tallyhill.fit(rng.normal(size=(300, 11)), rng.negative_binomial(2, 0.3, 300), model="negbin")
    values = source.regression_values(ours._fit)
    assert values["β"] == approx([*ours.coef.values()])
    assert values["∇ℓ"] == approx(np.zeros(13), abs=1e-5)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("climber", ["scaled", "newton", "fixed"])
def test_the_code_that_students_read_needs_no_wrapping(model, climber):
    view = replace(examples.load("doctors").view, model=model, climber=climber)
    for panel in ("climb", "coefficients", "score", "simulate", *source.ABOUT_PAIRS):
        for listing in source.functions(panel, view):
            lines = "".join(text for _, text in listing["code"]).splitlines()
            assert [line for line in lines if len(line) > 70] == []
