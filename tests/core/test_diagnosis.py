"""One diagnosis: the plots' tests, the next step, and the comparison's advice."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import tallyhill
from tallyhill.checks.bands import binomial_limits, order_statistic_limits
from tallyhill.checks.fitted_distribution import fourth_moment
from tallyhill.checks.verdict import verdict
from tallyhill.formula import Term
from tallyhill.glm.fit import fit
from tests.asking import Asker, example, said, scene_of
from tests.paths import DATA, reference
from tools.bench.simulated import counts
from tools.bench.verdict import false_alarms_with_levels

X = np.linspace(0, 10, 300)
MEAN = np.exp(1 + 0.1 * X)
FRAME = {"x": [0, 10], "exposure": 1}


def check(name, target, model):
    return tallyhill.fit(pd.read_csv(reference(f"faults/{name}.csv")), target, model=model).check()


def test_the_limits_of_a_frequency_are_the_binomials():
    for n, expected in [(10, 0.2), (200, 40), (100_000, 99_990)]:
        assert binomial_limits(n, expected, 0.002) == stats.binom.interval(0.998, n, expected / n)


@pytest.mark.parametrize("n", [10, 200])
def test_the_band_of_the_residuals_holds_whole_samples(n):
    low, high = order_statistic_limits(n, 0.05)
    draws = np.sort(np.random.default_rng(0).random((5000, n)))
    assert 0.02 < ((draws < low) | (draws > high)).any(axis=1).mean() < 0.055


def test_the_fourth_moment_is_a_direct_sums():
    y = np.arange(400)
    chances = 0.7 * stats.nbinom.pmf(y, 2, 2 / 7) + 0.3 * (y == 0)
    assert fourth_moment(np.array([5.0]), 2.5, np.array([3.5])) == approx(chances @ (y - 3.5) ** 4)


@pytest.mark.slow
@pytest.mark.parametrize(("model", "level"), [("poisson", 10), ("negbin", 10), ("negbin", 2)])
def test_a_category_of_25_levels_raises_few_false_alarms(model, level):
    assert false_alarms_with_levels(model, level, 100) <= 0.07


def test_counts_with_no_zeros_are_sent_to_the_hurdle_that_mends_them():
    found = check("no_zeros", "visits", "poisson")
    assert found.text.startswith("Zero deflation") and found.use_model == "hurdle"
    assert check("no_zeros", "visits", "hurdle").verdict == "fine"
    found = check("stay", "nights", "negbin")
    assert (found.verdict, found.use_model) == ("zeros", "hurdle_negbin") and "subtract 1" in found.text
    assert check("stay", "nights", "hurdle_negbin").verdict == "fine"
    assert found.diagnostics["zeros"]["flagged"]


def test_zeros_that_only_some_rows_have_are_not_hidden_by_theta():
    rng = np.random.default_rng(1)
    table = {"x": X, "child": rng.binomial(2, 0.3, 300)}
    y = counts(rng, MEAN, theta=1.3)
    table["y"] = y * (rng.random(300) < 1 / (1 + np.exp(2 * table["child"] - 2.5)))
    found = tallyhill.fit(table, "y", model="negbin").check()
    assert found.use_model == "zinb" and found.text.startswith("Excess zeros in some rows")
    assert tallyhill.fit(table, "y", model="zinb").check().verdict == "fine"
    assert tallyhill.fit(table | {"y": y}, "y", model="negbin").check().verdict == "fine"


def test_tidy_counts_are_found_among_extra_zeros():
    assert check("tidy_with_zeros", "n", "zip").verdict == "tidy"


def test_a_flagged_plot_is_a_misfit_though_the_mean_and_the_variance_are_right():
    found = tallyhill.fit(X, np.random.default_rng(0).choice([20, 30], 300)).check()
    assert found.diagnostics["rootogram"]["flagged"] and "distribution" in found.text


def test_a_column_that_is_only_in_a_product_is_left_out():
    doctors = pd.read_csv(DATA / "counts" / "doctors.csv")
    terms = ["age", "age^2", "age:smoker"]
    assert tallyhill.fit(doctors, "deaths", features=terms, exposure="person_years").check().add_terms == [
        "smoker"
    ]


@pytest.mark.parametrize("power", [1, 0.5, 2, -1])
def test_only_a_column_in_proportion_to_the_counts_is_suggested_as_the_exposure(power):
    rng = np.random.default_rng(0)
    days = rng.uniform(200, 3000, 300)
    scene = scene_of(counts(rng, MEAN * (days / 1000) ** power), x=X, days=days)
    found = " ".join(map(said, Asker()("check", scene)["evidence"]))
    assert "“days”" in found and ("make it the exposure" in found) == (power == 1)


@pytest.mark.slow
def test_every_row_of_a_large_table_is_judged():
    rng, n = np.random.default_rng(0), 100_000
    x, group = rng.uniform(0, 1, n), np.zeros(n)
    y = counts(rng, np.exp(1 + x))
    group[[1, 4, 6]] = 1
    table = {"x": x, "g": np.where(group, "rare", "common"), "y": y}
    assert tallyhill.fit(table, "y").check().verdict == "fine"
    y[4321] = 9999
    found = verdict(tallyhill.fit(table, "y")._fit)
    assert (found.step, found.row) == ("set_aside", 4321)


@pytest.mark.parametrize(("shape", "terms"), [(X / 5 - 1, ["x:g"]), (np.cos(np.pi * (X / 5 - 1)), [])])
def test_a_product_is_offered_for_a_tilt_and_the_ga2m_for_a_hump(shape, terms):
    group = np.arange(300) % 2
    y = counts(np.random.default_rng(0), 10 * np.exp(shape * (group - 0.5)))
    found = verdict(tallyhill.fit({"x": X, "g": group, "y": y}, "y")._fit)
    assert (list(map(str, found.terms)), found.step) == (terms, "terms" if terms else "ga2m")


def test_a_remedy_is_never_what_the_formula_spans():
    y = counts(np.random.default_rng(0), np.exp(3 + 0.02 * (X - 5) ** 3 - 0.3 * X))
    found = verdict(tallyhill.fit({"x": X, "y": y}, "y ~ I(2 * x) + I((x - 1)^2)")._fit)
    assert found.kind == "shape" and not {Term.column("x"), Term.square("x")} & set(found.terms)


@pytest.mark.slow
@pytest.mark.parametrize(
    "model", ["poisson", "quasipoisson", "negbin", "zip", "zinb", "hurdle", "hurdle_negbin"]
)
@pytest.mark.parametrize("name", ["stall", "spread", "zeros", "doctors", "ships", "insurance", "seedlings"])
def test_following_the_remedies_comes_to_an_end(name, model):
    scene = example(name, model=model)
    data, spec, seen = scene.dataset(), scene.spec(), []
    while (found := verdict(fit(data, spec))).step in ("terms", "model"):
        assert spec not in seen and len(seen) < 12
        seen.append(spec)
        terms = spec.terms + found.terms
        zero_terms = terms if spec.zero_terms and not found.constant_zero else ()
        spec = replace(spec, model=found.model or spec.model, terms=terms, zero_terms=zero_terms)


def test_quasi_poissons_plots_have_its_own_variance():
    y = np.random.default_rng(0).negative_binomial(MEAN / 2, 1 / 3)
    fitted = tallyhill.fit(X, y, model="quasipoisson")
    found, phi = fitted.check(), fitted.dispersion
    law, shown = stats.nbinom(fitted.predict(X) / (phi - 1), 1 / phi), found.diagnostics["rootogram"]
    assert found.verdict == "fine"
    assert shown["expected"] == approx(np.diff(law.cdf(np.c_[shown["edges"]] - 1).sum(axis=1)), abs=1e-2)
    assert Asker()("check", scene_of(y, {"model": "quasipoisson"}, x=X))["dispersion"] == approx(phi)


def test_the_comparison_advises_what_the_verdict_does():
    ask = Asker()
    stall, frogs = (ask("compare", example(name), frame=FRAME) for name in ("stall", "spread"))
    assert (stall["remedy"]["kind"], stall["advised"]) == ("left_out", None)
    assert frogs["advised"] == frogs["remedy"]["model"] == "negbin" and not frogs["remedy"]["constant_zero"]
    assert "pond size" in said(frogs["zero_part"])


def test_small_counts_excuse_the_deviance_only_of_a_model_that_fits():
    rng, ask = np.random.default_rng(0), Asker()
    assert ask("check", scene_of(counts(rng, MEAN / 5), x=X))["caveat"]
    assert ask("check", scene_of(counts(rng, MEAN / 5, theta=0.3), x=X))["caveat"] is None


def test_the_horse_kicks_fit_poisson_though_the_table_is_in_order_of_its_counts():
    kicks = pd.read_csv(DATA / "textbook/kicks.csv")
    check = tallyhill.fit(kicks, "deaths ~ 1", weights="years").check()
    assert check.verdict == "fine"
    # In R, var(rep(deaths, years)).
    assert list(check.diagnostics["variance"]["observed"]) == approx([0.6109548])


@pytest.mark.parametrize("sizes", [(100, 100), (30, 170), (2, 96, 102), (8,) * 25])
def test_sorting_by_the_count_changes_nothing_in_the_variance_against_the_mean(sizes):
    level = np.repeat(np.arange(len(sizes)), sizes)
    table = pd.DataFrame({"g": level, "y": np.random.default_rng(1).poisson(3 + level)})
    given, in_order = (
        tallyhill.fit(rows, "y ~ factor(g)").check().diagnostics["variance"]
        for rows in (table, table.sort_values("y"))
    )
    assert list(in_order["observed"]) == approx(list(given["observed"]))
    assert not in_order["flagged"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mean", "words"), [(20, "Weak evidence of lack of fit"), (1.5, "χ² approximation is poor")]
)
def test_a_diagnosis_of_fine_speaks_to_a_significant_goodness_of_fit_test(mean, words):
    significant = 0
    for seed in range(60):
        y = np.random.default_rng(seed).poisson(mean, 40)
        deviance = 2 * (stats.poisson.logpmf(y, y) - stats.poisson.logpmf(y, y.mean())).sum()
        is_significant = stats.chi2.sf(max(deviance, stats.chisquare(y).statistic), 39) < 0.05
        found = tallyhill.fit({"y": y}, "y ~ 1").check()
        if found.verdict == "fine":
            assert (words in found.text) == is_significant, seed
            significant += is_significant
    assert significant
