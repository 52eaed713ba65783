"""What results give to programs and notebooks: tables, covariances, residuals, displays and pickles."""

import pickle
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx

import tallyhill
from tallyhill.glm.models import MODELS
from tests.oracles import poisson_prediction_interval
from tests.paths import DATA

DOCTORS = pd.read_csv(DATA / "counts" / "doctors.csv")


def simulated(n=300):
    rng = np.random.default_rng(1)
    x, g, t = rng.uniform(1, 5, n), rng.choice(["a", "b", "c"], n), rng.uniform(1, 3, n)
    rate = t * np.exp(0.5 + 0.3 * x * np.where(g == "b", -1, 1)) * rng.gamma(4, 1 / 4, n)
    return pd.DataFrame({"x": x, "g": g, "t": t, "y": rng.poisson(rate) * (rng.random(n) > 0.3)})


def cells(result):
    """The text of each row of the tables that a notebook shows."""
    rows = ElementTree.fromstring(result._repr_html_()).iter("tr")
    return [["".join(cell.itertext()) for cell in row] for row in rows]


@pytest.mark.parametrize("robust", [False, True])
def test_the_table_the_covariance_and_the_residuals_match_statsmodels(robust):
    data = simulated()
    data.loc[[0, 7], "x"] = np.nan
    ours = tallyhill.fit(data, "y ~ g + x", exposure="t", robust=robust)
    model = smf.glm("y ~ g + x", data.dropna(), family=sm.families.Poisson(), exposure=data.dropna().t)
    theirs = model.fit(tol=1e-13, cov_type="HC0" if robust else "nonrobust")
    table = pd.DataFrame(ours.coefficients())
    expected = np.column_stack([theirs.params, theirs.bse, theirs.tvalues, theirs.pvalues, theirs.conf_int()])
    assert table[["estimate", "se", "statistic", "p", "low", "high"]].to_numpy() == approx(expected)
    names = ["(Intercept)", "g[b]", "g[c]", "x"]
    assert pl.DataFrame(ours.coefficients())["term"].to_list() == names
    covariance = pd.DataFrame(ours.covariance())
    assert [*covariance.index] == [*covariance.columns] == names
    assert covariance.to_numpy() == approx(theirs.cov_params().to_numpy())
    assert np.array(ours.covariance(robust=False)) == approx(model.fit(tol=1e-13).cov_params().to_numpy())
    for kind in ("deviance", "pearson", "response"):
        by_row = getattr(theirs, f"resid_{kind}").reindex(data.index).to_numpy()
        assert ours.residuals(kind) == approx(by_row, nan_ok=True)
    assert ours.predict() == approx(theirs.fittedvalues.reindex(data.index).to_numpy(), nan_ok=True)
    profile = ours.coefficients("profile")
    assert [*zip(profile["low"], profile["high"], strict=True)] == [*ours.intervals("profile").values()]


def test_both_parts_of_a_zero_model_match_statsmodels():
    data = simulated()
    ours, design = tallyhill.fit(data, "y ~ x | x", model="zip"), sm.add_constant(data.x.to_numpy())
    model = sm.ZeroInflatedPoisson(data.y.to_numpy(), design, exog_infl=design)
    theirs = model.fit(method="bfgs", gtol=1e-9, maxiter=500, disp=False)
    table, count_first = ours.coefficients(), [2, 3, 0, 1]
    assert [*table["part"]] == ["count", "count", "zero", "zero"]
    assert table["estimate"] == approx(theirs.params[count_first], rel=1e-4)
    information = -sm.tools.numdiff.approx_hess(theirs.params, model.loglike)
    covariance = np.linalg.inv(information)[np.ix_(count_first, count_first)]
    assert [*ours.covariance()] == ["count_(Intercept)", "count_x", "zero_(Intercept)", "zero_x"]
    assert np.array(ours.covariance()) == approx(covariance, rel=1e-3)
    assert ours.residuals() == approx(theirs.resid / np.sqrt(theirs.predict(which="var")), abs=1e-4)
    with pytest.raises(tallyhill.InputError, match="no agreed deviance"):
        ours.residuals("deviance")


