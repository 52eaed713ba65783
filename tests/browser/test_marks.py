"""A student hands in and carries on, and a teacher reads the class."""

import csv
import io
import json

from playwright.sync_api import expect

from tallyhill.lessons.activity_storage import from_file
from tallyhill.marking.handin import Workings
from tallyhill.scene.storage import to_file
from tests.core.test_class_zip import zipped
from tests.paths import DATA

ACTIVITY = (DATA / "activities" / "v1.json").read_bytes()
SAMPLE = (DATA / "hand-ins" / "v1.json").read_bytes()
MARKUP = "=<img src=x onerror=alert(1)>/../학생"
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text, lastModified] of files) dataTransfer.items.add(new File([text], name, { lastModified }));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
# Each time that a timer gets its turn, it notes how far the reading has come.
WATCH = """() => {
  window.seen = new Set();
  const status = document.querySelector("dialog [role=status]");
  setInterval(() => seen.add(status.textContent.match(/Reading (\\d+) of/)?.[1]), 1);
}"""


def classmate(k):
    """Every fourth is right at step 1, and every tenth at step 2."""
    document = json.loads(SAMPLE) | {"name": f"Student {k}"}
    document["steps"]["shape"]["answer"] = int(k % 4 == 0)
    document["steps"]["total"]["answer"] = 45 + k % 10
    return f"{k}.json", json.dumps(document)


def steps_of(content):
    """With each scene as it is read, since it is written again in the present version."""
    steps, workings = json.loads(content)["steps"], Workings(content, from_file(ACTIVITY))
    return {
        key: step | {"scene": "scene" in step and to_file(workings.scene(key))} for key, step in steps.items()
    }


def choose(app, files):
    given = [
        {"name": name, "mimeType": "application/json", "buffer": content} for name, content in files.items()
    ]
    app["open-file"].set_input_files(given)
    return app.ready()


