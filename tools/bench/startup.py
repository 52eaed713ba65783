"""How soon the page shows its first picture and answers, beside stock Pyodide."""

from statistics import median
from typing import Any

from playwright.sync_api import Browser

from tools.driver import App, served
from tools.page import PAGE
from tools.setup import ROOT, wasm_wheels

RUNS = 5
BYTES_PER_SECOND = 10e6 / 8

_STOCK = """([folder, wheel]) => new Promise((done, failed) => {
  const source = `import { loadPyodide } from "${folder}pyodide.mjs";
    const python = await loadPyodide();
    await python.loadPackage("${wheel}");
    postMessage(python.runPython("import numpy; numpy.__version__"));`;
  const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), { type: "module" });
  worker.onmessage = () => done(performance.now() / 1000);
  worker.onerror = (event) => failed(event.message);
})"""
_MILESTONES = """
  window.milestones = {};
  new MutationObserver(() => {
    if (document.documentElement.dataset.state === "ready") milestones.ready ??= performance.now() / 1000;
    // The timer runs once the frame has been painted.
    for (const [name, part] of [["picture", ".curve.lead"], ["screen", "[data-testid=curves] path"]]) {
      if (name in milestones || !document.querySelector(part)) continue;
      milestones[name] = null;
      requestAnimationFrame(() => setTimeout(() => { milestones[name] = Date.now() / 1000; }));
    }
  }).observe(document, { subtree: true, childList: true, attributeFilter: ["data-state"] });
"""


def seconds_for_stock(browser: Browser) -> float:
    """One start of stock Pyodide with NumPy, with empty caches."""
    wheel = next(wasm_wheels().glob("numpy*.whl")).relative_to(ROOT).as_posix()
    with served(ROOT) as site, browser.new_page() as page:
        page.goto(folder := f"{site}/web/node_modules/pyodide/")
        return float(page.evaluate(_STOCK, [folder, f"{site}/{wheel}"]))


def seconds_to_start(browser: Browser) -> tuple[float, float]:
    """Ours and stock Pyodide's with NumPy: the medians of runs taken in turn, each with empty caches."""
    ours, stock = [], []
    with served(ROOT) as site:
        for _ in range(RUNS):
            app = App.launch(browser, _MILESTONES).visit(f"{site}/dist/")
            ours.append(app.page.evaluate("milestones.ready"))
            app.page.context.close()
            stock.append(seconds_for_stock(browser))
    return median(ours), median(stock)


def shares_before_pictures(browser: Browser) -> list[float]:
    """How much of the file a 10 Mbit/s link has brought by the first picture, and by the whole screen: medians."""
    with served(PAGE.parent) as site:
        runs = [_bytes_before_pictures(browser, site) for _ in range(RUNS)]
    return [median(sizes) / PAGE.stat().st_size for sizes in zip(*runs, strict=True)]


def _bytes_before_pictures(browser: Browser, site: str) -> list[int]:
    app = App.launch(browser, _MILESTONES)
    requests: list[Any] = []
    arrivals: list[Any] = []
    network = app.page.context.new_cdp_session(app.page)
    network.on("Network.requestWillBeSent", lambda event: requests.append(event))
    network.on("Network.dataReceived", lambda event: arrivals.append(event))
    network.send("Network.enable")
    link = {"offline": False, "latency": 20, "downloadThroughput": BYTES_PER_SECOND, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", link)
    app.page.goto(site, wait_until="commit")
    app.page.wait_for_function("() => window.milestones?.picture && milestones.screen")
    network.send("Network.emulateNetworkConditions", link | {"downloadThroughput": -1})
    app.page.wait_for_load_state()
    painted = app.page.evaluate("[milestones.picture, milestones.screen]")
    app.page.context.close()
    epoch = requests[0]["wallTime"] - requests[0]["timestamp"]
    return [sum(a["dataLength"] for a in arrivals if epoch + a["timestamp"] <= time) for time in painted]
