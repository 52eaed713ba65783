"""What R's summary has, and how a large model is shown. The expected figures are R's, with MASS."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from scipy import optimize, special, stats
from statsmodels.api import families

import tallyhill
from tallyhill import examples
from tallyhill.data.columns import as_table
from tallyhill.lessons.judging import judge
from tallyhill.report.equation import Equation
from tallyhill.report.fitted import Fitted
from tallyhill.report.levels import level_effects
from tallyhill.scene.model import Scene, View
from tests.asking import Asker, said
from tests.paths import DATA

QUINE, DOCTORS = (pd.read_csv(DATA / "counts" / f"{name}.csv") for name in ("quine", "doctors"))
RISING = {"x": range(1, 11), "y": [0, 0, 0, 1, 0, 2, 3, 7, 12, 20]}
DEATHS = "deaths ~ factor(age) + smoker + offset(log(person_years))"


@pytest.mark.parametrize(
    ("table", "formula", "model", "said", "unsaid"),
    [
        (DOCTORS, DEATHS, "poisson", ["4 df", "p = 0.0164", "11.16 gives p = 0.0249"], ["below 5", "θ"]),
        (RISING, "y ~ x", "poisson", ["p = 0.901", "2.40 gives p = 0.966", "7 of 10 are below 5"], []),
        (QUINE, "Days ~ Eth + Sex", "negbin", ["θ = 1.171", "p = 0.0742", "147.25 gives p = 0.387"], []),
        (QUINE, "Days ~ Eth + Sex", "quasipoisson", ["φ = 14.79"], ["Goodness"]),
        (RISING, "y ~ x", "ols", ["error is 3.855", "below zero: 3 of 10 (30%)"], ["Goodness"]),
        (RISING, "y ~ x", "logistic", [], ["Goodness"]),
    ],
)
def test_the_summary_has_the_dispersion_and_the_goodness_of_fit(table, formula, model, said, unsaid):
    summary = tallyhill.fit(pd.DataFrame(table), formula, model=model).summary().replace("\u00a0", " ")
    assert [text for text in said + unsaid if text in summary] == said


@pytest.mark.parametrize(
    ("model", "name", "value"), [("negbin", "z", -3.612549), ("quasipoisson", "t", -3.459857)]
)
def test_the_summary_has_z_or_t(model, name, value):
    lines = [
        line.split() for line in tallyhill.fit(QUINE, "Days ~ Eth + Sex", model=model).summary().splitlines()
    ]
    heading = next(k for k, line in enumerate(lines) if "estimate" in line)
    assert (lines[heading][-2], float(lines[heading + 2][-2])) == (name, approx(value, abs=1e-5))


@pytest.mark.parametrize(
    ("ratio", "words"),
    [(1.016, "1.6% higher (×1.016)"), (0.929, "7.1% lower (×0.929)"), (1 - 5.9e-7, "<\u00a00.001% lower")],
)
def test_a_ratio_near_one_agrees_with_its_percentage(ratio, words):
    table = pd.DataFrame({"g": ["a", "b"], "y": [10**8, round(10**8 * ratio)]})
    assert words in tallyhill.fit(table, "y ~ g").summary()


def bikes(formula, **view):
    scene = examples.load("bikes")
    return Fitted(replace(scene, view=replace(scene.view, formula=formula, **view))).fit


def test_a_long_equation_writes_a_category_once_and_keeps_the_slopes():
    fit = bikes("bikers ~ factor(hr) + temp")
    coefficients = fit.to_real_units @ fit.coefficients
    equation = str(Equation(fit).at(coefficients, fit.moments[0]))
    _, category, slope = equation.split(" + ")
    assert category == "β[factor(hr)]"
    assert float(slope.removesuffix(" × temp)")) == approx(coefficients[-1], rel=5e-3)


def test_the_levels_keep_their_order_whichever_is_the_reference():
    fit = bikes("bikers ~ factor(mnth) + workingday", model="ols", bases={"mnth": "7"})
    table = pd.DataFrame({column.name: column.values for column in fit.data.features}).assign(
        y=fit.data.counts
    )
    theirs = smf.ols("y ~ C(mnth, Treatment(7)) + workingday", table).fit()
    expected = np.column_stack([theirs.params, theirs.conf_int()])[1:12]
    (found,) = level_effects(fit)
    assert np.array(found["changes"]) == approx(np.insert(expected, 6, 0, axis=0))


@pytest.mark.parametrize(("part", "passes"), [("compare", True), ("", False)])
def test_a_stored_check_can_name_a_former_tab(part, passes):
    facts = {"tab": "tests", "part": part, "status": "ok", "edited": False}
    assert judge([{"fact": "tab", "relation": "is", "value": "compare"}], [], facts)["passed"] is passes


def test_separated_zeros_are_no_degrees_of_freedom_of_the_goodness_of_fit_test():
    table = pd.DataFrame({"g": [*"aaaabbbbcccccc"], "y": [5, 14, 8, 13, 20, 9, 22, 13, 0, 0, 0, 0, 0, 0]})
    theirs = smf.glm("y ~ g", table[table.g != "c"], family=families.Poisson()).fit()
    ours = tallyhill.fit(table, "y ~ g")
    summary = ours.summary().replace("\u00a0", " ")
    assert ours.df_resid == 11 and "Without 6 separated zeros" in summary and "below 5" not in summary
    assert f"on 6 df: the deviance gives p = {stats.chi2.sf(theirs.deviance, 6):.3g}" in summary


def test_as_theta_goes_to_0_the_equation_has_the_logarithmic_series_odds_and_no_arbitrary_intercept():
    counts = np.array([0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 40])
    p = optimize.brentq(lambda p: stats.logser.mean(p) - counts[counts > 0].mean(), 0.1, 0.999)
    scene = Scene(as_table({"y": counts}), {"y": "count"}, View(model="hurdle_negbin"))
    final = Asker()("regression", scene, frame={"x": [0, 1], "exposure": 1})["final"]
    left = said(final["equation"]).partition("exp(log θ + ")[2].removesuffix(")")
    assert float(left) == approx(special.logit(p), abs=0.005) and final["coef"][0] is None
