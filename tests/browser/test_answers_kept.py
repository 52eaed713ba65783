"""What a student answers and a teacher types goes out as it was meant."""

from playwright.sync_api import expect

from tests.browser.test_marks import downloaded
from tests.browser.test_player import SAMPLE, keys, phase
from tests.browser.test_writing import begin, field, fill, saved


def test_a_student_and_the_teacher_see_one_score_and_the_restart(fresh):
    app = fresh().visit().open(SAMPLE, "moths.json")
    assert phase(keys(app, "PageDown", "PageDown")) == "ask"
    expect(app["lesson"]).to_contain_text("Step 1 of 3")

    app.press("By a constant <i>amount</i>", "Next", "Skip", "Skip")
    expect(app["lesson-summary"]).to_contain_text("Right: 0 of 2")
    app.press("Start afresh", "Bring them back", "Skip", "Skip")
    app.press("Start afresh", "By a constant ratio", "Next")
    field(app, "Your answer").press_sequentially("50")
    app.press("Skip", "Skip").reload()
    expect(app["lesson-summary"]).to_contain_text("Right: 2 of 2")

    expect(app.press("Hand in").page.get_by_role("dialog")).to_contain_text("started afresh once")
    field(app, "Your name").fill("Ada")
    name, content = downloaded(app, "Download answers")
    keys(app, "Escape").open(content, name).press("Mark it instead")
    expect(app["class-table"].locator("thead")).to_contain_text("of 2")
    expect(app["class-table"].locator("tbody th")).to_contain_text("started afresh once")
    expect(app["class-table"].locator("tbody .number")).to_have_text("2")
    assert app.faults() == []


def test_hand_out_names_a_tolerance_that_is_no_number_even_after_a_reload(fresh):
    app = fresh().visit()
    begin(app, "Cups")
    app.press("Use this view as a step", "A number")
    fill(app, {"Question": "How many?", "Right answer": "40", "Tolerance ±": "5%"})
    saved(app.ready()).reload().press("Hand out…")
    app.press("In step 1, the tolerance cannot be read as one number.")
    expect(field(app, "Tolerance ±")).to_have_value("5%")
    fill(app, {"Tolerance ±": "2"})
    expect(app.press("Hand out…").button("Activity file")).to_be_visible()
