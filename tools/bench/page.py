"""The built page in Chromium, against its targets."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from playwright.sync_api import Browser, sync_playwright

from tools import browser as chromium
from tools.bench import in_use, startup
from tools.bench.ga2m import ebm, split
from tools.bench.report import REFERENCE, Row, print_table, print_targets
from tools.driver import App
from tools.page import PAGE
from tools.random_user import wander
from tools.roaming_user import roam


@contextmanager
def _tab(browser: Browser) -> Iterator[App]:
    app = App.launch(browser).visit()
    with app.page.context:
        yield app


def _targets(browser: Browser) -> Iterator[Row]:
    ours, stock = startup.seconds_to_start(browser)
    figure = f"{ours:.2f} s / {stock:.2f} s = {ours / stock:.2f}×"
    yield "time to ready, against stock Pyodide", figure, "≤ 0.35×", ours <= 0.35 * stock
    share, whole = startup.shares_before_pictures(browser)
    figure = f"{share:.1%} (the whole screen: {whole:.1%})"
    yield "share of the file in at the first picture", figure, "< 5%", share < 0.05
    size = PAGE.stat().st_size / 1e6
    yield "size", f"{size:.1f} MB", "≤ 14 MB", size <= 14

    with _tab(browser) as app:
        refit = in_use.refit_seconds(app, 100)
        figure = f"{1000 * refit:.0f} ms = {refit / stock:.3f}×"
        yield "Refit, against stock start-up", figure, "≤ 0.05×", refit <= 0.05 * stock
        sizes = []
        for times in (100, 200, 200):
            in_use.refit_seconds(app, times)
            sizes.append(in_use.megabytes(browser, app))
    figure = ", ".join(f"{size:.0f}" for size in sizes) + " MB"
    yield "memory after 200, 400 and 600 refits", figure, "within 5%", sizes[-1] <= 1.05 * sizes[0]

    with _tab(browser) as app:
        longest = in_use.watched_fit(app, "bikes")["longestTask"]
    figure = f"{longest:.0f} ms" if longest else "under 50 ms"
    yield "longest task in a bike fit", figure, "≤ 100 ms", longest <= 100


def _against_the_ebm(browser: Browser) -> Row:
    with _tab(browser) as app:
        watch = in_use.watched_fit(app, split("bike_hourly").train.to_csv(index=False).encode())
    ours, theirs = watch["tenth"] - watch["pairs"], ebm("bike_hourly", 10)[1]
    figure = f"{theirs:.0f} s / {ours:.2f} s = {theirs / ours:.0f}×"
    return "ten bike pairs, the EBM's time over ours", figure, "≥ 30×", theirs >= 30 * ours


def _large_table(browser: Browser, rows: int) -> list[float]:
    with _tab(browser) as app:
        before = in_use.megabytes(browser, app)
        watch = in_use.watched_fit(app, in_use.simulated_table(rows))
        times = [watch[event] - watch["open_file"] for event in ("regression", "curve", "end")]
        return [*times, in_use.megabytes(browser, app) - before]


def run(options: Namespace) -> None:
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        rows = list(_targets(browser))
        if not options.skip_ebm and (REFERENCE / "pairs").exists():
            rows.append(_against_the_ebm(browser))
        print_targets("The page", rows)

        medium, large = (np.array(_large_table(browser, n)) for n in (20_000, 200_000))
        lines = {"20,000": medium, "200,000": large, "ratio (≤ 10)": large / medium}
        heads = [
            "rows",
            "s until drawn",
            "s until the curve",
            "s until the pairs and the diagnosis",
            "MB added",
        ]
        cells = [[name, *(f"{figure:.1f}" for figure in line)] for name, line in lines.items()]
        print_table("Opening a large CSV of six columns in the page", heads, cells)

        with _tab(browser) as app:
            wander(app, actions=2000, seed=2)
        with _tab(browser) as app:
            edits = roam(app, actions=300, seed=2)
        print(
            f"\nA random user's 2,000 actions found no fault, and 300 among tables lost none of {edits} edits."
        )
