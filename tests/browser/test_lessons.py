"""Every lesson, as a student would take it. Each step is tried wrongly first, and must then give its hint."""

import json
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tallyhill import lessons
from tests.browser.test_korean import english
from tests.paths import PAGE
from tools.bench.simulated import painted

LESSONS = {lesson["id"]: lesson["steps"] for lesson in lessons.load_all()}


def press(*names):
    return lambda app: app.press(*names)


def both(*acts):
    return lambda app: [act(app.ready()) for act in acts]


def option(label):
    return lambda app: app.option(label)


def pick(menu, value):
    return lambda app: app.pick(menu, value)


def model(name):
    return lambda app: app.model(name)


def tab(name):
    return lambda app: app.tab(name)


def stop(stage):
    return lambda app: app.page.click(f'[data-stage="{stage}"]')


def flexibility(share):
    """A press on the slider, at this share of its length."""

    def act(app):
        slider = app.page.get_by_role("slider", name="Flexibility")
        box = slider.bounding_box()
        slider.click(position={"x": 2 + share * (box["width"] - 4), "y": box["height"] / 2})

    return act


def quotes_the_figures(app):
    expect(app.ready()["lesson"]).to_contain_text(f"to {app['flexibility-fitted'].inner_text()}")
    expect(app["lesson"]).to_contain_text(f"to {app['flexibility-held-out'].inner_text()}")


def slide(label, value):
    return lambda app: app.page.get_by_label(label, exact=True).fill(value)


def key(label, name):
    return lambda app: app.page.get_by_label(label, exact=True).press(name)


def add(*points):
    return lambda app: app.click(*points)


def point_at(*point):
    return lambda app: app.page.mouse.move(*app.pixel(*point))


def hill(right, down):
    return lambda app: app.page.mouse.click(*app.within("hill", right, down))


def at_the_peak(app):
    flag = app.page.locator(".peak").bounding_box()
    return flag["x"], flag["y"] + flag["height"]


def to_the_peak(app):
    app.drag(app.within("hill", 0.1, 0.1), at_the_peak(app))


def term(*columns):
    def act(app):
        menu = app.menu("terms")
        for label, column in zip(("Predictor", "times"), columns, strict=False):
            menu.get_by_label(label, exact=True).select_option(label=column)
        app.button(f"+ {' × '.join(columns)}").click()
        if app.ready()["lesson"].get_attribute("data-phase") == "do":
            app.page.keyboard.press("Escape")

    return act


def paint(group):
    def act(app):
        clicks = painted(np.random.default_rng(1), "crossing")
        app.pin("group", group)
        app.click(*np.column_stack([clicks["x"], clicks["count"]])[clicks["group"] == group])
        app.press("Refit")

    return act


def stroke(start, end):
    return lambda app: app.drag(app.within("points", *start), app.within("points", *end))


def cut(right, down):
    return lambda app: app.drag(app.within("cuts", 0.5, 0.5), app.within("cuts", right, down))


def robust(app):
    app.page.get_by_label("Robust standard errors").click()


def ask_for_a_hint(app):
    app.press("Hint")


def hinted(words):
    return lambda app: expect(app["lesson-hint"]).to_contain_text(words)


def screen(app):
    """The figures under the card, without the race's times or what was last read out."""
    app.page.mouse.move(0, 0)
    app.ready().page.evaluate("() => Promise.allSettled(document.getAnimations().map((a) => a.finished))")
    text = app.page.inner_text("main").removesuffix(app.page.inner_text(".announcement"))
    return sorted(re.findall(r"−?\d[\d.,]*", re.sub(r"[\d.,]+\W+(ms|times as quick)", "", text)))


RATE = "λ, calls a minute"
refit, bands, log_axis = press("Refit"), option("Confidence and prediction bands"), option("Log axis")

