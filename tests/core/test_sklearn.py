"""The GA²M in scikit-learn."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from pytest import approx
from sklearn.compose import make_column_transformer
from sklearn.metrics import mean_poisson_deviance
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_dataframe_column_names_consistency, check_estimator

import tallyhill

GA2MRegressor = tallyhill.sklearn.GA2MRegressor
rng = np.random.default_rng(0)
X = pd.DataFrame(
    {
        "a": rng.uniform(-1, 1, 600),
        "g": pd.Categorical(rng.choice(["up", "down"], 600)),
        "t": rng.uniform(1, 5, 600),
    }
)
MEAN = (X.t * np.exp(1.5 + X.a * np.where(X.g == "up", 1, -1))).to_numpy()
Y = rng.poisson(MEAN)


@pytest.mark.slow
def test_scikit_learns_own_checks_pass():
    check_estimator(GA2MRegressor(), on_skip=None)
    check_dataframe_column_names_consistency("GA2MRegressor", GA2MRegressor())


def test_a_search_over_a_pipeline_finds_the_planted_pair():
    scaling = make_column_transformer(
        (StandardScaler(), ["a"]), remainder="passthrough", verbose_feature_names_out=False
    )
    pipeline = make_pipeline(scaling.set_output(transform="pandas"), GA2MRegressor(exposure="t"))
    grid = {"ga2mregressor__max_pairs": np.arange(2)}
    search = GridSearchCV(pipeline, grid, scoring="neg_mean_poisson_deviance", cv=3, error_score="raise").fit(
        X, Y
    )
    assert search.best_estimator_[-1].pairs_ == [("a", "g")]
    assert -search.best_score_ == approx(mean_poisson_deviance(Y, MEAN), rel=0.1)


def test_every_kind_of_x_gives_the_same_held_out_predictions():
    expected = cross_val_predict(GA2MRegressor(exposure="t"), X, Y, cv=2)
    assert np.abs(expected / MEAN - 1).mean() < 0.1
    coded = X.assign(g=X.g.cat.codes).to_numpy()
    for data in (pl.from_pandas(X), pa.table(X), X.to_numpy(), X.to_numpy().tolist(), coded):
        model = GA2MRegressor(exposure=2, categorical=[1], force=[(0, 1)])
        assert cross_val_predict(model, data, Y, cv=2) == approx(expected)


@pytest.mark.parametrize(
    ("options", "y", "words"),
    [
        ({}, -Y, "negative"),
        ({}, Y[1:], "599 values"),
        ({"exposure": 3}, Y, "no column “3”"),
        ({"link": "x"}, Y, "not one of"),
    ],
)
def test_bad_input_is_named(options, y, words):
    with pytest.raises(ValueError, match=words):
        GA2MRegressor(**options).fit(X, y)
