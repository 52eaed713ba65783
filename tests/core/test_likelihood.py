"""One row's likelihood, the bell, and the costliest rows, against SciPy and statsmodels."""

from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats

from tallyhill.formula import Model
from tests.asking import Asker, example, said, scene_of

FRAME = {"x": [1, 9], "exposure": 10_000}


def cells_of(scene, row):
    return {column.name: float(column.values[row]) for column in scene.table.columns}


def of_row(scene, cells, beta=None, bell=False):
    ask = Asker()
    beta = beta or ask("regression", scene, frame=FRAME, quick=True)["final"]["beta"]
    return ask("likelihood", scene, beta=beta, cells=cells, frame=FRAME, bell=bell)


@pytest.mark.slow
@pytest.mark.parametrize("model", get_args(Model))
@pytest.mark.parametrize("name", ["zeros", "ships"])
def test_the_rows_logs_add_up_to_a_steps_log_likelihood(name, model):
    scene, ask = (
        example(name, model=model, zero_terms=(), added=(".",) * (name == "ships" and model != "logistic")),
        Asker(),
    )
    scene = replace(scene, view=replace(scene.view, x="period")) if name == "ships" else scene
    step = ask("regression", scene, frame=FRAME)["climbs"][0]["steps"][1]
    rows = [cells_of(scene, row) for row in range(len(scene.table))]
    logs = [
        ask("likelihood", scene, beta=step["beta"], cells=c, frame=FRAME, bell=False)["log"] for c in rows
    ]
    assert sum(logs) == approx(step["loglik"])


@pytest.mark.parametrize("model", ["poisson", "quasipoisson", "negbin"])
def test_a_rows_distribution_is_scipys_at_the_steps_coefficients(model):
    scene = example("stall", model=model)
    step = Asker()("regression", scene, frame=FRAME)["climbs"][0]["steps"][1]
    mean, theta = np.exp(np.dot(step["coef"], [1, 3.45])), step["theta"]
    law = stats.nbinom(theta, theta / (theta + mean)) if model == "negbin" else stats.poisson(mean)
    shown = of_row(scene, {"price": 3.45, "cups": 32}, step["beta"])
    assert [shown["expected"], shown["probability"], shown["log"]] == approx(
        [mean, law.pmf(32), law.logpmf(32)]
    )
    low, high, height = np.transpose(shown["bars"])
    assert height == approx((law.cdf(high) - law.cdf(low - 1)) / (high - low + 1), rel=1e-4)
    name = "Poisson’s P" if model == "quasipoisson" else "P"
    assert said(shown["says"]) == [
        f"The curve expects {mean:.1f} cups here.",
        f"{name}(32) = {law.pmf(32):.2g}, which adds −{-law.logpmf(32):.1f}",
    ]


def test_a_steps_theta_is_its_own():
    scene = example("spread", model="negbin")
    shown = Asker()("regression", scene, frame=FRAME)
    step, x = shown["climbs"][0]["steps"][2], scene.table[scene.view.x].values
    law = stats.nbinom(
        step["theta"], step["theta"] / (step["theta"] + np.exp(np.polyval(step["coef"][::-1], x)))
    )
    assert law.logpmf(scene.dataset().counts).sum() == approx(step["loglik"])
    assert step["theta"] != approx(shown["theta"], rel=1e-3)


def test_a_row_off_the_curve_has_its_own_exposure_and_says_the_model():
    scene = example("doctors")
    age, smoker, years, deaths = (column.values for column in scene.table.columns)
    theirs = sm.GLM(
        deaths, sm.add_constant(np.column_stack([age, smoker])), sm.families.Poisson(), exposure=years
    ).fit()
    shown = of_row(scene, cells_of(scene, 7))
    assert shown["expected"] == approx(theirs.mu[7]) and said(shown["says"][0]).startswith("The model")
    assert said(of_row(scene, cells_of(scene, 7) | {"person_years": 10_000})["says"][0]).startswith(
        "The curve"
    )
    stall = example("stall", added=(".",))
    assert said(of_row(stall, cells_of(stall, 0))["says"][0]).startswith("The model")