# For each step: a wrong move, words of its hint, the task, and words of the explanation.
STEPS = {
    "poisson": [
        (press("One minute"), "not full yet", press("Watch"), "a probability of 0.224"),
        (slide(RATE, "2"), "λ is still 2", key(RATE, "Home"), "That is skewness"),
        (slide(RATE, "6"), "λ is 6", key(RATE, "End"), "At λ = 12 the mean was"),
        (
            both(log_axis, hinted("box to tick"), option("Distributions along the curve")),
            "A log axis hides",
            log_axis,
            "√λ, grows from",
        ),
    ],
    "line": [
        (
            both(log_axis, hinted("not drawn yet"), option("The least-squares line")),
            "A log axis hides",
            log_axis,
            "predicts −4.2 cases",
        ),
        (
            both(add((12, 0), (13, 0)), refit, hinted("Zeros so far: 2"), add((14, 0)), refit),
            "too far right",
            both(add((12, 0), (13, 0), (14, 0), (2, 0), (3, 0), (4, 0)), refit),
            "With 3 zeros",
        ),
        (bands, "ordinary axis", log_axis, "multiplies the cases by 1.2"),
    ],
    "likelihood": [
        (point_at(5, 30), "last five points", point_at(12, 120), "In quarter 12 the curve expects 96.5"),
        (
            lambda app: app.page.mouse.click(*at_the_peak(app)),
            "Go further",
            hill(0.95, 0.05),
            "The top is at −48.2",
        ),
        (hill(0.05, 0.95), "Follow the arrow", to_the_peak, "You came within"),
        (
            both(add((8, 50)), hinted("Press Refit"), refit),
            "a more extreme point",
            both(add((3, 100)), refit),
            "Σy = 9",
        ),
    ],
    "climb": [
        (
            pick("climber", "newton"),
            "needs “Gradient ascent (fixed step)”",
            pick("climber", "fixed"),
            "After 200 steps",
        ),
        (
            both(slide("learning rate", "-7"), hinted("under control"), key("learning rate", "End")),
            "Press “Refit”",
            refit,
            "lands lower",
        ),
        (
            slide("learning rate", "-7"),
            "Choose “Newton–Raphson”",
            pick("climber", "newton"),
            "It took 4 steps",
        ),
        (ask_for_a_hint, "Press “Refit”", refit, "never fell"),
        (
            None,
            None,
            both(lambda app: expect(app["code"]).to_contain_text("def rate"), press("I have done it")),
            "much rounder",
        ),
    ],
    "score": [
        (model("negbin"), "The straight line is", model("ols"), "Σy = 108 and Σμ = 108.0"),
        (model("ols"), "list of models", model("logistic"), "34 plots"),
        (slide("Newton’s step", "1"), "This is step 1", key("Newton’s step", "End"), "vanished"),
    ],
    "ratio": [
        (
            ask_for_a_hint,
            "not the model’s exposure",
            lambda app: app.page.get_by_label("Exposure").check(),
            "was 6.24. The rate ratio, adjusted for age, is 1.5.",
        ),
        (
            tab("table"),
            "are in “Model”",
            tab("coefficients"),
            "1.0872¹⁰ = 2.31. That is 131% more, and not 87%",
        ),
    ],
    "tests": [
        (ask_for_a_hint, "and nothing else", term("price", "weekend"), "95.11 on 116 degrees"),
        (press("Keep this model"), "holiday by itself", term("holiday"), "It fell by 0.88"),
        (
            both(model("ols"), term("gender", "admission")),
            "back to “Poisson”",
            model("poisson"),
            "takes 93.45 off",
        ),
        (
            ask_for_a_hint,
            "All three interactions",
            term("admission", "department"),
            "worth only 1.53 (p = 0.216)",
        ),
    ],
    "spread": [
        (tab("coefficients"), "one of the tabs", tab("check"), "overdispersion"),
        (
            both(model("zinb"), hinted("the plain"), robust, model("negbin")),
            "Untick “Robust",
            robust,
            "standard error grew",
        ),
        (tab("check"), "beside the diagnosis", lambda app: app["remedy"].click(), "There are 48 zeros"),
    ],
    "gam": [
        (stop("linear"), "third stop", stop("gam"), "only one curve for the hour"),
        (stop("regression"), "last stop", stop("ga2m"), "with hour × working day first"),
        (
            ask_for_a_hint,
            "not on the x axis",
            lambda app: app.menu("x").get_by_text("humidity", exact=True).click(),
            "all 22 of those hours",
        ),
        (ask_for_a_hint, "No point is selected", add((1.3, 44)), "the baseline and terms give 7.8"),
    ],
    "pairs": [
        (paint("A"), "Both groups", paint("B"), "chose x × group"),
        (bands, "ordinary axis", log_axis, "parallel"),
        (ask_for_a_hint, "Press “Refit”", refit, "chose x × group"),
        (ask_for_a_hint, "Press “Refit”", refit, "Their correlation is 0.9"),
    ],
    "fast": [
        (press("1. Histogram"), "the third", press("3. Four lookups"), "(8, −3, −1, 0)"),
        (press("4. Every cut"), "after this one: 8", key("cut", "End"), "The best cut gains 22,"),
        (cut(0.1, 0.9), "a better one", press("Best cut"), "price × weekend, gains 75"),
        (ask_for_a_hint, "not been run", press("Start the race"), "puts price × weekend first"),
    ],
    "overfitting": [
        (flexibility(0.5), "held back", both(flexibility(1), quotes_the_figures), "That is overfitting"),
        (flexibility(0), "it can be lower", flexibility(5 / 12), "It is lowest"),
        (ask_for_a_hint, "right end", both(flexibility(1), quotes_the_figures), "None of these peaks"),
        (ask_for_a_hint, "right end", key("Flexibility", "End"), "It adds only"),
    ],
    "map": [
        (stop("ga2m"), "the second stop", stop("gam"), "expects 60 nests"),
        (stop("regression"), "the last stop", stop("ga2m"), "falls from 60 to 6"),
        (
            both(ask_for_a_hint, hinted("Nests so far: 0"), *[stroke((0.1, 0.1), (0.9, 0.9))] * 2, refit),
            "needed a pair",
            both(press("Undo", "Undo"), *[stroke((0.1, 0.45), (0.9, 0.45))] * 2, refit),
            "no pair was chosen",
        ),
        (ask_for_a_hint, "Press “Refit”", refit, "one square has 4, and 57 are empty"),
    ],
}