def downloaded(app, button):
    with app.page.expect_download() as download:
        app.press(button)
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_a_student_carries_on_and_hands_in_and_a_class_of_200_is_marked(fresh):
    app = fresh(offline=True).visit()
    page, rows = app.page, app["class-table"].locator("tbody tr")
    app.click((5, 40))
    own = app.ready().count

    expect(app.open(SAMPLE, "mine.json")["message"]).to_contain_text(
        "open that activity’s file, page or link"
    )
    expect(app.press("Mark it instead")["class"]).to_contain_text("add your copy of that activity")
    app.press("Clear").page.keyboard.press("Escape")
    app.open(ACTIVITY, "moths.json").open(SAMPLE, "mine.json")
    expect(app["lesson"]).to_contain_text("3 of 3")
    app.press("Hand in")
    expect(page.get_by_label("Your name")).to_have_value("학생 1")
    page.get_by_label("Your name").fill(" ")
    expect(app.press("Download answers").page.locator("dialog [role=alert]")).to_contain_text("A name needs")
    page.get_by_label("Your name").fill(MARKUP)
    name, mine = downloaded(app, "Download answers")
    assert name == "img-src-x-onerror-alert-1-Moths-b-lamps-b.tallyhill-hand-in.json"
    assert steps_of(mine) == steps_of(SAMPLE)
    page.keyboard.press("Escape")
    # A file with other answers asks before it replaces these.
    app.press("Leave the lesson").open(classmate(1)[1].encode(), "other.json")
    expect(page.locator("dialog")).to_contain_text("Carrying on from Student 1’s file replaces them")
    page.keyboard.press("Escape")

    # The first batch is marked by the copy at hand, and the second brings the activity's file.
    choose(app, {"mine.json": mine, "cut.json": SAMPLE[:300]})
    expect(app["class"]).to_contain_text("1 student, marked against the copy last opened here")
    page.evaluate(WATCH)
    twin = json.dumps(json.loads(SAMPLE) | {"name": "student  7", "time": "2026-01-01T00:00Z"})
    stray = json.dumps(json.loads(SAMPLE) | {"activity": {"id": "other", "title": "Other"}})
    others = [("twin.json", twin), ("stray.json", stray), ("moths.json", ACTIVITY.decode())]
    page.evaluate(DROP, [*map(classmate, range(1, 200)), *others])
    expect(rows).to_have_count(200)
    assert page.evaluate("seen.size") > 20
    names = [MARKUP, *(f"Student {k}" for k in range(1, 200))]
    assert sorted(rows.locator("th").all_inner_texts()) == sorted(names)
    expect(app["class-problems"].locator("strong")).to_have_text(["cut.json", "twin.json", "stray.json"])
    assert page.locator("dialog :is(img, i)").count() == 0

    # Files that are dropped again change nothing, and of two copies the one that was saved later counts.
    older = json.loads(ACTIVITY)
    older["steps"][0]["answer"]["right"] = 0
    copies = [("moths.json", ACTIVITY.decode(), 2000), ("older.json", json.dumps(older), 1000)]
    page.evaluate(
        DROP, [classmate(1), ("cut.json", SAMPLE[:300].decode(errors="ignore")), *others[:2], *copies]
    )
    expect(app["class-problems"].locator("strong")).to_have_text(
        ["cut.json", "older.json", "twin.json", "stray.json"]
    )
    app.press("Count it too")
    expect(rows).to_have_count(201)
    app.press("Leave it out")
    expect(rows).to_have_count(200)

    _, content = downloaded(app, "Download CSV")
    rights = {
        row["name"]: int(row["right"]) for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))
    }
    assert rights == {f"Student {k}": (k % 4 == 0) + (k % 10 == 5) for k in range(1, 200)} | {f"'{MARKUP}": 2}
    questions = app.press("Questions")["class-question"]
    expect(questions.nth(0).locator("td b")).to_have_text(["150", "50"])
    assert "student 7" not in app["class"].inner_text()
    expect(questions.nth(1)).to_contain_text("Right: 21 of the 200")
    expect(app.press("First answers")["class-question"].nth(2)).to_contain_text("=1+1 × 200")

    app.reload().pick("lessons", "hand-ins")
    expect(rows).to_have_count(200)
    app.press("Students", "Student 12’s scene at step 2", "Next student")
    expect(app["visiting"]).to_contain_text("Student 13’s scene at step 2. Answer: 48")
    assert app.count == 10
    page.click("#place-python")
    page.click("#tab-code")
    expect(app["code"]).to_contain_text("print(table['moths'].sum())")
    expect(app["code-output"]).not_to_contain_text("50")
    app.press("Back to the class")
    expect(app.button("Student 13’s scene at step 2")).to_be_in_viewport()
    assert app.count == own and app.errors == []


def test_a_course_sites_zip_is_dropped_or_chosen(fresh):
    app = fresh(offline=True).visit()
    expect(app.open(zipped({"a.csv": "x,n\n1,2\n"}), "table.zip")["message"]).to_contain_text(
        "the table inside"
    )
    site = {f"학생 {k}/answers.json": classmate(k)[1] for k in (1, 2)}
    site |= {"__MACOSX/._a": "", "Cy/mine.zip": "", "Cy/essay.pdf": "%PDF", "moths.json": ACTIVITY}
    expect(app.open(zipped(site)[:-30], "cut.zip")["message"]).to_contain_text("cut.zip: This zip is damaged")
    app.page.evaluate(DROP.replace("[text]", "[new Uint8Array(text)]"), [("class.zip", list(zipped(site)))])
    expect(app.ready()["class"]).to_contain_text("2 students, marked against moths.json")
    late = zipped(site | {"Di/answers.json": classmate(3)[1]})
    app.page.locator("dialog [type=file]").set_input_files({"name": "b.zip", "mimeType": "", "buffer": late})
    expect(app.ready()["class-table"].locator("tbody th")).to_have_text([f"Student {k}" for k in (1, 2, 3)])
    expect(app["class-problems"].locator("strong")).to_have_text(["Cy/mine.zip", "Cy/essay.pdf"])
    assert app.errors == []
