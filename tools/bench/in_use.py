"""The page in use: refitting, long fits and large tables."""

from statistics import median

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Browser

from tools.bench.simulated import counts
from tools.driver import App

_REFIT = """() => new Promise((done) => {
  const start = performance.now();
  document.querySelector(".refit").click();
  const observer = new MutationObserver(() => {
    if (document.querySelector("[data-testid=progress]")) return;
    observer.disconnect();
    done((performance.now() - start) / 1000);
  });
  observer.observe(document.body, { subtree: true, childList: true });
})"""
_WATCH_FIT = """() => {
  const watch = (window.watch = { longestTask: 0 });
  new PerformanceObserver((tasks) => {
    watch.longestTask = Math.max(watch.longestTask, ...tasks.getEntries().map((task) => task.duration));
  }).observe({ type: "longtask" });
  const post = Worker.prototype.postMessage, now = () => performance.now() / 1000;
  Worker.prototype.postMessage = function (message) {
    const op = message.text?.match(/"op":"(\\w+)"/)?.[1];
    if (op) watch[op] ??= now();
    post.call(this, message);
  };
  const loglik = () => document.querySelector("[data-testid=loglik]").dataset.value, before = loglik();
  new MutationObserver(() => {
    if (loglik() && loglik() !== before) watch.curve ??= now();
    const root = document.documentElement;
    if (root.dataset.state === "ready" || root.classList.contains("validating")) watch.end ??= now();
    else delete watch.end;
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-state", "data-value", "class"] });
}"""


def simulated_table(rows: int) -> bytes:
    """Five features, of which the first two interact."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.uniform(0, 10, (rows, 5)).round(2), columns=list("abcde"))
    mean = np.exp(1.5 + 0.1 * table.a + 0.02 * (table.a - 5) * (table.b - 5))
    return table.assign(count=counts(rng, mean.to_numpy())).to_csv(index=False).encode()


def refit_seconds(app: App, times: int) -> float:
    """The median from Refit until every answer is in. A point comes or goes before each."""
    place, seconds = app.pixel(8, 40), []
    for _ in range(times):
        app.page.mouse.click(*place)
        seconds.append(app.page.evaluate(_REFIT))
    return median(seconds)


def watched_fit(app: App, table: bytes | str) -> dict[str, float]:
    """Open a file or an example, and give the times of what follows and the longest task in milliseconds."""
    app.hurries = True
    app.page.evaluate(_WATCH_FIT)
    app.page.set_default_timeout(300_000)
    return (app.example(table) if isinstance(table, str) else app.open(table)).page.evaluate("watch")


def megabytes(browser: Browser, app: App) -> float:
    """Resident in the tab's process, which holds the worker too, after garbage collection."""
    app.ready().page.request_gc()
    app.page.wait_for_timeout(1000)
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    tabs = [psutil.Process(each["id"]) for each in processes if each["type"] == "renderer"]
    return max(tab.memory_info().rss for tab in tabs) / 1e6
