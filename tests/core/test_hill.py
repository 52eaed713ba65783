"""The hill in the reader's units, and the climbs on it."""

import random
import re

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import special, stats

from tallyhill.checks.simulator import Truth
from tests.asking import Asker, example, said, scene_of

FRAME = {"x": [0, 10], "exposure": 1000}
YEARS = np.arange(1995, 2020)
BY_YEAR = scene_of(np.random.default_rng(0).poisson(np.exp(1 + 0.1 * (YEARS - 1995))), year=YEARS)


def drawn(scene, **args):
    return Asker()("regression", scene, frame=FRAME, **args)


def coordinates(hill, place):
    return [np.dot(hill[axis]["of"], [1, *place]) for axis in ("across", "up")]


def grid_of(hill):
    b0, b1 = np.meshgrid(*(np.linspace(*hill[axis], hill["size"]) for axis in ("b0", "b1")))
    return b0, b1, np.reshape(hill["heights"], b0.shape)


def test_the_peak_stands_at_statsmodels_slope_and_its_rate_at_the_mean():
    scene = example("doctors")
    age, smoker, years, deaths = (column.values for column in scene.table.columns)
    design = sm.add_constant(np.column_stack([age, smoker]))
    beta = sm.GLM(deaths, design, sm.families.Poisson(), exposure=years).fit().params
    hill, raw = drawn(scene)["hill"], drawn(scene, raw=True)["hill"]
    assert coordinates(hill, hill["peak"]) == approx([design.mean(axis=0) @ beta + np.log(1000), beta[1]])
    assert coordinates(raw, raw["peak"]) == approx(beta[:2])
    assert hill["across"]["log"] and not raw["across"]["log"]


@pytest.mark.parametrize(
    ("name", "model", "across", "up"),
    [
        ("stall", "poisson", "expected cups at the mean price", "slope β₁ of price"),
        ("stall", "ols", "expected cups at the mean price", "slope β₁ of price"),
        ("zeros", "logistic", "odds of fish > 0 at the mean hours", "slope β₁ of hours"),
        ("zeros", "zip", "count part’s mean at the mean hours", "slope β₁ of hours"),
        (
            "ships",
            "poisson",
            "expected incidents at each term’s mean, per 1,000 service",
            "coefficient of type[B]",
        ),
    ],
)
def test_the_axes_are_titled_for_the_model(name, model, across, up):
    hill = drawn(example(name, model=model))["hill"]
    assert said([hill["across"]["title"], hill["up"]["title"]]) == [across, up]
    assert hill["across"]["log"] == (model != "ols")


@pytest.mark.parametrize("raw", [False, True])
@pytest.mark.parametrize(
    "scene", [*map(example, ["stall", "doctors", "outbreak", "ships", "spread"]), BY_YEAR]
)
def test_the_start_and_the_peak_are_well_inside_round_rings(scene, raw):
    shown = drawn(scene, raw=raw)
    hill, levels = shown["hill"], np.array(shown["hill"]["levels"])
    for place in (hill["peak"], shown["climbs"][0]["steps"][0]["at"]):
        for at, axis in zip(coordinates(hill, place), ("across", "up"), strict=True):
            assert 0.15 < np.interp(at, hill[axis]["window"], [0, 1]) < 0.85
    assert [float(label.replace(",", "").replace("−", "-")) for label in hill["labels"]] == hill["levels"]
    assert 6 <= len(levels) <= 8 and all(
        re.fullmatch(r"−\d{1,3}0*", s.replace(",", "")) for s in hill["labels"]
    )
    spaces = -np.diff(np.sqrt(shown["final"]["loglik"] - levels))
    assert 0 < spaces.max() < 3 * spaces.min()


@pytest.mark.parametrize("scene", [example("stall"), example("outbreak"), BY_YEAR])
def test_the_raw_hill_is_scipys_and_no_contour_meets_a_cut_edge(scene):
    hill = drawn(scene, raw=True)["hill"]
    b0, b1, heights = grid_of(hill)
    intercept, slope = (c + m0 * b0 + m1 * b1 for c, m0, m1 in (hill["across"]["of"], hill["up"]["of"]))
    rates = np.exp(intercept[..., None] + slope[..., None] * scene.table[scene.view.x].values)
    assert heights == approx(stats.poisson.logpmf(scene.dataset().counts, rates).sum(axis=2), rel=1e-6)
    assert heights[:, [0, -1]].max() < hill["levels"][0]
    assert slope[[0, -1], 0] == approx(hill["up"]["window"])


