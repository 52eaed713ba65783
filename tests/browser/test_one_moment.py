"""Everything on screen describes one moment: an iterate, the hand's position, or the finished fit."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx
from scipy import stats

from tests.browser.sight import (
    collisions,
    columns,
    figures_in,
    hand_at,
    heights,
    key,
    labels,
    on_screen,
    refit,
    scrub,
)
from tests.oracles import poisson_by_scipy
from tools import oracle
from tools.screen import Axis, Camera, number

PRICE, CUPS = columns("stall", "price", "cups")
*BEST, TOP = poisson_by_scipy(PRICE, CUPS)
EVERYTHING = {"equation", "loglik", "totals", "curves", "marker"}


@pytest.fixture(scope="module")
def camera(shared):
    return Camera(shared.page)


def rate(coefficients, x):
    intercept, slope = coefficients
    return np.exp(intercept + slope * x)


def plain_ascent(learning_rate, steps):
    design, beta = np.column_stack([np.ones(len(PRICE)), PRICE]), np.array([np.log(CUPS.mean()), 0])
    for _ in range(steps):
        beta = beta + learning_rate * design.T @ (CUPS - np.exp(design @ beta))
    return beta


def fixed_rate(app, power):
    app.menu("climber").locator("[value=fixed]").click()
    app.page.get_by_label("learning rate").fill(str(power))
    return app.ready()


def assert_curve(app, selector, coefficients):
    x, y = heights(app, app.page.locator(f".canvas {selector}"))
    assert y == approx(rate(coefficients, x), abs=0.05)


SWAP = """(element, [attribute, text]) => {
  const node = attribute ? element.getAttributeNode(attribute) : element.firstChild;
  const before = node.nodeValue;
  node.nodeValue = text;
  return before;
}"""


def test_the_oracle_passes_a_true_screen_and_notices_each_spoiled_figure(camera, app):
    curve = app.page.locator(".canvas .curve.lead")
    higher = re.sub(r"(?<=,)[\d.]+", lambda y: str(float(y[0]) - 0.5), curve.get_attribute("d"))
    for complaint, element, attribute, spoiled in [
        ("loglik", app["loglik"], "data-shown", str(TOP - 0.001)),
        ("loglik", app["loglik"], None, f"{TOP - 0.01:.2f}"),
        ("fitted-total", app["fitted-total"], None, f"{CUPS.sum() + 0.1:.1f}"),
        (
            "equation",
            app["equation"],
            None,
            f"expected cups = exp({BEST[0]:.2f} − {-1.01 * BEST[1]:.3f} × price)",
        ),
        ("curves", curve, "d", higher),
        ("marker", app["marker"], "cx", str(float(app["marker"].get_attribute("cx")) + 1)),
    ]:
        true = element.evaluate(SWAP, [attribute, spoiled])
        seen = camera.snapshot()
        element.evaluate(SWAP, [attribute, true])
        with pytest.raises(AssertionError, match=f"^{complaint}: "):
            oracle.check(seen)
    assert oracle.check(camera.snapshot()) == EVERYTHING


@pytest.mark.parametrize("model", ["quasipoisson", "negbin", "zip", "zinb", "hurdle", "ols", "logistic"])
def test_every_models_figures_follow_from_the_coefficients_on_screen(camera, app, model):
    app.example("zeros").model(model).tab("climb")
    for move in (app.ready, lambda: scrub(app, 1), lambda: hand_at(app, 0.3, 0.4)):
        move()
        assert oracle.check(camera.snapshot()) == EVERYTHING


def test_a_climber_that_crawls_ends_on_its_last_iterate(camera, app):
    app.pick("climber", "fixed")
    last = plain_ascent(1e-6, 200)
    height = stats.poisson.logpmf(CUPS, rate(last, PRICE)).sum()
    assert app["step"].text_content() == "step 200 of 200"
    assert list(app.coefficients.values()) == approx(last)
    assert (app.shown_loglik, app.loglik) == approx((height, TOP))
    assert f"still {TOP - height:.0f} below the top" in app["hill-notes"].inner_text()
    assert "Gradient ascent" in labels(app) and "Poisson regression" not in labels(app)
    assert oracle.check(camera.snapshot()) == EVERYTHING


def test_a_climber_that_overflows_does_not_end_on_the_best_fit(app):
    fixed_rate(app, -1).press("Refit")
    assert "overflows" in app["hill-notes"].inner_text()
    steps = int(figures_in(app["step"].text_content())[0])
    assert list(app.coefficients.values()) == approx(plain_ascent(0.1, steps))
    assert number(app["loglik"].inner_text()) < 10 * TOP
    assert "not the best fit" in app["standing"].inner_text()


def test_a_rate_that_overshoots_and_then_arrives_is_not_said_to_diverge(app):
    fixed_rate(app, -4.1).press("Refit")
    assert "7.9e−5" in app.page.inner_text(".slider-value")
    assert stats.poisson.logpmf(CUPS, rate(plain_ascent(7.9e-5, 200), PRICE)).sum() == approx(TOP, abs=0.5)
    told = app["hill-notes"].inner_text()
    assert "overshot" in told and "diverge" not in told


@pytest.mark.parametrize(
    "move", [lambda app: scrub(app, 1), lambda app: hand_at(app, 0.3, 0.3)], ids=["step", "hand"]
)
def test_the_one_log_likelihood_on_screen_is_that_of_the_curve(camera, app, move):
    text = move(app).page.inner_text("main")
    assert app.shown_loglik < TOP - 1
    assert text.count("log-likelihood") == 1 and f"{-TOP:.2f}" not in text
    assert oracle.check(camera.snapshot()) == EVERYTHING


def test_the_hands_position_stays_until_the_climb_starts_from_it(app):
    by_hand = hand_at(app, 0.2, 0.2).shown_loglik
    seen = app["loglik"].evaluate_handle("""(figure) => {
      const seen = [figure.dataset.shown];
      new MutationObserver(() => seen.push(figure.dataset.shown)).observe(figure, { attributes: true });
      return seen;
    }""")
    app.press("Refit")
    climb = np.array(seen.json_value(), float)
    assert climb[[0, -1]] == approx([by_hand, TOP])
    assert len(climb) > 3 and (np.diff(climb) > -1e-9).all()


@pytest.mark.parametrize("leave", ["reset", "rate"])
def test_the_fit_is_shown_once_the_scrubbed_climb_is_gone(camera, app, leave):
    if leave == "reset":
        scrub(app, 2).option("Reset to how it opened").stage("regression")
    else:
        scrub(fixed_rate(app, -5), 5).page.get_by_label("learning rate").fill("-7")
    assert list(app.ready().coefficients.values()) == approx(BEST)
    assert "Poisson regression" in labels(app)
    assert oracle.check(camera.snapshot()) == EVERYTHING


def test_points_that_undo_brings_back_are_not_said_to_be_missing(app):
    panels = app.page.locator(".canvas-panel, .place")
    app.option("Clear all points").press("Refit")
    assert "no points yet" in " ".join(panels.all_inner_texts())
    assert app.press("Undo").count == 120
    assert "no points" not in " ".join(panels.all_inner_texts())


@pytest.mark.parametrize("presenting", [False, True])
def test_near_the_top_the_hands_curve_and_the_best_fit_each_keep_their_own_name(app, presenting):
    key(app, *["p"] * presenting)
    for arrows in (["ArrowUp"] * 2, ["ArrowDown"] * 4, ["ArrowUp"] * 2 + ["ArrowRight"] * 2):
        app["hill"].focus()
        key(app, *arrows)
        curves = {
            name: on_screen(app.page.locator(f".canvas .curve.{style}"))
            for name, style in (("By hand", "lead"), ("best fit", "best"))
        }
        for name in curves:
            label = app["labels"].locator("g", has_text=name)
            gaps = {other: _gap(label, curve) for other, curve in curves.items()}
            assert gaps[name] <= min(gaps.values()) + 0.5 and gaps[name] < 15, (name, gaps)
        assert collisions(app) == []


def _gap(label, curve):
    """Pixels from a curve to the start of a label's leader, or else to its text."""
    xs = np.linspace(curve[0, 0], curve[-1, 0], 2000)
    along = np.column_stack([xs, np.interp(xs, *curve.T)])
    if label.locator(".leader").count():
        low = high = on_screen(label.locator(".leader"))[0]
    else:
        box = label.locator("text").bounding_box()
        low = np.array([box["x"], box["y"]])
        high = low + np.array([box["width"], box["height"]])
    return np.hypot(*(along - along.clip(low, high)).T).min()


