"""How closely the page follows a drag and a stroke on the map, and how soon it has every stage of the first example."""

import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from statistics import median

import numpy as np
from playwright.sync_api import Browser, sync_playwright

from tools import browser as chromium
from tools.bench import startup
from tools.bench.in_use import simulated_table
from tools.bench.report import Row, print_table
from tools.driver import TICKS, App, pixel_among

THROTTLE = 2
MOVES = 120
SECONDS_BETWEEN_MOVES = 0.03
REFITS = 7
STOCK_STARTS = 3

# A move counts until a painted frame shows its position or a later one, so a move that is skipped counts in full.
# A curve shows the moves that came before its request was posted.
_WATCH_DRAG = """([operation, hand, fit]) => {
  const moves = [], requests = new Map(), post = Worker.prototype.postMessage;
  let answered = 0;
  addEventListener("pointermove", (event) => moves.push({ at: event.timeStamp }), true);
  Worker.prototype.postMessage = function (message) {
    if (message.text?.includes(`"op":"${operation}"`)) requests.set(message.id, moves.length);
    post.call(this, message);
  };
  window.onWorkerMessage = ({ data }) => {
    if (requests.has(data.id) && data.text?.startsWith('{"result"')) answered = requests.get(data.id);
  };
  const watch = (name, layer, movesShown) => new MutationObserver(() => {
    const shown = moves.slice(0, movesShown()), painted = new MessageChannel();
    painted.port1.onmessage = () => shown.forEach((move) => { move[name] ??= performance.now() - move.at; });
    requestAnimationFrame(() => painted.port2.postMessage(null));
  }).observe(document.querySelector(`[data-testid=${layer}]`), { subtree: true, attributeFilter: ["d", "fill"] });
  watch("point", hand, () => moves.length);
  watch("curve", fit, () => answered);
  return moves;
}"""
_HEAR_WORKER = """window.Worker = class extends Worker {
  constructor(...options) {
    super(...options);
    this.addEventListener("message", (event) => window.onWorkerMessage?.(event));
  }
};"""

_UNTIL_ALL_STAGES = """() => new Promise((done) => {
  const figures = () => [...document.querySelectorAll("[data-stage]")]
    .flatMap(({ dataset }) => [dataset.loglik, dataset.heldOut]);
  const before = figures(), start = performance.now();
  const observer = new MutationObserver(() => {
    if (!before.every((old, i) => figures()[i] && figures()[i] !== old)) return;
    observer.disconnect();
    done((performance.now() - start) / 1000);
  });
  observer.observe(document.body, { subtree: true, attributeFilter: ["data-loglik", "data-held-out"] });
  document.querySelector(".refit").click();
})"""


def _delays(
    app: App, place: Callable[[int], tuple[float, float]], watched: list[str], until: str
) -> list[float]:
    """Milliseconds from each move of the held mouse until the "point" or the "curve" is painted for it."""
    page = app.page
    page.wait_for_timeout(500)
    moves = page.evaluate_handle(_WATCH_DRAG, watched)
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
    for k in range(MOVES):
        page.mouse.move(*place(k))
        time.sleep(SECONDS_BETWEEN_MOVES)
    page.wait_for_timeout(500)
    measured = moves.evaluate("(moves, until) => moves.map((move) => move[until] ?? Infinity)", until)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    page.mouse.up()
    app.ready().press("Undo")
    return list(measured)


def drag_delays(app: App, until: str, operation: str = "regression") -> list[float]:
    """A new point goes round a circle, so that each move takes it to another place."""
    app.page.mouse.click(*app.within("points", 0.5, 0.05))
    ticks = app.ready().page.evaluate(TICKS)
    app.page.mouse.down()
    app.page.mouse.move(*pixel_among(ticks, 6, 15))
    measured = _delays(
        app,
        lambda k: pixel_among(ticks, 5 + 4 * np.sin(k / 5), 12 + 7 * np.cos(k / 5)),
        [operation, "dragged-point", "curves"],
        until,
    )
    app.press("Undo")
    return measured


def stroke_delays(app: App, until: str, operation: str = "regression") -> list[float]:
    """A stroke goes round a ring on the map, and each move adds an event. Its dots are the "point"."""
    ring = [app.within("points", 0.5 + np.sin(k / 5) / 3, 0.5 + np.cos(k / 5) / 3) for k in range(-1, MOVES)]
    app.page.mouse.move(*ring[0])
    app.page.mouse.down()
    return _delays(app, lambda k: ring[k + 1], [operation, "events", "squares"], until)


def seconds_to_all_stages(app: App) -> list[float]:
    """From each Refit until every stop has both its figures for the new points. A point is added before each."""
    seconds = []
    for k in range(REFITS):
        app.click((2 + k, 46 - 3 * k))
        seconds.append(app.ready().page.evaluate(_UNTIL_ALL_STAGES))
        app.page.keyboard.press("Escape")  # which ends the replay
        app.ready()
    return seconds


def _figure(milliseconds: list[float]) -> str:
    return f"{np.percentile(milliseconds, 95):.0f} ms (median {median(milliseconds):.0f})"


def _on_the_map(app: App) -> Iterator[Row]:
    dots = stroke_delays(app.example("nests"), "point")
    yield "pointer to a stroke's dots, live refit off", _figure(dots)
    yield "pointer to the map's GA²M", _figure(stroke_delays(app.option("Live"), "curve", "stage"))
    surface = stroke_delays(app.stage("regression"), "curve")
    ratio = float(np.percentile(surface, 95) / np.percentile(dots, 95))
    yield "pointer to the map's regression", f"{_figure(surface)} = {ratio:.2f}×"


def _figures(browser: Browser) -> Iterator[Row]:
    stock = median(startup.seconds_for_stock(browser) for _ in range(STOCK_STARTS))
    app = App.launch(browser, _HEAR_WORKER).visit()
    refits = seconds_to_all_stages(app)
    figure = f"{median(refits):.2f} s / {stock:.2f} s = {median(refits) / stock:.3f}× (the first: {refits[0]:.2f} s)"
    yield "all stages, against stock start-up", figure

    at_pairs = drag_delays(app.option("Reset to how it opened").option("Live"), "curve", "stage")
    point = drag_delays(app.open(simulated_table(199)), "point")
    curve = drag_delays(app.option("Live"), "curve")
    ratio = float(np.percentile(curve, 95) / np.percentile(point, 95))
    yield "pointer to point, live refit off", _figure(point)
    yield "pointer to curve", f"{_figure(curve)} = {ratio:.2f}×"
    yield "pointer to the first example's GA²M", _figure(at_pairs)
    yield from _on_the_map(app)


def run(options: Namespace) -> None:
    with sync_playwright() as playwright:
        print_table(
            "Refit, and a live drag", ["what", "measured"], list(_figures(chromium.launch(playwright)))
        )
