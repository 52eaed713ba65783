"""One press of Refit plays every stage, and the trace leads to each."""

import pytest
from playwright.sync_api import expect
from pytest import approx
from scipy import stats

import tallyhill
from tallyhill import examples
from tests.browser.sight import hand_at, key, painted, resize, scrub


def stops(app, figure="loglik"):
    return {
        stop.get_attribute("data-stage"): float(stop.get_attribute(f"data-{figure}"))
        for stop in app.page.locator("[data-stage]").all()
    }


def stage(app):
    return app.page.get_attribute("[data-stage][aria-current]", "data-stage")


@pytest.mark.parametrize(
    ("name", "formulas", "exposure"),
    [
        ("stall", {"regression": "cups ~ price", "linear": "cups ~ {every}"}, None),
        ("doctors", {"regression": "deaths ~ age + smoker + offset(log(person_years))"}, "person_years"),
        pytest.param(
            "bikes",
            {"regression": "bikers ~ hr", "linear": "bikers ~ {every}"},
            None,
            marks=pytest.mark.exhaustive,
        ),
    ],
)
def test_every_stops_log_likelihood_is_that_of_the_apis_fit(app, name, formulas, exposure):
    scene = examples.load(name)
    table, every, categorical = scene.table, list(scene.features), list(scene.named("categorical"))
    expected = {
        stage: tallyhill.fit(table, formula.format(every=" + ".join(every)), categorical=categorical).loglik
        for stage, formula in formulas.items()
    }
    for model, cap in (("gam", 0), ("ga2m", None)):
        options = {"features": every, "categorical": categorical, "exposure": exposure, "max_pairs": cap}
        means = tallyhill.fit_ga2m(table, scene.count, **options).predict(table)
        expected[model] = stats.poisson.logpmf(table[scene.count].values, means).sum()
    assert stops(app.example(name)) == approx(expected, rel=1e-6)
    # On the bikes this is five more searches for pairs.
    expect(app.page.locator("[data-stage=ga2m]")).not_to_have_attribute("data-held-out", "", timeout=300_000)
    assert all(stops(app, "held-out")[model] < expected[model] for model in ("gam", "ga2m"))
    for model, loglik in expected.items():
        assert (app.stage(model).shown_loglik, app.loglik) == approx((loglik, loglik), rel=1e-6)


def test_refit_passes_every_stop_and_a_press_ends_the_climb(app):
    app.example("stall").click((8, 40))
    heights = app.watch_climb(app.button("Refit").click)
    reached = [
        next(i for i, h in enumerate(heights) if h == approx(top, abs=0.01)) for top in stops(app).values()
    ]
    assert len(reached) == 4 and reached == sorted(reached) and heights[-1] == app.loglik
    expect(app.page.locator(".interpretation")).to_contain_text("held-out rows")
    app.button("Refit").click()
    app.page.locator("html.playing .headline").click()
    assert (stage(app), app.shown_loglik) == ("ga2m", app.loglik)


def test_the_canvas_and_the_hill_hold_still_from_stop_to_stop(app):
    boxes = [
        [painted(app.stage(stop))[plot].bounding_box() for plot in ("points", "hill")] for stop in stops(app)
    ]
    assert boxes == [boxes[0]] * 4


def test_page_down_refits_and_then_goes_from_stop_to_stop(app):
    before = app.loglik
    app.click((8, 40))
    assert key(app, "PageDown").loglik < before
    assert [stage(key(app, "PageDown")) for _ in range(4)] == ["linear", "gam", "ga2m", "regression"]
    by_hand = hand_at(app, 0.2, 0.2).shown_loglik
    assert key(app, "PageDown").shown_loglik == app.loglik
    assert scrub(app.pick("climber", "newton"), 0).shown_loglik == approx(by_hand)


def test_a_climber_that_fails_keeps_the_later_stages_from_playing(app):
    app.example("stall").pick("climber", "fixed")
    assert stage(app) == "regression" and app.shown_loglik < stops(app)["regression"] - 1
    assert app.stage("ga2m").shown_loglik == stops(app)["ga2m"]


def test_the_heatmap_is_whole_under_a_race(app):
    painted(app.pick("climber", "race"))
    expect(app.page.locator(".pair-surface")).to_be_in_viewport(ratio=1)


def test_with_reduced_motion_the_result_is_shown_at_once(app):
    app.page.emulate_media(reduced_motion="reduce")
    app.example("stall").click((8, 40))
    heights = app.watch_climb(app.button("Refit").click)
    app.page.emulate_media(reduced_motion="no-preference")
    assert heights == [app.loglik]


@pytest.mark.parametrize("example", ["admissions", "ships"])
def test_a_long_equation_leaves_the_climb_whole_on_a_small_projector(app, example):
    resize(app.example(example), 960, 540).stage("regression")
    hill = painted(app)["hill"].bounding_box()
    sentence = app.stage("ga2m").page.locator(".hill-header > .notes")
    assert sentence.evaluate("(e) => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight + 2")
    assert painted(app)["hill"].bounding_box() == hill
    for tab in ("climb", "pairs"):
        app.tab(tab).page.evaluate("scrollTo(0, 0)")
        for each in (app.button("Refit"), *app.page.locator("[data-stage]").all()):
            expect(each).to_be_in_viewport(ratio=1)
