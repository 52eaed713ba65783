"""The GAM and the GA²M on the canvas, against SciPy and statsmodels."""

from dataclasses import replace

import numpy as np
import statsmodels.api as sm
from pytest import approx
from scipy import stats

import tallyhill
from tallyhill import examples
from tallyhill.ga2m.inspection import held_out
from tallyhill.ga2m.inspection.sweeps import Fitting, sweeps
from tallyhill.page.canvas.additive import additive_model
from tallyhill.page.canvas.likelihood import under_additive_model
from tallyhill.page.pairs.surface import surface
from tallyhill.page.pairs.sweeps import swept
from tallyhill.report.fitted import find_pairs
from tallyhill.report.grid import Frame
from tallyhill.steps import finish

STALL = examples.load("stall")
COLUMNS = {column.name: column.values for column in STALL.table.columns}


def test_each_models_log_likelihood_is_scipys_at_its_predictions_and_its_rows_add_up_to_it():
    found = finish(find_pairs(STALL)).found
    for fit, cap in [(found.additive, 0), (found.fit, None)]:
        means = tallyhill.fit_ga2m(STALL.table, "cups", max_pairs=cap).predict(STALL.table)
        state, expected = Fitting.of(fit), stats.poisson.logpmf(COLUMNS["cups"], means)
        assert additive_model(STALL, found.data, state, Frame((1, 9)))["loglik"] == approx(expected.sum())
        assert [under_additive_model(state.model, found.data, row)["log"] for row in range(120)] == approx(
            expected
        )


def test_the_sweeps_run_from_the_mean_to_the_gam_and_the_dots_are_observed_over_expected():
    found, y = finish(find_pairs(STALL)).found, COLUMNS["cups"]
    states = finish(sweeps(found.data))
    assert states[0].log_likelihood == approx(stats.poisson.logpmf(y, y.mean()).sum())
    assert states[-1].log_likelihood == approx(stats.poisson.logpmf(y, found.additive.mean).sum())
    weekend = next(
        c
        for c in swept(STALL, found.data, states, Frame((1, 9)))["columns"]
        if c["axis"]["name"] == "weekend"
    )
    assert weekend["dots"][0] == approx([y[COLUMNS["weekend"] == k].mean() / y.mean() for k in (0, 1)])


def test_the_regressions_held_out_deviance_is_statsmodels():
    x, y, total = sm.add_constant(COLUMNS["price"]), COLUMNS["cups"], 0
    for fold in range(5):
        out, family = np.arange(120) % 5 == fold, sm.families.Poisson()
        total += family.deviance(y[out], sm.GLM(y[~out], x[~out], family).fit().predict(x[out]))
    assert held_out.of_regression(STALL.dataset(), STALL.spec()) == approx(total / 120)


def test_a_surface_has_no_support_where_a_combination_never_occurs():
    bikes = examples.load("bikes")
    only = replace(
        bikes,
        roles={n: r if n in ("holiday", "weekday", "bikers") else "ignored" for n, r in bikes.roles.items()},
    )
    drawn = surface(finish(find_pairs(only)), ["holiday", "weekday"])
    occurs = (
        np.histogram2d(*(bikes.table[name].values for name in ("weekday", "holiday")), bins=(7, 2))[0] > 0
    )
    assert not occurs.all() and ((drawn["support"] > 0) == occurs).all()


def test_rows_in_one_cell_are_scattered_with_no_pattern():
    points = surface(finish(find_pairs(STALL)), ["weekend", "holiday"])["points"] % 1
    assert (np.histogram2d(*points.T, bins=3)[0] > 5).all()
