"""The GA²M's curves, bands and accuracy, against statsmodels, scikit-learn and tables whose truth is known."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.metrics import mean_poisson_deviance

from tallyhill import examples, fit_ga2m
from tallyhill.ga2m.fast import soft_best
from tallyhill.page.climb.stages import later_stage
from tallyhill.page.pairs.terms import terms
from tallyhill.page.request import Memory, Request
from tallyhill.report.grid import Frame
from tallyhill.scene.document import to_document
from tallyhill.steps import finish
from tools.bench.simulated import band_coverage, counts, with_pairs


def frame_of(scene):
    return pd.DataFrame(
        {
            c.name: np.take(c.levels, c.values.astype(int)) if c.levels else c.values
            for c in scene.table.columns
        }
    )


def shape_of(fit, name):
    return next(term["shape"] for term in terms(fit._search)["terms"] if tuple(term["names"]) == (name,))


@pytest.mark.parametrize("theta", [np.inf, 8])
def test_a_strong_categorys_multipliers_and_band_are_the_quasi_poisson_regressions(theta):
    rng = np.random.default_rng(0)
    level = rng.choice(4, 2000, p=[0.1, 0.2, 0.3, 0.4])
    y, marks = counts(rng, np.array([5, 12, 30, 8])[level], theta), np.eye(4)[level]
    # Each level is held against the mean over the rows.
    centred = (np.eye(4) - marks.mean(axis=0))[:, 1:]
    whole = sm.GLM(y, sm.add_constant(marks @ centred), sm.families.Poisson()).fit(scale="X2")
    low, high = whole.t_test(np.c_[np.zeros(4), centred]).conf_int().T
    shape = shape_of(fit_ga2m({"group": np.array([*"abcd"])[level]}, y), "group")
    # The levels are shrunk, but ones this distinct by only a small part of a standard error.
    assert (np.abs(np.log(shape["multipliers"]) - centred @ whole.params[1:]) < (high - low) / 20).all()
    assert np.log(shape["high"] / shape["low"]) == approx(high - low, rel=0.003)


def test_a_curve_and_its_band_are_the_penalised_regressions_on_the_rows():
    rng = np.random.default_rng(0)
    x = rng.integers(0, 30, 600)
    y = counts(rng, np.exp(2 + np.sin(x / 4)))
    fit = fit_ga2m({"x": x}, y)
    smooth, dispersion = fit._search.fit.terms[(0,)], fit._search.fit.dispersion
    design, penalty = sm.add_constant(smooth.across[x]), np.append(0, dispersion / smooth.variances[:, 0])
    model = sm.GLM(y, design, sm.families.Poisson())
    beta = model.fit_regularized(alpha=penalty / len(y), L1_wt=0).params
    precision = (-model.hessian(beta, scale=1.0) + np.diag(penalty)) / dispersion
    errors = np.sqrt(np.diag(smooth.across @ np.linalg.inv(precision)[1:, 1:] @ smooth.across.T))
    table = fit.terms()[("x",)]
    assert table["value"] == approx(smooth.across @ beta[1:], abs=0.003)
    assert table["high"] - table["low"] == approx(2 * stats.norm.ppf(0.975) * errors, rel=0.01)


def test_the_band_covers_the_true_curve_about_95_times_in_100():
    covered = []
    for rng in map(np.random.default_rng, range(60)):
        x, truth = rng.integers(0, 20, 400), 0.6 * np.sin(np.arange(20) / 3)
        table = fit_ga2m({"x": x}, counts(rng, 6 * np.exp(truth[x]))).terms()[("x",)]
        centred = truth - truth[x].mean()
        covered.append((table["low"] < centred) & (centred < table["high"]))
    assert 0.92 < np.mean(covered) < 0.99


@pytest.mark.slow
@pytest.mark.parametrize(("n", "least"), [(100, 0.90), (500, 0.92)])
def test_the_bands_of_correlated_predictors_cover_their_curves(n, least):
    rng = np.random.default_rng(0)
    assert least <= np.mean([band_coverage(rng, n, 0.9, curved=True) for _ in range(100)]) < 0.99


def test_the_bands_of_two_correlated_groupings_are_the_regressions_intervals():
    rng = np.random.default_rng(0)
    a = rng.random(3000) < 0.5
    b = a ^ (rng.random(3000) < 0.05)
    y = counts(rng, np.exp(2 + 0.8 * a + 0.6 * b))
    errors = sm.GLM(y, np.c_[np.ones(3000), a, b], sm.families.Poisson()).fit(scale="X2").bse[1:]
    tables = fit_ga2m({"a": a * 1.0, "b": b * 1.0}, y, max_pairs=0).terms().values()
    # The two levels' distances from the mean add up to the coefficient, and so do their standard errors.
    assert [(t["high"] - t["low"]).sum() for t in tables] == approx(2 * 1.96 * errors, rel=0.01)


def test_a_curve_on_the_canvas_is_the_geometric_mean_of_its_groups_predictions():
    scene = examples.load("stall")
    request, fit = Request({"columns": None}, to_document(scene), Memory()), fit_ga2m(scene.table, "cups")
    drawn = finish(later_stage(request, "ga2m", Frame((1, 9))))["steps"][-1]
    rows = frame_of(scene)
    prices = np.quantile(rows["price"], [0.1, 0.3, 0.5, 0.7, 0.9], method="nearest")
    for weekend, curve in enumerate(drawn["curves"]):
        group = rows[rows["weekend"] == scene.table["weekend"].levels[weekend]]
        expected = [stats.gmean(fit.predict(group.assign(price=price))) for price in prices]
        # The curve runs through the middles of a pair's bins, where a prediction steps.
        assert np.interp(prices, drawn["grid"], curve) == approx(expected, rel=0.02)


@pytest.mark.slow
def test_the_bikes_are_predicted_better_than_by_boosted_trees_held_to_pairs():
    rows = frame_of(examples.load("bikes"))
    y, held_out = rows.pop("bikers"), rows.index % 5 == 4
    rows = rows.astype(dict.fromkeys(rows.select_dtypes(exclude="number"), "category"))
    trees = HistGradientBoostingRegressor(
        loss="poisson", learning_rate=0.3, max_leaf_nodes=16, interaction_cst="pairwise", early_stopping=False
    )
    ours, theirs = (
        mean_poisson_deviance(y[held_out], model.predict(rows[held_out]))
        for model in (fit_ga2m(rows[~held_out], y[~held_out]), trees.fit(rows[~held_out], y[~held_out]))
    )
    assert ours < 0.95 * theirs


@pytest.mark.slow
def test_what_strong_pairs_leave_unsettled_is_not_taken_for_more_pairs():
    columns, y, true = with_pairs(np.random.default_rng(1), 100_000, features=8, pairs=6, correlation=0.5)
    assert set(fit_ga2m(columns, y).pairs) == true


def test_a_table_full_of_pairs_gets_them_all_and_every_round_scores_every_pair():
    columns, y, true = with_pairs(np.random.default_rng(0), 3000, features=8, pairs=14, correlation=0)
    columns = {name: np.digitize(x, np.linspace(-0.8, 0.8, 15)) for name, x in columns.items()}
    fit = fit_ga2m(columns, y)
    assert true <= set(fit.pairs) and len(fit.pairs) <= len(true) + 1
    for one in fit._search.rounds[1::6]:
        mean = one.model.predict(np.zeros(len(y)))
        expected = {
            (i, j): soft_best(
                *(np.histogram2d(a, b, bins=16, weights=w)[0] for w in (y - mean, mean)), one.dispersion
            )
            for (i, a), (j, b) in combinations(enumerate(columns.values()), 2)
        }
        assert one.gains == approx(expected) and len(one.scored) < len(expected)
