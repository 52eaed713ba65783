"""The probe, the linked residuals, and setting a point aside."""

import numpy as np
import statsmodels.api as sm
from playwright.sync_api import expect
from pytest import approx

X, COUNTS = np.arange(1, 10), np.array([1, 0, 3, 2, 30, 5, 9, 8, 14])
TABLE = ("dose,cases\n" + "".join(f"{x},{y}\n" for x, y in zip(X, COUNTS, strict=True)) + "10,\n").encode()


def fit_without(*rows):
    return sm.GLM(np.delete(COUNTS, rows), sm.add_constant(np.delete(X, rows)), sm.families.Poisson()).fit()


def test_the_probe_predicts_and_edits_nothing(app):
    app.open(TABLE).tab("predict")
    before, theirs = app.table(), fit_without()
    app.click((5, 30))
    assert float(app.ready()["probe"].get_attribute("data-value")) == approx(theirs.predict([1, 5])[0])
    app.drag(app.pixel(3, 3), app.pixel(7, 20))
    expect(app.page.get_by_role("spinbutton", name="dose")).to_have_value("7")
    app.page.get_by_role("spinbutton", name="dose").fill("12.5")
    assert float(app.ready()["probe"].get_attribute("data-value")) == approx(theirs.predict([1, 12.5])[0])
    expect(app["probe"]).to_contain_text("beyond the data")
    expect(app["blank-rows"]).to_contain_text(f"{theirs.predict([1, 10])[0]:.4g}")
    assert app.table() == before


def test_a_point_stays_aside_through_a_deletion_undo_and_a_reload(app):
    app.open(TABLE).tab("check", 1).click((7, 9))
    expect(app["residuals"].locator('.selected[data-row="6"]')).to_have_count(3)
    ring = app["residuals"].locator(".selected").first.bounding_box()
    app.click((5, 30))
    app.page.mouse.click(ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2)
    expect(app["chosen-row"]).to_have_attribute("data-row", "6")
    app.click((5, 30))
    assert app.press("Set aside").loglik == approx(fit_without(4).llf)
    expect(app.page.locator(".canvas .point.aside")).to_have_count(1)
    app.tab("climb").click((1, 1))
    assert app.press("Refit").loglik == approx(fit_without(0, 4).llf)
    assert app.press("Undo", "Refit").loglik == approx(fit_without(4).llf)
    assert app.press("Undo").loglik == approx(fit_without().llf)
    assert app.press("Redo").reload().loglik == approx(fit_without(4).llf)
    assert app.tab("check", 1).press("Bring all back").loglik == approx(fit_without().llf)
