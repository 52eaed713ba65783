"""Tests between models, and formulas in the command and the API."""

from dataclasses import asdict, replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx
from scipy import stats

import tallyhill
from tallyhill.strict_json import plain
from tests.asking import Asker, example, said
from tests.paths import DATA

INSURANCE = DATA / "counts" / "insurance.csv"
CLAIMS = "Claims ~ District + Group + Age + offset(log(Holders))"


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    x, z, t = rng.uniform(1, 3, (3, 200))
    g = rng.choice(["a", "b=c"], 200)
    y = rng.poisson(t * np.exp(x / 2 + (g == "a")))
    return pd.DataFrame({"x": x, "z": z, "t": t, "g": g, "gappy": np.where(z > 2.9, np.nan, z), "y": y})


@pytest.mark.parametrize(
    ("smaller", "larger", "words"),
    [
        ("y ~ x", "y ~ z + g", "not nested"),
        ("y ~ x", "y ~ log(x) + sqrt(x)", "not nested"),
        ("y ~ x", "y ~ x + z + offset(log(t))", "offsets differ"),
        ("y ~ x", "y ~ x + gappy", "same rows"),
        ("y ~ x * g", "y ~ g / x", "are the same"),
    ],
)
def test_a_test_without_meaning_is_refused(data, smaller, larger, words):
    with pytest.raises(tallyhill.InputError, match=words):
        tallyhill.anova(tallyhill.fit(data, smaller), tallyhill.fit(data, larger))


def test_other_counts_another_kind_of_model_and_another_zero_part_are_refused(data):
    for one, other, words in [
        (tallyhill.fit(data[:100], "y ~ 1"), tallyhill.fit(data[100:], "y ~ x"), "same rows"),
        (tallyhill.fit(data, "y ~ x"), tallyhill.fit(data, "y ~ x + z", model="negbin"), "families"),
        (*(tallyhill.fit(data, f, model="zip") for f in ("y ~ x | z", "y ~ x + z + g | 1")), "not nested"),
    ]:
        with pytest.raises(tallyhill.InputError, match=words):
            tallyhill.anova(one, other)


def test_a_term_with_gaps_is_tested_on_the_rows_of_the_whole_model(data):
    whole = tallyhill.fit(data, "y ~ x + gappy")
    small, large = (smf.poisson(f, data.dropna()).fit(disp=0) for f in ("y ~ x", "y ~ x + gappy"))
    assert whole.drop1()[1]["statistic"] == approx(2 * (large.llf - small.llf))
    assert tallyhill.anova(whole, tallyhill.fit(data.dropna(), "y ~ x")).p == approx(
        stats.chi2.sf(2 * (large.llf - small.llf), 1)
    )
    assert np.array_equal(np.isnan(whole.influence()["leverage"]), data.gappy.isna())


def test_a_term_leaves_both_parts_of_a_zero_model():
    quine = pd.read_csv(DATA / "counts" / "quine.csv")
    x = sm.add_constant((quine[["Eth", "Sex"]] == ["N", "M"]).astype(float))
    small, large = (
        sm.ZeroInflatedPoisson(quine.Days, design, design).fit(disp=0, maxiter=500, gtol=1e-8)
        for design in (x[["const", "Eth"]], x)
    )
    sex = tallyhill.fit(quine, "Days ~ Eth + Sex", model="zip").drop1()[1]
    assert (sex["df"], sex["statistic"]) == (2, approx(2 * (large.llf - small.llf)))


def test_an_aliased_term_and_an_exact_fit_have_no_p(data):
    assert tallyhill.fit(data, "y ~ x + I(2 * x)").drop1()[0] == {
        "term": "x",
        "df": 0,
        "statistic": 0,
        "p": None,
    }
    assert tallyhill.fit([1, 2, 3], [2, 4, 8], model="quasipoisson").drop1()[0]["p"] is None


def test_a_target_that_names_a_column_is_no_formula():
    assert list(tallyhill.fit({"y ~ x": [1, 3, 4], "z": [1, 2, 3]}, "y ~ x").coef) == ["(Intercept)", "z"]


def test_an_exposure_beside_a_formula_is_its_offset(data):
    data = data[["x", "t", "y"]]
    theirs = smf.poisson("y ~ x", data, exposure=data.t).fit(disp=0)
    for fit in (
        tallyhill.fit(data, "y ~ .", exposure="t"),
        tallyhill.fit(data, "y ~ x", exposure=list(data.t)),
        tallyhill.fit(data, "y ~ x + offset(log(2 * t / 2))"),
    ):
        assert list(fit.coef.values()) == approx(list(theirs.params))
        assert fit.predict({"x": [1], "t": [9]}, exposure=5) == approx(5 * np.exp(theirs.params.sum()))


