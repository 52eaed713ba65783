"""A table such as a teacher brings: an exposure, long names, and a category with blanks."""

import pytest
from playwright.sync_api import expect

from tests.browser.sight import resize
from tests.paths import DATA

WHOLE_MODEL = "falls ~ nurses + age + ward + offset(log(patient_days))"


@pytest.fixture
def falls(app):
    return app.open((DATA / "faults" / "ward_falls.csv").read_bytes())


def write(app, formula):
    field = app.tab("coefficients").page.get_by_role("textbox", name="Formula")
    field.fill(formula)
    field.press("Enter")
    return app.ready()


def test_rows_with_no_group_have_a_mark_of_their_own(falls):
    blanks = falls.page.locator(".canvas .point.group-none").get_attribute("d")
    assert blanks.count("M") == 5 and "A" not in blanks
    expect(falls["no-group"]).to_have_text("missing")
    expect(falls.example("stall")["no-group"]).to_have_count(0)


def test_a_small_expected_number_of_zeros_is_not_shown_as_none(falls):
    """In R, sum(dpois(0, fitted(glm(falls ~ nurses, poisson)))) is 0.017."""
    expect(write(falls, "falls ~ nurses").tab("check").page.locator(".bar-list")).to_contain_text("0.02")


@pytest.mark.parametrize("size", [(1280, 720), (960, 540), (390, 844)])
def test_no_figure_of_the_coefficients_is_cut_off(falls, size):
    table = resize(write(falls, WHOLE_MODEL), *size).page.locator(".forest")
    expect(table).to_contain_text("0.74")
    assert table.evaluate("(e) => e.parentNode.scrollWidth <= e.parentNode.clientWidth")
