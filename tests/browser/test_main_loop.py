"""Place counts, press Refit, watch the climb, and see the chosen pairs."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.oracles import poisson_by_scipy
from tests.paths import DATA
from tools.bench.simulated import PAINTINGS, painted
from tools.driver import VIEWS

POINTS = [(1, 2), (2, 5), (4, 4), (6, 11), (8, 14), (9, 22)]
HOLIDAYS = [(6.2 + 0.35 * k, 32 + 4 * (k % 3)) for k in range(8)]


def assert_fit_is_scipys(app, points):
    assert [*app.coefficients.values(), app.loglik] == approx(
        poisson_by_scipy(*np.transpose(points)), rel=1e-6
    )


def test_add_drag_delete_undo_and_refit(app):
    app.example("empty").click(*POINTS, (5, 25))
    app.drag(app.pixel(4, 4), app.pixel(3, 7))
    app.click((5, 25), (2, 5))
    assert app.count == 5
    app.press("Undo", "Undo", "Redo")
    points = [(3, 7) if point == (4, 4) else point for point in POINTS]
    table = app.table()
    assert sorted(zip(table["x"], table["count"], strict=True)) == points
    app.button("Refit").click()
    assert app.page.get_attribute("html", "data-state") == "busy"
    assert_fit_is_scipys(app.ready(), points)


def test_the_main_loop_by_mouse_on_the_first_example(app):
    app.pin("holiday", "yes")
    app.click(*HOLIDAYS, (4, 45))
    app.click((4, 45))
    heights = app.watch_climb(app.button("Refit").click)
    table = app.table()
    assert_fit_is_scipys(app, np.column_stack([table["price"], table["cups"]]))
    assert heights == sorted(heights) and heights[0] < heights[-1] == app.loglik
    assert app.count == 128 and {"price,holiday", "price,weekend"} <= set(app.pairs)


def test_an_edit_leaves_the_fit_stale_unless_it_is_live(app):
    app.example("empty").click(*POINTS)
    before = app.press("Refit").loglik
    app.click((5, 25))
    assert app.ready().loglik == before and app.page.locator(".headline.stale").count() == 1
    app.option("Live")
    app.drag(app.pixel(5, 25), app.pixel(5, 9))
    assert_fit_is_scipys(app.ready(), [*POINTS, (5, 9)])


def test_shift_stacks_and_a_pinned_group_guards_the_other(app):
    app.example("empty").click((5, 10))
    app.page.keyboard.down("Shift")
    app.click((5, 10))
    app.page.keyboard.up("Shift")
    expect(app.page.locator(".stack")).to_have_text("×2")
    app.pin("group", "B")
    # The canvas ends at −1.2, and this would round to −1.
    app.click((5, 10), (7, -0.9))
    assert app.table() == {"x": [5, 5, 5, 7], "group": [0, 0, 1, 1], "count": [10, 10, 10, 0]}


def test_clicks_stay_on_target_at_a_fractional_pixel_ratio_and_after_a_resize(fresh):
    app = fresh(device_scale_factor=1.35).visit().example("empty")
    app.click((2, 7))
    app.page.set_viewport_size({"width": 1013, "height": 677})
    app.ready().option("More room above", "y")
    app.click((8, 52))
    assert app.table() == {"x": [2, 8], "group": [0, 0], "count": [7, 52]}


@pytest.mark.parametrize("climber", ["scaled", "newton"])
def test_the_log_likelihood_never_falls_during_a_climb(app, climber):
    scrubber = app.pick("climber", climber).page.get_by_role("slider", name="Step")
    scrubber.press("Home")
    heights = []
    for _ in range(int(scrubber.get_attribute("aria-valuetext").split()[-1]) + 1):
        heights.append(float(app["loglik"].inner_text().replace("−", "-").replace(",", "")))
        scrubber.press("ArrowRight")
    assert heights == sorted(heights) and heights[0] < heights[-1] == approx(app.loglik, abs=0.01)


def test_a_climb_can_be_paused_and_started_by_hand(app):
    app.drag(app.within("hill", 0.5, 0.5), app.within("hill", 0.9, 0.9))
    by_hand = app.ready()["loglik"].inner_text()
    expect(app["score-arrow"]).to_be_attached()
    app.button("Refit").click()
    app.page.locator("html.playing").get_by_role("slider", name="Step").press("Home")
    assert app.ready()["loglik"].inner_text() == by_hand


def test_a_fixed_rate_that_fails_is_explained(app):
    app.pick("climber", "fixed")
    expect(app["hill-notes"]).to_contain_text("crawls")
    app.page.get_by_label("learning rate", exact=True).fill("0")
    expect(app["hill-notes"]).to_contain_text("overflows")


@pytest.mark.parametrize(("example", "table"), [("aids", "aids_uk"), ("doctors", "doctors")])
def test_the_examples_give_rs_coefficients(app, example, table):
    theirs = json.loads((DATA / "counts" / f"{table}.expected.json").read_bytes())["fits"]["poisson"]
    app.example(example)
    assert (app.coefficients, app.loglik) == (
        approx(theirs["coef"], rel=1e-8),
        approx(theirs["loglik"], rel=1e-10),
    )


def test_the_bikes_first_pair_shows_the_commuting_peaks(app):
    assert app.example("bikes").pairs[0] == "hr,workingday"
    fills = app.page.locator(".pair-surface g[shape-rendering] rect").evaluate_all(
        "(cells) => cells.map((cell) => cell.getAttribute('fill').match(/\\d+/g).map(Number))"
    )
    redness = [red - blue for red, _, blue in fills[1::2]]
    assert len(redness) == 24 and min(redness[7], redness[8], redness[17], redness[18]) > 0 > redness[13]


@pytest.mark.parametrize("name", PAINTINGS)
def test_a_pair_painted_in_24_clicks(app, name):
    clicks = painted(np.random.default_rng(0), name)
    app.example("empty")
    for group in "AB":
        app.pin("group", group)
        app.click(*np.column_stack([clicks["x"], clicks["count"]])[clicks["group"] == group])
    assert (app.count, app.press("Refit").pairs) == (24, [] if name == "twice" else ["x,group"])
    assert ("No pair helps" in app["chosen-pairs"].inner_text()) == (name == "twice")


def test_eight_holiday_clicks_light_a_new_pair(app):
    assert app.pairs == ["price,weekend"]
    app.pin("holiday", "yes")
    app.click(*HOLIDAYS)
    assert "price,holiday" in app.press("Refit").pairs


@pytest.mark.parametrize(
    ("points", "words"),
    [
        ([], "no points"),
        ([(3, 4)], "same in every row"),
        ([(1, 0), (5, 0), (8, 0)], "every count in “count” is 0"),
        ([(1, 0), (5, 0), (8, 9)], "no maximum-likelihood estimate"),
    ],
)
@pytest.mark.exhaustive
def test_a_drawing_with_no_answer_gets_a_sentence(app, points, words):
    app.example("empty").click(*points)
    expect(app.press("Refit").page.locator(".headline")).to_contain_text(words)
    for view in VIEWS:
        assert app.tab(*view).faults() == [], view


def test_the_whole_loop_is_in_view_on_a_projector(app):
    for part in (app["points"], app.button("Refit"), app["hill"], app.page.locator(".pair-surface")):
        expect(part).to_be_in_viewport(ratio=1)
    assert app.page.evaluate("document.documentElement.scrollHeight") == 720
