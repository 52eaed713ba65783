"""The canvas as a map: its squares' means, margins, residuals and words."""

import re
from dataclasses import replace
from typing import get_args

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx

import tallyhill
from tallyhill.data.columns import as_table
from tallyhill.examples.shapes import EVENTS, Shape
from tallyhill.export.outgoing import NOTHING, outgoing
from tallyhill.formula import Model
from tallyhill.glm.models import MODELS
from tallyhill.notes import InputError
from tallyhill.page.map.operations import map_shape
from tallyhill.page.request import Memory, Request
from tallyhill.scene.document import to_document, with_view
from tallyhill.scene.model import Scene, View
from tallyhill.scene.storage import from_file, from_link, to_file, to_link
from tests.asking import Asker, example, said
from tests.paths import DATA

FRAME = {"x": [0, 13], "exposure": 1}


def frame_of(scene):
    columns = scene.table.columns
    return pd.DataFrame(
        {c.name: np.array(c.levels)[c.values.astype(int)] if c.levels else c.values for c in columns}
    )


NESTS = frame_of(example("nests"))


def map_of(table, roles=None, aside=(), **view):
    """The first two columns are the axes, and the last is the count."""
    x, y, *_, count = table.columns
    usual = {name: "feature" if table[name].dtype.kind in "if" else "categorical" for name in table}
    roles = usual | {count: "count"} | (roles or {})
    return Scene(as_table(table), roles, View(x, y=y, **view), aside=aside)


def last(scene, stage):
    if stage == "regression":
        return Asker()("regression", scene, frame=FRAME, quick=True)["final"]
    return Asker()("stage", scene, stage=stage, frame=FRAME)["steps"][-1]


def field(scene, stage, part="mean"):
    return np.array(last(scene, stage)["map"][part], float)


def squares(scene):
    return Asker()("regression", scene, frame=FRAME, quick=True)["squares"]


def square(scene, stage, at, step=99, beta=None):
    return Asker()("square", scene, at=at, stage=stage, step=step, beta=beta)


def by_the_api(table, stage, **options):
    count = table.columns[-1]
    if stage in ("regression", "linear"):
        return tallyhill.fit(table, count, **options)
    return tallyhill.fit_ga2m(table, count, max_pairs=0 if stage == "gam" else None, **options)


def test_the_regression_takes_both_axes_so_all_predictors_is_left_out():
    regression = Asker()("regression", example("nests"), frame=FRAME)
    fitted = smf.glm("nests ~ east + north", NESTS, family=sm.families.Poisson()).fit()
    assert regression["stages"] == ["regression", "gam", "ga2m"]
    assert np.ravel(regression["final"]["map"]["mean"]) == approx(fitted.mu)
    assert np.ravel(regression["final"]["map"]["residuals"]) == approx(fitted.resid_pearson.values, abs=1e-3)


def test_every_iterate_and_the_hands_place_have_the_mean_of_their_own_coefficients():
    ask, scene = Asker(), example("nests")
    steps = ask("regression", scene, frame=FRAME, start=[1, 1])["climbs"][0]["steps"]
    assert len(steps) > 2
    for step in [*steps, ask("by_hand", scene, frame=FRAME, at=[0.5, -1])]:
        expected = np.exp(sm.add_constant(NESTS[["east", "north"]]).values @ step["coef"])
        assert np.ravel(step["map"]["mean"]) == approx(expected)
        assert square(scene, "regression", [2, 5], beta=step["beta"])["expected"] == approx(expected[29])


@pytest.mark.parametrize("stage", ["regression", "linear", "gam", "ga2m"])
def test_a_square_has_the_apis_prediction_for_its_row_and_factors_that_multiply_to_it(stage):
    rng = np.random.default_rng(0)
    table = NESTS.assign(area=rng.uniform(1, 3, 144), soil=rng.choice([*"abc"], 144))[
        ["east", "north", "area", "soil", "nests"]
    ]
    scene = map_of(table.sample(frac=1, random_state=1), {"area": "exposure"})
    features = ["east", "north"] if stage == "regression" else ["east", "north", "soil"]
    expected = by_the_api(table, stage, exposure="area", features=features).predict(table)
    assert field(scene, stage).ravel() == approx(expected, rel=1e-6)
    pointed = square(scene, stage, [2, 3])
    factors = {said(name): value for name, value in pointed["factors"]}
    assert (pointed["count"], factors["exposure"]) == approx((table.nests[27], table.area[27]))
    assert np.prod([*factors.values()]) == approx(expected[27], rel=1e-6) and "zero part" not in factors


