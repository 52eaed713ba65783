"""The public API gives what R gives. tests/data/textbook/results.R wrote the expected values."""

import json
import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import tallyhill
from tests.paths import DATA, reference

CASES = json.loads((DATA / "textbook" / "results.json").read_bytes())


class Case:
    def __init__(self, number):
        self.r = CASES[number]
        self.data = pd.read_csv(reference(self.r["table"] + ".csv"))
        for name in self.data.select_dtypes("str"):  # declared as R had them: in code-point order
            self.data[name] = pd.Categorical(self.data[name], ordered=True)
        self.fit = self.fitted(self.r["formula"], base=self.r.get("base"))

    def fitted(self, formula, **options):
        return tallyhill.fit(self.data, formula, model=self.r["model"], **options)

    def expected(self, key):
        """R's JSON has a lone value outside a list, and null for NA."""
        return np.atleast_1d(np.array(self.r[key], dtype=float))


_case = cache(Case)


@pytest.fixture(params=range(len(CASES)), ids=[f"{r['model']} {r['formula']}" for r in CASES])
def case(request):
    return _case(request.param)


def test_at_least_thirty_formulas_need_no_table_from_outside():
    assert len({r["formula"] for r in CASES if (DATA / f"{r['table']}.csv").exists()}) >= 30


def test_glm(case):
    fit, r = case.fit, case.r
    assert [re.sub(r"[][]", "", name) for name in fit.coef] == r["names"]
    assert list(fit.coef.values()) == approx(r["coef"], rel=1e-6, abs=1e-9)
    assert list(fit.se.values()) == approx(r["se"], rel=1e-6)
    assert list(fit.p.values()) == approx(r["p"], rel=1e-5)
    for figure in ("deviance", "null_deviance", "df_resid"):
        assert getattr(fit, figure) == approx(r[figure], rel=1e-6, abs=1e-9)
    assert fit.aic == (None if r["aic"] is None else approx(r["aic"]))


def test_anova(case):
    found = tallyhill.anova(case.fitted(case.r["smaller"]), case.fit)
    assert {"df": found.df, "statistic": found.statistic, "p": found.p} == approx(case.r["anova"], rel=1e-6)


def test_drop1(case):
    found, expected = case.fit.drop1(), case.r["drop1"]
    assert [(row["term"], row["df"]) for row in found] == [(row["term"], row["df"]) for row in expected]
    for key in ("statistic", "p"):
        assert [row[key] for row in found] == approx([row[key] for row in expected], rel=1e-6, abs=1e-12)


@pytest.mark.slow
def test_confint(case):
    """R interpolates along the profile, so an end is held to a ten-thousandth of a standard error."""
    expected = case.expected("profile")
    found = np.array(list(case.fit.intervals("profile").values()))
    assert np.abs((found - expected) / case.expected("se")[:, None]).max() < 1e-4


def test_sandwich(case):
    robust = case.fitted(case.r["formula"], base=case.r.get("base"), robust=True)
    if case.fit.df_resid == 0:  # R gives rounding error
        assert set(robust.se.values()) == {None} and not case.expected("robust_se").max() > 1e-6
    else:
        assert list(robust.se.values()) == approx(case.r["robust_se"], rel=1e-6)


def test_predict(case):
    rows = case.data.iloc[case.r["rows"]].drop(columns=case.r["formula"].split()[0])
    found = case.fit.predictions(rows)
    for key in ("link", "link_se", "mean"):
        assert found[key] == approx(case.expected(key), rel=1e-6)
    assert case.fit.predict(rows) == approx(case.expected("mean"), rel=1e-6)


def test_hatvalues_and_cooks_distance(case):
    found = case.fit.influence()
    for key in ("leverage", "cooks_distance"):
        assert found[key][case.r["rows"]] == approx(case.expected(key), rel=1e-6, nan_ok=True)