def test_a_wide_interpolated_hill_keeps_its_contours():
    scene = example("spread", model="logistic")
    shown = drawn(scene, raw=True)
    b0, b1, heights = grid_of(shown["hill"])
    eta = b0[..., None] + b1[..., None] * stats.zscore(scene.table[scene.view.x].values)
    exact = special.log_expit(np.where(scene.dataset().counts > 0, eta, -eta)).sum(axis=2)
    ring = np.searchsorted(shown["hill"]["levels"], [heights, exact])
    assert (ring[0] == ring[1]).mean() > 0.99 and heights.max() < shown["final"]["loglik"] + 0.1


@pytest.mark.parametrize("pair", [0, 1])
def test_the_simulators_truth_and_samples_stand_at_their_real_slopes(pair):
    truth = {"intercept": 1, "slope": 0.2, "n": 60, "dispersion": 0, "zeros": 0, "pair": pair}
    ask, asked = Asker(), {"truth": truth, "seed": 3, "model": "poisson"}
    shown = ask("samples", **asked)
    x, group, y = (c.values for c in Truth(**truth).sample(random.Random(3)).columns)
    design = sm.add_constant(np.column_stack([x, group, x * group]) if pair else x)
    theirs = sm.GLM(y, design, sm.families.Poisson()).fit()
    mean_log_rate = np.mean(1 + 0.2 * x + pair * group * (x - 5) / 10)
    assert coordinates(shown["hill"], shown["truth"]) == approx([mean_log_rate, 0.2])
    assert coordinates(shown["hill"], shown["samples"][0]["at"]) == approx(
        [np.log(theirs.mu).mean(), theirs.params[1]]
    )


@pytest.mark.parametrize(
    ("rate", "outcome", "words"),
    [
        (1e-6, "crawls", "crawls"),
        (5.6e-5, "closing", "closing in"),
        (7.9e-5, "overshot", "overshot, then converged"),
        (8.9e-5, "oscillates", "without settling"),
        (1e-3, "oscillates", "lower than it began"),
        (0.1, "overflows", "overflows"),
    ],
)
def test_a_climb_is_named_by_how_it_ends(rate, outcome, words):
    climb = drawn(example("stall", climber="fixed", learning_rate=rate))["climbs"][0]
    assert climb["outcome"] == outcome and words in said(climb["explanation"])
    assert len(said(climb["explanation"])) <= 100


@pytest.mark.slow
@pytest.mark.parametrize("name", ["stall", "aids", "seedlings"])
@np.errstate(all="ignore")
def test_no_outcome_contradicts_a_plain_gradient_ascent(name):
    scene = example(name)
    design, y = sm.add_constant(scene.table[scene.view.x].values), scene.dataset().counts
    top = sm.GLM(y, design, sm.families.Poisson()).fit().llf
    for rate in np.geomspace(1e-6, 1e-3, 22):
        climb = drawn(example(name, climber="fixed", learning_rate=rate))["climbs"][0]
        beta, path = np.array([np.log(y.mean()), 0]), []
        for _ in range(climb["steps"][-1]["number"] + 1):
            path.append(np.sum(y * (design @ beta) - np.exp(design @ beta) - special.gammaln(y + 1)))
            beta = beta + rate * design.T @ (y - np.exp(design @ beta))
        assert climb["arrived"] == (top - path[-1] < 0.005)
        assert (climb["outcome"] in ("converged", "crawls")) == (np.diff(path).min() > -1e-5)


def test_a_climb_from_the_top_takes_no_steps_and_says_so():
    climb = drawn(scene_of([4, 6, 6, 4], x=[1, 2, 3, 4]))["climbs"][0]
    assert climb["arrived"] and "began at the top" in said(climb["explanation"])
