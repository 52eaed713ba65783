"""Clicks go where they were meant to, and the page is truthful about what it keeps."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.browser.test_hosts import hosts  # noqa: F401
from tests.browser.test_player import SAMPLE
from tests.browser.test_saved_work import FILL_THE_STORAGE, MINE
from tests.paths import PAGE

HOLD_PYTHON_BACK = """
  const { postMessage } = Worker.prototype;
  const released = new Promise((release) => (window.releasePython = release));
  Worker.prototype.postMessage = function (...given) { released.then(() => postMessage.apply(this, given)); };
"""
STORED_KEYS = """async () => {
  const done = (request) => new Promise((give) => (request.onsuccess = () => give(request.result)));
  const base = await done(indexedDB.open("tallyhill"));
  return done(base.transaction("autosaves").objectStore("autosaves").getAllKeys());
}"""
# Chrome before 119 looks at nothing but `returnValue`.
WOULD_OLD_CHROME_ASK = """() => {
  const event = Object.defineProperty(new Event("beforeunload"), "returnValue", { value: "", writable: true });
  dispatchEvent(event);
  return Boolean(event.returnValue);
}"""


def test_while_python_starts_only_the_table_that_was_asked_for_takes_clicks(fresh):
    app = fresh(HOLD_PYTHON_BACK)

    def click_early(address):
        app.page.goto(address)
        expect(app["progress"]).to_be_visible()
        app.page.wait_for_selector("main.awaiting", state="attached")
        app.page.mouse.click(300, 300)
        assert app.count == 120
        app.page.evaluate("releasePython()")
        return app.ready()

    assert click_early(f"{PAGE.as_uri()}?example=doctors").count == 10
    app.click((50, 25))
    expect(app["saved"]).to_have_text("Saved")
    assert click_early(app.page.url).count == 11


def test_no_point_is_added_while_its_exposure_is_zero(app):
    exposure = app.example("doctors").page.get_by_role("spinbutton", name="person-years")
    exposure.fill("0")
    app.click((55, 25))
    expect(app["message"]).to_contain_text("No point was added. An exposure must be above 0.")
    expect(exposure).to_have_value("0")
    assert app.count == 10
    exposure.fill("2000")
    expect(app["message"]).to_have_count(0)
    app.click((55, 25))
    assert app.ready().table()["person_years"][10:] == [2000]


def test_every_record_is_listed_and_deleting_them_leaves_nothing(fresh):
    app = fresh().visit().open(MINE, "mine.csv")
    app.click((3, 12))
    app.option("Reset to").saved_work()
    for listed in ("saved-list", "looks-list"):
        expect(app[listed].get_by_role("textbox")).to_have_value("mine.csv")
        app[listed].get_by_role("button", name="Delete").click()
        expect(app[listed]).to_contain_text("Deleted")
    assert app.reload().count == 120
    assert app.page.evaluate(STORED_KEYS) == []


def test_unsaved_answers_and_tables_have_a_standing_warning_and_leaving_asks(fresh):
    app = fresh().visit().open(SAMPLE, "moths.json")
    assert not app.page.evaluate(WOULD_OLD_CHROME_ASK)
    app.page.evaluate(FILL_THE_STORAGE)
    app.press("By a constant ratio", "Close")
    expect(app["saved"]).to_have_text("Not saved")
    assert app.page.evaluate(WOULD_OLD_CHROME_ASK)
    expect(app.press("Download…").button("Download answers")).to_be_visible()
    app.page.keyboard.press("Escape")
    app.page.evaluate("makeRoom()")
    expect(app.press("Next", "Leave the lesson")["saved"]).to_have_count(0)

    app.page.evaluate(FILL_THE_STORAGE)
    app.click((5, 40))
    expect(app.example("aids")["saved"]).to_have_text("Earlier work is not saved")
    assert app.page.evaluate(WOULD_OLD_CHROME_ASK)


def test_another_sites_frame_never_says_saved_and_offers_the_file(fresh, hosts):  # noqa: F811
    page = fresh().page
    page.goto(f"{hosts[1]}?html={quote(f'<iframe src={hosts[0]}?embed width=1200 height=600>')}")
    frame = page.frame_locator("iframe")
    expect(frame.locator("html")).to_have_attribute("data-state", "ready")
    frame.locator(".canvas .surface").click(position={"x": 200, "y": 20})
    expect(frame.get_by_test_id("saved")).to_have_text("May not be kept")
    frame.get_by_role("button", name="Download…").click()
    with page.expect_download():
        frame.get_by_role("button", name="Scene file").click()
