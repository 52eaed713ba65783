"""The screen is calm, large and legible, in any window."""

import re
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from tallyhill import examples
from tests.browser.sight import (
    collisions,
    columns,
    controls,
    hand_at,
    key,
    labels,
    painted,
    resize,
    type_sizes,
)
from tests.paths import DATA, PAGE
from tools import oracle
from tools.driver import VIEWS, served
from tools.screen import Axis, Camera, number


@pytest.mark.parametrize(("presenting", "most"), [(False, 24), (True, 10)])
@pytest.mark.exhaustive
def test_the_first_screen_of_every_example_has_few_controls(app, presenting, most):
    key(app, *["p"] * presenting)
    found = {name: controls(app.example(name)) for name in examples.NAMES}
    assert all("Refit" in names for names in found.values())
    assert {name: (len(names), names) for name, names in found.items() if len(names) > most} == {}


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_hill_is_large_on_a_projector(app, language):
    box = painted(app.language(language))["hill"].bounding_box()
    assert box["width"] * box["height"] >= 110_000
    assert box["y"] + box["height"] <= 720


def assert_canvas_is_usable(page, window_height):
    canvas = page.get_by_test_id("points")
    canvas.scroll_into_view_if_needed()
    assert 200 <= canvas.bounding_box()["height"] <= window_height
    expect(canvas).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("lesson", ["", "line"])
def test_the_canvas_is_200_pixels_high_in_a_small_iframe(fresh, tmp_path, lesson):
    (tmp_path / "index.html").symlink_to(PAGE)
    (tmp_path / "course.html").write_text(
        f'<iframe src="index.html?embed&lesson={lesson}" width="960" height="540" style="border: 0"></iframe>'
    )
    with served(tmp_path) as address:
        page = fresh().page
        page.goto(f"{address}/course.html")
        frame = page.frame_locator("iframe")
        expect(frame.get_by_test_id("lesson")).to_have_count(1 if lesson else 0)
        expect(frame.locator("html")).to_have_attribute("data-state", "ready")
        assert_canvas_is_usable(frame, 540)


@pytest.mark.parametrize("lesson", ["", "line"])
def test_the_canvas_is_200_pixels_high_on_a_phone_held_sideways(fresh, lesson):
    app = fresh(has_touch=True, is_mobile=True).visit(f"{PAGE.as_uri()}?lesson={lesson}")
    expect(app["lesson"]).to_have_count(1 if lesson else 0)
    for width, height in ((915, 412), (844, 390)):
        assert_canvas_is_usable(resize(app, width, height).page, height)


def test_on_an_upright_phone_the_canvas_and_the_hill_are_seen_together_during_a_climb(fresh):
    app = fresh(has_touch=True, is_mobile=True, viewport={"width": 390, "height": 844}).visit()
    for example in ("stall", "doctors"):
        app.example(example).button("Refit").tap()
        app.page.locator("html.playing").wait_for()
        for plot in ("points", "hill"):
            box = painted(app)[plot].bounding_box()
            assert box["y"] >= 0 and box["y"] + box["height"] <= 844 and box["height"] >= 100, (example, plot)


@pytest.mark.parametrize(
    ("presenting", "least"), [pytest.param(False, 14, marks=pytest.mark.exhaustive), (True, 18)]
)
def test_no_type_is_small_in_any_tab(app, presenting, least):
    small = {}
    for view in VIEWS:
        sizes = type_sizes(key(app.tab(*view), *["p"] * presenting))
        assert len(sizes) > 20
        small |= {(view, text): size for size, text in sizes if size < least - 0.01}
        key(app, *["p"] * presenting)
    assert small == {}


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.exhaustive
def test_no_label_covers_a_point_or_another_label(app, language):
    app.language(language)
    found = {}

    def look(*when):
        for size in ((1920, 1080), (960, 540), (390, 844), (1280, 720)):
            found[(*when, size)] = collisions(resize(app, *size))

    for example in examples.NAMES:
        app.example(example)
        look(example, "the fit")
        if app["hill"].count():
            app.page.locator(".scrubber input").fill("1")
            found[example, "an iterate"] = collisions(app.ready())
            app["hill"].scroll_into_view_if_needed()
            found[example, "by hand"] = collisions(hand_at(app, 0.4, 0.4))
        found[example, "presenting"] = collisions(key(app, "p"))
        key(app, "p")
    assert {when: covered for when, covered in found.items() if covered} == {}


