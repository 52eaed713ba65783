"""Each term's test, and the comparison with a kept model."""

import pandas as pd
import statsmodels.formula.api as smf
from playwright.sync_api import expect
from pytest import approx

from tests.browser.test_formula import write
from tests.paths import DATA


def test_a_kept_model_is_tested_against_the_changed_one_until_other_work_opens(app):
    doctors = pd.read_csv(DATA / "counts" / "doctors.csv")
    small, large = (
        smf.poisson(f"deaths ~ {terms}", doctors, exposure=doctors.person_years).fit(disp=0)
        for terms in ("age + smoker", "age * smoker")
    )
    app.example("doctors").tab("tests").press("Keep this model")
    expect(app["drop1"].locator("[data-term]")).to_have_count(2)
    expect(app["anova"]).to_contain_text("are the same")
    write(app, "deaths ~ age * smoker + offset(log(person_years))")
    expect(app["anova"]).to_contain_text(f"by {2 * (large.llf - small.llf):.2f} on 1 df")
    alone = app["drop1"].locator('[data-term="age:smoker"]')
    assert float(alone.get_attribute("data-p")) == approx(float(app["anova"].get_attribute("data-p")))
    write(app, "deaths ~ log(age) + offset(log(person_years))")
    expect(app["anova"]).to_contain_text("not nested")
    app.example("ships").tab("tests")
    expect(app["drop1"]).to_be_visible()
    expect(app["anova"]).to_have_count(0)


def test_the_model_that_was_just_typed_is_the_one_kept(app):
    app.example("doctors").tab("tests").page.get_by_label("Formula", exact=True).fill("deaths ~ smoker")
    kept = app.press("Keep this model")["anova"].locator("tbody th")
    expect(kept).to_contain_text(["deaths ~ smoker", "deaths ~ smoker"])
