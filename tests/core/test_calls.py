"""A whole R call means what it means in R, at each door, or is refused by name."""

import json
import math
from dataclasses import replace
from functools import cache

import pandas as pd
import pytest
from pytest import approx

import tallyhill
from tallyhill.data.columns import as_table
from tallyhill.data.reader import Options, read_table
from tallyhill.data.subset import rows_outside
from tallyhill.export import scripts
from tallyhill.formula.calls import read_call
from tallyhill.glm.fit import fit
from tallyhill.glm.inference import estimates
from tallyhill.notes import InputError
from tallyhill.scene.document import from_document, to_document
from tallyhill.scene.guess import guess_scene
from tests.asking import Asker, example, said
from tests.core.test_scripts import r  # noqa: F401 (a fixture)
from tests.paths import DATA, ROOT, reference

ask = Asker()
BOOKS = ROOT.parent / "shared" / "data" / "calls" / "calls.json"


def cases(file, folder):
    if not file.exists():
        return [pytest.param({}, marks=pytest.mark.skip("the books' calls may not be shipped"))]
    entries = json.loads(file.read_bytes())
    return [pytest.param(e | {"file": f"{folder}/{e['table']}.csv"}, id=e["call"]) for e in entries]


CALLS = cases(DATA / "calls" / "calls.json", "counts") + cases(BOOKS, "calls")
FITTED = [case for case in CALLS if not case.values[0].get("may_refuse")]


@cache
def opened(file):
    reading = read_table(reference(file).read_bytes(), Options())
    return guess_scene(reading.table, "", reading.doubts)[0]


def typed(scene, text):
    """The scene once the page has taken the text."""
    check = ask("check_formula", scene, text=text)
    assert check["mistake"] is None, said(check["mistake"]["note"])
    found, document = check["understood"], to_document(scene)
    for column, role in zip(document["columns"], found["roles"] or [], strict=False):
        column["role"] = role
    scene = from_document(document | {"view": found["view"]})
    return scene if found["aside"] is None else replace(scene, aside=tuple(found["aside"]))


def on_the_page(case):
    scene = typed(opened(case["file"]), case["call"])
    return fit(scene.dataset(), scene.spec())


