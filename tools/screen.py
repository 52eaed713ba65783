"""What the screen shows at one instant, with the table that its fit was asked about."""

import base64
import json
import math
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from playwright.sync_api import Page

from tallyhill.arrays import Vector
from tallyhill.scene.document import from_document
from tallyhill.scene.model import Scene

# A request sends only the columns that the worker does not hold from the one before.
_LISTEN = """() => {
  if (window.overheard) return;
  const heard = (window.overheard = { asked: {}, answered: {} });
  const [post, workers, open] = [Worker.prototype.postMessage, new WeakSet(), new Map()];
  let held = new Map();
  Worker.prototype.postMessage = function (message) {
    if (!workers.has(this)) {
      workers.add(this);
      // The page hears a reply first, and may have asked its next question by now.
      this.addEventListener("message", ({ data }) => {
        if (data.kind !== "reply" || data.text.startsWith('{"progress"') || !open.has(data.id)) return;
        heard.answered[open.get(data.id).stage] = open.get(data.id);
        open.delete(data.id);
      });
    }
    // The page ignores the answer to a request that it has withdrawn.
    if (message.kind === "cancel" && open.has(message.id)) {
      const { stage } = open.get(message.id);
      heard.asked[stage] = heard.answered[stage];
      open.delete(message.id);
    }
    if (message.kind === "ask") {
      const [{ op, holds, args }, sent] = [JSON.parse(message.text), new Map(message.blocks)];
      held = new Map(holds.map((number) => [number, sent.get(number) ?? held.get(number)]));
      const stage = { regression: op, stage: args?.stage }[op];
      if (stage) open.set(message.id, (heard.asked[stage] = { stage, text: message.text, blocks: held }));
    }
    return post.call(this, message);
  };
}"""
_LOOK = """(known) => {
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const id = (name) => one(`[data-testid=${name}]`);
  const ticks = (plot) =>
    ["middle", "end"].map((anchor) =>
      all(`${plot} .tick > [text-anchor=${anchor}]`).map((text) => {
        const { e, f } = text.parentNode.transform.baseVal[0].matrix;
        return [text.textContent, anchor === "end" ? f : e];
      }),
    );
  const stage = one("[data-additive]")?.dataset.additive ?? "regression";
  const answered = window.overheard.answered[stage];
  const isDue = (each) => window.overheard.asked[each] !== window.overheard.answered[each];
  const blocks = [...(answered?.blocks ?? [])].filter(([number]) => !known.includes(number));
  const text = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return {
    request: answered?.text,
    blocks: blocks.map(([number, bytes]) => [number, bytes && text(bytes)]),
    stale: !!one(".headline.stale"),
    edited: !!one(".refit.needs-refit"),
    waiting: isDue(stage) || isDue("regression") || document.documentElement.dataset.state === "loading",
    count: Number(id("point-count").dataset.value),
    playing: !!one("html.playing"),
    stage,
    step: id("step")?.textContent ?? "",
    // At a later stage the equation stands over the hill, if that is on screen.
    coefficients: JSON.parse(id("equation")?.dataset.coefficients ?? "{}"),
    ...JSON.parse(id("equation")?.dataset.otherParts ?? '{"zero": {}, "theta": null}'),
    equation: id("equation")?.textContent ?? "",
    words: all(".headline .interpretation, .canvas .axis-label").map((each) => each.textContent).join(" "),
    logliks: all("[data-testid=loglik]").map((each) => [each.textContent, each.dataset.shown]),
    totals: all(".totals strong").map((each) => [each.dataset.testid ?? "θ", each.textContent]),
    curves: all(".canvas .curve.lead").map((path) => path.getAttribute("d")).reverse(),
    squares: all("[data-testid=squares] rect").map((each) => each.getAttribute("fill")),
    key: [
      all("[data-testid=map-key] stop").map((each) => each.getAttribute("stop-color")),
      all("[data-testid=map-key] > g > text").map((each) => each.textContent),
    ],
    canvas: ticks(".canvas"),
    hill: one(".hill svg") && ticks(".hill"),
    marker: id("marker") && ["cx", "cy"].map((name) => Number(id("marker").getAttribute(name))),
    hillSize: id("hill") && ["width", "height"].map((side) => parseFloat(id("hill").parentNode.style[side])),
  };
}"""

Ticks = list[tuple[str, float]]
"""Each tick's text, and its pixel along the axis."""


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Pixels are from the top left of a plot's area."""

    scene: Scene | None
    """What the stage on the canvas was last fitted to."""
    args: dict[str, Any]
    stale: bool
    edited: bool
    waiting: bool
    count: int
    playing: bool
    """The curves and the marker may then be gliding between two iterates."""
    stage: str
    step: str
    """Where the trace says that the climb is."""
    coefficients: dict[str, float | None]
    zero: dict[str, float | None]
    theta: float | None
    equation: str
    words: str
    logliks: list[tuple[str, str]]
    """Each as it is written, and in full."""
    totals: dict[str, str]
    curves: list[Vector]
    squares: list[str]
    """A map's colours, up each column in turn."""
    key: tuple[list[str], list[str]]
    """The colours along a map's key, and its title and ticks."""
    canvas: tuple[Ticks, Ticks]
    hill: tuple[Ticks, Ticks] | None
    hill_size: tuple[float, float] | None
    marker: tuple[float, float] | None


def number(text: str) -> float:
    """A figure as the page writes it."""
    return float(text.replace("−", "-").replace(",", "").replace("∞", "inf").replace("–", "nan"))


def corners(path: str) -> Vector:
    """Of a path of straight lines, a row for each."""
    return np.array(re.findall(r"[ML]([-+.\de]+),([-+.\de]+)", path), float).reshape(-1, 2)


@dataclass(frozen=True)
class Axis:
    """The scale that a reader takes from the first tick and the last."""

    values: tuple[float, float]
    pixels: tuple[float, float]
    log: bool = False

    @classmethod
    def of(cls, ticks: Ticks, log: bool = False) -> "Axis":
        """The zeros' row of a log axis is no part of its scale."""
        read = [(number(text), pixel) for text, pixel in ticks if not (log and text == "0")]
        assert len(read) > 1, f"These ticks give no scale: {ticks}"
        values, pixels = zip(read[0], read[-1], strict=True)
        return cls((math.log(values[0]), math.log(values[1])) if log else values, pixels, log)

    def pixel(self, value: Any) -> Any:
        (low, high), (start, end) = self.values, self.pixels
        return start + ((np.log(value) if self.log else value) - low) / (high - low) * (end - start)


class Camera:
    """Overhears the page's requests, so it knows only the tables that are opened after it was made."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._columns: dict[int, Vector] = {}
        page.evaluate(_LISTEN)

    def snapshot(self) -> Snapshot:
        """One turn of the page's event loop, so nothing can change while it is read."""
        seen = self._page.evaluate(_LOOK, list(self._columns))
        self._columns |= {n: np.frombuffer(base64.b64decode(text)) for n, text in seen.pop("blocks") if text}
        request = json.loads(seen.pop("request") or "{}")
        seen["hill_size"] = seen.pop("hillSize")
        seen["totals"], seen["curves"] = dict(seen["totals"]), [corners(path) for path in seen["curves"]]
        return Snapshot(scene=self._scene(request), args=request.get("args", {}), **seen)

    def _scene(self, request: dict[str, Any]) -> Scene | None:
        if not request or not self._columns.keys() >= set(request["holds"]):
            return None
        self._columns = {n: self._columns[n] for n in request["holds"]}
        for column in request["scene"]["columns"]:
            column["values"] = self._columns[column["values"]["$numbers"]]
        return from_document(request["scene"])
