"""Every lesson, as a student would take it. Each step is tried wrongly first."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tallyhill import lessons
from tests.paths import PAGE
from tools.bench.simulated import painted


def refit(app):
    app.press("Refit")


def edit(app):
    app.page.mouse.click(*app.within("points", 0.2, 0.1))


def bands(app):
    app.option("Confidence and prediction bands")


def hill(right, down):
    return lambda app: app.page.mouse.click(*app.within("hill", right, down))


def to_the_peak(app):
    peak = app.page.locator(".peak").bounding_box()
    foot_of_the_flag = peak["x"], peak["y"] + peak["height"]
    app.drag(app.within("hill", 0.1, 0.1), foot_of_the_flag)


def slide(label, value):
    return lambda app: app.page.get_by_label(label, exact=True).fill(value)


def climber(name):
    return lambda app: app.pick("climber", name)


def model(name):
    return lambda app: app.model(name)


def open_model(app):
    app.page.get_by_role("tab", name="Model").click()


def check_the_fit(app):
    app["standing"].get_by_role("button", name="Check the fit").click()


def tab(name):
    return lambda app: app.tab(name)


def remedy(app):
    app["remedy"].click()


def paint(name):
    def act(app):
        app.option("Reset to the start")
        clicks = painted(np.random.default_rng(1), name)
        for group in "AB":
            app.pin("group", group)
            app.click(*np.column_stack([clicks["x"], clicks["count"]])[clicks["group"] == group])
        refit(app)

    return act


def cut(right):
    return lambda app: app.drag(app.within("cuts", 0.95, 0.5), app.within("cuts", right, 0.5))


def log_axis(app):
    app.option("Log axis")


# For each step: something wrong, the task, and words of the explanation.
STEPS = {
    "line": [
        (bands, lambda app: app.option("The least-squares line"), "predicts −4.2 cases"),
        (lambda app: app.click((2, 0), (3, 0), (4, 0)), refit, "With 3 zeros"),
        (bands, log_axis, "multiplies the cases by 1.2"),
    ],
    "likelihood": [
        (bands, hill(0.95, 0.05), "which is −48.2"),
        (hill(0.05, 0.95), to_the_peak, "You came within"),
        (refit, lambda app: (edit(app), refit(app)), "Σy = "),
    ],
    "climb": [
        (climber("newton"), climber("fixed"), "After 200 steps"),
        (slide("learning rate", "-7"), slide("learning rate", "-3"), "rate of 0.001"),
        (climber("scaled"), climber("newton"), "It took 4 steps"),
        (bands, refit, "never fell"),
    ],
    "ratio": [
        (tab("pairs"), open_model, "which is 2.31"),
        (
            bands,
            lambda app: app.page.get_by_label("Exposure").check(),
            "was 6.24. The ratio of rates, at the same age, is 1.5.",
        ),
    ],
    "spread": [
        (open_model, check_the_fit, "overdispersion"),
        (model("zip"), lambda app: (app.model("poisson"), remedy(app)), "standard error grew"),
        (check_the_fit, remedy, "There are 48 zeros"),
    ],
    "score": [
        (model("negbin"), model("ols"), "Σy = 108 and Σμ = 108.0"),
        (model("ols"), model("logistic"), "34 plots"),
        (
            slide("Newton’s step", "1"),
            lambda app: app.page.get_by_label("Newton’s step").press("End"),
            "vanished",
        ),
    ],
    "pairs": [
        (paint("twice"), paint("crossing"), "chose x × group"),
        (bands, log_axis, "parallel"),
        (bands, refit, "chose x × group"),
        (bands, refit, "Their correlation is 0.9"),
    ],
    "fast": [
        (cut(0.9), cut(0.25), "Your cut gained"),
        (bands, lambda app: app.press("Start the race"), "puts price × weekend first"),
        (tab("climb"), refit, "with hr × workingday first"),
    ],
}


@pytest.mark.parametrize("lesson", lessons.load_all(), ids=lambda lesson: lesson["id"])
def test_a_student_completes_the_lesson(app, lesson):
    app.menu("lessons").locator(f'a[href="?lesson={lesson["id"]}"]').click()
    card = app["lesson"]
    for step, (wrong, right, words) in zip(lesson["steps"], STEPS[lesson["id"]], strict=True):
        card.locator(".lesson-words button").nth(step["answer"]["right"]).click()
        wrong(app.ready())
        assert app.ready() and card.get_attribute("data-phase") == "do", words
        right(app)
        expect(card).to_contain_text(words)
        expect(card).to_contain_text("You were right")
        app.ready().press("Next")


def test_a_lesson_has_a_link_and_keeps_the_students_own_scene(fresh):
    app = fresh().visit().example("empty")
    app.click((2, 3), (5, 9))
    app.ready().visit(f"{PAGE.as_uri()}?lesson=ratio")
    assert app.count == 10
    app.page.keyboard.press("PageDown")
    expect(app["lesson"]).to_contain_text("Step 2 of 2")
    expect(app.press("Back")["lesson"]).to_contain_text("Step 1 of 2")
    assert app.press("Leave the lesson").table()["count"] == [3, 9]