def test_intervals_for_the_mean_and_for_a_new_count_match_statsmodels_and_scipy():
    data, new = simulated(), pd.DataFrame({"x": np.linspace(0, 6, 2500), "t": 2.0})
    poisson = tallyhill.fit(data, "y ~ x", exposure="t")
    theirs = smf.glm("y ~ x", data, family=sm.families.Poisson(), exposure=data.t).fit(tol=1e-13)
    frame = theirs.get_prediction(new, exposure=new.t).summary_frame()
    for end, name in (("low", "lower"), ("high", "upper")):
        assert poisson.predictions(new)[end] == approx(frame[f"mean_ci_{name}"].to_numpy())
    counts, link = poisson.predictions(new, interval="prediction"), theirs.get_prediction(new).linpred
    mixture = poisson_prediction_interval(np.log(frame["mean"][::50]), link.se_mean[::50])
    assert np.mean(np.array([counts["low"], counts["high"]])[:, ::50] == mixture) > 0.9
    line = tallyhill.fit(data, "y ~ x", model="ols").predictions(new, interval="prediction")
    expected = smf.ols("y ~ x", data).fit().get_prediction(new).conf_int(obs=True)
    assert np.column_stack([line["low"], line["high"]]) == approx(expected)
    with pytest.raises(tallyhill.InputError, match="no prediction interval"):
        tallyhill.fit(data, "y ~ x", model="logistic").predictions(interval="prediction")


def test_what_has_no_finite_estimate_has_no_variance_and_no_interval():
    runaway = tallyhill.fit({"g": [*"aaabbb"], "y": [2, 3, 4, 0, 0, 0]}, "y")
    assert np.array(runaway.covariance()) == approx(np.array([[1 / 9, np.nan], [np.nan] * 2]), nan_ok=True)
    assert [*np.isnan(runaway.predictions()["high"])] == [False] * 3 + [True] * 3
    no_extra_zeros = tallyhill.fit({"y": [2, 3, 4]}, "y", model="zinb")
    assert np.diag(no_extra_zeros.covariance()) == approx([1 / 9, np.nan], nan_ok=True)


def test_looking_rows_up_in_the_terms_tables_gives_the_predictions():
    data = simulated().assign(day=pd.date_range("2024-01-01", periods=300))
    data.loc[:9, "x"], data.loc[5:20, "g"], data.loc[30:35, "day"] = np.nan, None, pd.NaT
    model = tallyhill.fit_ga2m(data, "y", exposure="t", force=[("x", "g")], max_pairs=1)
    eta, sizes = model.intercept + np.log(data.t.to_numpy()), {}
    for names, columns in model.terms().items():
        table = pd.DataFrame(columns)
        assert len(pl.DataFrame(columns)) == len(pa.table(columns)) == len(table)
        holds = np.ones((len(data), len(table)), bool)
        for name, end in zip(names, ("",) if len(names) == 1 else ("_1", "_2"), strict=True):
            values, first = data[name].to_numpy()[:, None], table[("level" if name == "g" else "start") + end]
            if name == "g":
                inside = values == first.to_numpy()
            else:
                inside = (first.to_numpy() <= values) & (values < table["end" + end].to_numpy())
            holds &= np.where(pd.isna(values), first.isna(), inside)
        assert [*holds.sum(axis=0)] == [*table.rows]
        eta, sizes[names] = (
            eta + holds @ table.value.to_numpy(),
            np.abs(holds @ table.value.to_numpy()).mean(),
        )
    assert np.exp(eta) == approx(model.predict(data))
    assert model.importances() == approx(sizes)


