"""A teacher writes an activity in the page, keeps it as a draft, and hands it out."""

import json
import math

from playwright.sync_api import expect

from tallyhill.scene import storage
from tools.driver import App

VISITS = b"dose,ward,visits\n" + b"".join(
    b"%d,%s,%d\n" % (dose, ward, visits)
    for ward, counts in ((b"east", (2, 3, 6, 7, 12, 18)), (b"west", (1, 4, 4, 9, 11, 20)))
    for dose, visits in enumerate(counts, 1)
)
LARGE = b"x,count\n" + b"".join(b"%r,%d\n" % (math.sin(row), row % 5) for row in range(1000))
PRIVATE = b"x,salary_band\n1,5\n2,7\n3,4\n4,9\n"
WATCH_FOR_SPOILERS = """new MutationObserver(() => {
  const app = document.getElementById("app");
  window.spoiler ??= app?.querySelector(".poster, .curve")?.outerHTML ?? app?.textContent.match(/Lemonade|exp\\(/)?.[0];
}).observe(document, { childList: true, subtree: true })"""


def field(app, label):
    return app.page.get_by_label(label, exact=True)


def fill(app, values):
    for label, text in values.items():
        field(app, label).fill(text)


def drafts_dialog(app):
    app.menu("lessons").get_by_text("Write an activity…").click()
    return app


def begin(app, title):
    drafts_dialog(app).press("New activity")
    field(app, "Activity’s title").fill(title)


def steps(app):
    return app["author"].get_by_role("listitem").get_by_role("button")


def saved(app):
    expect(app["draft-saved"]).to_have_attribute("data-value", "saved")
    return app


def downloaded(app, button):
    with app.page.expect_download() as download:
        app.button(button).click()
    return download.value


def handed_out(app):
    content = downloaded(app.press("Hand out…"), "Activity file").path().read_bytes()
    app.page.keyboard.press("Escape")
    return content


def test_an_activity_on_ones_own_table_is_handed_out_answered_offline_and_marked(fresh, tmp_path):
    teacher = fresh(offline=True).visit().open(PRIVATE).open(VISITS, "visits.csv")
    begin(teacher, "Visits </script>")
    teacher.button("Use this view as a step").evaluate("(button) => (button.click(), button.click())")
    fill(teacher.ready(), {"Explanation (optional)": "Each dose multiplies them.", "Choice 1": "Fall"})
    expect(steps(teacher)).to_have_count(1)
    teacher.page.keyboard.type("\n\nRise")
    expect(field(teacher, "Choice 3")).to_have_value("Rise")
    teacher.page.set_viewport_size({"width": 960, "height": 540})
    expect(teacher.button("Refit")).to_be_in_viewport(ratio=1)
    teacher.page.set_viewport_size({"width": 1280, "height": 720})
    for box in ("Choice 3 is right", "Hide the fit", "Lock the data"):
        field(teacher, box).check()
    teacher.tab("coefficients").press("Use this view as a step", "A number")
    fill(teacher, {"Question": "What is the rate ratio?", "Right answer": "1,600"})
    expect(teacher["author"]).to_contain_text("could be 1600 or 1.6")
    fill(teacher, {"Right answer": "1,6", "Tolerance ±": "0.05"})
    expect(teacher["author"]).to_contain_text("Anything from 1.55 to 1.65 is right.")
    teacher.tab("climb").press("Use this view as a step", "Free text")
    field(teacher, "Question").fill("Add a point. What changed?")
    expect(teacher.press("Hand out…")["lacks"]).to_have_text("Step 1 has no question.")
    field(teacher.press("Step 1 has no question."), "Question").fill("Do visits rise or fall?")
    expect(teacher.press("Hand out…").page.locator("dialog")).to_contain_text(
        "for practice, and not for exams"
    )
    page = tmp_path / "activity.html"
    downloaded(teacher, "Save as page").save_as(page)
    teacher.page.keyboard.press("Escape")
    assert b"salary_band" not in page.read_bytes()
    opening = storage.opening_of(page.read_bytes())
    assert [[c["name"] for c in s["columns"]] for s in opening["activity"]["scenes"]] == [
        ["dose", "ward", "visits"]
    ]

    for name, choice, number, adds in (("Ana", "Rise", "1.63", True), ("Bo", "Fall", "1.7", False)):
        student = fresh(WATCH_FOR_SPOILERS, offline=True).visit(page.as_uri())
        expect(student["lesson"]).to_contain_text("Do visits rise or fall?")
        student.click((2, 15))
        assert student.ready().count == 12 and student.page.evaluate("window.spoiler") is None
        expect(student.press(choice)["lesson"]).to_contain_text("Each dose multiplies them.")
        field(student.press("Next"), "Your answer").fill(number)
        student.press("Answer", "Next")
        if adds:
            student.click((2, 15))
        field(student, "Your answer").fill(f"={name} was here")
        field(student.press("Answer", "Hand in"), "Your name").fill(name)
        downloaded(student, "Download answers").save_as(tmp_path / f"{name}.json")
        assert student.faults() == []
        student.page.close()

    # The marks come from the teacher's draft.
    teacher["open-file"].set_input_files([tmp_path / "Ana.json", tmp_path / "Bo.json"])
    rows = teacher.ready()["class-table"].locator("tbody tr")
    expect(rows.locator("th")).to_have_text(["Ana", "Bo"])
    expect(rows.locator(".number")).to_have_text(["2", "0"])
    expect(rows.locator(".brief")).to_have_text(
        ["Rise", "1.63", "=Ana was here", "Fall", "1.7", "=Bo was here"]
    )
    rows.locator("button").click()
    assert teacher.ready().count == 13 and teacher.faults() == []