# What a student might try before predicting, and words that it must not show.
PEEKS = {
    ("likelihood", "1"): (point_at(12, 120), "P(120)"),
    ("gam", "4"): (both(add((1.3, 44)), lambda app: app.page.keyboard.press("Escape")), "baseline"),
    ("fast", "3"): (lambda app: None, "a gain of"),
    ("overfitting", "1"): (lambda app: None, "held-out deviance"),
}
# A move after the task is done, and words of the explanation that has followed it.
AFTERWARDS = {
    ("likelihood", "1"): (point_at(14, 120), "In quarter 14 the curve expects 139"),
    ("gam", "4"): (press("Next row"), "For row 47,"),
}
# Explanations that speak of something which no scene holds.
REVISITED = {
    "poisson": "2",
    "likelihood": "2",
    "climb": "1",
    "score": "3",
    "ratio": "2",
    "tests": "2",
    "fast": "1234",
    "overfitting": "1",
}


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_student_completes_the_lesson(app, lesson):
    app.menu("lessons").locator(f'a[href="?lesson={lesson}"]').click()
    card = app["lesson"]
    for step, (wrong, hint, right, words) in zip(LESSONS[lesson], STEPS[lesson], strict=True):
        if (lesson, step["id"]) in PEEKS:
            peek, answer = PEEKS[lesson, step["id"]]
            peek(app.ready())
            assert answer not in app.ready().page.inner_text("main")
        app.ready()["lesson"].locator("fieldset button").nth(step["answer"]["right"]).click()
        if wrong:
            wrong(app.ready())
            expect(app.ready()["lesson-hint"]).to_contain_text(hint)
        right(app)
        expect(card).to_contain_text(words)
        assert app.page.locator(":popover-open").count() == 0
        expect(card).to_contain_text("You were right")
        if (lesson, step["id"]) in AFTERWARDS:
            move, new_words = AFTERWARDS[lesson, step["id"]]
            move(app)
            expect(card).to_contain_text(new_words)
        if lesson in list(LESSONS)[:8]:
            assert app.page.locator("[data-additive], [data-stage]:not([data-stage=regression])").count() == 0
        if step["id"] in REVISITED.get(lesson, ""):
            left = screen(app)
            assert screen(app.press("Next", "Back")) == left
        app.ready().press("Next")
    steps = len(LESSONS[lesson])
    expect(card).to_contain_text("Finished.")
    expect(card).to_contain_text(f"Right: {steps} of {steps}")


