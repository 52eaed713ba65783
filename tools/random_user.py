"""A seeded user who does anything, in any order, and does not wait. Whatever is then on screen must be true."""

import math
import random
from collections import Counter
from collections.abc import Callable
from typing import get_args

from tallyhill import InputError, examples
from tallyhill.formula import Model
from tallyhill.ga2m.stages import Stage
from tallyhill.glm.climb.climbers import Climber
from tallyhill.page.climb.stages import iterates_of
from tallyhill.page.regression.summary import summary
from tallyhill.page.request import Memory, Request
from tallyhill.report.fitted import FittedScene
from tallyhill.report.grid import Frame
from tallyhill.report.searched import find_pairs
from tallyhill.scene.document import to_document
from tallyhill.scene.model import Scene
from tallyhill.scene.storage import from_file
from tallyhill.steps import finish
from tallyhill.strict_json import plain
from tools import oracle
from tools.driver import App
from tools.screen import Camera

_LEAST_SHARES = {"equation": 1 / 3, "loglik": 1 / 3, "curves": 1 / 3, "totals": 0.2, "marker": 0.2}
_LEAST_SHARES |= dict.fromkeys(("gam", "smoothing"), 0.01)
"""How often each figure must have been on screen and checked, as a share of the actions asked for."""
_LONGEST_WALK = 3
"""As a multiple of the actions asked for."""
_WITH_CURVES = [name for name in examples.NAMES if examples.load(name).view.y is None]
_KEYS = ["h", "l", "g", "w", "f", "p", "1", "2", "3", "r", "PageDown", "PageUp", "Control+z"]

_USE_ANY = """async ([selector, first, second]) => {
  const inView = (among) =>
    [...document.querySelectorAll(among)].filter(
      (each) => each.checkVisibility({ visibilityProperty: true }) && !each.matches(":disabled"),
    );
  const all = inView(selector);
  const control = all[Math.floor(first * all.length)];
  if (control?.matches("select")) {
    control.selectedIndex = Math.floor(second * control.length);
    control.dispatchEvent(new Event("change", { bubbles: true }));
  } else if (control?.matches("[type=range]")) {
    control.value = Number(control.min) + second * (control.max - control.min);
    control.dispatchEvent(new Event("input", { bubbles: true }));
  } else control?.click();
  // A menu is filled just after it opens.
  while (document.querySelector(":popover-open:empty")) await new Promise(requestAnimationFrame);
  return !!control;
}"""
_BOX_OF_ANY = """([selector, share]) => {
  const all = [...document.querySelectorAll(selector)].filter((each) =>
    each.checkVisibility({ visibilityProperty: true }),
  );
  const element = all[Math.floor(share * all.length)];
  element?.scrollIntoView({ block: "nearest" });
  return element?.getBoundingClientRect().toJSON();
}"""
_CONTROLS = ":is(button, select, input:is([type=checkbox], [type=range]))"
_CANVAS, _HILL = "[data-testid=points]", "[data-testid=hill]"


class _User:
    """Uses only what can be seen. An action whose control is not on screen does nothing."""

    def __init__(self, app: App, seed: int) -> None:
        self.app, self.page, self.chance = app, app.page, random.Random(seed)

    def habits(self) -> list[tuple[int, Callable[[], object]]]:
        chance, page = self.chance, self.page
        return [
            (12, lambda: self.point(_CANVAS, page.mouse.click)),
            (4, self.drag_a_point),
            (5, lambda: self.point(_CANVAS, page.mouse.move)),
            (10, lambda: self.drag(_HILL)),
            (2, lambda: self.drag(".surface.grab")),
            (10, lambda: self.use(".refit")),
            (7, lambda: self.use("[data-stage]")),
            (8, lambda: self.use("[data-stage=regression]")),
            (5, lambda: self.point(".scrubber", page.mouse.click)),
            (5, lambda: self.drag(".scrubber")),
            (4, self.change_the_flexibility),
            (7, lambda: self.choose("climber", f"[value={chance.choice([*get_args(Climber), 'race'])}]")),
            (5, lambda: self.use(".hill-panel .slider input")),
            (4, lambda: self.use(".history button, .brush .chips button")),
            (6, lambda: self.choose("options")),
            (3, lambda: self.choose(chance.choice(["x", "y", "brush", "part"]))),
            (3, lambda: self.use("[role=tab]")),
            (6, lambda: self.use(f".place {_CONTROLS}:not([data-menu])")),
            (8, lambda: page.keyboard.press(chance.choice(_KEYS))),
            (8, self.come_back),
            (5, self.change_the_model),
            (4, lambda: self.choose("data", f"[value={chance.choice(_WITH_CURVES)}]")),
            (4, lambda: page.wait_for_timeout(chance.uniform(20, 300))),
            (2, self.resize),
        ]

    def use(self, selector: str) -> bool:
        return bool(self.page.evaluate(_USE_ANY, [selector, self.chance.random(), self.chance.random()]))

    def choose(self, menu: str, item: str = _CONTROLS) -> None:
        if self.use(f"[data-menu={menu}]"):
            self.use(f":popover-open {item}")
            self.page.evaluate("document.querySelector(':popover-open')?.hidePopover()")

    def places_in(self, selector: str) -> list[tuple[float, float]]:
        """Two places in one element, or none."""
        box, share = self.page.evaluate(_BOX_OF_ANY, [selector, self.chance.random()]), self.chance.uniform
        shares = [(share(0.02, 0.98), share(0.02, 0.98)) for _ in range(2)]
        return [(box["x"] + x * box["width"], box["y"] + y * box["height"]) for x, y in shares if box]

    def point(self, selector: str, act: Callable[[float, float], None]) -> None:
        if places := self.places_in(selector):
            act(*places[0])

    def drag(self, selector: str) -> None:
        if places := self.places_in(selector):
            self.app.drag(*places)

    def drag_a_point(self) -> None:
        if places := self.places_in(_CANVAS):
            self.page.mouse.click(*places[0])
            self.app.drag(*places)

    def paint(self) -> None:
        for _ in range(3):
            self.use(".map-brush button")
            self.drag(_CANVAS)

    def come_back(self) -> None:
        """To the first screen, from a plot that fills it, from presenting, and from another place."""
        self.page.evaluate("document.activeElement.blur()")
        self.page.keyboard.press("Escape")
        if self.page.locator("html.presenting").count():
            self.page.keyboard.press("p")
        self.use("#place-climb")

    def change_the_model(self) -> None:
        self.use("#place-model")
        if (models := self.page.locator(".model-bar select").first).is_visible():
            models.select_option(self.chance.choice(get_args(Model)))
            if self.chance.random() < 0.4:
                self.choose("terms", "button")
            self.use("#place-climb")

    def change_the_flexibility(self) -> None:
        if self.use("#place-pairs") and self.use("#tab-pairs"):
            self.drag(".flexibility input")

    def resize(self) -> None:
        width, height = self.chance.randint(360, 1900), self.chance.randint(400, 1100)
        self.page.set_viewport_size({"width": width, "height": height})


