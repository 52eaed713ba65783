"""Pointing at the canvas explains a point, and changes only what was meant."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx
from scipy import stats

from tests.browser.sight import columns, figures_in, hand_at, heights, key, labels, refit, scrub
from tests.oracles import poisson_by_scipy

PRICE, CUPS = columns("stall", "price", "cups")
*BEST, TOP = poisson_by_scipy(PRICE, CUPS)
LONELY = (3.4, 32)
"""A point of the stall with no other near it."""


def assert_likelihood(app, x, count, coefficients=BEST):
    intercept, slope = coefficients
    poisson = stats.poisson(np.exp(intercept + slope * x))
    expect(app["likelihood"]).to_contain_text(f"P({count:.0f})")
    expects, adds = (figures_in(line) for line in app["likelihood"].locator("p").all_inner_texts()[:2])
    assert expects == approx([poisson.mean()], abs=0.051)
    assert adds == [count, approx(poisson.pmf(count), rel=0.05), approx(poisson.logpmf(count), abs=0.051)]
    assert float(app["likelihood"].get_attribute("data-log")) == approx(poisson.logpmf(count))
    return poisson


def bars(app, path):
    """The count at which each bar stands, and its length in pixels."""
    found = np.array(re.findall(r"M[^,]+,([^V]+)V([^h]+)h([^V]+)V", path.get_attribute("d")), float)
    top, zero, one = app["points"].bounding_box()["y"], app.pixel(0, 0)[1], app.pixel(0, 1)[1]
    return np.rint((top + found[:, :2].mean(axis=1) - zero) / (one - zero)), found[:, 2]


def test_hovering_on_a_point_shows_its_distribution_and_what_it_adds(app):
    app.page.mouse.move(*app.pixel(*LONELY))
    poisson = assert_likelihood(app, *LONELY)
    counts, lengths = bars(app, app["pointed-distribution"].locator(".distribution").first)
    assert poisson.pmf(counts).sum() > 0.99
    assert lengths / lengths.max() == approx(poisson.pmf(counts) / poisson.pmf(counts).max(), abs=0.005)
    app.page.mouse.move(*app.pixel(8, 45))
    expect(app["likelihood"]).to_have_count(0)


def test_a_points_likelihood_is_that_of_the_moment_shown(app):
    scrub(app, 0).page.mouse.move(*app.pixel(*LONELY))
    assert_likelihood(app, *LONELY, coefficients=(np.log(CUPS.mean()), 0))


def test_the_keyboard_reaches_a_points_likelihood(app):
    app["points"].focus()
    for letter in "nnb":
        row = int(figures_in(key(app, letter)["announcement"].text_content())[0]) - 1
        assert_likelihood(app, PRICE[row], CUPS[row])
    assert app.count == 120


def test_a_long_press_shows_a_points_likelihood_and_only_a_tap_deletes_it(fresh):
    app = (
        fresh(has_touch=True, is_mobile=True, viewport={"width": 390, "height": 844})
        .visit()
        .stage("regression")
    )
    screen, (x, y) = app.page.context.new_cdp_session(app.page), app.pixel(*LONELY)
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    expect(app["likelihood"]).to_be_visible()
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert_likelihood(app.ready(), *LONELY)
    assert app.count == 120
    app.page.touchscreen.tap(x, y)
    assert app.ready().count == 119


def test_by_hand_the_least_probable_points_are_ringed(app):
    rings = app.page.locator(".canvas .costly")
    assert rings.count() == 0
    for place in ((0.2, 0.2), (0.8, 0.8)):
        intercept, slope = hand_at(app, *place).coefficients.values()
        worst = stats.poisson.logpmf(CUPS, np.exp(intercept + slope * PRICE)).argsort()[:5]
        boxes = [ring.bounding_box() for ring in rings.all()]
        centres = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]
        assert np.array(centres) == approx(np.array([app.pixel(PRICE[i], CUPS[i]) for i in worst]), abs=0.5)
    assert "lose the most likelihood" in app["instruction"].inner_text()


def test_least_squares_bell_has_one_width_everywhere_and_spills_below_zero(app):
    line = stats.linregress(PRICE, CUPS)
    spread = np.std(CUPS - line.intercept - line.slope * PRICE)
    bells = [heights(app, bell) for bell in key(app, "g").page.locator(".canvas .normal-curve").all()]
    assert len(bells) >= 3 and "least squares’ normal" in labels(app)
    for x, counts in bells:
        # A normal density is a parabola on the log scale, once the foot that it stands on is taken off.
        centre = counts[x.argmax()]
        foot = (centre - line.intercept) / line.slope
        shape = stats.norm.pdf(counts, centre, spread) / stats.norm.pdf(0, 0, spread)
        assert (x - foot) / (x.max() - foot) == approx(shape, abs=0.02)
    assert min(counts.min() for _, counts in bells) < -spread
    poissons = app.page.locator(".canvas .distribution").all()
    assert len(poissons) == len(bells) and all(bars(app, each)[0].min() >= 0 for each in poissons)
    assert key(app, "g").page.locator(".canvas .normal-curve").count() == 0


def test_nothing_changes_locked_data_and_a_click_explains_the_point(app):
    app.click((8, 45))
    before = refit(app).table()
    app.option("Lock the data")
    assert "locked" in app["instruction"].inner_text()
    app.click((6, 45), LONELY)
    expect(app["likelihood"]).to_contain_text("P(32)")
    app.drag(app.pixel(*LONELY), app.pixel(5, 40))
    app["points"].focus()
    key(app, "Enter", "n", "ArrowUp", "Delete", "Control+z")
    assert app.table() == before
    key(app, "l").click(LONELY)
    assert app.count == 120


def test_with_the_fit_hidden_a_stroke_is_a_guess_which_stays_beside_the_fit(app):
    key(app, "h")
    assert app.page.locator(".canvas .curve, [data-testid=marker]").count() == 0
    assert figures_in(app.page.inner_text(".headline") + app["loglik"].inner_text()) == []
    app.drag(app.pixel(*LONELY), app.pixel(8, 20))
    assert app.count == 120
    key(app, "h")
    x, counts = heights(app, app.page.locator(".curve.guess"))
    assert [x[0], counts[0], x[-1], counts[-1]] == approx([*LONELY, 8, 20], abs=0.15)
    assert {"your guess", "Poisson regression"} <= set(labels(app))
    assert app.shown_loglik == approx(TOP)
    assert app.table()["cups"] == CUPS.tolist()
    assert app.option("Erase the guess").page.locator(".curve.guess").count() == 0


def test_an_exposure_that_is_typed_counts_without_enter(app):
    app.example("doctors")
    per = figures_in(app.page.inner_text("[data-menu=y]"))[0]
    app.page.get_by_role("spinbutton", name="person-years").fill("2000")
    # Ten deaths in a thousand years, on the axis's own scale.
    app.click((55, 10 / 1000 * per))
    table = app.table()
    assert [table[name][-1] for name in ("age", "person_years", "deaths")] == [55, 2000, 20]
    app.page.mouse.move(*app.pixel(55, 10 / 1000 * per))
    assert app["points"].get_attribute("data-intent") == "delete"


@pytest.mark.parametrize("menu", ["options", "data"])
def test_a_click_on_the_canvas_that_closes_a_menu_adds_no_point(app, menu):
    box = app.menu(menu).bounding_box()
    x, y = next(
        (x, y)
        for x, y in (app.pixel(*spot) for spot in ((8.8, 50), (1.2, 2), (8.8, 30), (1.1, 20)))
        if not (0 <= x - box["x"] <= box["width"] and 0 <= y - box["y"] <= box["height"])
    )
    app.page.mouse.click(x, y)
    expect(app.page.locator(":popover-open")).to_have_count(0)
    assert app.ready().count == 120
    app.page.mouse.click(x, y)
    assert app.count == 121


def test_h_hides_the_fit_while_the_model_list_has_the_focus(app):
    models = app.model("negbin").page.get_by_role("combobox", name="Model", exact=True)
    models.focus()
    key(app, "h")
    assert models.input_value() == "negbin"
    assert app.page.locator(".canvas .curve").count() == 0


def test_undoing_a_choice_of_model_leaves_the_log_axis_on(app):
    app.model("negbin").option("Log axis").press("Undo")
    assert app.page.get_by_role("combobox", name="Model", exact=True).input_value() == "poisson"
    assert app.loglik == approx(TOP)
    expect(app.menu("options").get_by_label("Log axis")).to_be_checked()
