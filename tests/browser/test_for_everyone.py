"""Without a mouse, on a phone, in Korean, and in front of a class."""

import re

import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.oracles import poisson_by_scipy
from tests.paths import ROOT
from tools.driver import VIEWS


def assert_fit_is_of_the_table(app, rows):
    fit, table = [*app.coefficients.values(), app.loglik], app.table()
    assert len(table["x"]) == rows and fit == approx(poisson_by_scipy(table["x"], table["count"]))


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

    keys("Tab ArrowDown")
    tab_to(app["points"])
    keys("Enter" + " Shift+ArrowRight ArrowUp ArrowUp Enter" * 3 + " b b Delete n ArrowDown Escape")
    tab_to(app.button("Refit"))
    keys("Enter")
    expect(app["announcement"]).to_contain_text("The fit is finished. For each +1 in x")
    fit = app.coefficients
    tab_to(app["hill"])
    keys("ArrowLeft")
    assert app.coefficients != fit
    keys("r Shift+?")
    expect(app.page.get_by_role("dialog")).to_contain_text("Page Down")
    keys("Escape")
    assert_fit_is_of_the_table(app, 3)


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
    app.button("Refit").tap()
    assert_fit_is_of_the_table(app.ready(), 4)
    assert app.table()["count"] == [3, 18, 12, 20]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("language", ["en", "ko"])
def test_axe_finds_no_violation(app, language, theme):
    page, found = app.page, set()
    if page.get_attribute("html", "data-theme") != theme:
        app.press("Dark theme")
    app.choose("Language", language)
    page.evaluate((ROOT / "web/node_modules/axe-core/axe.min.js").read_text(encoding="utf-8"))

    def audit(where):
        for violation in app.ready().page.evaluate("axe.run({ resultTypes: ['violations'] })")["violations"]:
            found.add((where, violation["id"], violation["nodes"][0]["html"][:120]))

    for view in VIEWS:
        app.tab(*view)
        audit(view)
    page.locator("header > button:has(svg)").nth(1).click()
    page.locator(":popover-open a").first.click()
    audit("lesson")
    for dialog in ("공유", "도움말") if language == "ko" else ("Share", "Help"):
        page.get_by_role("button", name=dialog).click()
        audit(dialog)
        page.keyboard.press("Escape")
    assert found == set()


@pytest.mark.parametrize("language", ["en", "ko"])
def test_no_tab_is_wider_than_a_phone(app, language):
    app.choose("Language", language).page.set_viewport_size({"width": 360, "height": 740})
    for view in VIEWS:
        assert app.tab(*view).page.evaluate("document.documentElement.scrollWidth") <= 360, view


def test_the_language_follows_the_browser_and_reaches_the_cores_notes(fresh):
    app = fresh(locale="ko-KR", color_scheme="dark").visit().example("empty")
    assert [app.page.get_attribute("html", name) for name in ("lang", "data-theme")] == ["ko", "dark"]
    assert not re.search("[a-z]{3} [a-z]{3}", app.page.inner_text(".readouts"))
    expect(app.page.locator(".readouts")).to_contain_text("로그 가능도")


def test_presenting_enlarges_hides_and_steps(app):
    small = app["hill"].bounding_box()["width"]
    app.press("Present").page.keyboard.press("h")
    expect(app["curves"]).to_have_count(0)
    for key in ("PageDown", "PageDown", "PageDown", "2"):
        app.page.keyboard.press(key)
    expect(app["step"]).to_contain_text("1 of")
    assert app.ready()["hill"].bounding_box()["width"] > 2 * small
    app.press("Present")
