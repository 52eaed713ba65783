"""Models with a zero part, against pscl: an offset in either part, and the negative binomial hurdle."""

import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import tallyhill
from tallyhill.glm.models import MODELS
from tallyhill.notes import InputError
from tests.paths import DATA

SHIPS = pd.read_csv(DATA / "counts/ships.csv").query("service > 0").reset_index(drop=True)
TABLES = {"ships": SHIPS, "quine": pd.read_csv(DATA / "counts/quine.csv")}
CASES = [c for c in json.loads((DATA / "textbook/two_parts.json").read_text()) if c["model"] in MODELS]
BOTH = "incidents ~ period + offset(log(service)) | period + offset(log(service))"


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['model']}, {case['table']}")
def test_the_fit_is_pscls(case):
    table = TABLES[case["table"]]
    ours = tallyhill.fit(table, case["formula"], model=case["model"])
    assert (ours.status, ours.df_resid) == ("ok", case["df"])
    assert ours.loglik == approx(case["loglik"], rel=1e-9)
    assert [ours.theta] * (ours.theta is not None) == approx(case["theta"], rel=1e-5)
    assert ours.coefficients()["estimate"] == approx(case["coef"], abs=1e-5)
    assert ours.coefficients()["se"] == approx(case["se"], rel=1e-4)
    assert ours.predict(table[:5]) == approx(case["means"], rel=1e-5)
    assert ours.residuals()[:5] == approx(case["pearson"], abs=1e-5)
    found = ours.predictions(table[:5])
    assert (found["low"] < case["means"]).all() and (found["high"] > case["means"]).all()


def test_a_given_exposure_goes_to_both_parts():
    ours = tallyhill.fit(SHIPS, BOTH, model="hurdle")
    new = SHIPS[:3]
    assert ours.predict(new[["period"]], exposure=50) == approx(ours.predict(new.assign(service=50)))


def test_the_summary_says_which_part_has_the_offset():
    ours = tallyhill.fit(SHIPS, "incidents ~ period + offset(log(service))", model="hurdle")
    assert "count part is ~ period + offset(log(service)), and the zero part is ~ period." in ours.summary()
    assert (
        "zero part is ~ period + offset(log(service))."
        in tallyhill.fit(SHIPS, BOTH, model="hurdle").summary()
    )


def test_a_zero_offset_with_no_value_is_refused_and_a_blank_is_left_out():
    formula = "incidents ~ 1 | offset(log(t))"
    with pytest.raises(InputError, match=r"row 3, offset\(log\(t\)\)"):
        tallyhill.fit(SHIPS.assign(t=np.where(SHIPS.index == 2, 0, 2)), formula, model="zip")
    assert tallyhill.fit(SHIPS.assign(t=np.where(SHIPS.index == 2, np.nan, 2)), formula, model="zip").n == 33


def test_models_whose_zero_offsets_differ_are_not_nested():
    smaller = tallyhill.fit(SHIPS, "incidents ~ 1 | offset(log(service))", model="hurdle")
    with pytest.raises(InputError, match="offset|exposure"):
        tallyhill.anova(smaller, tallyhill.fit(SHIPS, "incidents ~ 1 | period", model="hurdle"))
    free = tallyhill.fit(SHIPS, "incidents ~ 1 | log(service)", model="hurdle")
    assert tallyhill.anova(smaller, free).statistic == approx(2 * (free.loglik - smaller.loglik))


def test_a_curve_with_both_offsets_is_drawn_at_one_exposure():
    ours = tallyhill.fit(SHIPS, BOTH, model="hurdle")
    assert "service" in ours.plot().axes[0].get_title("left")
    assert ours.check().text and ours.compare()["hurdle"] == approx(ours.aic)
