"""A scene's formula: the text that stands for its model, the buttons, and what is drawn and said."""

import json
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from scipy import stats
from statsmodels.api import families

from tallyhill.glm.fit import fit
from tallyhill.glm.inference import estimates
from tallyhill.lessons import activity_reader
from tallyhill.notes import InputError
from tallyhill.scene.document import from_document
from tallyhill.scene.formulas import formula_text
from tests.asking import Asker, said, scene_of
from tests.paths import DATA

OLD = json.loads((DATA / "scenes" / "v1_fits.json").read_bytes())
SCENE = from_document({**OLD["scene"], "view": {"x": "dose"}})
ROWS = pd.DataFrame({column.name.removeprefix("my "): column.values for column in SCENE.table.columns})
FRAME = {"x": [0.5, 4], "exposure": 2}
ask = Asker()


def viewed(scene=SCENE, **view):
    return replace(scene, view=replace(scene.view, **view))


def fitted(scene):
    return fit(scene.dataset(), scene.spec())


def variables_in(name):
    """Version 1 named a coefficient dose:ward[west], where a formula may have I(dose * (ward == "west"))."""
    name = re.sub(r"^I\((.*)\)$", r"\1", name).replace("`", "").replace("\\", "")
    return tuple(sorted(re.split(r":| \* ", re.sub(r'\((\w+) == "(.*?)"\)', r"\1[\2]", name))))


@pytest.mark.slow
@pytest.mark.parametrize("case", OLD["cases"])
def test_a_version_1_scene_gives_the_fit_that_it_gave_and_so_does_its_formula(case):
    scene = from_document({**OLD["scene"], "view": case["view"]})
    now, typed = fitted(scene), fitted(viewed(scene, formula=formula_text(scene), x="shift"))
    assert {(e.part, variables_in(e.name)): [e.value, e.se] for e in estimates(now)} == {
        (part, variables_in(name)): approx([value, se], rel=1e-5)
        for part, name, value, se in case["estimates"]
    }
    assert len(estimates(now)) == len(case["estimates"])
    for each in (now, typed):
        assert (len(each.data), each.log_likelihood) == (case["n"], approx(case["loglik"], abs=1e-7))
    assert typed.df_resid == now.df_resid and typed.moments[0] == approx(now.moments[0], rel=1e-5)


@pytest.mark.parametrize(
    ("right", "theirs", "offset", "held", "stated"),
    [
        ("log(dose) + offset(log(days))", "np.log(dose)", "log(days)", {"days": 2}, "days = 2"),
        ("log(days) + offset(log(days))", "np.log(days)", "log(days)", {"days": 2}, "days = 2"),
        ("sqrt(dose)", "np.sqrt(dose)", "0 * dose", {}, None),
        ("I(1/dose) + offset(log(dose))", "I(1/dose)", "log(dose)", {}, None),
        ("days", "days", "0 * dose", {"days": ROWS.days.mean()}, f"days = {ROWS.days.mean():.3g}"),
        ("dose + offset(log(`my age`))", "dose", "log(age)", {"age": ROWS.age.mean()}, "my age = "),
        (
            "dose + offset(days/2) + offset(dose)",
            "dose",
            "days/2 + dose",
            {"days": ROWS.days.mean()},
            "days = ",
        ),
    ],
)
def test_the_curve_and_a_points_likelihood_are_statsmodels(right, theirs, offset, held, stated):
    rows = ROWS.dropna() if "age" in right else ROWS
    model = smf.glm(f"visits ~ {theirs}", rows, family=families.Poisson(), offset=rows.eval(offset)).fit()
    scene = viewed(formula=f"visits ~ {right}", show_distributions=True, show_bands=True, log_x=True)
    shown = ask("regression", scene, frame=FRAME, bell=True)
    grid = pd.DataFrame({"dose": np.geomspace(0.5, 4, 61), **held})
    assert shown["grid"] == approx(grid.dose.tolist())
    assert shown["final"]["curves"][0] == approx(
        model.predict(grid, offset=grid.eval(offset)).tolist(), rel=1e-4
    )
    assert stated in said(shown["held"]) if stated else shown["held"] is None
    cells = {column.name: float(column.values[5]) for column in SCENE.table.columns}
    point = ask("likelihood", scene, beta=shown["final"]["beta"], cells=cells, frame=FRAME, bell=True)
    assert point["log"] == approx(stats.poisson.logpmf(cells["visits"], model.fittedvalues[5]), rel=1e-5)