def test_a_label_that_covers_something_would_be_noticed(fresh):
    app = fresh().visit().stage("regression")
    left, top = app.within("points", 0, 0)
    x, y = app.pixel(3.4, 32)
    app["labels"].locator("text").evaluate_all(
        "(texts, [x, y]) => texts.forEach((text) => (text.setAttribute('x', x), text.setAttribute('y', y)))",
        [x - left, y - top],
    )
    covered = " ".join(collisions(app))
    assert "“Poisson regression” covers “a point”" in covered and "covers “Poisson regression”" in covered


def test_on_the_log_axis_each_of_the_doctors_rates_is_in_its_place(app):
    camera = Camera(app.page)
    app.example("doctors").option("Log axis")
    age, years, deaths = columns("doctors", "age", "person_years", "deaths")
    per = number(app.page.inner_text("[data-menu=y]").split()[2])
    (across, up), (left, top) = camera.snapshot().canvas, app.within("points", 0, 0)
    places = np.column_stack([Axis.of(across).pixel(age), Axis.of(up, log=True).pixel(per * deaths / years)])
    for x, y in places:
        assert 0 < y < app["points"].bounding_box()["height"]
        assert app.page.locator(".canvas path.point").evaluate_all(
            "(paths, [x, y]) => paths.some((path) => path.isPointInFill(new DOMPoint(x, y)))", [x, y]
        ), (x + left, y + top)
    assert collisions(app) == []


def test_the_doctors_mended_equation_is_seen_whole(app):
    app.example("doctors").tab("coefficients")
    for term in ("+ age²", "+ age × smoker"):
        app.menu("terms").get_by_role("button", name=term, exact=True).click()
        key(app, "Escape")
    for tab in ("coefficients", "climb"):
        assert len(painted(app.tab(tab)).coefficients) == 5
        assert app["equation"].inner_text().endswith("age × smoker[yes])")
        expect(app["equation"]).to_be_in_viewport(ratio=1, timeout=2000)


def test_a_name_written_right_to_left_stays_beside_its_own_coefficient(app):
    app.open((DATA / "faults" / "right_to_left.csv").read_bytes()).tab("coefficients")
    app.page.get_by_label("Adjust for other predictors").check()
    text = app.ready().tab("climb")["equation"].text_content()
    pieces = list(re.finditer(r"[\d.]+|[\u0600-\u06ff]+", text))
    assert [piece[0] for piece in pieces[2::2]] == ["العمر", "الدخل"]
    places = app["equation"].evaluate(
        """({ firstChild: text }, spans) => spans.map(([start, end]) => {
          const range = new Range();
          range.setStart(text, start);
          range.setEnd(text, end);
          const { x, y, height } = range.getBoundingClientRect();
          return [y + height / 2, x];
        })""",
        [piece.span() for piece in pieces],
    )
    assert all(x < next_x or next_y > y + 10 for (y, x), (next_y, next_x) in pairwise(places))


def test_the_sizes_of_neighbouring_stacks_do_not_run_together(app):
    sizes = [2, 3, 3, 2, 2]
    rows = [f"{50 + k},4" for k, size in enumerate(sizes) for _ in range(size)]
    app.open("\n".join(["x,count", "0,1", "100,9", *rows]).encode())
    stacks = [text for text in labels(app) if re.search(r"\d", text)]
    assert stacks and set(stacks) <= {"×2", "×3"}
    assert collisions(app) == []
    for k, size in enumerate(sizes):
        app.page.mouse.move(*app.pixel(50 + k, 4))
        expect(app["likelihood"]).to_contain_text(f"{size} points here")


@pytest.mark.parametrize("view", VIEWS, ids=str)
@pytest.mark.exhaustive
def test_any_plot_fills_the_screen_with_larger_type(app, view):
    app.tab(*view)
    assert app.page.locator("[data-figure]:not([data-plot] *, .off-screen *)").count() == 0
    for plot in app.page.locator("[data-plot]").all():
        within = f'[data-plot="{plot.get_attribute("data-plot")}"]'

        def smallest(within=within):
            return min(size for size, _ in type_sizes(app, within))

        before, box = smallest(), plot.bounding_box()
        plot.hover()
        key(app, "f")
        assert plot.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}, within
        assert smallest() >= 1.2 * before, plot.get_attribute("aria-label")
        key(app, "Escape")
        assert plot.bounding_box()["width"] == approx(box["width"])


