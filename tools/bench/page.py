"""The built page in Chromium: how soon it starts, and how it bears refits and large tables."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from playwright.sync_api import Browser, sync_playwright

from tools import browser as chromium
from tools.bench import in_use, startup
from tools.bench.report import Row, print_table
from tools.driver import App
from tools.page import PAGE

REFITS = 30


@contextmanager
def _tab(browser: Browser) -> Iterator[App]:
    app = App.launch(browser).visit()
    with app.page.context:
        yield app


def _figures(browser: Browser) -> Iterator[Row]:
    ours, stock = startup.seconds_to_start(browser)
    yield "time to ready, against stock Pyodide", f"{ours:.2f} s / {stock:.2f} s = {ours / stock:.2f}×"
    share, whole = startup.shares_before_pictures(browser)
    yield "share of the file in at the first picture", f"{share:.1%} (the whole screen: {whole:.1%})"
    yield "size", f"{PAGE.stat().st_size / 1e6:.1f} MB"

    with _tab(browser) as app:
        refit, before = in_use.refit_seconds(app, REFITS), in_use.megabytes(browser, app)
        in_use.refit_seconds(app, REFITS)
        after = in_use.megabytes(browser, app)
    yield "Refit, against stock start-up", f"{1000 * refit:.0f} ms = {refit / stock:.3f}×"
    yield f"memory after {REFITS} and {2 * REFITS} refits", f"{before:.0f}, {after:.0f} MB"

    with _tab(browser) as app:
        longest = in_use.watched_fit(app, "bikes")["longestTask"]
    yield "longest task in a bike fit", f"{longest:.0f} ms" if longest else "under 50 ms"


def _large_table(browser: Browser, rows: int) -> list[float]:
    with _tab(browser) as app:
        before = in_use.megabytes(browser, app)
        watch = in_use.watched_fit(app, in_use.simulated_table(rows))
        times = [watch[event] - watch["open_file"] for event in ("regression", "curve", "end")]
        return [*times, in_use.megabytes(browser, app) - before]


def run(options: Namespace) -> None:
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        print_table("The page", ["what", "measured"], list(_figures(browser)))
        medium, large = (np.array(_large_table(browser, n)) for n in (20_000, 200_000))
    lines = {"20,000": medium, "200,000": large, "ratio": large / medium}
    heads = ["rows", "s until drawn", "s until the curve", "s until the pairs and the diagnosis", "MB added"]
    cells = [[name, *(f"{figure:.1f}" for figure in line)] for name, line in lines.items()]
    print_table("Opening a large CSV of six columns in the page", heads, cells)