def test_a_number_in_factor_is_drawn_only_at_its_own_values():
    scene = viewed(replace(SCENE, roles={**SCENE.roles, "shift": "feature"}), x="shift", bases={"shift": "8"})
    shown = ask("regression", viewed(scene, formula="visits ~ factor(shift)"), frame=FRAME)
    means = ROWS.groupby("shift").visits.mean()
    assert (shown["grid"], shown["final"]["curves"][0]) == ([0, 8, 16], approx(means.tolist(), rel=1e-4))
    assert said(shown["final"]["effect"]).startswith("shift = 0 against 8")


def test_a_log_speaks_of_doubling():
    slope = smf.poisson("visits ~ np.log(dose)", ROWS).fit(disp=0).params.iloc[1]
    shown = ask("regression", viewed(formula="visits ~ log(dose)"), frame=FRAME)
    assert said(shown["final"]["effect"]).startswith(
        f"Each doubling of dose: {100 * (2**slope - 1):.0f}% more"
    )


def test_a_dot_leaves_the_exposure_out_and_a_zero_part_may_have_columns_of_its_own():
    assert "days" not in ask("regression", viewed(formula="visits ~ ."), frame=FRAME)["terms"]
    shown = ask("regression", viewed(formula="visits ~ dose | ward", model="zip"), frame=FRAME)
    assert "ward = " in said(shown["held"])


@pytest.mark.parametrize(
    ("text", "marked", "words"),
    [
        ("visits ~ `😀` + dose", "`😀`", "no such column"),
        ("dose ~ ward", "dose", "role of response"),
        ("visits ~ ward + log(dose - 2)", "log(dose - 2)", "undefined"),
        ("visits ~ factor(dose):ward", "factor(dose):ward", "coefficients"),
    ],
)
def test_a_formula_that_cannot_serve_is_pointed_at_and_its_scene_still_opens(text, marked, words):
    scene = viewed(formula=text)
    mistake = ask("check_formula", scene, text=text)["mistake"]
    assert text.encode("utf-16-le")[2 * mistake["start"] : 2 * mistake["end"]].decode("utf-16-le") == marked
    assert words in said(ask.reply("regression", scene, frame=FRAME)["error"])
    assert ask("pairs", scene) == ask("pairs", SCENE)


def test_a_square_outside_i_is_offered_as_one_inside():
    checked = ask("check_formula", SCENE, text="visits ~ dose + dose ^ 2 + ward^2 + (ward + dose)^2")
    assert checked["mistake"] is None
    assert checked["offer"]["text"] == "visits ~ dose + I(dose^2) + ward^2 + (ward + dose)^2"


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ("dose + offset(log(days))", {}, "dose + offset(log(days))"),
        ("dose + offset(log(days))", {"remove": ["dose"], "offset": False}, "1"),
        ("ward*dose", {"add": [("square", "my age")]}, "ward*dose + `my age` + I(`my age`^2)"),
        ("ward*dose + log(dose)", {"remove": ["ward × dose"]}, "ward + dose + log(dose)"),
        (". - ward", {"remove": ["my age"], "offset": True}, "dose + shift + offset(log(days))"),
        ("factor(dose)", {"add": [("product", "dose", "ward")]}, "factor(dose) + ward + factor(dose):ward"),
        ("dose", {"constant_zero": True}, "dose | 1"),
        ("dose | 1", {"constant_zero": False}, "dose"),
        ("dose | ward", {"add": [("log", "dose")]}, "dose + log(dose) | ward"),
    ],
)
def test_the_buttons_write_the_formula(before, edit, after):
    add = [{"kind": kind, "columns": columns} for kind, *columns in edit.get("add", [])]
    edit = {"remove": [], "offset": None, "constant_zero": None, **edit, "add": add}
    assert ask("edit_model", viewed(formula=f"visits ~ {before}"), **edit)["formula"] == f"visits ~ {after}"


def test_with_no_typed_formula_the_buttons_add_terms_and_the_model_follows_the_plot():
    edit = {"remove": [], "offset": None, "constant_zero": None}
    added = ask("edit_model", SCENE, add=[{"kind": "square", "columns": ["my age"]}], **edit)["added"]
    assert (
        formula_text(viewed(added=added, x="ward"))
        == "visits ~ ward + `my age` + I(`my age`^2) + offset(log(days))"
    )
    edit["remove"] = ["my age²"]
    assert ask("edit_model", viewed(added=added), add=[], **edit) == {"added": ["`my age`"]}


