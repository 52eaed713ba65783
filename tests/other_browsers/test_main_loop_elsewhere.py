"""The main loop in Firefox and WebKit. `python build.py browsers` runs this."""

import json
import time

import numpy as np
import pytest
from pytest import approx

from tests.oracles import poisson_by_scipy
from tests.paths import PAGE, ROOT
from tools.bench.simulated import painted
from tools.driver import TICKS, pixel_among, served


@pytest.fixture(params=["file", "server"])
def address(request):
    with served(ROOT) as site:
        yield PAGE.as_uri() if request.param == "file" else f"{site}/dist/"


def test_paint_drag_delete_undo_refit_and_reload(browser, address):
    def read(selector, what):
        return browser.run(f"return document.querySelector({json.dumps(selector)})?.{what}")

    def ready():
        for _ in range(200):
            time.sleep(0.3)
            if read("html", "dataset.state") not in ("loading", "busy"):
                break
        assert (read("html", "dataset.state"), read("[role=alert]", "textContent")) == ("ready", "")

    def press(selector):
        box = read(selector, "getBoundingClientRect().toJSON()")
        browser.stroke((round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)))

    def stroke(*points):
        ticks = browser.run(f"return ({TICKS})()")
        browser.stroke(*(tuple(map(round, pixel_among(ticks, *point))) for point in points))

    def fit():
        coefficients = json.loads(read("[data-testid=equation]", "dataset.coefficients"))
        return [*coefficients.values(), float(read("[data-testid=loglik]", "dataset.value"))]

    browser.go(f"{address}?example=empty")
    ready()
    clicks = painted(np.random.default_rng(0), "crossing")
    points = np.column_stack([clicks["x"].round(1), clicks["count"]])
    for group in "AB":
        press(f".brush [value={group}]")
        for point in points[clicks["group"] == group]:
            stroke(point)
    stroke((5, 28))
    stroke((5, 28), (5.5, 27), (6, 26))
    stroke((6, 26))
    assert read("[data-testid=point-count]", "dataset.value") == "24"
    press("[aria-label=Undo]")
    press(".refit")
    ready()
    expected = approx(poisson_by_scipy(*np.transpose([*points, (6, 26)])), rel=1e-6)
    assert (fit(), read("[data-testid=chosen-pairs] [data-pair]", "dataset.pair")) == (expected, "x,group")
    browser.go("about:blank")
    browser.go(f"{address}?example=empty")
    ready()
    assert fit() == expected

    # A student's code runs in a sandboxed frame's worker, which each engine starts in its own way.
    for selector in ("#place-python", "#tab-code", ".code-actions .primary"):
        press(selector)
        ready()
    assert f"{fit()[1]:.6g}" in read("[data-testid=code-output]", "textContent")