def test_drafts_are_kept_reordered_copied_and_sent_as_a_link(fresh, site):
    app = fresh().visit(site).open(VISITS, "visits.csv")
    begin(app, "Wards")
    for question, example in (("One", None), ("Two", "aids"), ("Three", "doctors")):
        (app.example(example) if example else app).press("Use this view as a step", "Free text")
        field(app, "Question").fill(question)
    steps(app).nth(2).press("Shift+ArrowLeft")
    expect(steps(app).nth(1)).to_be_focused()
    steps(app).nth(0).drag_to(steps(app).nth(1))
    app.press("Move later", "Delete step")
    expect(steps(app)).to_have_text(["1One", "2Two"])
    expect(app.press("Take that back")["author"]).to_contain_text("Its view is on screen.")
    expect(steps(app)).to_have_text(["1One", "2Three", "3Two"])

    # A step brings its view back, and neither a preview nor a reload takes the teacher's own table.
    app.open(PRIVATE)
    steps(app).nth(2).click()
    assert app.ready().count == 14
    expect(app.press("Preview")["lesson"]).to_contain_text("Two")
    app["lesson"].locator(".icon-button").last.click()
    expect(app.button("Preview")).to_be_focused()
    assert app.press("Stop writing").count == 4
    drafts_dialog(app).press("Open")
    assert app.count == 12
    assert saved(app).reload().count == 4
    expect(steps(app)).to_have_text(["1One", "2Three", "3Two"])

    # Two tabs that change one draft leave two drafts.
    other = App(app.page.context.new_page()).visit(site)
    drafts_dialog(other).press("Open")
    field(other, "Activity’s title").fill("Wards, there")
    saved(other).page.close()
    field(app, "Activity’s title").fill("Wards, here")
    expect(app["message"].last).to_contain_text("Both versions are kept")
    expect(drafts_dialog(app)["drafts"].locator("bdi")).to_have_text(["Wards, here", "Wards, there"])

    # A copy of a lesson has words in the place of keys. Its checks go with its table.
    app.choose("Lesson to copy", "line").press("Copy this lesson")
    lesson = next(
        each for each in json.loads(app.page.text_content("#opening"))["lessons"] if each["id"] == "line"
    )
    app.menu("task").locator("textarea").first.fill("Show the line.")
    app.page.keyboard.press("Escape")
    app.menu("task").get_by_text("Remove the task").click()
    expect(app["author"]).to_contain_text("Its explanation was written for after the task")
    app.press("Take that back").example("stall").tab("fast", 1).page.get_by_text("Four lookups").click()
    expect(app.press("Use this view instead")["author"]).to_contain_text("so they were removed")
    first = json.loads(handed_out(app))["steps"][0]
    assert first["example"] == "stall" and not {"task", "check", "show_me"} & set(first)
    assert first["worked"]["stage"] == "lookups"
    file = handed_out(app.press("Take that back"))
    copy = json.loads(file)
    assert copy["id"] != "line" and b'"key"' not in file and copy["steps"][0]["task"] == "Show the line."
    assert "worked" not in copy["steps"][0]
    assert [[(c["fact"], c["value"]) for c in step.get("check", [])] for step in copy["steps"]] == [
        [(c["fact"], c["value"]) for c in step.get("check", [])] for step in lesson["steps"]
    ]
    field(app, "Question").fill("What <b>now</b>?")
    link = field(app.press("Hand out…"), "A link to this activity").input_value()
    app.page.keyboard.press("Escape")
    drafts_dialog(app)["drafts"].get_by_role("button", name="Open").nth(1).click()
    app.ready().open(LARGE).press("Use this view instead", "Hand out…")
    expect(app["no-link"]).to_contain_text("too large for a link")
    assert app.faults() == []

    # With no storage, that is said, and a draft outlasts the start of another.
    student = fresh("delete window.indexedDB").visit(link)
    expect(student["lesson"]).to_contain_text("What <b>now</b>?")
    drafts_dialog(student)["draft-file"].set_input_files(
        {"name": "a.json", "mimeType": "text/plain", "buffer": file}
    )
    expect(student["author"]).to_contain_text("storage is blocked or full")
    begin(student, "Another")
    drafts_dialog(student)["drafts"].get_by_role("button", name="Open").first.click()
    assert downloaded(student.ready(), "Download the draft").path().read_bytes() == file
