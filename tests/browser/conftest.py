"""The tests drive the built page, offline, with the real Python. Most share one loaded page."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tools import browser as chromium
from tools.driver import App, served
from tools.setup import ROOT

expect.set_options(timeout=30_000)
App.hurries = True


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, lean=True)


@pytest.fixture(scope="module")
def shared(browser):
    app = App.launch(browser, offline=True).visit()
    yield app
    app.page.context.close()


@pytest.fixture
def app(shared):
    """The shared page, back at the first example with every switch as it began, and resting at its regression."""
    shared.errors.clear()
    shared.page.set_viewport_size({"width": 1280, "height": 720})
    shared.page.evaluate("""() => {
      document.querySelector("dialog")?.close();
      document.querySelector(":popover-open")?.hidePopover();
      const exits = ":is(.lesson, .message) .icon-button, .enlarged > .resize, .present[aria-pressed=true]";
      for (const exit of document.querySelectorAll(exits)) exit.click();
    }""")
    more = shared.menu("more")
    more.locator("select").select_option("en")
    more.get_by_label("Dark theme").uncheck()
    shared.page.keyboard.press("Escape")
    # The switches are the boxes that have a key. The tools are disabled until the lock is off.
    options = shared.menu("options")
    options.evaluate("""(menu) => {
      for (const box of menu.querySelectorAll("[aria-keyshortcuts]:checked")) {
        box.dispatchEvent(new Event("change"));
      }
    }""")
    options.evaluate("(menu) => (menu.querySelector('[value=edit]')?.click(), menu.hidePopover())")
    yield shared.tab("climb").example("stall").stage("regression")
    assert shared.errors == []


@pytest.fixture
def fresh(browser):
    """Makes tabs that have not been anywhere yet."""
    made = []
    yield lambda *script, **options: made.append(App.launch(browser, *script, **options)) or made[-1]
    for app in made:
        app.page.context.close()


@pytest.fixture(scope="session")
def site():
    """The page on a server, under a sub-path."""
    with served(ROOT) as address:
        yield f"{address}/dist/"
