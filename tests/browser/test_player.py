"""The player, on a teacher's activity: the format's sample, which has each kind of answer and every switch."""

import json
import re
import webbrowser

import pytest
from playwright.sync_api import expect

from tallyhill import cli
from tests.paths import DATA, PAGE
from tools.driver import VIEWS, App

SAMPLE = (DATA / "activities" / "v1.json").read_bytes()
LINK = (DATA / "activities" / "v1.link").read_text().strip()
MINE = b"dose,cases\n1,2\n2,3\n3,5\n4,9\n"


def activity(name, *steps):
    steps = [
        {"id": str(k), "ask": "Well?", "answer": {"kind": "text"}, **step} for k, step in enumerate(steps)
    ]
    return json.dumps({**json.loads(SAMPLE), "id": name, "steps": steps}).encode()


def keys(app, *names):
    for name in names:
        app.page.keyboard.press(name)
        app.ready()
    return app


def phase(app):
    return app["lesson"].get_attribute("data-phase")


def type_answer(app, text):
    app.page.get_by_label("Your answer").fill(text)
    return app.ready().press("Answer")


def test_a_student_works_through_an_activity_across_reloads_and_keeps_their_own_table(fresh):
    app = fresh().visit().open(MINE).open(SAMPLE, "moths.tallyhill-activity.json")
    card = app["lesson"]
    for text in ("Moths & <b>lamps</b>", "the set {x} of counts"):
        expect(card).to_contain_text(text)

    # Neither keys, Refit nor Undo get past the step's switches, or back to the student's own table.
    keys(app, "h", "l", "r", "Control+z").click((4, 12))
    assert (app.count, app.coefficients) == (8, {})
    options = app.menu("options")
    assert options.locator("input:checked:disabled").count() == 3
    keys(app, "Escape").press("By a constant <i>amount</i>")
    expect(card).to_contain_text("The answer: By a constant ratio. See {braces} and **stars**.")

    # Nothing can be tried before the prediction, and only the canvas and Refit are there.
    app.press("Next").click((4, 12))
    assert app.count == 8 and app.page.locator(".place, .places, [data-menu=options]").count() == 0
    type_answer(app, "1,500")
    expect(card).to_contain_text("could be 1500 or 1.5")
    type_answer(app, "49,5")
    expect(card).to_contain_text("You said: 49.5")
    assert app["lesson-hint"].count() == 0
    app.click((3, 0))
    expect(app["lesson-hint"]).to_contain_text("Press Refit")
    expect(app.press("Refit")["lesson-hint"]).to_have_text("Zeros so far: 1.")

    assert app.reload().count == 9 and phase(app) == "do"
    assert app.press("Back").count == 8 and phase(app) == "why"
    app.press("Next").click((5, 0))
    expect(app.press("Refit")["lesson"]).to_contain_text(
        re.compile(r"You were right\. They add up to .?50\.0")
    )

    # Text that is typed counts without being sent.
    app.press("Next").page.get_by_label("Your answer").fill("=1+1 <b>")
    app.ready().press("Leave the lesson")
    assert app.count == 4 and app.coefficients
    app.click((2, 7))
    assert app.ready().reload().count == 5 and card.count() == 0
    entry = app.menu("lessons").locator("[value=activity]")
    expect(entry).to_contain_text("2 of 3")
    entry.click()
    expect(app.ready().page.get_by_label("Your answer")).to_have_value("=1+1 <b>")
    app.press("Answer", "Next")
    for text in ("Finished. Bring your **answers** to class.", "Right: 1 of 2"):
        expect(card).to_contain_text(text)
    assert phase(app.press("Start afresh")) == "ask"
    assert phase(app.press("Bring them back")) == "end"
    assert app.faults() == []


