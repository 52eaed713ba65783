"""Bases, cuts, comparisons and models with no intercept give R's fits, and keep what they learnt when they predict."""

import json
import pickle
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from scipy import stats
from statsmodels.api import families

import tallyhill
from tallyhill.data.columns import as_table
from tallyhill.data.formulas import read_formula
from tallyhill.formula.tokens import FormulaError, names_in, renamed
from tallyhill.ga2m.held_out import Folds
from tallyhill.report.fitted import Fitted
from tallyhill.scene.formulas import edited
from tallyhill.scene.model import Scene, View
from tallyhill.steps import finish
from tests.asking import Asker, said
from tests.paths import DATA

R = json.loads((DATA / "textbook" / "bases.json").read_bytes())
ROWS, NEW = pd.DataFrame(R["data"]), pd.DataFrame(R["new"])
IN_R = {case["formula"]: case for case in R["cases"] if case["model"] == "poisson"}
TABLE = as_table(R["data"])
FRAME = {"x": [-1, 11], "exposure": 1}
ask = Asker()


def scene(formula, **view):
    roles = dict.fromkeys(ROWS, "feature") | {"g": "categorical", "h": "categorical", "y": "count"}
    return Scene(TABLE, roles, View("x", formula=formula, **view))


def as_in_r(name):
    """R writes a level with no brackets around it."""
    return re.sub(r"\[(.*?)\](?=:|$)", r"\1", name)


@pytest.mark.parametrize("case", R["cases"], ids=lambda case: f"{case['model']}: {case['formula']}")
def test_coefficients_names_predictions_and_tests_are_rs(case):
    found = tallyhill.fit(ROWS, case["formula"], model=case["model"])
    coef = {as_in_r(name): value for name, value in found.coef.items()}
    if found.zero_coef is not None:
        coef = {f"count_{name}": value for name, value in coef.items()}
        coef |= {f"zero_{as_in_r(name)}": value for name, value in found.zero_coef.items()}
    # pscl's search stops sooner than glm's.
    close = {"rel": 1e-7, "abs": 1e-8} if found.zero_coef is None else {"rel": 1e-4, "abs": 1e-4}
    assert (list(coef), found.n) == (list(case["coef"]), case["n"])
    assert coef == approx(case["coef"], **close)
    assert found.loglik == approx(case["loglik"], abs=1e-6)
    if "null_deviance" in case:
        assert found.null_deviance == approx(case["null_deviance"], rel=1e-7)
    if "predicted" in case:
        predicted = pickle.loads(pickle.dumps(found)).predict(NEW)
        assert predicted == approx(np.array(case["predicted"], float), nan_ok=True, **close)
    tests = {test["term"]: [test["df"], test["statistic"]] for test in found.drop1()}
    for term, figures in case.get("drop1", {}).items():
        assert tests[term] == approx(np.nan_to_num(np.array(figures, float)), abs=1e-6)


@pytest.mark.parametrize(
    "right",
    ["C(k) + np.log(x)", 'C(g, Treatment(reference="b")) * x', "C(k, Treatment(3), levels=[4, 3, 2, 1]) - 1"],
)
def test_patsys_spellings_give_its_fit(right):
    theirs = smf.glm(f"y ~ {right}", ROWS, family=families.Poisson()).fit()
    assert sorted(tallyhill.fit(ROWS, f"y ~ {right}").coef.values()) == approx(sorted(theirs.params))


def test_a_column_may_be_written_with_its_table():
    found = tallyhill.fit(ROWS, "d$y ~ splines::ns(d$w, df = 4) + offset(log(d$t))")
    assert list(found.coef)[1] == "ns(d$w, df = 4)1"
    assert found.predict(NEW)[:3] == approx(IN_R["y ~ ns(w, df = 4) + offset(log(t))"]["predicted"][:3])
    assert list(tallyhill.fit(ROWS, "d$y ~ d$x").coef) == ["(Intercept)", "d$x"]


