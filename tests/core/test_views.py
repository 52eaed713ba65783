"""What the page draws, against SciPy and statsmodels."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats

from tallyhill import examples
from tallyhill.page.climb.scores import shared_score
from tallyhill.page.regression.summary import summary
from tallyhill.report.fitted import FittedScene
from tallyhill.report.grid import Frame
from tests.oracles import poisson_prediction_interval


def drawn(name, **view):
    scene = examples.load(name)
    x, y = scene.table[scene.view.x].values, scene.dataset().counts
    shown = summary(FittedScene(replace(scene, view=replace(scene.view, **view))), Frame((x.min(), x.max())))
    return x, y, shown


@pytest.mark.parametrize("model", ["poisson", "negbin"])
def test_the_hill_is_the_log_likelihood_for_standardised_x(model):
    x, y, shown = drawn("spread", model=model)
    hill, theta = shown["hill"], shown["theta"]
    b0, b1 = np.meshgrid(*(np.linspace(*hill[axis], hill["size"]) for axis in ("b0", "b1")))
    mean = np.exp(b0.ravel()[:, None] + b1.ravel()[:, None] * stats.zscore(x))
    law = stats.poisson(mean) if model == "poisson" else stats.nbinom(theta, theta / (theta + mean))
    assert hill["heights"] == approx(law.logpmf(y).sum(axis=1), rel=1e-6)
    assert (hill["slice"] is not None) == (model == "negbin")


def test_the_bands_and_the_line_are_right():
    x, y, shown = drawn("aids", show_bands=True)
    theirs = (
        sm.GLM(y, sm.add_constant(x), sm.families.Poisson())
        .fit()
        .get_prediction(sm.add_constant(shown["grid"]))
    )
    assert np.array(shown["bands"][0]["mean"]) == approx(theirs.conf_int().T, rel=1e-6)
    mixture = poisson_prediction_interval(np.log(theirs.predicted_mean), theirs.linpred.se_mean)
    assert np.array(shown["bands"][0]["count"]) == approx(mixture, abs=1)
    assert shown["line"]["lowest"]["y"] == approx(np.polyval(np.polyfit(x, y, 1), 1))


def test_one_peak_is_claimed_only_where_it_holds():
    for model, holds in [("poisson", True), ("logistic", True), ("zip", False), ("negbin", False)]:
        shown = drawn("zeros", model=model)[2]
        assert any("one maximum" in str(note) for note in shown["hill"]["notes"]) == holds


def test_all_three_scores_vanish_and_least_squares_in_one_step():
    line, logistic, poisson = (one["steps"] for one in shared_score(examples.load("seedlings")))
    assert len(line) == 2 and len(logistic) > 2 and len(poisson) > 2
    assert all(
        np.abs(s[-1]["score"]).max() < 1e-3 < np.abs(s[0]["score"]).max() for s in (line, logistic, poisson)
    )
