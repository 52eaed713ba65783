"""What the stage says: the equation, the effect, what is held, and a pair's finding."""

from typing import get_args

import numpy as np
import pytest
import statsmodels.api as sm

from tallyhill.formula import Model
from tallyhill.notes import Note
from tests.asking import Asker, example, said, scene_of

FRAME = {"x": [1, 9], "exposure": 10_000}


def drawn(scene, **args):
    return Asker()("regression", scene, frame=FRAME, **args)


def test_the_equation_and_the_effect_give_statsmodels_coefficients():
    scene = example("stall")
    design = sm.add_constant(scene.table["price"].values)
    b0, b1 = sm.GLM(scene.dataset().counts, design, sm.families.Poisson()).fit().params
    final = drawn(scene)["final"]
    assert said(final["equation"]) == f"expected cups = exp({b0:.2f} − {-b1:.3f} × price)"
    assert said(final["effect"]) == f"Each +1 in price: {1 - np.exp(b1):.0%} fewer cups (unadjusted)."


def test_a_rates_effect_names_what_it_is_adjusted_for():
    scene = example("doctors")
    age, smoker, years, deaths = (column.values for column in scene.table.columns)
    design = sm.add_constant(np.column_stack([age, smoker]))
    growth = np.expm1(sm.GLM(deaths, design, sm.families.Poisson(), exposure=years).fit().params[1])
    expected = f"Each +1 in age: {growth:.1%} higher rate of deaths (adjusted for smoker)."
    assert said(drawn(scene)["final"]["effect"]) == expected


@pytest.mark.parametrize("model", get_args(Model))
def test_the_flat_start_has_the_same_outcome_everywhere(model):
    assert "the same" in said(drawn(example("zeros", model=model))["climbs"][0]["steps"][0]["effect"])


@pytest.mark.parametrize(
    ("scene", "effect"),
    [
        (scene_of([1, 3, 9], x=[0, 1, 2]), "Each +1 in x: 3 times as many cases."),
        (scene_of([9, 8, 4, 3], {"model": "ols"}, x=[0, 0, 2, 2]), "Each +1 in x: 2.5 fewer cases."),
        (scene_of([8, 6], categorical=["dose"], dose=[5, 7]), "dose = 7 against 5: 25% fewer cases."),
        (
            scene_of([0, 1, 0, 1, 1, 1], {"model": "logistic"}, x=[0, 0, 1, 1, 1, 1]),
            "Each +1 in x: 3 times the odds of cases > 0.",
        ),
        (
            scene_of([4, 6, 9], {"added": (".",)}, x=[0, 1, 2], twice=[0, 2, 4]),
            "Each +1 in x: 50% more cases (unadjusted).",
        ),
        (
            scene_of([4, 6, 5, 2], {"added": ("I(x^2)",)}, x=[0, 1, 2, 3]),
            "The effect of x is not one number: it comes from x, x² together.",
        ),
    ],
)
def test_the_effect_is_true_of_its_model_and_term(scene, effect):
    assert said(drawn(scene)["final"]["effect"]) == effect


def test_bold_marks_are_dropped_from_the_sentence_but_not_from_a_name():
    assert str(Note("report.effect", when="x**2", change="more")) == "x**2: more."


@pytest.mark.parametrize(
    ("op", "view", "args", "is_stated"),
    [
        *(
            (op, {"rates": rates}, {}, not rates)
            for op in ("regression", "stage", "compare")
            for rates in (True, False)
        ),
        ("regression", {"show_bands": True}, {}, True),
        ("regression", {"show_distributions": True}, {}, True),
        ("regression", {}, {"bell": True}, True),
        ("regression", {"rates": False, "offset": False}, {}, False),
        ("regression", {"model": "ols"}, {}, False),
        ("stage", {"model": "ols"}, {}, True),
        ("compare", {"model": "ols"}, {}, True),
    ],
)
def test_the_exposure_is_stated_unless_the_axis_gives_it(op, view, args, is_stated):
    args = args | ({"stage": "ga2m"} if op == "stage" else {})
    result = Asker()(op, example("doctors", **view), frame=FRAME, **args)
    held = {said(each["held"]) for each in (result["steps"] if op == "stage" else [result])}
    assert held == {"Drawn for person_years = 10,000." if is_stated else None}


@pytest.mark.parametrize(
    ("effects", "finding"),
    [
        (lambda x: (-0.3 * x, -0.1 * x), "x matters less in rows with group = 1."),
        (lambda x: (0 * x, 0.2 * x), "x matters less in rows with group = 0."),
        (lambda x: (-0.15 * x, 0.2 * x), "As x grows, the mean rises for group = 1 and falls for 0."),
        (lambda x: (0.2 * x, -0.15 * x), "As x grows, the mean rises for group = 0 and falls for 1."),
        (lambda x: (0.1 * x, np.sin(x)), "The effect of x depends on group."),
        (lambda x: (0.1 * x, 0.1 * x), "x × group was not chosen."),
    ],
)
@pytest.mark.parametrize("order", [("x", "group"), ("group", "x")])
def test_a_pairs_finding_is_the_truth_that_made_the_counts(effects, finding, order):
    chance = np.random.default_rng(0)
    columns = {"x": chance.uniform(-5, 5, 600), "group": np.arange(600) % 2}
    counts = chance.poisson(np.exp(3 + np.choose(columns["group"], effects(columns["x"]))))
    scene = scene_of(counts, **{name: columns[name] for name in order})
    assert said(Asker()("surface", scene, pair=list(order))["finding"]) == finding
