"""A category of many levels is kept as codes, and gives the answers that its dummies do."""

import io
import json
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx
from scipy import special

import tallyhill
from tallyhill.checks.added_variables import AddedVariableTests
from tallyhill.cli import main, progress
from tallyhill.glm.design.coded import Coded
from tallyhill.glm.influence import leverage
from tallyhill.glm.intervals.profile import profile_intervals
from tallyhill.glm.optimisation.elimination import quick_newton
from tallyhill.page.regression import comparison
from tallyhill.report.fitted import FittedScene
from tallyhill.report.grid import Frame
from tests.asking import scene_of


def simulated(n=1800, levels=25):
    rng = np.random.default_rng(5)
    (x, z), (g, h) = rng.normal(size=(2, n)), rng.integers(levels, size=(2, n))
    mean = np.exp(1.5 + 0.3 * x + rng.normal(0, 0.3, levels)[g]) * rng.gamma(6, 1 / 6, n)
    y = rng.poisson(mean) * (rng.random(n) > special.expit(z / 2 - 0.7))
    names = {"g": g, "h": h, "region": g // 5}
    return pd.DataFrame({"x": x, "z": z, "k": g / 2, "y": y}).assign(
        **{name: [f"L{code:02}" for code in codes] for name, codes in names.items()}
    )


TABLE = simulated()


def renamed(figures):
    """statsmodels' figures under our names."""
    return {
        name.replace("[T.", "[").replace("Intercept", "(Intercept)"): value for name, value in figures.items()
    }


@pytest.mark.parametrize("terms", ["g", "x + g + z", "g * x", "x + g + h"])
def test_poisson_is_statsmodels_wherever_the_category_stands(terms):
    ours = tallyhill.fit(TABLE, f"y ~ {terms}")
    theirs = smf.glm(f"y ~ {terms}", TABLE, family=sm.families.Poisson()).fit(tol=1e-13)
    assert isinstance(ours._fit.problem.designs[0], Coded)
    assert ours.coef == approx(renamed(theirs.params), abs=1e-9)
    assert ours.se == approx(renamed(theirs.bse), rel=1e-6)
    assert ours.predict() == approx(theirs.fittedvalues.to_numpy())
    assert ours.influence()["leverage"] == approx(theirs.get_influence().hat_matrix_diag, rel=1e-6)


def test_a_chosen_base_and_a_far_origin_change_nothing_else():
    ours = tallyhill.fit(TABLE.assign(x=TABLE.x + 1e7), "y ~ x + factor(k)", base={"k": "3.5"}, robust=True)
    model = smf.glm("y ~ C(k, Treatment(3.5)) + x", TABLE, family=sm.families.Poisson())
    theirs = model.fit(tol=1e-13, cov_type="HC0")
    order = [-1, *range(1, 25)]
    assert list(ours.coef.values())[1:] == approx(theirs.params.to_numpy()[order], abs=1e-7)
    assert list(ours.se.values())[1:] == approx(theirs.bse.to_numpy()[order], rel=1e-6)


@pytest.mark.parametrize(
    ("count", "zero"), [("g + x", "g + z"), ("g + x", "z"), ("x", "g"), ("g + x", "h + z")]
)
def test_a_zero_model_stands_on_statsmodels_peak(count, zero):
    ours = tallyhill.fit(TABLE, f"y ~ {count} | {zero}", model="zip")
    x, z = (smf.ols(f"y ~ {terms}", TABLE).exog for terms in (count, zero))
    theirs = sm.ZeroInflatedPoisson(TABLE.y.to_numpy(), x, z)
    place = np.array([*ours.zero_coef.values(), *ours.coef.values()])
    assert ours.loglik == approx(theirs.loglike(place), rel=1e-12)
    assert theirs.score(place) == approx(0, abs=1e-7)
    # statsmodels' own Hessian lacks the block between the parts.
    nudges = 1e-5 * np.eye(len(place))
    hessian = np.array([theirs.score(place + d) - theirs.score(place - d) for d in nudges]) / 2e-5
    errors = np.sqrt(np.linalg.inv(-hessian).diagonal())
    assert [*ours.zero_se.values(), *ours.se.values()] == approx(errors, rel=1e-6)


@pytest.mark.parametrize("model", ["poisson", "negbin", "zinb", "hurdle", "hurdle_negbin"])
def test_on_a_dome_the_step_by_elimination_is_newtons(model):
    fitted = tallyhill.fit(TABLE, "y ~ x + g + z", model=model)._fit
    step = fitted.problem.at(0.99 * fitted.coefficients)
    assert quick_newton(step) == approx(np.linalg.solve(step.information, step.score), abs=1e-10)


def by_statsmodels(design, model, theta, offset=None):
    family = sm.families.NegativeBinomial(alpha=1 / theta) if model == "negbin" else sm.families.Poisson()
    return sm.GLM(TABLE["y"].to_numpy(), design, family, offset=offset).fit(tol=1e-12)


def test_leverage_and_the_tests_of_added_columns_are_statsmodels():
    fitted = tallyhill.fit(TABLE, "y ~ x + g")._fit
    assert isinstance(fitted.problem.designs[0], Coded)
    design, columns = fitted.problem.dense[0], TABLE[["z"]].assign(square=TABLE["x"] ** 2).to_numpy()
    theirs, larger = (by_statsmodels(x, "poisson", None) for x in (design, np.hstack([design, columns])))
    tests = AddedVariableTests(fitted)
    added = tests.addition(np.hstack([columns, TABLE[["k"]]]))
    assert leverage(fitted) == approx(theirs.get_influence().hat_matrix_diag, rel=1e-5)
    assert (added.df, added.score) == (2, approx(theirs.score_test(exog_extra=columns)[0].item()))
    assert tests.drop(added) == approx(theirs.deviance - larger.deviance, abs=2e-3)


@pytest.mark.parametrize("model", ["poisson", "negbin"])
def test_a_coefficient_held_at_an_end_of_its_profile_interval_loses_the_critical_deviance(model):
    fitted = tallyhill.fit(TABLE, "y ~ x + g", model=model)._fit
    design = fitted.problem.dense[0] @ np.linalg.inv(fitted.to_real_units[fitted.block("count")][:, :26])
    whole, ends = by_statsmodels(design, model, fitted.theta), profile_intervals(fitted)
    for j, side in [(0, 0), (1, 1), (7, 0)]:
        held = by_statsmodels(np.delete(design, j, axis=1), model, fitted.theta, ends[j, side] * design[:, j])
        assert held.deviance - whole.deviance == approx(special.chdtri(1, 0.05), rel=1e-6)


def test_columns_that_the_levels_determine_are_left_out_as_in_r():
    """R leaves out the later column: here the last level of each region but the first."""
    ours = tallyhill.fit(TABLE, "y ~ region + g")
    lost = {f"g[L{level:02}]" for level in range(1, 25)} - set(ours.coef)
    assert lost == {"g[L09]", "g[L14]", "g[L19]", "g[L24]"}
    assert "k" not in tallyhill.fit(TABLE, "y ~ g + k").coef


def test_a_level_of_zeros_alone_has_no_estimate():
    ours = tallyhill.fit(TABLE.assign(y=TABLE.y * (TABLE.g != "L07")), "y ~ x + g")
    theirs = smf.glm("y ~ x + g", TABLE[TABLE.g != "L07"], family=sm.families.Poisson()).fit(tol=1e-13)
    assert ours.status == "no_mle"
    assert ours.coef == approx({**renamed(theirs.params), "g[L07]": None}, abs=1e-7)


@pytest.mark.parametrize("levels", [2, 30])
def test_a_level_that_a_step_overshoots_comes_back(levels):
    """Zeros are so rare that the first step takes the odds of the two-row level to where the hill is straight."""
    sizes, zeros = [2, 6000, *[6000 // levels] * levels], [1, 1, *[120 // levels] * levels]
    y = np.concatenate([np.arange(size) >= n for size, n in zip(sizes, zeros, strict=True)])
    table = {"g": np.repeat(np.arange(len(sizes)), sizes), "y": y.astype(int)}
    ours = tallyhill.fit(table, "y ~ factor(g)", model="logistic")
    assert ours.status == "ok"
    assert ours.predict() == approx(np.repeat(1 - np.divide(zeros, sizes), sizes))


def test_models_that_share_their_work_have_the_aics_of_separate_fits():
    table = TABLE.assign(t=np.exp(TABLE.z / 5))
    ranking = tallyhill.fit(table, "y ~ x + g", exposure="t").compare()
    alone = {model: tallyhill.fit(table, "y ~ x + g", exposure="t", model=model).aic for model in ranking}
    assert len(ranking) == 6 and ranking == alone


def test_the_page_hears_of_each_model_as_it_arrives():
    scene = scene_of(TABLE.y.to_numpy()[:200], x=TABLE.x.to_numpy()[:200])
    *_, last = heard = list(comparison.compared(FittedScene(scene), Frame((-3, 3), 1)))
    assert [len(each["models"]) for each in heard] == list(range(10))
    assert heard[1]["models"][0]["aic"] == approx(
        smf.glm("y ~ x", TABLE[:200], family=sm.families.Poisson()).fit().aic
    )
    assert last["models"][0]["delta_aic"] == 0


def test_a_terminal_shows_each_model_as_it_arrives(tmp_path, monkeypatch, capsys):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    TABLE[["x", "g", "y"]].assign(y=TABLE.y + (TABLE.g == "L03")).to_csv(tmp_path / "t.csv", index=False)
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    monkeypatch.setattr(progress, "_TICK", 0.001)
    main(["fit", str(tmp_path / "t.csv"), "--target", "y", "--compare", "--json"])
    kept = [line.split("\r")[-1].strip() for line in terminal.getvalue().split("\n")[:-1]]
    aic = json.loads(capsys.readouterr().out)["compare"]["poisson"]
    assert len(kept) == 6 and kept[0] == f"Poisson: AIC {aic:.6g}" and "no maximum" in kept[-1]


def test_a_long_table_may_have_as_many_coefficients_as_its_refusal_says():
    rows = np.arange(250_000)
    with pytest.raises(tallyhill.InputError, match=r"102 coefficients.* may have 101\."):
        tallyhill.fit({"g": rows % 102, "y": rows % 7}, "y ~ factor(g)")
    assert len(tallyhill.fit({"g": rows % 101, "y": rows % 7}, "y ~ factor(g)").coef) == 101
