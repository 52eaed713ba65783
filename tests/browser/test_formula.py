"""A textbook's exercise in the Model place, against statsmodels."""

import numpy as np
import pandas as pd
import statsmodels.api as sm
import statsmodels.formula.api as smf
from playwright.sync_api import expect
from pytest import approx
from scipy import stats

from tests.paths import DATA

ISLANDS = b"population,tools\n900,11\n2100,20\n4000,23\n9500,37\n30000,41\n210000,80\n"


def write(app, formula):
    app.page.get_by_label("Formula", exact=True).fill(formula)
    app.page.keyboard.press("Enter")
    return app.ready()


def formula_of(app):
    return app.ready().page.get_by_label("Formula", exact=True).input_value()


def test_an_exercise_on_the_insurance_table_from_the_formula_to_a_prediction(app):
    table = pd.read_csv(DATA / "counts" / "insurance.csv")
    full, without_age = (
        smf.glm(f"Claims ~ {terms}", table, family=sm.families.Poisson(), exposure=table.Holders).fit()
        for terms in ("Group + C(Age, Treatment('>35'))", "Group")
    )
    write(app.example("insurance").tab("coefficients"), "Claims ~ Group + Age + offset(log(Holders))")
    assert app.loglik == approx(full.llf)

    app.menu("bases").get_by_label("Reference level of age").select_option(">35")
    app.page.keyboard.press("Escape")
    young = "C(Age, Treatment('>35'))[T.<25]"
    assert app.ready().coefficients["Age[<25]"] == approx(full.params[young])
    low, high = full.conf_int().loc[young]
    expect(app["coefficients-count"]).to_contain_text(f"{low:.4g} to {high:.4g}")

    drop = without_age.deviance - full.deviance
    line = app.tab("tests")["drop1"].locator("[data-term=Age]")
    expect(line).to_contain_text(f"{drop:.2f}")
    assert stats.chi2.sf(drop, 3) < 1e-4 and "0.0001" in line.inner_text()

    place = app.tab("predict").page.locator(".place")
    for column, level in [("age", "<25"), ("engine size", ">2 L")]:
        place.get_by_label(column, exact=True).select_option(label=level)
    place.get_by_label("policy holders", exact=True).fill("250")
    expected = full.predict(pd.DataFrame({"Age": ["<25"], "Group": [">2l"]}), exposure=[250])[0]
    assert float(app.ready()["probe"].get_attribute("data-value")) == approx(expected)


def test_the_formula_follows_the_plot_until_it_is_edited_and_the_buttons_write_it(app):
    assert formula_of(app.tab("coefficients")) == "cups ~ price"
    assert formula_of(app.option("temperature", "x")) == "cups ~ temperature"
    loglik = write(app, "cups ~ price * weekend").loglik
    assert (app.option("holiday", "x").loglik, formula_of(app)) == (loglik, "cups ~ price * weekend")
    assert "holiday" in formula_of(app.option("+ holiday", "terms"))
    assert formula_of(app.press("Undo")) == "cups ~ price * weekend"
    app.tab("table").menu("column price").get_by_label("Name of price").fill("unit price")
    app.page.keyboard.press("Enter")
    assert (formula_of(app.tab("coefficients")), app.loglik) == ("cups ~ `unit price` * weekend", loglik)
    assert formula_of(app.press("Let the formula follow the plot again")) == "cups ~ holiday"


def test_a_mistake_is_pointed_at_and_a_power_is_offered_its_meaning(app):
    loglik = app.tab("coefficients").loglik
    assert write(app, "cups ~ price + wekend").loglik == loglik
    expect(app["formula-note"].locator("mark")).to_have_text("wekend")
    assert write(app, "cups ~ price^2").loglik == approx(loglik)
    app["formula-note"].get_by_role("button").click()
    assert (formula_of(app), list(app.coefficients)[1]) == ("cups ~ I(price^2)", "price²")


def test_a_model_in_log_x_is_straight_on_log_axes(app):
    write(app.open(ISLANDS).tab("coefficients"), "tools ~ log(population)")
    app.option("Log x axis", "x").option("Log axis")
    xs, ys = np.array(
        [at.split(",") for at in app.page.get_attribute(".curve.lead", "d")[1:].split("L")], float
    ).T
    assert np.ptp(np.diff(xs)) < 0.3 and np.abs(np.polyval(np.polyfit(xs, ys, 1), xs) - ys).max() < 0.2


def test_a_typed_formula_outlasts_the_next_draw_and_the_coverage_names_its_own(app):
    write(app.tab("simulate").press("Draw a sample"), "count ~ 1")
    assert formula_of(app.press("Draw 100 samples")) == "count ~ 1"
    assert "(Poisson, count ~ x)" in app.page.inner_text(".captioned strong")
