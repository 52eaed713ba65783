"""Take the manual's picture of each place from the built page."""

import io
from collections.abc import Callable

from PIL import Image
from playwright.sync_api import sync_playwright

from tools import browser as chromium
from tools.driver import App
from tools.page import PAGE
from tools.setup import ROOT

FOLDER = ROOT / "docs" / "pictures"
VIEWS: dict[str, Callable[[App], App]] = {
    "climb": lambda app: app,
    "map": lambda app: app.example("nests"),
    "model": lambda app: app.example("doctors").tab("coefficients"),
    "pairs": lambda app: app.example("bikes").tab("pairs"),
    "table": lambda app: app.example("ships").tab("table"),
    "python": lambda app: app.example("aids").tab("code", 1),
    "lesson": lambda app: app.visit(f"{PAGE.as_uri()}?lesson=likelihood"),
}

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for name, arrange in VIEWS.items():
            page = arrange(App.launch(browser).visit()).page
            page.mouse.move(0, 0)
            picture = Image.open(io.BytesIO(page.screenshot(animations="disabled")))
            picture.save(FOLDER / f"{name}.webp", quality=80)
            page.context.close()
    print(f"Wrote {len(VIEWS)} pictures to {FOLDER}")
