"""A result gives no rate for a count, loses no coefficient, and pickles nothing but what it was fitted to."""

import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx

import tallyhill
from tallyhill.export.scripts import statsmodels_script
from tallyhill.glm.models import MODELS
from tallyhill.sklearn import GA2MRegressor

RNG = np.random.default_rng(2)
N = 300
X, W, T = RNG.uniform(1, 3, (3, N))
G = RNG.choice(["a", "b"], N)
Y = RNG.poisson(T * np.exp(0.5 * X + 0.3 * (G == "b")))
TABLE = pd.DataFrame({"x": X, "g": G, "t": T, "y": Y})
SECRET = 123456.789


@pytest.mark.parametrize(
    "fit",
    [
        lambda: tallyhill.fit(TABLE, "y", exposure="t"),
        lambda: tallyhill.fit(TABLE, "y ~ x + g + offset(log(t))"),
        lambda: tallyhill.fit(TABLE, "y ~ x + g + offset(log(t / 2) + log(2))"),
        lambda: tallyhill.fit_ga2m(TABLE, "y", exposure="t"),
    ],
)
def test_a_prediction_needs_its_exposure(fit):
    model, without = fit(), TABLE[["x", "g"]]
    with pytest.raises(tallyhill.InputError, match=r"“t”.*exposure=1\."):
        model.predict(without)
    assert model.predict(without, exposure=1) * T == approx(model.predict(TABLE))
    assert model.predict(TABLE).sum() == approx(Y.sum(), rel=1e-3)


def test_an_exposure_that_was_given_by_its_values_is_needed_too():
    model = tallyhill.fit({"x": X}, Y, exposure=T)
    with pytest.raises(tallyhill.InputError, match="exposure=1"):
        model.predictions({"x": [2]})
    assert model.predict().sum() == approx(Y.sum())


def test_the_estimator_needs_its_exposures_column():
    model = GA2MRegressor(exposure="t").fit(TABLE[["x", "t"]], Y)
    with pytest.raises(ValueError, match="missing:\n- t"):
        model.predict(TABLE[["x"]])


def marked():
    """With marks in a column of names, in a row with no count, and in a level that no row has."""
    table = TABLE.assign(name=[f"SECRET {k}" for k in range(N)])
    table.loc[0] = [SECRET, "SECRET row", 1.0, np.nan, "SECRET"]
    return table.assign(g=pd.Categorical(table.g, ["SECRET level", "b", "SECRET row", "a"]))


def reopened(result):
    stored = pickle.dumps(result)
    assert b"SECRET" not in stored
    assert np.float64(SECRET).tobytes() not in stored
    return pickle.loads(stored)


@pytest.mark.slow
@pytest.mark.parametrize("model", MODELS)
def test_a_pickled_regression_holds_only_the_cells_that_it_was_fitted_to(model):
    table = marked().assign(pay=SECRET, w=W)
    table.loc[1, ["x", "g"]] = [np.nan, "SECRET level"]
    by_features = tallyhill.fit(table, "y", features=["x", "g"], exposure="t", model=model)
    by_formula = tallyhill.fit(table, "y ~ . - name - pay - w - t", model=model)
    for fit in (by_features, by_formula):
        twin = reopened(fit)
        assert twin.summary(drop1=True) == fit.summary(drop1=True)
        assert twin.predict(TABLE) == approx(fit.predict(TABLE))
        assert twin.predict() == approx([np.nan, *fit.predict()[1:]], nan_ok=True)


def test_the_check_tries_other_columns_though_a_predictor_has_a_missing_cell():
    table = TABLE.assign(x=[np.nan, *X[1:]])
    fit = tallyhill.fit(table, "y", features=["x"], exposure="t")
    assert fit.check().add_terms == ["g"]
    assert reopened(fit).check().add_terms == []


def test_a_pickled_ga2m_holds_neither_a_column_that_it_set_aside_nor_a_row_that_it_left_out():
    model = tallyhill.fit_ga2m(marked(), "y", exposure="t", force=[("x", "g")])
    assert reopened(model).predict(TABLE) == approx(model.predict(TABLE))
    rows = marked()[1:]
    estimator = GA2MRegressor(exposure="t").fit(rows.drop(columns="y"), rows.y)
    assert reopened(estimator).predict(rows.drop(columns="y")) == approx(
        estimator.predict(rows.drop(columns="y"))
    )


@pytest.mark.parametrize("name", ["(Intercept)", "g[b]", "x:t", "log(x)"])
def test_a_column_named_as_another_coefficient_takes_backticks(name):
    fit = tallyhill.fit(TABLE.assign(**{name: W}), f"y ~ g + log(x) + `{name}` + x:t")
    names = ["(Intercept)", "g[b]", "log(x)", f"`{name}`", "x:t"]
    design = np.column_stack([np.ones(N), G == "b", np.log(X), W, X * T])
    expected = dict(zip(names, sm.Poisson(Y, design).fit(disp=0).params, strict=True))
    assert fit.coef == approx(expected)
    assert list(fit.intervals()) == list(fit.covariance()) == names
    script = {}
    exec(statsmodels_script(fit._fit), script)
    assert dict(script["fit"].params) == approx(expected)


def test_levels_that_spell_one_name_keep_a_coefficient_each():
    rng = np.random.default_rng(0)
    table = {"g": rng.choice(["0", "a", "a]:h[b"], N), "h": rng.choice(["0", "b"], N), "y": Y}
    assert len(tallyhill.fit(table, "y ~ g * h").coef) == 6


def test_a_mean_beyond_any_count_has_no_prediction_interval():
    found = tallyhill.fit(TABLE, "y ~ x").predictions({"x": [2, 200]}, interval="prediction")
    assert [*np.isnan(found["high"])] == [False, True]
