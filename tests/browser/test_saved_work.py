"""Whatever the user looks at next, the tables that they opened or edited can be had back."""

import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tallyhill import examples
from tallyhill.scene.document import from_document
from tallyhill.scene.storage import to_link
from tests.paths import DATA, PAGE
from tools.driver import App
from tools.roaming_user import roam

MINE = b"dose,cases\n1,2\n2,5\n3,4\n4,9\n5,14\n"
# What commit 5eb6ad8 wrote: a scene with its values as arrays, and a line about it.
FILL_AS_VERSION_1 = """async ([scene, n]) => {
  const request = indexedDB.open("tallyhill");
  request.onupgradeneeded = () => request.result.createObjectStore("autosaves");
  await new Promise((done) => (request.onsuccess = done));
  const transaction = request.result.transaction("autosaves", "readwrite");
  for (let k = 0; k < n; k++) {
    const columns = scene.columns.map((c) => ({ ...c, values: Float64Array.from(c.values, (v) => v ?? NaN) }));
    const [id, title] = [`${k}-7`, `old ${k}`];
    const place = JSON.stringify([location.pathname, null, null]);
    const about = { id, place, time: 1e12 + k, title, example: null, rows: columns[0].values.length };
    transaction.objectStore("autosaves").put({ ...scene, columns, title }, `scene:${id}`);
    transaction.objectStore("autosaves").put(about, `about:${id}`);
  }
  await new Promise((done) => (transaction.oncomplete = done));
}"""
FILL_THE_STORAGE = """() => {
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
  window.makeRoom = () => { IDBObjectStore.prototype.put = put; };
}"""


def names(app):
    found = [line.get_by_role("textbox").input_value() for line in app.saved_work().all()]
    app.page.keyboard.press("Escape")
    return found


def reopen(app, name):
    position = names(app).index(name)
    app.saved_work().nth(position).get_by_role("button", name="Open").click()
    return app.ready()


def follow(app, scene):
    app.page.evaluate("(link) => { location.hash = `scene=${link}`; }", to_link(scene))
    return app.ready()


@pytest.fixture
def edited(fresh):
    app = fresh().visit().open(MINE, "mine.csv")
    app.click((3, 12))
    return app


def test_an_edited_table_outlives_examples_files_samples_links_and_a_reload(edited):
    app = edited.example("aids").open(MINE, "other.csv").tab("simulate").press("Draw a sample")
    expect(app["saved"]).to_have_count(0)
    for k in range(31):
        follow(app, replace(examples.load("empty"), title=f"link {k}")).page.keyboard.press("Control+z")
        assert app.count == 0
        if k < 14:
            app.option("Log axis")
    assert names(app.reload()) == ["other.csv", "mine.csv"]
    assert reopen(app, "mine.csv").table()["cases"] == [2, 5, 4, 9, 14, 12]
    app.reload().page.keyboard.press("Control+z")
    assert app.ready().count == 6
    expect(app["saved"]).to_have_text("Saved")


def test_clear_and_reset_leave_the_edited_table_saved_and_work_can_be_renamed_and_deleted(edited):
    app = edited.option("Clear all").press("Undo").option("Reset to")
    assert (app.count, names(app)) == (5, ["mine.csv"])
    line = reopen(app, "mine.csv").saved_work()
    line.get_by_role("textbox").fill("<b>Week 3")
    app.page.keyboard.press("Enter")
    expect(app.page.locator("[data-menu=data]")).to_have_text("<b>Week 3")
    line.get_by_role("button", name="Delete").dblclick()
    expect(app["saved"]).to_have_text("Not saved")
    expect(line).to_contain_text("Deleted: <b>Week 3")
    expect(app.press("Bring it back")["saved"]).to_have_text("Saved")
    assert (names(app.reload()), app.count) == (["<b>Week 3"], 6)


def test_a_file_opened_in_a_lesson_stays_and_two_tabs_keep_both_versions(fresh):
    app = fresh().visit(f"{PAGE.as_uri()}?lesson=line").open(MINE, "mine.csv")
    app.click((3, 12))
    assert app.press("Leave the lesson").count == 6
    other = App(app.page.context.new_page()).visit()
    other.click((1, 12), (2, 12))
    expect(other["saved"]).to_have_text("Saved")
    app.click((5, 1))
    assert (app.reload().count, other.reload().count) == (7, 8)


@pytest.mark.exhaustive
def test_every_record_of_the_released_version_opens_whole(fresh):
    app, sample = fresh().visit(), json.loads((DATA / "scenes" / "v1.json").read_bytes())
    app.page.evaluate(FILL_AS_VERSION_1, [sample, 30])
    expect(app.reload()["message"]).to_contain_text("Your last work is back")
    app.open(MINE, "mine.csv").example("aids")
    assert names(app) == ["mine.csv", *(f"old {k}" for k in reversed(range(30)))]
    for k in range(1, 31):
        app.saved_work().nth(k).get_by_role("button", name="Open").click()
        expect(app.page.locator("[data-menu=data]")).to_have_text(f"old {30 - k}")
    scene = json.loads(app.ready().download("Scene file"))
    # The view's fields have changed since, and the core's tests hold their migration to the old fits.
    assert from_document(scene).view == from_document(sample).view
    assert all(
        old.items() <= new.items() for old, new in zip(sample["columns"], scene["columns"], strict=True)
    )


def test_a_message_lasts_as_long_as_it_is_true(edited):
    app = edited
    app.page.evaluate("() => { location.hash = 'scene=eNo'; }")
    expect(app.page.get_by_role("alert")).to_contain_text("link is damaged")
    expect(follow(app, examples.load("aids"))["message"]).to_have_count(0)
    app.page.evaluate(FILL_THE_STORAGE)
    app.click((5, 100))
    expect(app["saved"]).to_have_text("Not saved")
    app["open-file"].set_input_files({"name": "other.csv", "mimeType": "text/csv", "buffer": MINE})
    expect(app["message"]).to_contain_text(["Autosave is off", "5 rows were read"])
    app.page.evaluate("makeRoom()")
    app.click((3, 12))
    expect(app.page.get_by_role("alert")).to_be_empty()
    assert sorted(names(app)) == ["AIDS cases by quarter", "mine.csv", "other.csv"]


def test_the_header_and_the_totals_can_be_chosen_after_opening(app):
    app.open(b"site,dose,cases\nA,1,2\nB,2,5\nC,3,4\nD,4,9\nTotal,10,20\n").tab("table")
    expect(app["how-read"]).to_contain_text("names on line 1")
    assert app.count == 4
    app["how-read"].get_by_role("button").click()
    app.page.get_by_label("Keep the row of totals").click()
    assert app.ready().count == 5
    app.page.get_by_label("line 2").click()
    app.ready().page.keyboard.press("Escape")
    assert next(iter(app.table())) == "A"


def test_a_cell_being_typed_is_not_called_saved_and_goes_with_its_table_and_the_readers_note(fresh):
    app = fresh().visit().open(b"site,cases\nA,2\nB,5\nTotal,7\n", "mine.csv").tab("table")
    app.page.get_by_label("cases, row 1", exact=True).fill("88")
    expect(app["saved"]).to_have_text("Not saved yet")
    assert reopen(app.open(MINE, "other.csv").reload(), "mine.csv").table()["cases"] == [88, 5]
    expect(app.tab("table")["how-read"]).to_contain_text("1 row of totals")


@pytest.mark.exhaustive
def test_a_random_user_in_two_tabs_loses_no_edit(fresh):
    assert roam(fresh().visit(), actions=60, seed=1) > 15
