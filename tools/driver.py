"""Use the built page as a person would. The tests, the benchmarks and the README's animation share this."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from playwright.sync_api import Browser, Locator, Page

from tools.page import PAGE
from tools.setup import ROOT

sys.path.append(str(ROOT / "pycore"))

from tallyhill.lessons.places import MOVED, PLACES

_PLACE_OF = {tab: place for place, tabs in PLACES.items() for tab in tabs}
_PARTS = {"tests": 2, "check": 2, "simulate": 2, "terms": 4, "fast": 4, "code": 3}
VIEWS: list[tuple[str, int | None]] = [
    (tab, part) for tab in _PLACE_OF for part in (range(_PARTS[tab]) if tab in _PARTS else [None])
]
"""Each tab, and each part of one."""
_PYTHON_SOURCE = re.compile(r"<pre [^>]*data-file=.*?</pre>", re.DOTALL)
TICKS = """() => [...document.querySelectorAll(".canvas .tick")].map((tick) => {
  const { e, f } = tick.getScreenCTM();
  return [tick.querySelector(".grid") ? 1 : 0, Number(tick.textContent.replace("−", "-").replace(",", "")), e, f];
})"""

# No wait between two steps of a climb is over 3 s, and the worker's watchdog is longer.
_READY = """async (hurries) => {
  const [root, later] = [document.documentElement, setTimeout];
  const isStep = (delay) => hurries && root.classList.contains("playing") && delay <= 3000;
  const isLarge = () => document.querySelector("[data-testid=point-count]")?.dataset.value > 2000;
  const isLeftToRun = () => hurries && root.classList.contains("validating") && isLarge();
  window.setTimeout = (work, delay) => later(work, isStep(delay) ? 0 : delay);
  try {
    for (let calm = 0; calm < 3; await new Promise((next) => later(next, 15))) {
      if (root.dataset.state === "error") throw new Error(document.querySelector("[role=alert]").textContent);
      calm = root.dataset.state === "ready" || isLeftToRun() ? calm + 1 : 0;
    }
    return true;
  } finally {
    window.setTimeout = later;
  }
}"""

_WATCH_HEIGHTS = """() => {
  const heights = [];
  const shown = () => Number(document.querySelector("[data-testid=loglik]").dataset.shown);
  let last = shown();
  const observer = new MutationObserver(() => shown() !== last && heights.push((last = shown())));
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-shown"] });
  return () => (observer.disconnect(), heights);
}"""


def pixel_among(ticks: list[list[float]], x: float, count: float) -> tuple[float, float]:
    """Where a point stands on the screen, read from the axes' ticks."""

    def along(axis: int, value: float) -> float:
        (low, start), *_, (high, end) = ((tick[1], tick[2 + axis]) for tick in ticks if tick[0] == axis)
        return float(start + (value - low) / (high - low) * (end - start))

    return along(0, x), along(1, count)