def test_earlier_iterates_fade_behind_the_curve_and_are_gone_at_the_top(app):
    iterates = [list(scrub(app, step).coefficients.values()) for step in range(5)]
    earlier = app.page.locator(".canvas .curve.earlier")
    assert earlier.count() == 4
    for path, coefficients in zip(earlier.all(), iterates, strict=False):
        x, y = heights(app, path)
        assert y == approx(rate(coefficients, x), abs=0.05)
    strengths = app.page.locator(".canvas .curve:is(.earlier, .lead)").evaluate_all(
        "(paths) => paths.map(getComputedStyle).map((style) => style.opacity * style.strokeOpacity)"
    )
    assert strengths == sorted(strengths) and 0 < strengths[0] < strengths[-2] < strengths[-1]
    scrub(app, 20)
    expect(earlier).to_have_count(0)


def test_after_an_edit_the_previous_fit_stays_as_a_ghost(app):
    added = [(8, 45), (8.5, 50), (7.5, 40)]
    app.click(*added)
    refit(app)
    xs, counts = np.transpose(added)
    assert_curve(app, ".curve.lead", poisson_by_scipy([*PRICE, *xs], [*CUPS, *counts])[:2])
    assert_curve(app, ".curve.ghost", BEST)
    assert "before the edit" in labels(app)
    assert app.example("aids").page.locator(".curve.ghost").count() == 0