def test_least_squares_has_a_density_and_logistic_regression_two_outcomes():
    scene = example("zeros")
    design, y = sm.add_constant(scene.table["hours"].values), scene.dataset().counts
    line, odds = sm.OLS(y, design).fit(), sm.Logit(y > 0, design).fit(disp=0)
    shown = of_row(example("zeros", model="ols"), {"hours": 2, "fish": 5})
    assert shown["probability"] == approx(stats.norm.pdf(5, line.params @ [1, 2], np.sqrt(line.ssr / len(y))))
    assert said(shown["says"][1]).startswith("The density at 5")
    chance = odds.predict([1, 2])[0]
    for fish, event, p in [(5, "fish > 0", chance), (0, "0", 1 - chance)]:
        shown = of_row(example("zeros", model="logistic"), {"hours": 2, "fish": fish}, bell=True)
        assert said(shown["says"][1]).startswith(f"P({event}) = {p:.2g},") and shown["bell"] is None


def test_a_probability_too_small_for_a_float_is_still_written():
    exponent, fraction = divmod(stats.poisson.logpmf(400, 1) / np.log(10), 1)
    says = said(of_row(example("stall"), {"price": 3, "cups": 400}, [0, 0])["says"][1])
    assert exponent == -870 and says.startswith(f"P(400) = {10**fraction:.1f} × 10⁻⁸⁷⁰,")


def test_numbers_used_as_categories_are_recoded_and_a_new_one_is_named():
    scene = scene_of([1, 3, 10, 12, 5, 7], categorical=["dose"], dose=[10, 10, 50, 50, 20, 20])
    assert of_row(scene, {"dose": 50, "cases": 4})["expected"] == approx(11)
    assert said(of_row(scene, {"dose": 1, "cases": 4})["says"]) == [
        "The fit has not seen this level of dose."
    ]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"age": None}, "it has no age"),
        ({"deaths": None}, "it has no deaths"),
        ({"person_years": 0}, "its person_years is 0"),
        ({"smoker": 2}, "this level of smoker"),
    ],
)
def test_a_row_that_the_fit_cannot_use_gets_one_sentence(change, why):
    scene = example("doctors")
    shown = of_row(scene, cells_of(scene, 0) | change)
    (sentence,) = said(shown["says"])
    assert why in sentence and shown["log"] is None and shown["bars"] == []


def test_the_bell_is_least_squares_normal_and_spills_below_zero():
    scene = example("stall", show_line=False)
    line = sm.OLS(scene.dataset().counts, sm.add_constant(scene.table["price"].values)).fit()
    shown = Asker()("regression", scene, frame=FRAME, bell=True)
    bells = [(each["x"], each["bell"]) for each in shown["distributions"]]
    for x, bell in [*bells, (8.5, of_row(scene, {"price": 8.5, "cups": 2}, bell=True)["bell"])]:
        law = stats.norm(line.params @ [1, x], np.sqrt(line.scale))
        assert bell["density"] == approx(law.pdf(bell["ys"]))
        assert [bell["ys"][0], bell["ys"][-1]] == approx(law.mean() + law.std() * np.array([-3.5, 3.5]))
    assert shown["line"] and len(bells) == 5 and bells[-1][1]["ys"][0] < 0


def test_with_an_exposure_the_bell_is_that_of_the_rates_scaled_to_the_row():
    scene = example("doctors")
    age, smoker, years, deaths = (column.values for column in scene.table.columns)
    line = sm.OLS(deaths / years, sm.add_constant(np.column_stack([age, smoker]))).fit()
    bell = of_row(scene, cells_of(scene, 7), bell=True)["bell"]
    assert bell["density"] == approx(
        stats.norm.pdf(bell["ys"], years[7] * line.predict()[7], years[7] * line.scale**0.5)
    )


@pytest.mark.parametrize(("n", "few"), [(3, 1), (10, 3), (40, 5)])
def test_the_costliest_rows_are_the_least_probable_of_the_table(n, few):
    chance = np.random.default_rng(n)
    x, y = np.append(np.nan, chance.uniform(0, 5, n)), 1 + chance.poisson(8, n + 1)
    step = Asker()("by_hand", scene_of(y, x=x), frame=FRAME, at=[2, 0.4])
    logs = stats.poisson.logpmf(y, np.exp(step["coef"][0] + step["coef"][1] * x))
    assert step["costliest"] == np.argsort(logs)[:few].tolist()
