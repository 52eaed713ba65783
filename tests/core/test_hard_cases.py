"""Whatever a class draws gets the right fit, or a sentence on why there is none."""

import json
import math
from typing import get_args

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx

from tallyhill.formula import Model
from tests.paths import DATA

CASES = json.loads((DATA / "hard" / "reference.json").read_bytes())
FITTED = [name for name, case in CASES.items() if "poisson" in case]


@pytest.fixture
def fit(command):
    def run(name, model="poisson", *more):
        exposure = ["--exposure", "exposure"] if "exposure" in name else []
        path = DATA / "hard" / f"{name}.csv"
        status, result, err = command(
            "fit", path, "--target", "y", "--json", "--model", model, *exposure, *more
        )
        return result if status == 0 else {"status": {2: "refused"}[status], "notes": [err]}

    return run


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_every_model_ends_in_a_status_and_poisson_in_the_right_one(fit, name):
    assert fit(name)["status"] == CASES[name]["poisson_status"]
    for model in get_args(Model):
        result = fit(name, model, "--check", "--compare")
        assert result["status"] == "ok" or result["notes"], model
        assert (result["status"] == "refused") == (CASES[name]["poisson_status"] == "refused"), model


@pytest.mark.slow
@pytest.mark.parametrize("name", FITTED)
def test_a_model_that_contains_poisson_is_at_least_as_likely(fit, name):
    poisson = CASES[name]["poisson"]
    assert fit(name, "quasipoisson")["coef"] == approx(poisson["coef"], rel=1e-6, abs=1e-9)
    inflated, both = (fit(name, model, "--zero-features", "none") for model in ("zip", "zinb"))
    if name == "zero_except_middle":  # one count above zero cannot fix a slope
        assert inflated["status"] == both["status"] == "no_mle"
    else:
        assert inflated["loglik"] >= poisson["loglik"] - 1e-6
        assert both["loglik"] >= max(inflated["loglik"], fit(name, "negbin")["loglik"]) - 1e-6


@pytest.mark.parametrize("name", ["all_x_equal", "zero_except_middle", "huge_outlier_last", "too_few_zeros"])
def test_least_squares_and_logistic_regression_are_statsmodels(fit, name):
    table = pd.read_csv(DATA / "hard" / f"{name}.csv")
    design = np.column_stack([np.ones(len(table)), table.x])[:, : min(2, table.x.nunique())]
    line, chances = sm.OLS(table.y, design).fit(), sm.Logit(table.y > 0, design).fit(disp=False)
    for model, theirs in (("ols", line), ("logistic", chances)):
        ours = fit(name, model)
        assert [*ours["coef"].values(), ours["loglik"]] == approx([*theirs.params, theirs.llf], abs=1e-6)


@pytest.mark.parametrize("name", FITTED)
def test_poisson_and_negative_binomial_reach_the_right_maximum(fit, name):
    poisson, negbin = fit(name), fit(name, "negbin")
    for key, value in CASES[name]["poisson"].items():
        assert poisson[key] == approx(value, rel=1e-6, abs=1e-9), key
    if isinstance(CASES[name]["negbin"], str):
        assert (negbin["status"], negbin["theta"]) == ("boundary", None)
        assert negbin["coef"] == approx(poisson["coef"]) and "simpler model is enough" in " ".join(
            negbin["notes"]
        )
    else:
        for key, value in CASES[name]["negbin"].items():
            assert negbin[key] == approx(value, rel=1e-5), key


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("collinear", "“x2” is aliased (collinear)"),
        ("all_x_equal", "“x” is the same in every row"),
        ("level_all_zero", "x[b]"),
        ("zero_except_last", "along x"),
        ("zero_exposure", "1 row is left out"),
        ("zero_exposure_with_count", "Column “exposure”, row "),
        ("non_integer", "Column “y”, row "),
        ("negative_count", "Column “y”, row "),
    ],
)
def test_the_cause_is_named(fit, name, words):
    assert words in " ".join(fit(name)["notes"])


def test_a_runaway_is_not_shown_as_an_answer_but_the_rest_of_the_fit_is(fit):
    assert fit("zero_except_last")["coef"]["x"] is None
    found = fit("level_all_zero")
    assert found["coef"] == approx({"(Intercept)": math.log(3), "x[b]": None, "x[c]": math.log(7 / 3)})
    assert found["loglik"] == approx(-14.559061649)


def test_without_enough_zeros_zip_is_poisson_and_the_hurdle_is_not(fit):
    for name in ("no_zeros", "too_few_zeros"):
        found = fit(name, "zip", "--zero-features", "none")
        assert (found["status"], found["loglik"]) == ("boundary", approx(CASES[name]["poisson"]["loglik"]))
    hurdle = fit("no_zeros", "hurdle")
    assert [*hurdle["coef"].values(), hurdle["loglik"]] == approx([0.124582, 0.185262, -23.671992], abs=1e-5)
    assert fit("zero_except_middle", "zip")["status"] == "no_mle"
