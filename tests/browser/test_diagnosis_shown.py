"""The link, the verdict and the comparison speak from one diagnosis."""

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.sight import resize


def test_the_remedy_leaves_the_ranking_as_it_was(app):
    headline = app.example("spread")["diagnosis"].inner_text()
    expect(app.tab("compare")["advice"]).to_contain_text(headline)
    before = app["aic-ranking"].locator(".number").all_inner_texts()
    app["remedy"].click()
    expect(app.ready()["advice"]).to_contain_text("No evidence of lack of fit")
    assert app["aic-ranking"].locator(".number").all_inner_texts() == before
    expect(app["aic-ranking"].locator("[data-model=negbin]")).to_contain_text("advised")


def test_the_diagnosis_can_be_hidden_for_an_exercise(app):
    app.example("spread").tab("check")
    expect(app.page.locator(".caption .flag").first).to_be_visible()
    app.press("Options").page.get_by_label("Hide the diagnosis").check()
    app.page.keyboard.press("Escape")
    expect(app.page.locator(".envelope")).to_have_count(3)
    expect(app.page.locator("[data-testid=verdict], .caption .flag")).to_have_count(0)
    expect(app.tab("compare")["aic-ranking"]).to_be_visible()
    for name in ("advice", "advised", "diagnosis"):
        expect(app[name]).to_have_count(0)
    app.press("Options").page.get_by_label("Hide the diagnosis").uncheck()
    app.page.keyboard.press("Escape")
    expect(app["advised"]).to_be_visible()


@pytest.mark.parametrize("formula", [None, "y ~ x + g"])
def test_a_remedy_that_sets_one_share_of_zeros_is_one_step_to_undo(app, formula):
    rng, x = np.random.default_rng(0), np.arange(120) % 10
    y = rng.poisson(8, 120) * (rng.random(120) < 0.7)
    y[:3] = [6, 5, 7]
    rows = (f"{x[i]},{'rare' if i < 3 else 'usual'},{y[i]}" for i in range(120))
    app.open("\n".join(["x,g,y", *rows]).encode()).tab("check")
    field = app.page.get_by_role("textbox", name="Formula")
    if formula:
        field.fill(formula)
        field.press("Enter")
    else:
        app.page.get_by_label("Adjust for other predictors").check()
    before = app.ready().loglik, field.input_value()
    expect(app["verdict"]).to_contain_text("an intercept only")
    app["remedy"].click()
    expect(app["verdict"]).to_contain_text("Zero-inflated Poisson on")
    assert app.ready().loglik > before[0]
    assert (app.press("Undo").loglik, field.input_value()) == before


def test_quasi_poisson_is_given_no_likelihood_of_its_own(app):
    poissons = app.loglik
    assert app.model("quasipoisson").loglik == poissons
    expect(app["standing"]).to_contain_text("Poisson’s log-likelihood")


def test_every_ranked_model_is_seen_at_once_in_a_small_window(app):
    rows = resize(app.tab("compare"), 960, 540)["aic-ranking"].locator("tbody:has(.number)")
    expect(rows).to_have_count(6)
    expect(rows.last).to_be_in_viewport(ratio=0.9)