def test_options_and_the_number_keys_fill_the_screen_too(app):
    app.menu("options").get_by_role("button", name="The hill", exact=True).click()
    assert painted(app)["hill"].bounding_box()["height"] > 400
    for digit, name in zip("132", ("The points", "Pairs", "The hill"), strict=True):
        assert key(app, digit).page.locator(".enlarged").get_attribute("aria-label") == name
        assert app["loglik"].count() == 1


OLD_TABS = {
    "climb": "expected cups at the mean price",
    "coefficients": "rate ratio",
    "check": "rootogram",
    "compare": "AIC",
    "score": "only the link",
    "simulate": "Draw a sample",
    "terms": "multiplies a baseline",
    "fast": "Drag the cuts",
    "table": "+ Number column",
    "python": "def ",
}


@pytest.mark.parametrize(("tab", "words"), OLD_TABS.items())
def test_an_old_tab_address_leads_to_its_content(fresh, tab, words):
    app = fresh().visit(f"{PAGE.as_uri()}?tab={tab}")
    expect(app.page.locator("main")).to_have_attribute("data-tab", {"compare": "tests"}.get(tab, tab))
    expect(app.page.get_by_role("tabpanel")).to_contain_text(words, ignore_case=True, timeout=5000)
    assert app.faults() == []


@pytest.mark.parametrize("way", ["file", "link"])
def test_a_version_1_scene_opens_with_its_model_and_true_figures(app, way):
    camera = Camera(app.page)
    if way == "file":
        app.open((DATA / "scenes" / "v1.json").read_bytes(), "v1.json")
    else:
        link = (DATA / "scenes" / "v1.link").read_text().strip()
        app.page.evaluate("(text) => { location.hash = `scene=${text}` }", link)
    expect(app.page.locator("[data-menu=data]")).to_have_text("병원 visits")
    assert list(app.ready().coefficients) == ["(Intercept)", "dose", "ward[서관]", "dose²"]
    assert oracle.check(camera.snapshot()) == {"equation", "loglik", "totals", "curves", "marker"}
    assert app.count == 10 and app.faults() == []


@pytest.mark.parametrize(
    ("language", "finding", "groups"),
    [
        ("en", "Price matters less at weekends.", {"weekday", "weekend"}),
        ("ko", "주말에는 가격의 영향이 더 작습니다.", {"평일", "주말"}),
    ],
)
def test_the_first_pair_is_told_in_the_legends_words(app, language, finding, groups):
    expect(app.language(language)["chosen-pairs"]).to_contain_text(finding)
    expect(app.stage("ga2m")["headline"]).to_have_text(finding)
    assert groups <= set(app.page.locator(".pair-surface svg text").all_text_contents())


@pytest.mark.parametrize("size", [(960, 540), (390, 844)])
@pytest.mark.parametrize("example", ["stall", "spread"])
def test_the_tables_title_is_seen_whole(app, example, size):
    title = resize(app.example(example), *size).page.locator("[data-menu=data] > span")
    assert title.evaluate("(e) => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight + 1")


def test_refit_and_the_points_are_seen_together_on_a_phone_held_sideways(app):
    expect(resize(app, 844, 390).button("Refit")).to_be_in_viewport(ratio=1)
    expect(app["points"]).to_be_in_viewport(ratio=0.95)
    equation, refit = app["equation"].bounding_box(), app.button("Refit").bounding_box()
    assert equation["x"] + equation["width"] < refit["x"]


def test_the_note_under_a_pairs_finding_is_seen_whole(app):
    finding = resize(app.example("doctors"), 960, 540)["chosen-pairs"]
    expect(finding).to_contain_text("Poisson variance is assumed")
    assert finding.evaluate("(e) => e.scrollWidth <= e.clientWidth")


def test_a_title_that_is_shortened_keeps_its_number_whole(app):
    title = resize(app.example("doctors"), 844, 390).page.locator("svg text", has_text="expected")
    expect(title).to_contain_text(re.compile("….*1,000 person-years"))


def test_the_title_of_a_rates_axis_is_seen_whole_on_a_phone(app):
    title = resize(app.example("doctors"), 390, 844).page.locator(".over-plot > button > span")
    assert title.evaluate("(e) => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight + 2")
