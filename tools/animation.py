"""Record the README's animation from the built page."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tools import browser as chromium
from tools.driver import App
from tools.setup import ROOT

FILE = ROOT / "docs" / "tallyhill.webp"
CLIMB_FRAME = 100
HOLIDAYS = [(6.2 + 0.35 * k, 32 + 4 * (k % 3)) for k in range(8)]
_POINTER = """() => {
  const arrow = document.createElement("div");
  arrow.style = "position: fixed; z-index: 9; display: none; pointer-events: none";
  arrow.innerHTML = `<svg width="18" height="26"><path fill="#111" stroke="#fff" stroke-width="1.5"
    d="M1,1V20l4.5,-4l3.5,8l3.5,-1.5l-3.5,-8H15z"/></svg>`;
  document.body.append(arrow);
  addEventListener("pointermove", ({ clientX, clientY }) => {
    Object.assign(arrow.style, { display: "block", inset: `${clientY}px auto auto ${clientX}px` });
  }, true);
}"""
"""A screenshot has no pointer, so one is drawn."""


def record(app: App) -> list[tuple[Image.Image, int]]:
    """Each frame with its milliseconds. The page's clock is held during the climb, so that no frame is missed."""
    frames: list[tuple[Image.Image, int]] = []

    def shoot(milliseconds: int) -> None:
        frames.append((Image.open(io.BytesIO(app.page.screenshot())), milliseconds))

    def rest(milliseconds: int) -> None:
        app.ready().page.wait_for_timeout(400)
        shoot(milliseconds)

    app.page.evaluate(_POINTER)
    shoot(1500)
    app.page.mouse.move(*app.pixel(3.4, 32))
    app["pointed-distribution"].wait_for()
    rest(2500)
    app.pin("holiday", "yes")
    app.page.evaluate("document.activeElement.blur()")
    rest(700)
    for point in HOLIDAYS:
        app.click(point)
        # Just off the new point, or its likelihood would cover the others.
        x, y = app.pixel(*point)
        app.page.mouse.move(x + 9, y + 9)
        rest(250)
    app.option("any", "brush")  # while a group is pinned, the other points are pale
    app.button("Refit").hover()
    rest(700)
    app.page.clock.pause_at(app.page.evaluate("Date.now() / 1000 + 1"))
    app.button("Refit").click()
    app.page.locator("html.playing").wait_for()
    while app.page.get_attribute("html", "data-state") != "ready":
        app.page.clock.run_for(CLIMB_FRAME)
        shoot(CLIMB_FRAME)
    app.page.clock.resume()
    app.page.get_by_role("option", name="price × holiday").click()
    rest(3500)
    return frames


if __name__ == "__main__":
    with sync_playwright() as playwright:
        tab = App.launch(chromium.launch(playwright))
        tab.page.clock.install()
        (first, *rest), durations = zip(*record(tab.visit()), strict=True)
    first.save(FILE, save_all=True, append_images=rest, duration=durations, quality=80, minimize_size=True)
    print(f"Wrote {FILE} ({FILE.stat().st_size / 1e3:.0f} kB)")