@pytest.mark.slow
@pytest.mark.parametrize("model", MODELS)
def test_an_unpickled_regression_is_the_same(model):
    data = simulated(80)
    formula = 'y ~ g + log(x) + I(x^2) + I(x * (g == "b")) + offset(log(2 * t))'
    exact = tallyhill.fit({"x": [1, 2, 3], "y": [2, 4, 6]}, "y", model=model)
    for fit in (tallyhill.fit(data, formula, model=model, robust=True), exact):
        twin = pickle.loads(pickle.dumps(fit))
        assert (twin.summary(), twin._repr_html_(), twin.check()) == (
            fit.summary(),
            fit._repr_html_(),
            fit.check(),
        )
        np.testing.assert_equal(twin.predictions(), fit.predictions())
        np.testing.assert_equal(twin.influence(), fit.influence())
        np.testing.assert_equal(twin.covariance(), fit.covariance())


@pytest.mark.parametrize("link", ["log", "identity", "logit"])
def test_an_unpickled_ga2m_is_the_same(link):
    data = simulated(80)
    model = tallyhill.fit_ga2m(data, "y", link=link, force=[("x", "g")])
    twin = pickle.loads(pickle.dumps(model))
    assert (twin.summary(), twin.deviance(data)) == (model.summary(), model.deviance(data))
    np.testing.assert_equal(twin.terms(), model.terms())


def test_results_name_the_exposure_and_have_short_reprs():
    small = tallyhill.fit(DOCTORS, "deaths", exposure="person_years")
    large = tallyhill.fit(DOCTORS, "deaths ~ age * smoker + offset(log(person_years))")
    additive = tallyhill.fit_ga2m(DOCTORS, "deaths", exposure="person_years")
    for result in (small, large, additive):
        assert "10 rows, exposure person_years" in result.summary().splitlines()[0]
    assert "exposure exp(age/10)" in tallyhill.fit(DOCTORS, "deaths ~ offset(age/10)").summary()
    assert "exposure" not in repr(tallyhill.fit(DOCTORS, "deaths", model="ols", exposure="person_years"))
    assert repr(small) == "<Regression: poisson, deaths ~ age + smoker, exposure person_years, 10 rows>"
    wide = tallyhill.fit(np.random.default_rng(0).normal(size=(99, 40)), np.arange(99))
    for result in (wide, additive, small.check(), tallyhill.anova(small, large)):
        assert len(repr(result)) < 110 and len(cells(result)) > 1
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)
    theirs = smf.glm(
        "deaths ~ age + smoker", DOCTORS, family=sm.families.Poisson(), exposure=DOCTORS.person_years
    ).fit()
    value, se, ends = (
        figures.loc["smoker[T.yes]"] for figures in (theirs.params, theirs.bse, theirs.conf_int())
    )
    figures = (value, se, *ends, value / se, theirs.pvalues["smoker[T.yes]"], np.exp(value))
    assert cells(small)[3] == ["smoker[yes]", *(f"{figure:.4g}" for figure in figures)]


def test_names_and_levels_stay_text_in_a_notebook():
    name, level = "<script>&", "<img src=x>"
    data = simulated().replace({"g": {"a": "!", "b": level}}).rename(columns={"g": name, "y": "<y>"})
    fit, model = tallyhill.fit(data, "<y>", model="hurdle"), tallyhill.fit_ga2m(data, "<y>")
    assert [row[0] for row in cells(fit)].count(f"{name}[{level}]") == 2
    assert level in [row[0] for row in cells(model.terms()[(name,)])]
    left_out = tallyhill.fit(data, "<y>", features="x").check()
    for result in (fit, fit.coefficients(), fit.covariance(), left_out, model):
        root = ElementTree.fromstring(result._repr_html_())
        assert name in "".join(root.itertext())
        assert not {"script", "img", "y"} & {element.tag for element in root.iter()}
    assert len(cells(fit.predictions())) == 12
