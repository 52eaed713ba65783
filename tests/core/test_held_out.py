"""Folds and held-out figures, against refits through the public API and SciPy."""

from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import tallyhill
from tallyhill import examples
from tallyhill.data.columns import as_table
from tallyhill.ga2m.folds import fold_of_each_row
from tallyhill.ga2m.held_out import is_clear_gain, of_smoothings, of_stages
from tallyhill.ga2m.stages import stages_of
from tallyhill.report.fitted import Fitted
from tallyhill.report.searched import find_pairs, folds_of
from tallyhill.scene.model import Scene, View
from tallyhill.steps import finish


def scene_of(frame, **view):
    roles = {name: "count" if name == "y" else "feature" for name in frame}
    return Scene(as_table(frame), roles, View(**{"x": "x", **view}))


def held_out(scene):
    return finish(of_stages(folds_of(scene), Fitted(scene).fit, scene.view.smoothing))


def logliks(scene):
    return {each.stage: each.loglik for each in held_out(scene).stages}


def table(n=60, seed=0):
    rng = np.random.default_rng(seed)
    x, z, g = rng.integers(0, 12, n), rng.uniform(size=n), rng.choice(["a", "b", "c"], n)
    return pd.DataFrame(
        {"x": x, "z": z, "g": g, "y": rng.poisson(np.exp(2 + np.sin(x / 2) * (g == "a") + z))}
    )


def grid(*sizes):
    frame = pd.DataFrame(product(*map(range, sizes)), columns=["x", "u", "v"][: len(sizes)])
    return frame.assign(y=np.random.default_rng(1).poisson(6, len(frame)))


@pytest.mark.slow
@pytest.mark.parametrize(("n", "smoothing"), [(60, 1), (60, 0.01), (14, 1)])
def test_each_figure_is_that_of_refits_through_the_api(n, smoothing):
    rows = table(n)
    scene, expected = (
        scene_of(rows, smoothing=smoothing),
        dict.fromkeys(["regression", "linear", "gam", "ga2m"], 0),
    )
    folds = fold_of_each_row(scene.dataset())
    assert np.bincount(folds).tolist() == approx([12] * 5 if n == 60 else [1] * n, abs=1)
    for fold in set(folds):
        train, test = rows[folds != fold], rows[folds == fold]
        models = [tallyhill.fit(train, "y ~ x"), tallyhill.fit(train, "y ~ .")]
        models += [tallyhill.fit_ga2m(train, "y", max_pairs=cap, smoothing=smoothing) for cap in (0, None)]
        for stage, model in zip(expected, models, strict=True):
            expected[stage] += stats.poisson.logpmf(test.y, model.predict(test)).sum()
    assert logliks(scene) == approx(expected, rel=1e-7)


def test_a_negative_binomial_is_scored_by_its_own_likelihood_and_not_compared_with_poisson():
    rows = table()
    scene, expected = scene_of(rows, model="negbin"), 0
    folds = fold_of_each_row(scene.dataset())
    for fold in range(5):
        model, test = tallyhill.fit(rows[folds != fold], "y ~ x", model="negbin"), rows[folds == fold]
        expected += stats.nbinom.logpmf(
            test.y, model.theta, model.theta / (model.theta + model.predict(test))
        ).sum()
    first, second, *_ = held_out(scene).stages
    assert (first.loglik, second.is_better) == (approx(expected), None)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rows", [table(), table(15), grid(6, 6).assign(g=lambda rows: rows.pop("u").map("abcdef".__getitem__))]
)
def test_the_order_of_rows_and_columns_and_the_spelling_of_levels_change_no_figure(rows):
    other = rows.sample(frac=1, random_state=1)[rows.columns[::-1]]
    other["g"] = other.g.map(dict(zip("abcdef", "zyxwvu", strict=True)))
    assert logliks(scene_of(other)) == approx(logliks(scene_of(rows)), rel=1e-6)


@pytest.mark.parametrize(
    "sizes", [(5, 5), (2, 25), (4, 10), (12, 12), (10, 15), (6, 7), (5, 5, 5), (2, 5, 4), (2, 2, 10)]
)
def test_neighbours_in_a_grid_are_in_different_folds_and_the_folds_are_even(sizes):
    folds = fold_of_each_row(scene_of(grid(*sizes)).dataset())
    assert np.ptp(np.bincount(folds)) <= 1
    for axis in range(len(sizes)):
        assert np.diff(folds.reshape(sizes), axis=axis).all()


