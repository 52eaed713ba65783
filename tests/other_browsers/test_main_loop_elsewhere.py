"""The main loop, the map, saving and the editor in Firefox and WebKit. `python build.py browsers` runs this."""

import json
import time

import numpy as np
import pytest
from pytest import approx

from tests.oracles import poisson_by_scipy
from tests.paths import PAGE, ROOT
from tools.bench.simulated import painted
from tools.driver import TICKS, pixel_among, served

SIDE = 12


class Tab:
    def __init__(self, browser):
        self.browser = browser

    def read(self, selector, what):
        return self.browser.run(f"return document.querySelector({json.dumps(selector)})?.{what}")

    def until(self, selector, what, holds):
        for _ in range(400):
            time.sleep(0.3)
            if holds(found := self.read(selector, what)):
                return
        pytest.fail(f"{what} of {selector} stayed {found!r}")

    def ready(self):
        self.until("html", "dataset.state", lambda state: state not in (None, "loading", "busy"))
        assert (self.read("html", "dataset.state"), self.read("[role=alert]", "textContent")) == ("ready", "")

    def visit(self, address):
        self.browser.go("about:blank")
        self.browser.go(address)
        self.ready()

    def stroke_within(self, selector, *shares):
        box = self.read(selector, "getBoundingClientRect().toJSON()")
        self.browser.stroke(
            *((round(box["x"] + x * box["width"]), round(box["y"] + y * box["height"])) for x, y in shares)
        )

    def press(self, selector):
        self.stroke_within(selector, (0.5, 0.5))

    def stroke(self, *points):
        ticks = self.browser.run(f"return ({TICKS})()")
        self.browser.stroke(*(tuple(map(round, pixel_among(ticks, *point))) for point in points))

    def wait_until_saved(self):
        self.until("[data-testid=saved]", "dataset.value", lambda outcome: outcome == "saved")

    def wait_for_output(self, text):
        self.until("[data-testid=code-output]", "textContent", lambda output: text in output)

    def run_code(self, code):
        self.press(".editor")
        self.browser.type_over(code)
        self.press(".code-actions .primary")

    def fit(self):
        coefficients = json.loads(self.read("[data-testid=equation]", "dataset.coefficients"))
        return [*coefficients.values(), float(self.read("[data-testid=loglik]", "dataset.value"))]

    def pair(self):
        return self.read("[data-testid=chosen-pairs] [data-pair]", "dataset.pair")


@pytest.fixture(params=["file", "server"])
def address(request):
    with served(ROOT) as site:
        yield PAGE.as_uri() if request.param == "file" else f"{site}/dist/"


def test_paint_refit_and_reload_and_then_run_code_and_stop_it(browser, address):
    tab = Tab(browser)
    tab.visit(f"{address}?example=empty")
    clicks = painted(np.random.default_rng(0), "crossing")
    points = np.column_stack([clicks["x"].round(1), clicks["count"]])
    for group in "AB":
        tab.press(f".brush [value={group}]")
        for point in points[clicks["group"] == group]:
            tab.stroke(point)
    tab.stroke((5, 28))
    tab.stroke((5, 28), (5.5, 27), (6, 26))
    tab.stroke((6, 26))
    assert tab.read("[data-testid=point-count]", "dataset.value") == "24"
    tab.press("[aria-label=Undo]")
    tab.press(".refit")
    tab.ready()
    expected = approx(poisson_by_scipy(*np.transpose([*points, (6, 26)])), rel=1e-6)
    assert (tab.fit(), tab.pair()) == (expected, "x,group")
    tab.wait_until_saved()
    tab.visit(f"{address}?example=empty")
    assert tab.fit() == expected

    # A student's code runs in a sandboxed frame's worker, which each engine starts and ends in its own way.
    for selector in ("#place-python", "#tab-code", ".code-actions .primary"):
        tab.press(selector)
        tab.ready()
    tab.wait_for_output(f"{tab.fit()[1]:.6g}")
    tab.run_code("while print(6 * 7) is None: sum(range(10**15))")
    tab.wait_for_output("42")
    tab.press(".code-actions .primary + button")
    tab.wait_for_output("Stopped")
    tab.run_code("int(table['count'].sum())")
    tab.wait_for_output(str(int(points[:, 1].sum()) + 26))


def test_a_map_is_painted_fitted_and_saved(browser):
    def paint(*squares):
        shares = (((east - 0.5) / SIDE, 1 - (north - 0.5) / SIDE) for east, north in squares)
        tab.stroke_within("[data-testid=points]", *shares)
        tab.ready()

    def dots():
        return tab.read("[data-testid=events]", "getAttribute('d')").split("M")[1:]

    tab, address = Tab(browser), f"{PAGE.as_uri()}?example=map"
    tab.visit(address)
    for _ in range(3):
        paint(*((k, k) for k in range(1, SIDE + 1)))
    before = dots()
    paint((9, 2))
    nests = dots()
    assert len(nests) == len(before) + 1
    tab.press(".refit")
    tab.ready()
    assert tab.pair() == "east,north"
    fitted = tab.fit()
    tab.wait_until_saved()
    tab.visit(address)
    assert (dots(), tab.fit()) == (nests, approx(fitted))