class App:
    hurries = False
    """Whether a climb that is only waited for makes no pauses, and a large table's held-out figures are not awaited."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.errors: list[str] = []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: self.errors.append(line.text) if line.type == "error" else None)

    @classmethod
    def launch(cls, browser: Browser, script: str = "", **options: Any) -> "App":
        """A tab with storage of its own. `script` runs before the page does."""
        context = browser.new_context(**{"viewport": {"width": 1280, "height": 720}, **options})
        context.add_init_script(script)
        return cls(context.new_page())

    def visit(self, address: str = PAGE.as_uri()) -> "App":
        self.page.goto(address)
        return self.ready()

    def ready(self) -> "App":
        """One answer can raise the next question on the following frame, so the state must hold for a moment."""
        self.page.wait_for_function(_READY, arg=self.hurries)
        return self

    def __getitem__(self, test_id: str) -> Locator:
        return self.page.get_by_test_id(test_id)

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names: str) -> "App":
        for name in names:
            self.button(name).click()
            self.ready()
        return self

    def choose(self, label: str, value: str) -> "App":
        self.page.get_by_label(label, exact=True).select_option(value)
        return self.ready()

    def menu(self, name: str) -> Locator:
        """Open a menu, and give its panel."""
        self.page.click(f'[data-menu="{name}"]')
        self.page.locator(":popover-open > *").first.wait_for()
        return self.page.locator(":popover-open")

    def pick(self, menu: str, value: str) -> "App":
        self.menu(menu).locator(f'.item[value="{value}"]').click()
        return self.ready()

    def option(self, label: str, menu: str = "options") -> "App":
        """Tick or press something in a menu, and close it."""
        self.menu(menu).get_by_text(label).first.click()
        self.page.evaluate("document.querySelector(':popover-open')?.hidePopover()")
        return self.ready()

    def example(self, name: str) -> "App":
        return self.pick("data", name)

    def stage(self, name: str) -> "App":
        """Press a stop on the trace."""
        self.page.click(f'[data-stage="{name}"]')
        return self.ready()

    def language(self, code: str) -> "App":
        self.menu("more").locator("select").select_option(code)
        self.page.keyboard.press("Escape")
        return self.ready()

    def tab(self, name: str, part: int | None = None) -> "App":
        """Open a tab by way of its place. A former tab's name opens the part that took it over."""
        name, moved_to = MOVED.get(name, (name, ""))
        self.page.click(f"#place-{_PLACE_OF[name]}")
        if name == "score":
            self.ready().pick("climber", "score")
        elif self.ready().page.locator(f"#tab-{name}").count():
            self.page.click(f"#tab-{name}")
        if moved_to:
            self._parts().and_(self.page.locator(f"#part-{moved_to}, [value={moved_to}]")).click()
        if part is not None and (parts := self._parts()).count():
            parts.nth(part).click()
        return self.ready()

    def _parts(self) -> Locator:
        """The buttons that choose a part of the open tab. Where they are in a menu, it is opened."""
        if self.ready().page.locator("[data-menu=part]").count():
            return self.menu("part").locator(".item")
        return self.page.locator(".place > .segments > button")

    def model(self, name: str) -> "App":
        """Choose it in the Model place, and stay there."""
        if not self.page.locator(".model-bar").count():
            self.tab("coefficients")
        self.page.locator(".model-bar select").first.select_option(name)
        return self.ready()

    def pin(self, column: str, level: str) -> None:
        """The colour's groups stand beside Refit, and the other columns' are in a menu."""
        choice = self.page.get_by_role("group", name=column, exact=True).locator(f'[value="{level}"]')
        if not choice.count():
            self.menu("brush")
            choice.click()
            self.page.keyboard.press("Escape")
        elif choice.get_attribute("aria-pressed") != "true":
            choice.click()

    def pixel(self, x: float, count: float) -> tuple[float, float]:
        return pixel_among(self.page.evaluate(TICKS), x, count)

    def click(self, *points: tuple[float, float]) -> None:
        for point in points:
            self.page.mouse.click(*self.pixel(*point))

    def within(self, test_id: str, right: float, down: float) -> tuple[float, float]:
        """A place on the screen, as shares of an element's width and height."""
        box = self[test_id].first.bounding_box()
        assert box
        return box["x"] + right * box["width"], box["y"] + down * box["height"]

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=6)
        self.page.mouse.up()

    def watch_climb(self, start: Callable[[], object]) -> list[float]:
        """Each log-likelihood that is shown between `start` and the end of the climb."""
        stop = self.page.evaluate_handle(_WATCH_HEIGHTS)
        start()
        self.ready()
        return stop.evaluate("(stop) => stop()")

    def open(self, content: bytes, name: str = "table.csv") -> "App":
        self.page.evaluate("() => document.querySelector('[data-testid=message] .icon-button')?.click()")
        self["open-file"].set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
        return self.ready()

    def download(self, name: str) -> bytes:
        self.button("Share").click()
        with self.page.expect_download() as download:
            self.page.locator("dialog").get_by_role("button", name=name, exact=True).click()
        self.page.keyboard.press("Escape")
        self.ready()
        return download.value.path().read_bytes()

    def saved_work(self) -> Locator:
        """Open the list of saved work, and give its lines."""
        self.pick("data", "all-saved")["saved-list"].locator("li").first.wait_for()
        return self["saved-list"].locator("li")

    def reload(self) -> "App":
        """As a user would, once the page no longer says that it is saving."""
        self.page.wait_for_function("() => !document.querySelector('[data-testid=saved][data-value=saving]')")
        self.page.reload()
        return self.ready()

    def table(self) -> dict[str, list[float | None]]:
        return {c["name"]: c["values"] for c in json.loads(self.download("Scene file"))["columns"]}

    def faults(self) -> list[str]:
        """The page's errors, and any broken figure in its text or its drawings."""
        shown = _PYTHON_SOURCE.sub("", self.page.inner_html("#app"))
        broken = re.finditer(r"NaN|undefined|Infinity|\[object", shown)
        return [*self.errors, *(shown[max(0, at.start() - 80) : at.end() + 40] for at in broken)]

    @property
    def count(self) -> int:
        return int(self["point-count"].get_attribute("data-value") or "")

    @property
    def loglik(self) -> float | None:
        text = self["loglik"].get_attribute("data-value")
        return float(text) if text else None

    @property
    def shown_loglik(self) -> float | None:
        """Of the curve on screen, where `loglik` is that of the stage at which the scene rests."""
        text = self["loglik"].get_attribute("data-shown")
        return float(text) if text else None

    @property
    def coefficients(self) -> dict[str, float]:
        return json.loads(self["equation"].get_attribute("data-coefficients") or "")

    @property
    def pairs(self) -> list[str | None]:
        return [pair.get_attribute("data-pair") for pair in self["chosen-pairs"].locator("[data-pair]").all()]


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        """A static server has nothing to tell."""


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """The address of a static server for the folder, on this computer."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
