"""The special functions, against SciPy."""

import numpy as np
import pytest
from pytest import approx
from scipy import special as theirs
from scipy import stats

from tallyhill import special


@pytest.mark.parametrize("theta", [0.01, 1, 7.5, 3000])
def test_log_rising_and_its_derivatives(theta):
    y = np.array([0, 1, 2, 17, 2047, 2049, 1e5, 1e9])
    value, slope, bend = special.log_rising(y, theta)
    digamma = theta * (theirs.digamma(y + theta) - theirs.digamma(theta))
    trigamma = theta**2 * (theirs.polygamma(1, y + theta) - theirs.polygamma(1, theta))
    assert value == approx(
        theirs.gammaln(y + theta) - theirs.gammaln(theta) - y * np.log(theta), rel=1e-10, abs=1e-9
    )
    assert slope == approx(digamma - y, rel=1e-10, abs=1e-9)
    assert bend == approx(digamma + trigamma, rel=1e-8, abs=1e-9)


@pytest.mark.parametrize("df", [1, 2.5, 7, 120, 50_000])
@pytest.mark.parametrize("at", [0, 0.3, 1.9, 6, 30])
def test_tails(at, df):
    def close(value):
        return approx(value, rel=1e-8, abs=1e-300)

    assert special.normal_tail(at) == close(stats.norm.sf(at))
    assert special.t_tail(at, df) == close(stats.t.sf(at, df))
    assert special.f_tail(at, 3, df) == close(stats.f.sf(at, 3, df))
    assert special.chi2_tail(at * df, df) == close(stats.chi2.sf(at * df, df))
    assert special.t_95(df) == close(stats.t.isf(0.025, df))


def test_softplus_and_sigmoid_do_not_overflow():
    x = np.array([-800, -30, 0, 2, 800.0])
    assert special.softplus(x) == approx(np.logaddexp(0, x))
    assert special.sigmoid(x) == approx(theirs.expit(x))
