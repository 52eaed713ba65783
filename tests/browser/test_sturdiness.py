"""Starting, failing, idling, and being used at random."""

import re

import pytest
from playwright.sync_api import expect
from pytest import approx

from tests.paths import PAGE
from tools.random_user import wander

WATCH_WORKERS = """{
  window.workers = [];
  window.calls = 0;
  window.Worker = class extends Worker {
    constructor(...rest) { super(...rest); workers.push(this); }
    postMessage(...rest) { calls++; super.postMessage(...rest); }
  };
  for (const name of ["requestAnimationFrame", "setTimeout", "setInterval"]) {
    const real = window[name];
    window[name] = (work, ...rest) => real(() => { calls++; work(); }, ...rest);
  }
}"""
HOLD_WORKER = """{
  const post = Worker.prototype.postMessage, held = [];
  Worker.prototype.postMessage = function (message) { held.push([this, message]); };
  window.release = () => { Worker.prototype.postMessage = post; for (const [to, m] of held) to.postMessage(m); };
}"""


def test_the_first_fit_is_there_at_once_and_early_clicks_are_kept(fresh):
    app = fresh(HOLD_WORKER, offline=True)
    app.page.goto(PAGE.as_uri())
    expect(app["progress"]).to_contain_text("Python")
    first = app.loglik
    assert (app.page.get_attribute("html", "data-state"), app.pairs) == ("loading", ["price,weekend"])
    app.click((8, 40))
    app.button("Refit").click()
    app.page.evaluate("release()")
    assert app.ready().count == 121 and app.loglik < first


def test_the_poster_stands_where_the_canvas_will(app, fresh):
    early = fresh(java_script_enabled=False)
    early.page.goto(PAGE.as_uri())
    table = app.table()
    for row in (0, 40, 80, -1):
        dot = early.page.locator(".poster circle").nth(row).bounding_box()
        centre = dot["x"] + dot["width"] / 2, dot["y"] + dot["height"] / 2
        assert centre == approx(app.pixel(table["price"][row], table["cups"][row]), abs=8)


@pytest.mark.parametrize(
    ("script", "spoil", "words"),
    [
        ("delete window.WebAssembly", lambda page: page, "no WebAssembly"),
        ("", lambda page: page[:7_000_000], "incomplete"),
        ("", lambda page: page[:2_000_000] + b"A" * 400 + page[2_000_400:], "damaged"),
        ("", lambda page: re.sub(rb'(id="asset-wasm">.{8}).{400}', rb"\1" + b"A" * 400, page), "damaged"),
    ],
    ids=["no wasm", "truncated", "damaged", "damaged header"],
)
def test_a_python_that_cannot_start_says_why(fresh, tmp_path, script, spoil, words):
    (tmp_path / "page.html").write_bytes(spoil(PAGE.read_bytes()))
    app = fresh(script)
    app.page.goto((tmp_path / "page.html").as_uri())
    expect(app.page.get_by_role("alert")).to_contain_text(words)
    assert (app.page.get_attribute("html", "data-state"), app.count) == ("error", 120)


def test_retry_starts_python_after_a_failure(fresh):
    app = fresh("window.Real = Worker; window.Worker = null")
    app.page.goto(PAGE.as_uri())
    expect(app.button("Retry")).to_be_visible()
    app.page.evaluate("() => { window.Worker = Real; }")
    assert app.press("Retry").example("aids").count == 14


def test_a_worker_that_is_killed_or_out_of_memory_is_replaced(fresh):
    app = fresh(WATCH_WORKERS).visit()
    before = app.loglik
    app.click((8, 40))
    app.page.evaluate("workers[0].terminate()")
    assert app.press("Refit").count == 121 and app.loglik < before
    app.page.workers[-1].evaluate(
        "() => { WebAssembly.Memory.prototype.grow = () => { throw new RangeError(); }; }"
    )
    app.open(b"x,n\n" + b"".join(b"%d,%d\n" % (i, i % 7) for i in range(100_000)))
    assert (app.count, app.page.evaluate("workers.length")) == (100_000, 3) and app.loglik < 0


def test_a_long_fit_shows_its_pairs_as_they_come_and_can_be_cancelled(app):
    app.menu("data").locator('[value="bikes"]').click()
    app.page.wait_for_function("""() => {
      if (!document.querySelector('[data-pair="hr,workingday"]')) return false;
      return !document.querySelector(".progress button").click();
    }""")
    expect(app.ready().page.locator(".pairs-panel")).to_contain_text("Cancelled")
    assert len(app.press("Refit").pairs) > 5


def test_an_idle_or_hidden_page_does_no_work(fresh):
    app = fresh(WATCH_WORKERS).visit().press("Refit")

    def calls_in_a_second():
        app.page.wait_for_timeout(500)
        app.page.evaluate("calls = 0")
        app.page.wait_for_timeout(1000)
        return app.page.evaluate("calls + document.getAnimations().length")

    assert calls_in_a_second() == 0
    app.button("Refit").click()
    assert calls_in_a_second() > 0
    app.page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    assert calls_in_a_second() == 0


def test_nothing_can_leave_the_page_or_its_worker(fresh, site):
    app, asked = fresh(), []
    app.page.context.on("response", lambda response: asked.append(response.url))
    app.visit(site).example("doctors")
    attempt = """(address) => new Promise((end) => {
      const request = Object.assign(new XMLHttpRequest(), { onload: () => end("sent"), onerror: () => end("stopped") });
      request.open("GET", address);
      request.send();
    })"""
    assert [where.evaluate(attempt, site) for where in (app.page, *app.page.workers)] == ["stopped"] * 2
    assert [url for url in asked if url.startswith("http")] == [site]


def test_a_random_user_breaks_nothing(fresh):
    wander(fresh().visit(), actions=200, seed=1)