def test_an_argument_is_no_column():
    text = "y ~ poly(d$x, degree = 2, raw = T) + cut(T, c(-Inf, 0, Inf), right = FALSE)"
    assert [token.text for token in names_in(text)] == ["y", "x", "T"]
    assert renamed("y ~ ns(df, df = 2)", {"df": "dose"}) == "y ~ ns(dose, df = 2)"


def test_a_number_of_intervals_keeps_its_breaks_for_new_rows():
    """The breaks are near 3.7 and 6.3, and R's coefficients give each interval's mean."""
    first, second, third = IN_R["y ~ cut(x, 3)"]["coef"].values()
    predicted = tallyhill.fit(ROWS, "y ~ cut(x, 3)").predict({"x": [2, 5, 8, 20]})
    assert np.log(predicted) == approx([first, first + second, first + third, np.nan], nan_ok=True)


def test_a_fold_keeps_the_tables_knots():
    shown = scene("y ~ bs(x, df = 5)")
    folds = Folds(shown.dataset_by_roles(), search=None)
    ours, rows = finish(folds.regression(shown.dataset(), shown.spec())), ROWS.dropna(subset="y")
    knots, (low, high) = ROWS.x.quantile([1 / 3, 2 / 3]).tolist(), ROWS.x.agg(["min", "max"])
    text = f"y ~ bs(x, knots={knots}, lower_bound={low}, upper_bound={high})"
    for is_test in folds.tests:
        means = smf.glm(text, rows[~is_test], family=families.Poisson()).fit().predict(rows[is_test])
        assert ours[is_test] == approx(stats.poisson.logpmf(rows.y[is_test], means))


@pytest.mark.parametrize("formula", ["y ~ ns(x, 2)", "y ~ bs(x)", "y ~ x - 1", "y ~ I(x > 5)"])
def test_the_canvas_draws_rs_predictions_beyond_the_points_too(formula):
    drawn = ask("regression", scene(formula), frame=FRAME)
    curve = np.array(drawn["final"]["curves"]).ravel()
    assert curve[[0, -1]] == approx([IN_R[formula]["predicted"][k] for k in (0, -1)])
    if formula == "y ~ x - 1":
        assert drawn["hill"] is None
    else:
        assert drawn["climbs"][0]["steps"][-1]["loglik"] == approx(IN_R[formula]["loglik"], abs=0.005)


@pytest.mark.parametrize(
    ("formula", "effect", "words"),
    [
        ("y ~ poly(x, 3)", "The effect of x comes through poly(x, 3).", "poly(x, 3) has no meaning alone"),
        ("y ~ scale(x)", "The effect of x comes through scale(x).", "comes through scale(x)"),
        ("y ~ I(x > 5)", "I(x > 5)", "I(x > 5) = TRUE against FALSE"),
        ("y ~ 0 + cut(x, 3)", "The effect of x comes through cut(x, 3).", "not a comparison"),
    ],
)
def test_no_sentence_gives_a_step_in_x_to_a_term_that_has_none(formula, effect, words):
    drawn = ask("regression", scene(formula), frame=FRAME)
    last = drawn["coefficients"][-1]
    assert effect in said(drawn["final"]["effect"])
    assert words in said(last["words"])
    assert last["unit"] is None
    assert drawn["references"] == []


def test_the_equation_has_no_intercept_if_the_model_has_none():
    final = ask("regression", scene("y ~ x - 1"), frame=FRAME)["final"]
    slope = float(re.search(r"exp\(([\d.]+) × x\)$", said(final["equation"]))[1])
    assert slope == approx(IN_R["y ~ x - 1"]["coef"]["x"], abs=1e-3)
    assert "+1" in said(final["effect"])


def test_the_climb_goes_on_from_a_regression_with_no_intercept():
    shown = scene("y ~ 0 + g")
    first = Fitted(replace(shown, roles=shown.roles | {"w": "ignored"})).all_predictors[0]
    assert first.log_likelihood == approx(IN_R["y ~ 0 + g"]["loglik"])


