"""Without a mouse, on a phone, in Korean, and in front of a class."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.oracles import poisson_by_scipy
from tests.paths import PAGE, ROOT
from tools.bench.simulated import painted
from tools.driver import VIEWS


def assert_fit_is_of_the_table(app, rows):
    fit, table = [*app.coefficients.values(), app.loglik], app.table()
    assert len(table["x"]) == rows and fit == approx(poisson_by_scipy(table["x"], table["count"]))


def assert_climbed(app, heights):
    assert heights == sorted(heights) and heights[0] < heights[-1] == app.loglik


def test_the_main_loop_by_keyboard_alone(fresh):
    app = fresh().visit()

    def keys(text):
        for key in text.split():
            app.page.keyboard.press(key)
        app.ready()

    def tab_to(target):
        for _ in range(60):
            keys("Tab")
            if target.evaluate("(element) => element === document.activeElement"):
                return expect(target).to_have_css("outline-style", "solid")
        pytest.fail("Tab does not reach it")

    keys("Tab Enter")
    tab_to(app.page.locator('.item[value="empty"]'))
    keys("Enter")
    tab_to(app["points"])
    keys("Enter" + " Shift+ArrowRight ArrowUp ArrowUp Enter" * 3 + " b b Delete n ArrowDown Escape")
    tab_to(app.button("Refit"))
    assert_climbed(app, app.watch_climb(lambda: keys("Enter")))
    expect(app["announcement"]).to_contain_text("The fit is finished. Each +1 in x")
    fit = app.coefficients
    tab_to(app["hill"])
    keys("ArrowLeft")
    assert app.coefficients != fit
    keys("r Shift+?")
    expect(app.page.get_by_role("dialog")).to_contain_text("Page Down")
    keys("Escape")
    assert_fit_is_of_the_table(app, 3)

    # Group A rises, and group B is given a steep fall.
    assert app.pairs == []
    tab_to(app.page.get_by_role("group", name="group", exact=True).locator('[value="B"]'))
    keys("Enter")
    tab_to(app["points"])
    keys("Shift+ArrowDown " * 5 + "Enter" + " ArrowLeft ArrowLeft ArrowUp ArrowUp Enter" * 12 + " r")
    assert (app.count, app.pairs) == (16, ["x,group"])


def test_the_main_loop_by_touch_alone_and_a_swipe_adds_nothing(fresh):
    app = (
        fresh(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True).visit().example("empty")
    )
    screen = app.page.context.new_cdp_session(app.page)

    def swipe(start, end):
        for k in range(7):
            x, y = (a + (b - a) * k / 6 for a, b in zip(start, end, strict=True))
            kind = "touchMove" if k else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    for point in [(1, 3), (3, 25), (5, 8), (7, 12), (9, 20), (3, 25)]:
        app.page.touchscreen.tap(*app.pixel(*point))
    swipe(app.pixel(5, 8), app.pixel(5, 18))
    swipe(app.pixel(2, 12), app.pixel(2, 28))
    app.page.wait_for_function("() => scrollY > 0")
    app.page.wait_for_timeout(800)  # a tap during the fling would only stop it
    assert_climbed(app, app.watch_climb(app.button("Refit").tap))
    assert_fit_is_of_the_table(app, 4)
    assert app.table()["count"] == [3, 18, 12, 20]


def test_a_pair_painted_by_touch_is_chosen(fresh):
    app = fresh(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    app.visit(f"{PAGE.as_uri()}?example=empty")
    clicks = painted(np.random.default_rng(0), "crossing")
    # A finger is wide enough to delete a neighbour, so the tool that only adds is chosen.
    for name in ("Options", "Add, even on another point"):
        app.button(name).tap()
    for group in "AB":
        app.page.tap(f".brush [value={group}]")
        for point in np.column_stack([clicks["x"], clicks["count"]])[clicks["group"] == group]:
            app.page.touchscreen.tap(*app.pixel(*point))
    assert_climbed(app, app.watch_climb(app.button("Refit").tap))
    assert_fit_is_of_the_table(app, 24)
    assert app.pairs == ["x,group"]


@pytest.mark.parametrize("theme", ["light", pytest.param("dark", marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("language", ["en", pytest.param("ko", marks=pytest.mark.exhaustive)])
def test_axe_finds_no_violation(app, language, theme):
    page, found = app.page, set()
    if theme == "dark":
        app.option("Dark theme", "more")
    assert app.language(language).page.get_attribute("html", "data-theme") == theme
    page.evaluate((ROOT / "web/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))

    def audit(where):
        for violation in app.ready().page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]:
            found.add((where, violation["id"], violation["nodes"][0]["html"][:120]))

    for view in VIEWS:
        app.tab(*view)
        audit(view)
    app.tab("climb")
    for menu in ("data", "lessons", "more", "x", "y", "brush", "options", "climber"):
        app.menu(menu)
        audit(menu)
        page.keyboard.press("Escape")
    app.menu("lessons").locator("a").first.click()
    audit("lesson")
    app.press("공유" if language == "ko" else "Share")
    audit("share")
    page.keyboard.press("Escape")
    app.option("도움말" if language == "ko" else "Help", "more")
    expect(page.get_by_role("dialog")).to_be_visible()
    audit("help")
    assert found == set()


@pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.exhaustive), "ko"])
def test_no_tab_is_wider_than_a_phone(app, language):
    app.language(language).page.set_viewport_size({"width": 360, "height": 740})
    for view in VIEWS:
        assert app.tab(*view).page.evaluate("document.documentElement.scrollWidth") <= 360, view


def test_the_language_follows_the_browser_and_reaches_the_cores_notes(fresh):
    app = fresh(locale="ko-KR", color_scheme="dark").visit().example("empty")
    assert [app.page.get_attribute("html", name) for name in ("lang", "data-theme")] == ["ko", "dark"]
    assert not re.search("[a-z]{3} [a-z]{3}", app.page.inner_text("main"))
    expect(app.page.locator(".interpretation .notes")).to_contain_text(re.compile("[가-힣]"))
    expect(app.page.locator(".loglik")).to_contain_text("로그 가능도")


def test_presenting_enlarges_hides_and_steps(app):
    small = app["hill"].bounding_box()
    app.press("Present").page.keyboard.press("h")
    expect(app["curves"]).to_have_count(0)
    for key in ("PageDown", "PageDown", "2"):
        app.page.keyboard.press(key)
    expect(app.page.locator("[data-stage][aria-current]")).to_have_attribute("data-stage", "linear")
    large = app.ready()["hill"].bounding_box()
    assert large["width"] * large["height"] > 2 * small["width"] * small["height"]
    assert app.page.locator(".hill-panel").bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
