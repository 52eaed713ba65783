"""A book's call, pasted into the formula's field."""

import json

from playwright.sync_api import expect
from pytest import approx

from tests.paths import DATA

PASTED = """> m <- glm(deaths ~ factor(age) + smoker,  # Doll and Hill
+     offset = log(person_years), family = “poisson”,
+     data = doctors, subset = age >= 50)"""


def test_a_pasted_call_shows_what_was_understood_and_is_undone_in_one_step(app):
    in_r = next(
        e for e in json.loads((DATA / "calls" / "calls.json").read_bytes()) if "age >= 50" in e["call"]
    )
    field = app.example("doctors").tab("coefficients").page.get_by_label("Formula", exact=True)
    field.fill("lm(person_years ~ smoker)")
    field.press("Enter")
    before = app.ready().loglik

    field.fill(PASTED)
    field.press("Enter")
    assert app.ready().loglik == approx(in_r["loglik"], abs=1e-6)
    expect(field).to_have_value("deaths ~ factor(age) + smoker + offset(log(person_years))")
    expect(app.page.get_by_text("2 rows are set aside").first).to_be_visible()

    assert app.press("Undo").ready().loglik == approx(before)
    expect(field).to_have_value("person_years ~ smoker")
