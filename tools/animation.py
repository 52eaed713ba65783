"""Record the README's animation from the built page."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tools import browser as chromium
from tools.driver import App
from tools.setup import ROOT

FILE = ROOT / "docs" / "tallyhill.webp"
CLIMB_FRAME = 100


def record(app: App) -> list[tuple[Image.Image, int]]:
    """Each frame with its milliseconds. The page's clock is held during the climb, so that no frame is missed."""
    frames: list[tuple[Image.Image, int]] = []

    def shoot(milliseconds: int) -> None:
        frames.append((Image.open(io.BytesIO(app.page.screenshot())), milliseconds))

    shoot(1500)
    app.pin("holiday", "yes")
    shoot(700)
    for k in range(8):
        app.click((6.2 + 0.35 * k, 32 + 4 * (k % 3)))
        app.page.mouse.move(*app.within("points", 0.5, 1.1))
        shoot(250)
    app.page.clock.pause_at(app.page.evaluate("Date.now() / 1000 + 1"))
    app.button("Refit").click()
    app.button("Pause").wait_for()
    while app.page.get_attribute("html", "data-state") != "ready":
        app.page.clock.run_for(CLIMB_FRAME)
        shoot(CLIMB_FRAME)
    app.page.clock.resume()
    app.page.click('[data-pair="price,holiday"]')
    app.ready().page.wait_for_timeout(300)
    shoot(3000)
    return frames


if __name__ == "__main__":
    with sync_playwright() as playwright:
        tab = App.launch(chromium.launch(playwright))
        tab.page.clock.install()
        (first, *rest), durations = zip(*record(tab.visit()), strict=True)
    first.save(FILE, save_all=True, append_images=rest, duration=durations, quality=80, minimize_size=True)
    print(f"Wrote {FILE} ({FILE.stat().st_size / 1e3:.0f} kB)")
