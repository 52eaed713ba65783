"""The public Python API and the command's text."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx

import tallyhill
from tests.oracles import poisson_by_scipy
from tests.paths import DATA

DOCTORS = DATA / "counts" / "doctors.csv"


def test_lists_arrays_mappings_and_frames_give_the_same_fit():
    x, y = [1, 2, 3, 4, 5], [2, 3, 7, 8, 15]
    frame = pd.DataFrame({"x": x, "y": y})
    for given in [
        (x, y),
        (np.c_[x], np.array(y)),
        ({"x": x}, y),
        (frame, "y"),
        (frame, frame.y),
        (frame.x, frame.y),
    ]:
        fit = tallyhill.fit(*given)
        assert [*fit.coef.values(), fit.loglik] == approx(poisson_by_scipy(x, y))


def test_squares_logs_products_and_intervals_match_statsmodels():
    doctors = pd.read_csv(DOCTORS)
    features = ["smoker", "age", "age:smoker", "age^2", "log(age)"]
    ours = tallyhill.fit(doctors, "deaths", features=features, exposure="person_years")
    formula = "deaths ~ smoker + age + age:smoker + I(age**2) + np.log(age)"
    theirs = smf.glm(formula, doctors, family=sm.families.Poisson(), exposure=doctors.person_years).fit(
        tol=1e-12
    )
    assert np.array(list(ours.intervals().values())) == approx(theirs.conf_int().to_numpy(), rel=1e-5)
    assert ours.predict(doctors) == approx(theirs.fittedvalues.to_numpy())


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"target": "z"}, "no column “z”"),
        ({"target": [1, 2]}, "has 2 values"),
        ({"target": "y", "model": "gamma"}, "not one of"),
        ({"target": "y", "features": "log(x)"}, "row 1: 0 has no logarithm"),
        ({"target": "y", "features": "y"}, "two roles"),
    ],
)
def test_a_wrong_argument_is_named(arguments, words):
    with pytest.raises(tallyhill.InputError, match=words):
        tallyhill.fit({"x": [0, 1, 2], "y": [1, 2, 4]}, **arguments)


def test_the_summary_reads_the_rate_ratio_in_words(command):
    status, text, _ = command("fit", DOCTORS, "--target", "deaths", "--exposure", "person_years", "--check")
    assert status == 0 and "For smoker = yes against no, the rate is 50% higher" in text and "age^2" in text


def test_a_missing_file_is_one_message(command, tmp_path):
    status, out, err = command("ga2m", tmp_path / "none.csv", "--target", "y")
    assert (status, out, err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("fit", [tallyhill.fit, tallyhill.fit_ga2m])
def test_dates_are_no_values_for_a_column_of_numbers(fit):
    fitted = fit({"x": np.arange(12.0), "y": np.arange(12) % 5}, "y")
    with pytest.raises(tallyhill.InputError, match="holds dates"):
        fitted.predict({"x": np.array(["2020-01-01"], "datetime64[D]")})