def test_a_button_keeps_the_response_and_the_missing_intercept():
    shown = scene("y > 0 ~ 0 + g + ns(x, 2)", model="logistic")
    assert edited(shown, [], ["ns(x, 2)"], None, None) == "y > 0 ~ g - 1"
    assert edited(shown, [], ["g", "ns(x, 2)"], None, None) == "y > 0 ~ 1"


def test_a_table_with_no_rows_takes_a_basis():
    empty = replace(TABLE, columns=tuple(column.take(np.arange(0)) for column in TABLE.columns))
    shown = replace(scene("y ~ poly(x, 3) + cut(z, 2)"), table=empty)
    assert ask("regression", shown, frame=FRAME)["status"] == "empty"


def test_a_model_with_no_intercept_is_nested_in_the_one_that_has_it():
    without, whole = (tallyhill.fit(ROWS, text) for text in ("y ~ x - 1", "y ~ x"))
    gain = IN_R["y ~ 0 + x + 1"]["loglik"] - IN_R["y ~ x - 1"]["loglik"]
    assert tallyhill.anova(without, whole).statistic == approx(2 * gain)
    with pytest.raises(tallyhill.InputError):
        tallyhill.anova(tallyhill.fit(ROWS, "y ~ 1"), tallyhill.fit(ROWS, "y ~ 0 + x + t"))


@pytest.mark.parametrize(
    ("text", "key", "marked"),
    [
        ("log(y) ~ x", "response", "log(y)"),
        ("cbind(y, k) ~ x", "response", "cbind(y, k)"),
        ("y > 1 ~ x", "response", "y > 1"),
        ("y > 0 ~ x", "needs_logistic", "y > 0 ~ "),
        ("a$y ~ b$x", "two_tables", "b$x"),
        ("y ~ 0 + offset(x)", "nothing_to_fit", "0 + offset(x)"),
        ("y ~ x > 5", "bare_comparison", ">"),
        ("y ~ log(x, 2)", "one_argument", ","),
        ("y ~ poly(x, z, degree = 2)", "not_constant", "z"),
        ("y ~ poly(k, 4)", "few_values", "poly(k, 4)"),
        ("y ~ poly(x, 2.5)", "wants.whole", "poly(x, 2.5)"),
        ("y ~ ns(x, df = 1e9)", "wants.whole", "ns(x, df = 1e9)"),
        ("y ~ ns(x, degree = 2)", "other_argument", "degree"),
        ("y ~ bs(x, knots = 20)", "knot_outside", "bs(x, knots = 20)"),
        ("y ~ bs(x, knots = 1:1e9)", "sequence", "1:1e9"),
        ("y ~ cut(x)", "wants.breaks", "cut(x)"),
        ('y ~ cut(x, 3, labels = "a")', "wants.labels", 'cut(x, 3, labels = "a")'),
        ('y ~ relevel(g, "z")', "wants.level", 'relevel(g, "z")'),
        ("y ~ factor(k, ordered = TRUE)", "other_argument", "ordered"),
        ("y ~ C(g, Sum)", "not_constant", "Sum"),
        ('y ~ I(g == c("a", "b"))', "one_level", 'c("a", "b")'),
    ],
)
def test_what_is_not_fitted_is_refused_by_name(text, key, marked):
    with pytest.raises(FormulaError) as refusal:
        read_formula(text, TABLE).spec("poisson", {})
    assert (refusal.value.note.key, text[slice(*refusal.value.span)]) == (f"functions.{key}", marked)
    assert str(refusal.value).endswith(".")


def test_frequency_weights_give_the_knots_of_the_repeated_rows():
    text = "y ~ ns(x, 3) + scale(z)"
    repeated = tallyhill.fit(ROWS.loc[ROWS.index.repeat(ROWS.k)], text)
    assert tallyhill.fit(ROWS, text, weights="k").coef == approx(repeated.coef)
