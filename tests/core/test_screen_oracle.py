"""The random user's oracle must itself be right where a fit goes to a boundary."""

from types import SimpleNamespace

import numpy as np
import pytest
from pytest import approx
from scipy import special, stats

from tests.asking import scene_of
from tools.oracle import Model


@pytest.mark.parametrize("theta", [1e-9, 1e-12, 1e-40])
def test_as_theta_goes_to_0_its_hurdle_is_the_logarithmic_series(theta):
    x, y = np.arange(6.0), np.array([0, 1, 1, 4, 0, 19])
    count = {"(Intercept)": np.log(theta) + 0.2, "x": 0.5}
    seen = SimpleNamespace(coefficients=count, zero={"(Intercept)": special.logit(0.7)}, theta=theta)
    model = Model(scene_of(y, {"model": "hurdle_negbin"}, x=x), seen)
    series = stats.logser(special.expit(0.2 + 0.5 * x))
    assert model.log_probabilities() == approx(np.log(np.where(y > 0, 0.7 * series.pmf(y), 0.3)))
    assert model.mean(model.rows, None) == approx(0.7 * series.mean())