def assert_as_in_r(case, coefficients, loglik, deviance):
    assert coefficients == case["coefficients"]
    assert loglik == approx(case["loglik"], abs=1e-6)
    if case["loglik"] is None:
        assert deviance == approx(case["deviance"], abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("case", FITTED)
def test_a_call_gives_rs_fit_at_each_door(case, command):
    path = reference(case["file"])
    status, printed, error = command("fit", path, "--formula", case["call"], "--json")
    assert status == 0, error
    for found in (printed, tallyhill.fit(pd.read_csv(path), case["call"]).to_dict()):
        n = len(found["coef"]) + len(found.get("zero_coef") or {})
        assert_as_in_r(case, n, found["loglik"], found.get("deviance"))
    fitted = on_the_page(case)
    loglik = fitted.log_likelihood if fitted.model.has_likelihood else None
    n = sum(e.part != "spread" for e in estimates(fitted))
    assert_as_in_r(case, n, loglik, fitted.deviance)


@pytest.mark.slow
@pytest.mark.parametrize("case", FITTED)
def test_both_scripts_reproduce_the_fit_of_a_call(case, r, tmp_path):  # noqa: F811
    fitted, ran = on_the_page(case), {}
    ours = [e.value for e in estimates(fitted) if e.part == "count"]
    exec(scripts.statsmodels_script(fitted, False), ran)
    theirs = [ran["fit"].params[name] for name in fitted.designs["count"].names]
    assert theirs == approx(ours, rel=1e-4, abs=1e-5)
    (tmp_path / "fit.R").write_text(scripts.r_script(fitted, False), encoding="utf-8")
    loglik, *figures = r(tmp_path / "fit.R")
    assert figures[: len(ours)] == approx(ours, rel=1e-4, abs=1e-5)
    assert case["loglik"] is None or loglik == approx(case["loglik"], abs=1e-6)


@pytest.mark.parametrize("case", [case for case in CALLS if case not in FITTED or not case.values[0]])
def test_a_books_call_that_is_not_fitted_is_refused_by_name(case, command):
    name = {"offset(": "weights", "negative.binomial": "fixed θ", "identity": "identity link"}
    words = next(words for sign, words in name.items() if sign in case["call"])
    path = reference(case["file"])
    with pytest.raises(InputError, match=words):
        tallyhill.fit(pd.read_csv(path), case["call"])
    assert words in command("fit", path, "--formula", case["call"])[2]
    assert words in said(ask("check_formula", opened(case["file"]), text=case["call"])["mistake"]["note"])


@pytest.mark.parametrize(
    "text",
    [
        '> m <- glm(y ~ a +\n+     b, # it\'s (b)\n+     family = "poisson"\n+ )\n> summary(m)',
        '> m <- glm(y ~ a + +     b, +     family = "poisson" + )',
        "R> m.1=glm(y ~ a\r\n+ + b, family=poisson, data=MASS::ships); summary(m.1)",
        "library(MASS)\n# The model\nm ← stats::glm(y ∼ a + b, family = “poisson”)",
        "glm(y ~ a\n  + b, family = poisson(link = ’log’), ) -> m",
        "print(summary((glm(family = poisson, y ~ a + b))))",
    ],
)
def test_a_call_is_read_however_it_was_pasted(text):
    call = read_call(text)
    assert (call.formula, call.model) == ("y ~ a + b", "poisson")


@pytest.mark.parametrize(
    ("text", "marked", "words"),
    [
        ("glm(deaths ~ age, poisson(sqrt))", "sqrt", "sqrt link"),
        ("glm(deaths > 0 ~ age, binomial('probit'))", "'probit'", "probit link"),
        ("glm(deaths ~ age, quasi(variance = 'mu'))", "quasi(variance = 'mu')", "identity link"),
        ("glm.nb(deaths ~ age, link = identity)", "identity", "identity link"),
        ("zeroinfl(deaths ~ age, link = 'cloglog')", "'cloglog'", "cloglog link"),
        ("glm(deaths ~ age, MASS::negative.binomial(2))", "negative.binomial(2)", "fixed θ"),
        ("hurdle(deaths ~ age, dist = 'geometric')", "'geometric'", "fixed θ"),
        ("hurdle(deaths ~ age, zero.dist = 'poisson')", "'poisson'", "zero.dist"),
        ("glm(deaths ~ age, Gamma(log))", "Gamma(log)", "family Gamma"),
        ("glm(deaths ~ age, binomial)", "deaths", "0 or 1"),
        ("glm(deaths ~ age + (1 | smoker), poisson)", "(1 | smoker)", "random effects"),
        ("deaths ~ age + (age | smoker)", "(age | smoker)", "random effects"),
        ("lme4::glmer(deaths ~ age + (1 | smoker))", "glmer", "random effects"),
        ("gam(deaths ~ s(age))", "gam(deaths ~ s(age))", "does not fit gam"),
        ("glm(deaths ~ age, poisson, exposure = t)", "exposure", "“exposure”"),
        ("glm(deaths ~ age, poisson, s = 1)", "s", "more than one"),
        ("lm(deaths ~ age, family = poisson)", "family", "“family”"),
        ("glm(deaths ~ age, poisson, method = 'brglmFit')", "'brglmFit'", "brglmFit"),
        ("glm(deaths ~ age, poisson, contrasts = k)", "k", "contrasts"),
        ("glm(deaths ~ age | smoker, poisson)", "| smoker", "no zero part"),
        ("glm(deaths ~ age + offset(log(person_years)))", "offset", "no offset"),
        ("glm.nb(deaths ~ age, offset(log(age)), data = d)", "offset(log(age))", "as the weights"),
        ("glm(deaths ~ age, poisson, weights = 1 / age)", "1 / age", "whole numbers"),
        ("glm(deaths ~ age, poisson, weights = w)", "w", "no such column"),
        ("glm(deaths ~ age, poisson, na.omit(d))", "na.omit(d)", "data = na.omit(d)"),
        ("glm(deaths ~ ., poisson, d[, 1:2])", "d[, 1:2]", "data = d[, 1:2]"),
        ("glm(deaths ~ ns(age, 2), poisson, d[-1, ])", "ns", "whole table"),
        ("glm(deaths ~ age, poisson, subset = train)", "train", "no such column"),
        ("glm(deaths ~ age, poisson, subset = c(1, 1, 2))", "c(1, 1, 2)", "without repeats"),
        ("glm(deaths ~ age, poisson, subset = c(1, -2))", "c(1, -2)", "negative row"),
        ("glm(deaths ~ age, poisson, subset = smoker > 'a')", "smoker > 'a'", "text"),
        ("glm(deaths ~ age, poisson, subset = age > 99)", "age > 99", "no rows"),
        ("glm(deaths ~ age, poisson, subset = sample(5))", "sample", "sample()"),
        ("glm(deaths ~ ns(person_years, 3), poisson, weights = age)", "age", "knots"),
        ("glm(d$deaths ~ d$age, poisson, d[-1, ])", "d$deaths", "whole table"),
        ("glm(deaths ~ I(40 < age < 60), poisson)", "<", "cannot have"),
        ("glm(deaths ~ I(age<-1), poisson)", "<-", "cannot have"),
        ("glm(f, poisson)", "f", "formula out"),
        ("glm(deaths ~ age, poisson", "(", "never closed"),
        ("lm(deaths ~ 1); lm(deaths ~ age)", "lm(deaths ~ age)", "one call"),
        ("m <- glm(deaths ~\n age, poisson, offset = log(years))", "years", "no such column"),
        ("m <- glm(deaths ~\n log(age - 50), poisson)", "log(age - 50)", "undefined"),
    ],
)
def test_what_is_not_fitted_is_named_and_pointed_at(text, marked, words):
    check = ask("check_formula", example("doctors"), text=text)
    mistake = check["mistake"]
    assert check["understood"] is None
    assert text[mistake["start"] : mistake["end"]] == marked
    assert words in said(mistake["note"])


ROWS = {
    "x": [1, 2, None, 4, 5],
    "g": ["a", None, "b", "b", "c"],
    "flag": ["TRUE", "FALSE", "TRUE", None, "FALSE"],
    "day": pd.date_range("2020-01-01", periods=5),
}


@pytest.mark.parametrize(
    ("subset", "rows"),
    [
        ("x != 2", [1, 4, 5]),
        ("!(x > 2)", [1, 2]),
        ("x > 4 | g == 'b'", [3, 4, 5]),
        ("!(x > 4 & g == 'a')", [1, 2, 3, 4, 5]),
        ("!g %in% c('a', 'c')", [2, 3, 4]),
        ("x %in% 2:4 | is.na(d$x)", [2, 3, 4]),
        ("flag", [1, 3]),
        ("flag == F", [2, 5]),
        ("flag != 1", [2, 5]),
        ("day >= '2020-01-04'", [4, 5]),
        ("-2^2 + x >= 0", [4, 5]),
        ("-c(1, 4:5, 9)", [2, 3]),
        ("c(TRUE, FALSE)", [1, 3, 5]),
    ],
)
def test_a_subset_follows_rs_rules_for_missing_values_and_precedence(subset, rows):
    outside = rows_outside(read_call(f"lm(y ~ x, subset = {subset})").subsets, as_table(ROWS))
    assert [k + 1 for k in range(5) if k not in outside] == rows


def test_a_row_outside_the_subset_may_hold_what_no_fit_takes():
    rows = {"y": [2, 6, -9, 3, 1], "t": [1, 3, 1, 0, -1]}
    for offset, rate in (("log(t)", 2), ("log(t / 10)", 20)):
        found = tallyhill.fit(rows, f"glm(y ~ 1, poisson, offset = {offset}, subset = y >= 0 & t > 0)")
        assert found.predict({"t": [1]}) == approx([2])
        assert found.coef["(Intercept)"] == approx(math.log(rate))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"model": "negbin"}, "model = poisson, and negbin"),
        ({"weights": "deaths"}, "weights = age, and deaths"),
        ({"exposure": "age"}, "offset, and an exposure"),
        ({"features": "age"}, "takes no features"),
    ],
)
def test_an_option_may_not_contradict_the_call(options, words):
    rows, call = (
        opened("counts/doctors.csv").table,
        "glm(deaths ~ 1, poisson, d, age, offset = log(person_years))",
    )
    assert tallyhill.fit(rows, call, model="poisson", weights="age").model == "poisson"
    with pytest.raises(InputError, match=words):
        tallyhill.fit(rows, call, **options)


def test_a_typed_formula_sets_the_roles_and_the_plot_follows():
    scene = opened("counts/insurance.csv")
    scene = replace(scene, roles=dict.fromkeys(scene.roles, "ignored") | {"Holders": "count"})
    scene = replace(scene, view=replace(scene.view, x=None, colour=None))
    after = typed(scene, "Claims ~ Age + Group + offset(log(Holders))")
    assert list(after.roles.values()) == ["ignored", "categorical", "categorical", "exposure", "count"]
    assert (after.view.x, after.view.colour, after.view.offset) == ("Age", "Group", True)
    assert typed(after, "Claims ~ Group + Age").view.x == "Age"
    assert typed(after, "Claims ~ District").view.x == "District"


def test_a_call_settles_the_rows_and_the_weights_and_a_bare_formula_leaves_them():
    first = typed(example("doctors"), "glm.nb(deaths ~ smoker, weights = age, subset = -(1:2))")
    bare, second = typed(first, "deaths ~ 1"), typed(first, "lm(deaths ~ smoker)")
    assert (bare.view.model, bare.named("weight"), bare.aside) == ("negbin", ("age",), (0, 1))
    assert (second.view.model, second.named("weight"), second.aside) == ("ols", (), ())