def wander(app: App, actions: int, seed: int) -> Counter[str]:
    """Raises AssertionError at the first fault. Gives how often each figure was checked.

    A figure that is still being computed cannot be checked, so on a slow computer the walk goes on for longer.
    """

    def has_seen_enough() -> bool:
        return all(checked[name] >= share * actions for name, share in _LEAST_SHARES.items())

    user, camera, checked = _User(app, seed), Camera(app.page), Counter[str]()
    app.example("aids").example("stall")
    weights, habits = zip(*user.habits(), strict=True)
    for done in range(1, _LONGEST_WALK * actions + 1):
        if done > actions and has_seen_enough():
            break
        user.chance.choices(habits, weights)[0]()
        seen = camera.snapshot()
        try:
            checked.update(oracle.check(seen))
            assert not (found := app.faults()), found
            if done % 25 == 0:
                user.come_back()
                _check_the_best_fit(app.ready())
        except AssertionError as fault:
            fault.add_note(f"After action {done} of seed {seed}: {seen.equation}")
            fault.add_note(f"{seen.args}, {seen.scene and (seen.scene.example, seen.scene.view)}")
            raise
    user.come_back()
    assert _check_the_best_fit(app.ready().press("Refit"))
    assert has_seen_enough(), checked
    # Chance may have kept the user on tables that lack these stages.
    app.example("stall")
    for stage in ("linear", "ga2m"):
        app.stage(stage)
        assert stage in oracle.check(camera.snapshot())
    _paint_a_map(user, camera)
    return checked


def _paint_a_map(user: _User, camera: Camera) -> None:
    """A map has no curves to check, so it has a walk of its own."""
    app = user.app.example("nests")
    for stage in ("regression", "gam", "ga2m"):
        user.paint()
        oracle.check(camera.snapshot())
        app.ready().press("Refit").stage(stage)
        seen = camera.snapshot()
        assert "squares" in oracle.check(seen), (stage, seen.key)
    assert not (found := app.faults()), found


def _check_the_best_fit(app: App) -> bool:
    """Against the table that the page saves. Gives whether the fit was fresh, and so could be checked."""
    if app.page.locator(".headline.stale").count() or "Cancelled" in app.page.inner_text("main"):
        return False
    loglik, pairs = app.loglik, app.pairs if app["chosen-pairs"].count() else None
    scene = from_file(app.download("Scene file"))
    expected = _loglik_at_rest(scene)
    assert loglik == expected or math.isclose(loglik or 0, expected or 0, rel_tol=1e-7), (loglik, expected)
    if pairs:
        model = finish(find_pairs(scene)).found.model
        assert pairs == [",".join(model.names(pair)) for pair in model.pairs]
    return True


def _loglik_at_rest(scene: Scene) -> float | None:
    """A stage that the table lacks gives way to the one before it."""
    try:
        regression = summary(FittedScene(scene), Frame((0, 1)), quick=True)
    except InputError:
        return None
    reached = get_args(Stage)[: get_args(Stage).index(scene.view.stage) + 1]
    stage = [each for each in regression["stages"] if each in reached][-1]
    if stage != "regression":
        document = plain(to_document(scene))
        return finish(iterates_of(Request(document, document, Memory()), stage))[-1].log_likelihood
    final = regression["final"]
    return final["loglik"] if final and math.isfinite(final["loglik"]) else None