def test_a_clicker_shows_every_question_task_and_explanation_of_a_linked_activity(fresh):
    app = fresh().visit(f"{PAGE.as_uri()}?present#activity={LINK}")
    seen = [(phase(app), app.count)]
    for _ in range(6):
        seen.append((phase(keys(app, "PageDown")), app.count))
    assert seen == [("ask", 8), ("why", 8), ("ask", 8), ("do", 8), ("why", 10), ("ask", 10), ("end", 10)]
    keys(app, "PageUp", "PageUp")
    expect(app["lesson"]).to_contain_text(re.compile(r"The answer: .?50 ± 0\.5.?\. They add up to .?50\.0"))
    assert (phase(keys(app, "PageUp")), app.count) == ("ask", 8)

    # A lesson that was left stays left.
    app.visit(f"{PAGE.as_uri()}?lesson=line").press("Leave the lesson")
    assert app.reload()["lesson"].count() == 0 and app.faults() == []


def test_the_command_opens_an_activity_and_two_tabs_keep_each_others_answers(fresh, tmp_path, monkeypatch):
    addresses = []
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setattr(webbrowser, "open", lambda address: addresses.append(address) or True)
    cli.main(["open", str(DATA / "activities" / "v1.json")])
    app = fresh().visit(addresses[0])
    other = App(app.page.context.new_page()).visit(addresses[0])
    app.press("By a constant ratio")
    type_answer(other.press("Skip", "Skip"), "Older doctors die more.").press("Next")
    assert phase(app.reload()) == "end"
    for name in ("Step 1: right", "Step 2: not finished", "Step 3: answered"):
        expect(app.button(name)).to_be_visible()


@pytest.mark.parametrize(
    "staging, fact, handle",
    [
        ({"example": "aids"}, ("hand", "is not", None), "[data-testid=hill]"),
        ({"example": "stall", "tab": "fast", "part": "cuts"}, ("cut", "is not", None), "[data-testid=cuts]"),
        (
            {"example": "aids", "view": {"climber": "fixed"}},
            ("learning_rate", "is not", 1e-6),
            ".hill-panel > .slider input",
        ),
    ],
)
def test_a_task_is_judged_when_the_pointer_lets_go(app, staging, fact, handle):
    check = [dict(zip(("fact", "relation", "value"), fact, strict=True))]
    app.open(activity(fact[0], {**staging, "task": "Drag.", "check": check}), "drag.json")
    assert app.page.locator(".best-cut").count() == 0
    box = type_answer(app, "No idea").page.locator(handle).first.bounding_box()
    app.page.mouse.move(box["x"] + 0.2 * box["width"], box["y"] + box["height"] / 2)
    app.page.mouse.down()
    app.page.mouse.move(box["x"] + 0.3 * box["width"], box["y"] + box["height"] / 2, steps=3)
    assert phase(app.ready()) == "do"
    app.page.mouse.up()
    assert phase(app.ready()) == "why"


def test_an_explanation_quotes_no_figures_of_a_task_that_was_not_done(app):
    step = {key: value for key, value in json.loads(SAMPLE)["steps"][1].items() if key != "show_me"}
    keys(app.open(activity("undone", step), "undone.json").press("Present"), "PageDown", "PageDown")
    expect(app["lesson"]).to_contain_text("needs the task to be done first")
    expect(app.press("Back to the task", "Hint")["lesson-hint"]).to_have_text("Zeros so far: 0.")


def test_a_hidden_fit_shows_on_no_tab_and_a_damaged_activity_changes_nothing(app):
    slope = app.open(activity("shown", {"scene": 0}), "shown.json").coefficients["lamps"]
    figures = [f"{slope:.3f}"[:-1], f"{2.718281828**slope:.2f}", f"{-app.loglik:.1f}"]
    app.open(activity("hidden", {"scene": 0, "hide_fit": True}), "hidden.json")
    for tab, part in VIEWS:
        if tab not in ("python", "code", "simulate"):
            text = app.tab(tab, part).page.inner_text("main")
            assert [figure for figure in figures if figure in text] == [], (tab, part)
    app.open(SAMPLE[:300], "cut.json")
    expect(app["message"]).to_contain_text("damaged or cut short")
    assert (phase(app), app.count) == ("ask", 8)
