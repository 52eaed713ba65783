"""What was stored opens whole: from the page of commit ae00c36, and on another computer."""

import json

import pandas as pd
import statsmodels.formula.api as smf
from playwright.sync_api import expect
from pytest import approx

from tests.browser.test_marks import downloaded
from tests.browser.test_player import keys, phase
from tests.browser.test_writing import drafts_dialog, field, steps
from tests.paths import DATA, PAGE

RELEASED = DATA / "released"
FILL_STORES = """async (text) => {
  const stores = JSON.parse(text, (_, v) => (v?.Float64Array ? Float64Array.from(v.Float64Array) : v));
  for (const [path, entries] of Object.entries(stores)) {
    const [database, name] = path.split("/");
    const request = indexedDB.open(database);
    request.onupgradeneeded = () => request.result.createObjectStore(name);
    await new Promise((done) => (request.onsuccess = done));
    const transaction = request.result.transaction(name, "readwrite");
    for (const [key, entry] of Object.entries(entries)) transaction.objectStore(name).put(entry, key);
    await new Promise((done) => (transaction.oncomplete = done));
  }
}"""


def follow(app, kind):
    link = (RELEASED / f"{kind}.link").read_text().strip()
    app.page.evaluate("(hash) => { location.hash = hash; }", f"{kind}={link}")
    return app.ready()


def test_all_that_the_released_page_wrote_opens_whole(fresh, site):
    """A teacher added a point to 12 rows and wrote two steps. A student added another, and kept a model."""
    scene = (RELEASED / "scene.json").read_bytes()
    table = pd.DataFrame({column["name"]: column["values"] for column in json.loads(scene)["columns"]})
    teachers = (13, approx(smf.poisson("visits ~ dose", table).fit(disp=0).llf))
    app = fresh()
    # That page stays open in another tab, with its connections.
    old_tab = app.page.context.new_page()
    old_tab.goto(f"{site}../tests/data/released/")
    old_tab.evaluate(FILL_STORES, (RELEASED / "stores.json").read_text())
    app.page.bring_to_front()
    app.visit(site).saved_work().last.get_by_role("button", name="Open").click()
    assert (app.ready().count, app.loglik) == teachers

    app.menu("lessons").locator("[value=activity]").click()
    expect(app["message"]).to_contain_text("These answers were saved in this browser")
    expect(app["lesson"]).to_contain_text("You were right")
    assert app.press("Back").count == 14
    expect(app["lesson"]).to_contain_text("You said: The curve fell.")
    expect(app["anova"]).to_contain_text("are the same")

    # With the stored answers cleared, all that comes back is the hand-in's.
    app.press("Next", "Next", "Start afresh").open((RELEASED / "hand-in.json").read_bytes(), "ada.json")
    expect(app["message"]).to_contain_text("Carrying on from Ada")
    expect(app["lesson"]).to_contain_text("You were right")
    assert app.press("Back").count == 14
    expect(app["lesson"]).to_contain_text("You said: The curve fell.")

    app.press("Next", "Next", "Start afresh", "Leave the lesson")
    for open_activity in (
        lambda: app.open((RELEASED / "activity.json").read_bytes(), "visits.json"),
        lambda: follow(app, "activity"),
    ):
        expect(open_activity()["lesson"]).to_contain_text("Add a point. What changed?")
        assert (app.count, app.loglik) == teachers
        app.press("Leave the lesson")

    drafts_dialog(app.example("aids")).press("Open")
    expect(steps(app)).to_contain_text(["Add a point. What changed?", "What is the rate ratio?"])
    assert (app.count, app.loglik) == teachers
    assert (app.example("aids").open(scene, "scene.json").count, app.loglik) == teachers
    assert (follow(app.example("aids"), "scene").count, app.loglik) == teachers
    assert app.faults() == []


def test_a_hand_in_shows_every_step_on_another_computer_as_on_the_first(fresh, tmp_path):
    def going_back(app):
        seen = [(phase(app), app.page.text_content("main .place"))]
        for _ in range(2):
            words = app.press("Back").page.inner_text(".lesson-words")
            seen.append((phase(app), words, app.page.text_content("main .place")))
        return seen

    address = f"{PAGE.as_uri()}?lesson=poisson&present"
    first = keys(fresh().visit(address), *["PageDown"] * 7)
    field(first.press("Hand in"), "Your name").fill("Ada")
    name, content = downloaded(first, "Download answers")
    (tmp_path / name).write_bytes(content)
    seen = going_back(keys(first, "Escape"))
    assert [each[0] for each in seen] == ["do", "why", "why"] and "1,000" in seen[-1][2]

    # These steps hide the table's menu.
    second = fresh().visit(address).press("Hand in")
    with second.page.expect_file_chooser() as chooser:
        second.page.get_by_text("Carry on from a file").click()
    chooser.value.set_files(tmp_path / name)
    assert going_back(second.ready()) == seen