@pytest.mark.parametrize("model", get_args(Model))
def test_any_model_of_a_typed_formula_colours_the_squares(model):
    formula = "nests ~ east * north + I(east^2)" + (" | 1" if MODELS[model].has_zero_part else "")
    scene = example("nests", model=model, formula=formula)
    expected = tallyhill.fit(NESTS, formula, model=model).predict(NESTS)
    assert field(scene, "regression").ravel() == approx(expected, rel=1e-6)
    factors = [value for _, value in square(scene, "regression", [2, 3])["factors"]]
    assert factors == [] if model in ("ols", "logistic") else np.prod(factors) == approx(expected[27])


def test_an_offset_that_a_formula_works_out_is_in_the_mean():
    formula = "nests ~ east + offset(log(north))"
    fitted = smf.glm("nests ~ east", NESTS, family=sm.families.Poisson(), exposure=NESTS.north).fit()
    assert field(example("nests", formula=formula), "regression").ravel() == approx(fitted.mu)


def test_at_every_sweep_the_map_is_the_product_of_its_margins():
    for step in Asker()("stage", example("nests"), stage="gam", frame=FRAME)["steps"]:
        ratio = step["map"]["mean"] / np.outer(*step["map"]["margins"])
        assert ratio == approx(ratio[0, 0])


def test_the_cuts_are_the_best_of_all_on_the_gams_residuals_until_the_pair_joins():
    scene = example("nests")
    mean = field(scene, "gam")
    excess = NESTS.nests.values.reshape(12, 12) - mean

    def gain(cut):
        across, up = ((slice(at), slice(at, None)) for at in cut)
        return sum(excess[i, j].sum() ** 2 / mean[i, j].sum() for i in across for j in up)

    across, up = max(((i, j) for i in range(1, 12) for j in range(1, 12)), key=gain)
    assert last(scene, "gam")["map"]["cuts"] == [[across], [up]]
    assert last(scene, "ga2m")["map"]["cuts"] is None


@pytest.mark.parametrize("stage", ["regression", "ga2m"])
def test_a_table_of_two_categories_is_a_map_to_paint(stage):
    table = pd.read_csv(DATA / "grouped" / "caithness.csv")
    scene = map_of(table)
    layout, (x, y, _) = squares(scene), table.columns
    expected = table.assign(mean=by_the_api(table, stage).predict(table)).pivot(
        index=x, columns=y, values="mean"
    )
    assert layout["unpaintable"] is None
    assert field(scene, stage) == approx(
        expected.loc[layout["across"]["labels"], layout["up"]["labels"]].values
    )


@pytest.mark.parametrize("stage", ["regression", "gam", "ga2m"])
def test_numbers_that_are_categories_have_a_square_each(stage):
    table = NESTS[NESTS.east.isin([2, 3, 9, 10])]
    expected = by_the_api(table, stage, categorical="east").predict(table)
    assert field(map_of(table, {"east": "categorical"}), stage).ravel() == approx(expected, rel=1e-6)


def test_any_other_table_is_binned_and_says_where_the_other_predictors_are_held():
    scene, table = example("stall", y="temperature"), frame_of(example("stall"))
    layout = squares(scene)
    edges = [layout[side]["edges"] for side in ("across", "up")]
    assert layout["rows"] == np.histogram2d(table.price, table.temperature, edges)[0].tolist()
    assert "one row for each square" in said(layout["unpaintable"]) and 0 in np.ravel(layout["rows"])
    assert said(last(scene, "ga2m")["map"]["held"]) == "Drawn for weekend = no, holiday = no."
    middle = {
        name: [table[name][table[name] < each[1]].mean()]
        for name, each in zip(("price", "temperature"), edges, strict=True)
    }
    expected = by_the_api(table, "ga2m").predict(middle | {"weekend": ["no"], "holiday": ["no"]})
    assert field(scene, "ga2m")[0, 0] == approx(expected[0])
    assert (np.isnan(field(scene, "gam", "residuals")) == np.equal(layout["rows"], 0)).all()


