"""`smoothing`, against unpenalised regressions and the hat matrix."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx

import tallyhill
from tallyhill import examples
from tallyhill.cli import main
from tallyhill.ga2m import smoothing
from tallyhill.sklearn import GA2MRegressor
from tests.asking import Asker

RNG = np.random.default_rng(0)
X, G = RNG.choice([0, 1, 2, 4, 8, 16, 30.0], 200), RNG.choice(["a", "b"], 200)
ROWS = pd.DataFrame({"x": X, "g": G, "y": RNG.poisson(np.exp(2 + np.sin(X) + X / 20 * (G == "a")))})
NOISE = ROWS.assign(y=RNG.poisson(8, 200))


@pytest.fixture(params=["jointly", "by backfitting"])
def either_way(request, monkeypatch):
    if request.param == "by backfitting":
        monkeypatch.setattr(smoothing, "_MOST_JOINT_WORK", 0)
        return 0.03
    return 1e-4


@pytest.mark.parametrize("rows", [ROWS, NOISE])
def test_no_smoothing_is_maximum_likelihood_even_on_noise(rows, either_way):
    model = tallyhill.fit_ga2m(rows, "y", force=[("x", "g")], smoothing=0)
    expected = smf.glm("y ~ C(x) * g", rows, family=sm.families.Poisson()).fit()
    assert model.predict(rows) == approx(expected.fittedvalues.to_numpy(), rel=either_way)
    assert model.edf == approx(14, abs=0.01)


@pytest.mark.parametrize("x", [np.arange(30.0) ** 2, np.append(np.arange(29.0), np.nan)])
def test_with_no_smoothing_a_curve_passes_through_every_point(x):
    rows = {"x": x, "y": NOISE.y[:30].to_numpy()}
    model = tallyhill.fit_ga2m(rows, "y", smoothing=0)
    assert (model.predict(rows), model.edf) == (approx(rows["y"], rel=1e-3), approx(30, abs=0.01))
    assert np.isfinite(model.terms()[("x",)]["value"]).all()


def test_the_fit_does_not_jump_as_the_smoothing_passes_1():
    rows = {"x": np.arange(30.0), "y": ROWS.y[:30].to_numpy()}
    below, chosen, above = (
        tallyhill.fit_ga2m(rows, "y", smoothing=s).predict(rows) for s in (0.999, 1, 1.001)
    )
    assert (below, above) == (approx(chosen, rel=0.02), approx(chosen, rel=0.02))


@pytest.mark.parametrize("vast", [1e12, np.inf])
def test_vast_smoothing_leaves_lines_that_are_straight_in_unevenly_spaced_values(vast, either_way):
    model, x = tallyhill.fit_ga2m(ROWS, "y", force=[("x", "g")], smoothing=vast), np.unique(X)
    slopes = [np.diff(np.log(model.predict({"x": x, "g": [g] * 7}))) / np.diff(x) for g in "ab"]
    assert np.ptp(slopes, axis=1) == approx([0, 0], abs=1e-7)
    assert slopes[0][0] - slopes[1][0] > 0.02
    assert 3 < model.edf <= 4


@pytest.mark.parametrize(("n", "factor"), [(80, 1), (80, 30), (80, 0.01), (24, 0.01)])
def test_the_effective_df_is_the_trace_of_the_hat_matrix_of_the_scaled_penalty(n, factor):
    rng = np.random.default_rng(1)
    a, b = rng.uniform(-1, 1, (2, n))
    rows = {"a": a, "b": b, "y": rng.poisson(np.exp(2 + np.sin(3 * a) + a * b))}
    chosen, model = (tallyhill.fit_ga2m(rows, "y", force=[("a", "b")], smoothing=s) for s in (1, factor))
    columns, penalties, fit = [np.ones(n)], [0], model._search.fit
    for key, term in chosen._search.fit.terms.items():
        codes = [bins.codes for bins in model._search.model.bins(key)] + [0]
        for (i, j), variance in np.ndenumerate(term.variances):
            columns.append(fit.terms[key].across[codes[0], i] * fit.terms[key].up[codes[1], j])
            penalties.append(
                chosen._search.fit.dispersion / variance * (factor if i or j else min(factor, 1))
            )
        added = fit.terms[key].variances[len(term.variances) :, 0]
        columns += list(fit.terms[key].across[codes[0], len(term.variances) :].T)
        penalties += list(fit.dispersion / added)
    design, mean = np.transpose(columns), model.predict(rows)
    inverse = np.linalg.inv(design.T * mean @ design + np.diag(penalties))
    assert model.edf == approx(np.trace(design @ inverse @ design.T * mean), rel=1e-4)
    if factor != 1:
        working = np.log(mean) + (rows["y"] - mean) / mean
        assert design @ inverse @ (design.T * mean) @ working == approx(np.log(mean), abs=2e-3)


@pytest.mark.parametrize("link", ["identity", "logit"])
def test_the_other_links_are_unpenalised_too(link):
    rows = NOISE.assign(y=(NOISE.y > 8) * 1)[["x", "y"]]
    expected = rows.groupby("x").y.transform("mean").to_numpy()
    assert tallyhill.fit_ga2m(rows, "y", link=link, smoothing=0).predict(rows) == approx(expected, abs=1e-4)


@pytest.mark.parametrize("bad", [-1, np.nan, "1", None, True])
def test_a_bad_value_is_refused(bad):
    with pytest.raises(ValueError, match="smoothing must be a number, 0 or more"):
        tallyhill.fit_ga2m(ROWS, "y", smoothing=bad)


def test_the_command_and_the_estimator_take_it(tmp_path, capsys):
    straight, path = tallyhill.fit_ga2m(ROWS, "y", smoothing=1e9), str(tmp_path / "rows.csv")
    assert straight.deviance(ROWS) > 2 * tallyhill.fit_ga2m(ROWS, "y").deviance(ROWS)
    ROWS.to_csv(path, index=False)
    main(["ga2m", path, "--target", "y", "--smoothing", "1e9", "--test", path, "--json"])
    assert json.loads(capsys.readouterr().out)["test_deviance"] == approx(straight.deviance(ROWS))
    features = ROWS[["x", "g"]]
    assert GA2MRegressor(smoothing=1e9).fit(features, ROWS.y).predict(features) == approx(
        straight.predict(ROWS)
    )


@pytest.mark.parametrize(("factor", "key"), [(1, "stages.finding.gam"), (1e12, "stages.finding.stiff")])
def test_effects_that_are_held_straight_are_not_called_free_to_bend(factor, key):
    scene = examples.load("aids")
    scene = replace(scene, view=replace(scene.view, smoothing=factor))
    stage = Asker()("stage", scene, stage="gam", frame={"x": [1, 9], "exposure": 1})
    assert stage["steps"][-1]["finding"]["key"] == key
    assert {sweep["finding"]["key"] for sweep in stage["steps"][:-1]} <= {"stages.finding.gam"}
