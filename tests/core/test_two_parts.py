"""Models with a zero part, against pscl: an offset in either part, and the negative binomial hurdle."""

import json

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import optimize, special, stats

import tallyhill
from tallyhill.notes import InputError
from tests.paths import DATA

SHIPS = pd.read_csv(DATA / "counts/ships.csv").query("service > 0").reset_index(drop=True)
TABLES = {"ships": SHIPS, "quine": pd.read_csv(DATA / "counts/quine.csv")}
CASES = json.loads((DATA / "textbook/two_parts.json").read_text())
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
    with pytest.raises(InputError, match=r"offset|exposure"):
        tallyhill.anova(smaller, tallyhill.fit(SHIPS, "incidents ~ 1 | period", model="hurdle"))
    free = tallyhill.fit(SHIPS, "incidents ~ 1 | log(service)", model="hurdle")
    assert tallyhill.anova(smaller, free).statistic == approx(2 * (free.loglik - smaller.loglik))


def test_a_curve_with_both_offsets_is_drawn_at_one_exposure():
    ours = tallyhill.fit(SHIPS, BOTH, model="hurdle")
    assert "service" in ours.plot().axes[0].get_title("left")
    assert ours.check().text and ours.compare()["hurdle"] == approx(ours.aic)


def hurdled(seed, draw, n=400, share=0.7):
    """`draw` gives counts from a generator and x. Its zeros are drawn again, and the hurdle makes its own."""
    rng = np.random.default_rng(seed)
    x, y = rng.uniform(-1, 1, n), np.zeros(n)
    while not y.all():
        y = np.where(y > 0, y, draw(rng, x))
    return {"x": x, "y": y * (rng.random(n) < share)}


def overdispersed(rng, x):
    return rng.negative_binomial(1, 1 / (1 + np.exp(0.7 + 0.5 * x)))


def test_without_overdispersion_it_is_the_poisson_hurdle():
    data = hurdled(0, lambda rng, x: rng.binomial(8, special.expit(x)))
    ours, simpler = (tallyhill.fit(data, "y ~ x", model=model) for model in ("hurdle_negbin", "hurdle"))
    assert (ours.status, ours.theta) == ("boundary", None) and "θ goes to infinity" in ours.notes[0]
    assert (ours.coef, ours.aic) == (approx(simpler.coef), approx(simpler.aic + 2))
    assert ours.predictions()["high"] == approx(simpler.predictions()["high"], rel=0.01)


def test_as_theta_goes_to_0_it_is_the_logarithmic_series():
    data = hurdled(1, lambda rng, x: rng.logseries(special.expit(1 + x + rng.normal(size=len(x)))))
    x, y = (values[data["y"] > 0] for values in data.values())
    best = optimize.minimize(
        lambda b: -stats.logser.logpmf(y, special.expit(b[0] + b[1] * x)).sum(), [1, 1], jac="3-point"
    )
    ours, share = tallyhill.fit(data, "y ~ x | 1", model="hurdle_negbin"), len(y) / 400
    assert ours.status == "boundary" and "logarithmic series" in ours.notes[0]
    assert ours.coef == {"(Intercept)": None, "x": approx(best.x[1], abs=1e-5)}
    assert ours.loglik == approx(stats.bernoulli.logpmf(data["y"] > 0, share).sum() - best.fun, rel=1e-9)
    found = ours.predictions({"x": [0]})
    assert found["mean"] == approx(share * stats.logser.mean(special.expit(best.x[0])), rel=1e-5)
    assert 0.75 < found["low"][0] / found["mean"][0] < 1 < found["high"][0] / found["mean"][0] < 1.35
    assert next(iter(ours.compare())) == "hurdle_negbin"


def test_with_no_zeros_it_is_the_truncated_negative_binomial():
    data = hurdled(2, overdispersed, share=1)

    def loglik(b):
        base = stats.nbinom(np.exp(b[2]), special.expit(b[2] - b[0] - b[1] * data["x"]))
        return (base.logpmf(data["y"]) - base.logsf(0)).sum()

    best = optimize.minimize(lambda b: -loglik(b), [0, 0, 0], jac="3-point")
    ours = tallyhill.fit(data, "y ~ x", model="hurdle_negbin")
    assert (ours.status, ours.loglik) == ("boundary", approx(-best.fun, rel=1e-9))


def test_the_interval_of_the_mean_allows_for_theta():
    """With an intercept alone the mean is the sample's, whose error is known."""
    data = hurdled(3, overdispersed, n=2000)
    found = tallyhill.fit(data, "y ~ 1", model="hurdle_negbin").predictions({"x": [0]})
    assert found["high"] - found["low"] == approx(2 * 1.96 * stats.sem(data["y"]), rel=0.05)


@pytest.mark.slow
@pytest.mark.parametrize("model", ["hurdle", "negbin"])
def test_the_diagnosis_leads_to_it(model):
    data = hurdled(4, overdispersed, n=600, share=0.95)
    assert tallyhill.fit(data, "y ~ x", model=model).check().use_model == "hurdle_negbin"
    assert tallyhill.fit(data, "y ~ x", model="hurdle_negbin").check().use_model is None