def test_a_row_that_is_blank_or_set_aside_leaves_its_square_without_data_but_not_without_a_mean():
    table = NESTS.copy()
    table.loc[0, "north"] = table.loc[1, "nests"] = np.nan
    scene = map_of(table, aside=(2,))
    layout = squares(scene)
    assert layout["unpaintable"] is None and np.ravel(layout["rows"]).tolist() == [0] * 3 + [1] * 141
    assert field(scene, "regression").ravel() == approx(by_the_api(NESTS[3:], "regression").predict(NESTS))
    assert field(scene, "ga2m").ravel() == approx(by_the_api(table.drop(2), "ga2m").predict(NESTS), rel=1e-6)
    assert said(square(scene, "gam", [0, 2])["notes"])[0] == "No fitted row lies in this square."


@pytest.mark.parametrize(("row", "words"), [(None, "Every count is 0"), (0, "One event"), (65, "One event")])
def test_a_map_with_no_events_or_one_says_so_at_every_stage(row, words):
    scene = map_of(NESTS.assign(nests=(NESTS.index == row) * 1.0))
    sentences = [squares(scene)["too_few"], *(last(scene, stage)["finding"] for stage in ("gam", "ga2m"))]
    assert all(sentence.startswith(words) for sentence in said(sentences))


def test_the_finding_speaks_of_nests_only_while_the_map_does():
    assert said(last(example("nests"), "ga2m")["finding"]).startswith("Where nests lie to the east")
    renamed = map_of(NESTS.rename(columns={"north": "depth"}))
    assert said(last(renamed, "ga2m")["finding"]) == "The effect of east depends on depth."


@pytest.mark.parametrize("shape", get_args(Shape))
def test_a_shape_needs_a_pair_unless_it_is_a_product_of_its_margins(shape):
    table = NESTS.sample(frac=1, random_state=1)
    counts = np.array(map_shape(Request({}, to_document(map_of(table)), Memory()), shape, 1))
    assert counts.sum() == EVENTS
    assert bool(by_the_api(table.assign(nests=counts), "ga2m").pairs) == (shape not in ("cluster", "chance"))


def test_a_map_stays_one_in_a_file_and_a_link_and_its_y_must_be_another_predictor():
    scene = outgoing(example("nests"), NOTHING).scene
    assert from_file(to_file(scene)).view.y == from_link(to_link(scene)).view.y == "north"
    assert with_view(scene, {"x": "north"}).view.y is None
    with pytest.raises(InputError):
        with_view(scene, {"y": "nests"})
    assert squares(replace(scene, view=View("east"))) is None


def test_a_link_to_a_map_of_residuals_shows_residuals():
    scene = outgoing(with_view(example("nests"), {"show_residuals": True}), NOTHING).scene
    assert from_link(to_link(scene)).view.show_residuals


def test_a_squares_factors_are_written_to_three_digits():
    for east in range(12):
        pointed = square(example("nests"), "regression", [east, 3])
        written = re.findall(r"([\d.]+) \(", said(pointed["notes"][-1]))
        assert [*map(float, written)] == [float(f"{value:.3g}") for _, value in pointed["factors"]]


def test_only_a_pair_in_the_model_reaches_the_strong_colours():
    def strongest(scene):
        surface = Asker()("surface", scene, pair=["east", "north"])
        return np.quantile(np.abs(np.log(surface["multipliers"])), 0.95) / np.log(surface["reach"])

    chance = map_of(NESTS.assign(nests=np.random.default_rng(0).poisson(0.8, 144)))
    assert strongest(chance) < 0.35 and strongest(example("nests")) > 0.6