def test_a_held_out_count_has_no_effect_on_the_smoothing_or_the_pairs_that_predict_it():
    rows = table(150)
    changed = rows.assign(y=rows.y.mask(rows.index == 7, 900))
    searches = []
    for each in (rows, changed):
        folds = folds_of(scene_of(each))
        searches.append(finish(folds.searched(next(k for k, test in enumerate(folds.tests) if test[7]))))
    before, after = searches
    assert before.model.pairs == after.model.pairs != []
    for key, term in before.fit.terms.items():
        assert np.array_equal(term.variances, after.fit.terms[key].variances)
        assert np.array_equal(before.model.tables[key], after.model.tables[key])
    on_all_rows = [tallyhill.fit_ga2m(each, "y").edf for each in (rows, changed)]
    assert on_all_rows[0] != approx(on_all_rows[1], rel=0.05)


@pytest.mark.parametrize("levels", ["ab", "aa"])
def test_a_row_whose_level_no_other_has_is_left_out_of_every_stage(levels):
    rows = table().assign(g=["alone", *(levels * 30)[1:]])
    scene = scene_of(rows)
    found, folds, expected = held_out(scene), fold_of_each_row(scene.dataset()), 0
    for fold in range(5):
        test = rows[(folds == fold) & (rows.g != "alone")]
        expected += stats.poisson.logpmf(
            test.y, tallyhill.fit(rows[folds != fold], "y ~ x").predict(test)
        ).sum()
    assert (found.rows, found.left_out, found.stages[0].loglik) == (59, 1, approx(expected))


def test_a_wide_table_with_no_residual_left_tests_no_pair_and_has_five_folds():
    rows = pd.read_csv(Path(__file__).parents[1] / "data/faults/wide.csv").iloc[:, :60]
    scene = scene_of(rows.rename(columns={"nests": "y"}), x="height")
    found = finish(find_pairs(scene)).found
    assert (found.stopped.key, found.evidence, len(folds_of(scene).tests)) == ("ga2m.too_few_to_tell", {}, 5)


@pytest.mark.parametrize("n", [1, 2, 3])
def test_a_table_of_a_few_rows_is_no_fault(n):
    found = held_out(scene_of(table(n)))
    assert found.rows + found.left_out == n
    assert not any(each.is_better for each in found.stages)


@pytest.mark.parametrize(
    ("columns", "view", "expected"),
    [
        ("xzgy", {}, "regression linear gam ga2m"),
        ("xy", {}, "regression gam"),
        ("xzgy", {"added": (".",)}, "regression gam ga2m"),
        ("xzgy", {"formula": "y ~ x * g"}, "regression gam ga2m"),
        ("gy", {"x": "g"}, "regression"),
        ("xzgy", {"model": "logistic"}, "regression"),
    ],
)
def test_a_stage_that_would_repeat_or_not_contain_the_one_before_is_left_out(columns, view, expected):
    scene = scene_of(table()[list(columns)], **view)
    assert stages_of(Fitted(scene).fit, scene.dataset_by_roles()) == expected.split()


def test_a_gain_is_clear_when_scipys_t_test_says_so():
    samples = np.random.default_rng(0).normal(0.4, 1, (100, 20))
    expected = stats.ttest_1samp(samples, 0, axis=1, alternative="greater").pvalue < 0.025
    assert list(map(is_clear_gain, samples)) == expected.tolist()


def test_the_stalls_groups_and_pair_are_better_and_its_curves_are_not():
    assert [each.is_better for each in held_out(examples.load("stall")).stages] == [None, True, False, True]


@pytest.mark.slow
def test_on_pure_noise_a_later_stage_is_seldom_called_better():
    rng = np.random.default_rng(3)
    tables = (table(40, seed).assign(y=rng.poisson(5, 40)) for seed in range(40))
    assert sum(any(each.is_better for each in held_out(scene_of(rows)).stages) for rows in tables) <= 2


def test_with_flexibility_the_fitted_deviance_falls_and_the_held_out_turns_up():
    rng, x = np.random.default_rng(0), np.linspace(0, 6, 60)
    scene = scene_of(pd.DataFrame({"x": x, "y": rng.poisson(np.exp(2 + np.sin(x)))}))
    stops = finish(of_smoothings(folds_of(scene), finish(find_pairs(scene)).found, [1e12, 1, 0]))
    straight, chosen, free = stops
    assert straight.df < chosen.df < free.df
    assert straight.fitted > chosen.fitted > free.fitted
    assert straight.held_out > chosen.held_out < free.held_out
    y, loose = scene.dataset().counts, replace(scene, view=replace(scene.view, smoothing=0))
    assert free.held_out == approx(2 * (stats.poisson.logpmf(y, y).sum() - logliks(loose)["gam"]))