def test_a_term_goes_with_its_column_and_one_that_is_no_term_is_refused():
    view = {"added": ["deleted", "log(ward)", "days", "I(dose^2)"]}
    assert from_document({**OLD["scene"], "view": view}).view.added == ("I(dose^2)",)
    with pytest.raises(InputError, match="added"):
        from_document({**OLD["scene"], "view": {"added": ["dose +"]}})


def test_renaming_a_column_leaves_functions_and_levels_of_that_name_alone():
    view = {"formula": 'y ~ log(log) + I(x * (g == "log")) + offset(log(log))', "added": ["log:x"]}
    assert ask("rename_in_models", SCENE, views=[view], names=[["log", "if"]]) == [
        {
            "formula": 'y ~ log(`if`) + I(x * (g == "log")) + offset(log(`if`))',
            "formula_exposure": "if",
            "added": ["`if`:x"],
        }
    ]


def test_an_old_activitys_steps_and_checks_keep_their_models():
    product, square = (
        {"kind": "product", "columns": ["dose", "ward"]},
        {"kind": "square", "columns": ["my age"]},
    )
    check = {"fact": "model_terms", "relation": "is", "value": "dose + my age^2"}
    step = {
        "id": "a",
        "ask": "?",
        "scene": 0,
        "answer": {"kind": "text"},
        "view": {"x": "ward"},
        "check": [check],
    }
    step["show_me"] = [{"view": {"adjust": True}}, {"view": {"terms": [square], "constant_zero": True}}]
    scene = {**OLD["scene"], "view": {"x": "dose", "terms": [product]}}
    old = {
        "format": "tallyhill-activity",
        "version": 1,
        "id": "a",
        "title": "",
        "scenes": [scene],
        "steps": [step],
    }
    [read] = activity_reader.from_document(old)["steps"]
    # With no term of its own for dose, R would give dose:ward a column for east too.
    assert read["view"]["added"] == (r'I(dose * (ward == "the \"new\" one"))', 'I(dose * (ward == "west"))')
    assert [action["view"] for action in read["show_me"]] == [
        {"added": (".", "dose:ward")},
        {"added": (".", "I(`my age`^2)"), "zero_terms": ()},
    ]
    assert read["check"][0]["value"] == "I(`my age`^2) + dose"


def test_a_level_of_factor_with_no_counts_is_named():
    scene = scene_of([0, 0, 3, 4, 2, 5], {"formula": "cases ~ factor(k)"}, k=[2, 2, 1, 1, 3, 3])
    assert "every count is 0 for factor(k)[2]" in said(ask("regression", scene, frame=FRAME)["notes"])[0]


@pytest.mark.parametrize(("model", "heights"), [("poisson", "I(visits / (days/2))"), ("ols", "visits")])
def test_a_straight_line_says_whether_it_is_of_rates_and_only_a_used_exposure_is_stated(model, heights):
    scene = viewed(formula="visits ~ dose + offset(log(days/2))", model=model, show_line=True)
    shown, is_of_rates = ask("regression", scene, frame=FRAME), model == "poisson"
    theirs = smf.ols(f"{heights} ~ dose", ROWS).fit().predict(pd.DataFrame({"dose": shown["grid"]}))
    exposure = ROWS.days.mean() / 2 if is_of_rates else 1
    assert shown["line"]["curves"][0] == approx((exposure * theirs).tolist(), rel=1e-4)
    assert shown["line"]["is_of_rates"] == (shown["held"] is not None) == is_of_rates


@pytest.mark.parametrize("model", ["poisson", "ols"])
@pytest.mark.parametrize(
    ("terms", "is_straight"),
    [
        ("dose", True),
        ("poly(dose, 1)", True),
        ("dose * ward", True),
        ("dose + I(dose^2)", False),
        ("ns(dose, 3)", False),
        ("log(dose)", False),
        ("I(dose > 2)", False),
    ],
)
def test_least_squares_is_called_straight_only_where_it_is(model, terms, is_straight):
    scene = viewed(formula=f"visits ~ {terms}", model=model, colour="ward", show_line=True)
    assert ask("regression", scene, frame=FRAME)["line"]["is_straight"] is is_straight
