"""A seeded user who does anything, in any order, and does not wait."""

import math
import random
from collections.abc import Callable
from typing import get_args

from tallyhill import InputError, examples
from tallyhill.formula import Model
from tallyhill.scene.storage import from_file
from tallyhill.steps import finish
from tallyhill.views.frame import Frame
from tallyhill.views.pairs import find_pairs
from tallyhill.views.regression import RegressionView
from tools.driver import App

_PRESS_ANY = """([selector, share]) => {
  const all = [...document.querySelectorAll(selector)];
  all[Math.floor(share * all.length)]?.click();
}"""
_CHOOSE_ANY = """([selector, first, second]) => {
  const all = [...document.querySelectorAll(selector)];
  const select = all[Math.floor(first * all.length)];
  if (!select?.length) return;
  select.selectedIndex = Math.floor(second * select.length);
  select.dispatchEvent(new Event("change", { bubbles: true }));
}"""


def wander(app: App, actions: int, seed: int) -> None:
    """Raises AssertionError at the first fault."""
    chance, page = random.Random(seed), app.page

    def anywhere(test_id: str = "points") -> tuple[float, float]:
        app[test_id].first.scroll_into_view_if_needed()
        return app.within(test_id, chance.uniform(0.02, 0.98), chance.uniform(0.02, 0.98))

    def press_any(selector: str) -> Callable[[], object]:
        return lambda: page.evaluate(_PRESS_ANY, [selector, chance.random()])

    def drag_a_point() -> None:
        start = anywhere()
        page.mouse.click(*start)
        app.drag(start, anywhere())

    def drag_on_a_panel() -> None:
        box = page.evaluate("() => document.querySelector('.surface.grab')?.getBoundingClientRect().toJSON()")
        if box and box["bottom"] < page.evaluate("innerHeight"):
            app.drag((box["x"] + 5, box["y"] + 5), (box["x"] + chance.random() * box["width"], box["y"] + 40))

    habits: list[tuple[int, Callable[[], object]]] = [
        (20, lambda: page.mouse.click(*anywhere())),
        (6, drag_a_point),
        (3, drag_on_a_panel),
        (10, press_any(".refit")),
        (10, press_any(".actions button, .actions input")),
        (4, press_any(".progress button")),
        (6, press_any("[role=tab]")),
        (8, press_any(".tab-panel :is(button:not(.panel-bar > *), input[type=checkbox]), .readouts button")),
        (4, press_any(".canvas-panel .panel-bar input, .brush .segments button")),
        (
            4,
            lambda: page.evaluate(
                _CHOOSE_ANY, [":is(.plotted, .tab-panel) select", chance.random(), chance.random()]
            ),
        ),
        (4, lambda: page.get_by_label("Model", exact=True).select_option(chance.choice(get_args(Model)))),
        (3, lambda: page.get_by_label("Example", exact=True).select_option(chance.choice(examples.NAMES))),
        (
            2,
            lambda: page.set_viewport_size(
                {"width": chance.randint(360, 1900), "height": chance.randint(650, 1100)}
            ),
        ),
    ]
    for done in range(1, actions + 1):
        chance.choices([act for _, act in habits], [weight for weight, _ in habits])[0]()
        assert not (found := app.faults()), (done, found)
        if done % 25 == 0:
            _check_what_is_shown_as_fresh(app.ready())
    app.tab("climb").press("Refit")
    assert _check_what_is_shown_as_fresh(app)


def _check_what_is_shown_as_fresh(app: App) -> bool:
    """Gives whether anything was."""
    if app.page.locator(".readouts.stale").count() or "Cancelled" in app.page.inner_text("main"):
        return False
    loglik, pairs = app.loglik, app.pairs if app["chosen-pairs"].count() else None
    scene = from_file(app.download("Scene file"))
    try:
        final = RegressionView(scene).draw(Frame((0, 1)), quick=True)["final"]
    except InputError:
        final = None
    expected = final["loglik"] if final and math.isfinite(final["loglik"]) else None
    assert loglik == expected or math.isclose(loglik or 0, expected or 0, rel_tol=1e-7), (loglik, expected)
    if pairs:
        model = finish(find_pairs(scene)).found.model
        assert pairs == [",".join(model.names(pair)) for pair in model.pairs]
    return True
