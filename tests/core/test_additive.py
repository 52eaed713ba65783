"""The GAM and the GA²M on the canvas, against SciPy and statsmodels."""

from dataclasses import replace

import numpy as np
import statsmodels.api as sm
from pytest import approx
from scipy import stats

import tallyhill
from tallyhill import examples
from tallyhill.ga2m.iterates import of_backfitting
from tallyhill.page.canvas.likelihood import under_additive_model
from tallyhill.page.climb.stages import iterates_of, later_stage
from tallyhill.page.pairs.surface import surface
from tallyhill.page.pairs.sweeps import swept
from tallyhill.page.request import Memory, Request
from tallyhill.report.grid import Frame
from tallyhill.report.searched import find_pairs
from tallyhill.scene.document import to_document
from tallyhill.steps import finish

STALL = examples.load("stall")
COLUMNS = {column.name: column.values for column in STALL.table.columns}


def request_for(scene):
    return Request({"columns": None}, to_document(scene), Memory())


def steps_of(stage, scene=STALL):
    return finish(later_stage(request_for(scene), stage, Frame((1, 9))))["steps"]


def test_each_models_log_likelihood_is_scipys_at_its_predictions_and_its_rows_add_up_to_it():
    for stage, cap in [("gam", 0), ("ga2m", None)]:
        means = tallyhill.fit_ga2m(STALL.table, "cups", max_pairs=cap).predict(STALL.table)
        state = finish(iterates_of(request_for(STALL), stage))[-1]
        expected = stats.poisson.logpmf(COLUMNS["cups"], means)
        assert steps_of(stage)[-1]["loglik"] == approx(expected.sum())
        assert [under_additive_model(state.model, state.data, row)["log"] for row in range(120)] == approx(
            expected
        )


def test_all_predictors_climbs_from_the_regression_to_statsmodels_fit():
    x = sm.add_constant(np.column_stack([COLUMNS[name] for name in STALL.features]))
    narrow, wide = (sm.GLM(COLUMNS["cups"], x[:, :p], sm.families.Poisson()).fit() for p in (2, 5))
    steps = steps_of("linear")
    logliks, grid = [step["loglik"] for step in steps], steps[0]["grid"]
    assert logliks == sorted(logliks) and [logliks[0], logliks[-1]] == approx([narrow.llf, wide.llf])
    for weekend in (0, 1):
        assert steps[0]["curves"][weekend] == approx(narrow.predict(sm.add_constant(grid)))
        rows = np.tile(x[COLUMNS["weekend"] == weekend].mean(axis=0), (len(grid), 1))
        rows[:, 1] = grid
        assert steps[-1]["curves"][weekend] == approx(wide.predict(rows))
    last = finish(iterates_of(request_for(STALL), "linear"))[-1].model
    assert last.predict(np.zeros(120), STALL.table) == approx(wide.mu)


def test_the_pairs_join_one_at_a_time_from_the_gam():
    gam, pairs = steps_of("gam"), steps_of("ga2m")
    assert [step["pairs"] for step in pairs] == [0, 1] and pairs[0]["loglik"] == approx(gam[-1]["loglik"])


def test_the_sweeps_run_from_the_mean_to_the_gam_and_the_dots_are_observed_over_expected():
    found, y = finish(find_pairs(STALL)).found, COLUMNS["cups"]
    states = finish(of_backfitting(found.data))
    assert states[0].log_likelihood == approx(stats.poisson.logpmf(y, y.mean()).sum())
    assert states[-1].log_likelihood == approx(stats.poisson.logpmf(y, found.additive.mean).sum())
    weekend = next(c for c in swept(states)["columns"] if c["axis"]["name"] == "weekend")
    assert weekend["dots"][0] == approx([y[COLUMNS["weekend"] == k].mean() / y.mean() for k in (0, 1)])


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
