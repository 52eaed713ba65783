"""What can be seen of the page, measured as the browser lays it out."""

import re

import numpy as np

from tallyhill import examples
from tools.screen import corners, number

_IS_SEEN = """const isSeen = (element) =>
  element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
  !element.closest(".visually-hidden");"""

_CONTROLS = """() => {
  const controls = "button, a[href], input, select, textarea, summary, [role=button], [role=slider], [tabindex='0']";
  return [...document.querySelectorAll(controls)]
    .filter((each) => each.checkVisibility({ visibilityProperty: true }))
    .filter((each) => !each.closest(".visually-hidden, svg, .overlay, .stops"))
    .map((each) => each.getAttribute("aria-label") ?? each.textContent);
}"""

_TYPE = (
    "(within) => {"
    + _IS_SEEN
    + """
  const sizes = [];
  for (const element of document.querySelectorAll(`${within} *`)) {
    const text = [...element.childNodes].map((node) => node.nodeType === Node.TEXT_NODE ? node.data : "").join("");
    if (!(text.trim() || element.matches("select, input[type=number], input[type=text]")) || !isSeen(element)) continue;
    const { a, b } = element.getScreenCTM?.() ?? { a: 1, b: 0 };
    sizes.push([parseFloat(getComputedStyle(element).fontSize) * Math.hypot(a, b), text.slice(0, 40)]);
  }
  return sizes;
}"""
)

_COLLISIONS = (
    "() => {"
    + _IS_SEEN
    + """
  // A line's box is taller than its letters.
  const ink = (element) => {
    const range = new Range();
    range.selectNodeContents(element);
    const { x, y, width, height } = (element instanceof SVGElement ? element : range).getBoundingClientRect();
    const em = parseFloat(getComputedStyle(element).fontSize);
    const isTurned = Math.abs(element.getScreenCTM?.().b ?? 0) > 0.5;
    const spare = Math.min(0.3 * em, ((isTurned ? width : height) - 0.9 * em) / 2);
    const [dx, dy] = isTurned ? [spare, 0] : [0, spare];
    return { name: element.textContent, x: x + dx, y: y + dy, width: width - 2 * dx, height: height - 2 * dy };
  };
  // One path holds many points.
  const pointsOf = (path) => {
    const [probe, { e, f }] = [path.parentNode.appendChild(path.cloneNode()), path.getScreenCTM()];
    const boxes = (path.getAttribute("d").match(/M[^M]+/g) ?? []).map((outline) => {
      probe.setAttribute("d", outline);
      const { x, y, width, height } = probe.getBBox();
      return { name: "a point", x: x + e, y: y + f, width, height };
    });
    probe.remove();
    return boxes;
  };
  const meet = (a, b) =>
    Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.5 &&
    Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 0.5;
  return [...document.querySelectorAll("[data-figure]")].filter(isSeen).flatMap((figure) => {
    const all = (selector) => [...figure.querySelectorAll(selector)].filter(isSeen);
    const words = all("svg text, .instruction, .axis-title, [data-menu] > span");
    const labels = words.filter((each) => each.textContent).map(ink);
    const points = all("svg:not(.swatch) :is(path.point, path.density)").flatMap(pointsOf);
    return labels.flatMap((label, i) =>
      [...labels.slice(i + 1), ...points]
        .filter((other) => meet(label, other))
        .map((other) => `${figure.dataset.figure}: “${label.name}” covers “${other.name}”`),
    );
  });
}"""
)


def controls(app):
    """Their names. Marks inside plots do not count, and the trace counts as one."""
    return app.page.evaluate(_CONTROLS)


def type_sizes(app, within="#app"):
    """Each text that can be seen, after its size in pixels."""
    return app.page.evaluate(_TYPE, within)


def collisions(app):
    """Each label of a plot that covers a point or another label."""
    return sorted(set(app.page.evaluate(_COLLISIONS)))


def painted(app):
    """Waits until the plots have measured themselves, and are drawn to that size."""
    app.page.evaluate("async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame); }")
    return app


def resize(app, width, height):
    app.page.set_viewport_size({"width": width, "height": height})
    return painted(app)


def key(app, *keys):
    for each in keys:
        app.page.keyboard.press(each)
    return painted(app.ready())


def scrub(app, position):
    app.page.get_by_role("slider", name="Step", exact=True).fill(str(position))
    return app.ready()


def refit(app):
    """Without sitting through the climb."""
    app.button("Refit").click()
    app.page.locator("html.playing").wait_for()
    return key(app, "Escape")


def hand_at(app, right, down):
    app.page.mouse.click(*app.within("hill", right, down))
    return app.ready()


def labels(app):
    return app["labels"].locator("text").all_text_contents()


def on_screen(path):
    """The corners of a path, in the window's pixels."""
    outline, *origin = path.evaluate("(p) => [p.getAttribute('d'), p.getScreenCTM().e, p.getScreenCTM().f]")
    return corners(outline) + origin


def heights(app, path):
    """The corners of a path on the canvas, as values of x and counts. For plain axes."""
    origin, unit = np.array(app.pixel(0, 0)), np.array(app.pixel(1, 1))
    return ((on_screen(path) - origin) / (unit - origin)).T


def figures_in(text):
    return [number(each) for each in re.findall(r"−?\d[\d,]*(?:\.\d+)?", text)]


def columns(example, *names):
    table = examples.load(example).table
    return [table[name].values for name in names]