def test_the_hill_is_in_the_readers_units_until_raw_coefficients_are_asked_for(camera, app):
    def assert_marker(title, across, log):
        seen = camera.snapshot()
        assert title in app.page.text_content(".hill .axis-label")
        assert seen.marker == approx(
            (Axis.of(seen.hill[0], log).pixel(across), Axis.of(seen.hill[1]).pixel(BEST[1])), abs=0.1
        )

    assert_marker("expected cups at the mean price", rate(BEST, PRICE.mean()), log=True)
    app.option("Raw β₀ and β₁")
    assert_marker("intercept β₀", BEST[0], log=False)
    for move in (lambda: scrub(app, 1), lambda: hand_at(app, 0.4, 0.6)):
        move()
        assert oracle.check(camera.snapshot()) == EVERYTHING
    assert "intercept" not in key(app, "w").page.text_content(".hill .axis-label")


def test_the_raw_hills_marker_is_at_the_equations_intercept_when_there_are_other_terms(camera, app):
    scrub(key(app.example("doctors"), "w"), 1)
    assert oracle.check(camera.snapshot()) == EVERYTHING


def test_a_contours_label_is_the_log_likelihood_there(app):
    named = app.page.locator(".hill .contour-label")
    assert named.count() >= 2
    places = {}
    for label in named.all():
        box, leader = label.locator("text").bounding_box(), label.locator(".leader")
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        places[number(label.text_content())] = on_screen(leader)[0] if leader.count() else middle
    for level, place in places.items():
        app.page.mouse.click(*place)
        here = stats.poisson.logpmf(CUPS, rate(app.ready().coefficients.values(), PRICE)).sum()
        assert TOP - here == approx(TOP - level, rel=0.08)


@pytest.mark.parametrize("showing", ["counts", "bands"])
def test_the_exposure_that_curves_and_bands_are_drawn_for_is_stated(camera, app, showing):
    app.example("doctors")
    if showing == "counts":
        app.option("Rates, not counts", menu="y")
    else:
        app.option("Confidence and prediction bands")
    stated = re.search(r"person-years = ([\d,]+)", app.page.inner_text(".headline"))
    seen = camera.snapshot()
    assert number(stated[1]) == seen.args["frame"]["exposure"]
    assert oracle.check(seen) == EVERYTHING


def test_strokes_stand_over_their_own_levels_where_those_are_not_in_the_alphabets_order(camera, app):
    app.example("insurance")
    seen = camera.snapshot()
    assert [text for text, _ in seen.canvas[0]] == ["<25", "25-29", "30-35", ">35"]
    assert oracle.check(seen) == EVERYTHING