@pytest.mark.parametrize(
    "arguments", [{"target": "y", "features": "x", "exposure": "t"}, {"target": "y ~ x + offset(log(t))"}]
)
def test_the_check_sees_a_column_left_out_among_unusable_ones(data, arguments):
    unusable = {
        "id": [f"row {k}" for k in range(200)],
        "stray": [*range(199), "?"],
        "huge": np.inf,
        "empty": np.nan,
        "same": 1,
    }
    fit = tallyhill.fit(data.assign(**unusable), **arguments)
    assert (fit.n, fit.check().verdict, fit.check().add_terms) == (200, "left_out", ["g"])


def test_the_commands_check_sees_a_column_left_out(data, command, tmp_path):
    data.assign(when="01/02/2024").to_csv(tmp_path / "d.csv", index=False)
    _, text, _ = command("fit", tmp_path / "d.csv", "--formula", "y ~ x + offset(log(t))", "--check")
    assert "Add g to the formula" in text
    _, found, _ = command("fit", tmp_path / "d.csv", "--formula", "y ~ g", "--base", "g=b=c", "--json")
    assert list(found["coef"]) == ["(Intercept)", "g[a]"]


def test_the_command_gives_robust_errors_intervals_and_tests(command):
    table = pd.read_csv(INSURANCE)
    table["Group"] = pd.Categorical(table["Group"], ["<1l", "1-1.5l", "1.5-2l", ">2l"])
    formula = "Claims ~ District + Group + C(Age, Treatment('<25'))"
    theirs = smf.glm(formula, table, family=sm.families.Poisson(), exposure=table.Holders).fit(
        cov_type="HC0", tol=1e-12
    )
    asked = ["fit", INSURANCE, "--formula", CLAIMS, "--base", "Age=<25", "--drop1"]
    _, found, _ = command(*asked, "--robust", "--json")
    assert list(found["se"].values()) == approx(list(theirs.bse), rel=1e-5)
    assert list(found["p"].values()) == approx(list(theirs.pvalues), rel=1e-3)
    assert np.array(list(found["intervals"].values())) == approx(theirs.conf_int().to_numpy(), rel=1e-4)
    assert found["null_deviance"] == approx(theirs.null_deviance)
    assert [(row["term"], row["df"]) for row in found["drop1"]] == [("District", 3), ("Group", 3), ("Age", 3)]
    profile = tallyhill.fit(table, CLAIMS, base={"Age": "<25"}).intervals("profile")["Age[>35]"]
    assert command(*asked, "--intervals", "profile", "--json")[1]["intervals"]["Age[>35]"] == approx(profile)
    text = command(*asked, "--intervals", "profile", "--model", "quasipoisson")[1]
    assert "profile-likelihood" in text and "deviance/df" in text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--formula", "Claims"], "~"),
        (["--formula", ""], "~"),
        (["--formula", "Claims ~ Agee"], "Agee"),
        (["--formula", "Claims ~ Age | Group"], "zero part"),
        (["--formula", CLAIMS, "--features", "Age"], "own terms"),
        (["--formula", CLAIMS, "--exposure", "Holders"], "only one"),
        (["--formula", CLAIMS, "--base", "Age"], "COLUMN=LEVEL"),
        (["--formula", CLAIMS, "--base", "Age=old"], "old"),
        (["--target", "Claims ~ Age"], "no column"),
    ],
)
def test_a_wrong_option_is_one_message(command, arguments, words):
    status, out, err = command("fit", INSURANCE, *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1) and words in err


def test_a_kept_model_remembers_its_columns_roles():
    kept = example("doctors", added=(".",))
    present = replace(kept, roles={**kept.roles, "age": "categorical"})
    found = Asker()("baseline_test", present, view=plain(asdict(kept.view)), roles=dict(kept.roles))
    doctors = pd.read_csv(DATA / "counts" / "doctors.csv")
    small, large = (
        smf.poisson(f"deaths ~ smoker + {age}", doctors, exposure=doctors.person_years).fit(disp=0)
        for age in ("age", "C(age)")
    )
    assert found["p"] == approx(stats.chi2.sf(2 * (large.llf - small.llf), 3), rel=1e-6, abs=0)
    assert [model["aic"] for model in found["models"]] == approx([small.aic, large.aic])
    assert "present model fits significantly better" in said(found["finding"][0])