@pytest.mark.exhaustive
def test_a_clicker_alone_runs_lessons_in_korean_with_no_english_left(fresh):
    app, left = fresh(), set()
    for lesson in ("poisson", "tests", "overfitting", "map"):
        card = app.visit(f"{PAGE.as_uri()}?lesson={lesson}&lang=ko&present")["lesson"]
        for phase in ("ask", "do", "why") * len(LESSONS[lesson]):
            expect(card).to_have_attribute("data-phase", phase)
            left |= english(app.ready())
            app.page.keyboard.press("PageDown")
        expect(card).to_have_attribute("data-phase", "end")
        left |= english(app.ready())
        if lesson == "poisson":
            app.press("이전", "이전")
            left_at_twelve = screen(app)
            assert screen(app.reload()) == left_at_twelve and "11.98" in left_at_twelve
        assert tasks_done(app) == [True] * len(LESSONS[lesson])
    assert left == set() and app.faults() == []


@pytest.mark.parametrize(("lesson", "presses"), [("gam", 2), ("fast", 2), ("fast", 8)])
def test_what_an_explanation_speaks_of_is_in_a_low_window(fresh, lesson, presses):
    app = fresh(viewport={"width": 960, "height": 540}).visit(f"{PAGE.as_uri()}?lesson={lesson}&present")
    for phase in (("do", "why", "ask") * 3)[:presses]:
        app.page.keyboard.press("PageDown")
        expect(app.ready()["lesson"]).to_have_attribute("data-phase", phase)
    app.press("Present")
    lowest = app.page.locator(".canvas .tick text, [data-stage], .leaf, .quadrants [role=status]")
    assert lowest.count() > 3
    for each in lowest.all():
        expect(each).to_be_in_viewport(ratio=1)


def test_a_presenter_has_the_places_that_a_task_names_and_the_clicker_stops_at_the_rootogram(fresh):
    app = fresh().visit(f"{PAGE.as_uri()}?lesson=spread&present").press("Skip", "Skip")
    for phase, has_rootogram in (("do", False), ("do", True), ("why", True)):
        app.page.keyboard.press("PageDown")
        expect(app.ready()["lesson"]).to_have_attribute("data-phase", phase)
        expect(app.page.get_by_role("tab", name="Model")).to_be_visible()
        assert ("rootogram" in app.page.inner_text("main").lower()) == has_rootogram
        assert app["remedy"].count() == (has_rootogram and phase == "do")


def tasks_done(app):
    """As the hand-in reports them."""
    app.press("제출하기").page.locator("dialog input[type=text]").fill("학생")
    with app.page.expect_download() as download:
        app.page.keyboard.press("Enter")
    return [step["done"] for step in json.loads(download.value.path().read_bytes())["steps"].values()]


def test_a_lesson_has_a_link_and_keeps_the_students_own_scene(fresh):
    app = fresh().visit().example("empty")
    app.click((2, 3), (5, 9))
    app.ready().visit(f"{PAGE.as_uri()}?lesson=ratio")
    assert app.count == 10
    expect(app.press("Skip")["lesson"]).to_contain_text("Step 2 of 2")
    expect(app.press("Back")["lesson"]).to_contain_text("Step 1 of 2")
    assert app.press("Leave the lesson").table()["count"] == [3, 9]
