"""The tabs behind the first screen."""

import json

import numpy as np
import pytest
from playwright.sync_api import expect
from pytest import approx

from tallyhill import examples
from tallyhill.report.searched import find_pairs
from tallyhill.steps import finish
from tests.paths import DATA, ROOT


@pytest.mark.parametrize(
    ("example", "verdicts", "model", "ending"),
    [
        ("spread", ["spread"], "negbin", "Negative binomial"),
        ("zeros", ["zeros"], "zip", "Zero-inflated Poisson"),
        ("doctors", ["shape", "left_out"], "poisson", "The residual deviance is 1.64 on 5 df"),
    ],
)
def test_the_remedy_leads_to_no_misfit_found(app, example, verdicts, model, ending):
    app.example(example).tab("check")
    for kind in verdicts:
        assert app["verdict"].get_attribute("data-kind") == kind
        app["remedy"].click()
        app.ready()
    expect(app["verdict"]).to_contain_text("No evidence of lack of fit")
    expect(app["verdict"]).to_contain_text(ending)
    expect(app.page.get_by_role("combobox", name="Model")).to_have_value(model)


def test_tidy_points_are_offered_poisson_noise(app):
    app.example("empty").click(*((0.5 * k, 10 + k // 2) for k in range(1, 20)))
    app.press("Refit").tab("check")
    expect(app["verdict"]).to_contain_text("Underdispersion")
    expect(app.press("Add Poisson noise")["verdict"]).to_contain_text("No evidence of lack of fit")
    expect(app.page.locator(".canvas-panel")).to_contain_text("invented count")


def test_the_coefficient_table_and_the_ranking_show_rs_figures(app):
    fits = json.loads((DATA / "counts" / "doctors.expected.json").read_bytes())["fits"]
    table = app.example("doctors").tab("coefficients")["coefficients-count"]
    expect(table).to_contain_text(f"{fits['poisson']['se']['smoker[yes]']:.4f}")
    expect(table).to_contain_text("the rate is 50% higher")
    expect(app.tab("compare")["aic-ranking"].locator("tbody").first).to_contain_text(
        f"{fits['negbin']['aic']:.1f}"
    )
    assert app["curves"].locator("path.model-negbin").count() == 2
    assert app.press("Negative binomial").loglik == approx(fits["negbin"]["loglik"])


def test_a_chosen_pair_joins_the_regression_with_one_click(app):
    assert "price × weekend[yes]" in app.tab("pairs").press("Add to the regression").coefficients
    expect(app.button("Add to the regression")).to_have_count(0)
    expect(app.button("✓ In the regression")).to_be_visible()


def test_the_simulator_draws_the_truth_and_counts_the_intervals(app):
    app.tab("simulate").page.get_by_label("sample size", exact=True).fill("300")
    assert app.ready().count == 300
    expect(app["labels"]).to_contain_text("true model")
    caption = app.press("Draw 100 samples").page.inner_text(".captioned strong")
    assert 88 <= int(caption.split()[0]) == app.page.locator(".captioned circle.point").count()
    assert app.press("Undo").count == 120


def test_a_selected_points_multipliers_give_its_prediction(app):
    table = examples.load("stall").table
    app.tab("terms", 1).click((table["price"].values[0], table["cups"].values[0]))
    cells = app.ready()["breakdown"].locator(".number").all_inner_texts()
    *factors, prediction = (float(cell.lstrip("×= ")) for cell in cells)
    assert len(factors) == 6 and np.prod(factors) == approx(prediction, rel=2e-3) and app.count == 120


def test_the_dragged_cuts_figures_equal_a_direct_sum_over_the_rows(app):
    found = finish(find_pairs(examples.load("stall"))).found
    y, mean = found.data.counts, found.additive.mean
    price, weekend = (found.data.feature(name).values for name in ("price", "weekend"))
    app.tab("fast", 0).page.get_by_label("pair", exact=True).select_option(label="price × weekend")
    app.ready()
    gains = []
    for act in (
        lambda: app.drag(app.within("cuts", 0.5, 0.5), app.within("cuts", 0.8, 0.5)),
        lambda: app["cuts"].first.press("ArrowLeft"),
        lambda: app.press("Best cut"),
    ):
        act()
        shown = json.loads(app.ready()["quadrants"].get_attribute("data-value"))
        quadrant = 2 * (price > float(shown["splits"][0]["args"]["value"])) + weekend.astype(int)
        targets, weights = np.bincount(quadrant, y - mean), np.bincount(quadrant, mean)
        assert [list(q.values()) for q in shown["quadrants"]] == approx(
            np.c_[targets, weights, targets / weights]
        )
        assert shown["rss"] == approx(mean @ ((y - mean) / mean - (targets / weights)[quadrant]) ** 2)
        expect(app["quadrants"]).to_contain_text(f"{weights[0]:,.1f}")
        gains.append(shown["gain"])
    assert len(set(gains)) == 3 and max(gains) == gains[-1]


def test_the_selection_can_be_replayed_and_raced(app):
    expect(app.tab("fast", 2)["round"]).to_contain_text("1 pair has joined")
    app.page.click("[data-stage=gam]")
    expect(app.ready()["round"]).to_contain_text("Next comes price × weekend")
    expect(app.tab("fast", 3).press("Start the race")["race"]).to_contain_text("times as quick")


def test_the_python_shown_is_the_source_that_runs(app):
    app.tab("check").tab("python")
    expect(app.page.get_by_label("The code behind")).to_have_value("check")
    for option in app.page.get_by_label("The code behind").locator("option").all():
        for article in (
            app.choose("The code behind", option.get_attribute("value")).page.locator("article").all()
        ):
            code = article.locator("pre")
            source = (ROOT / "pycore" / code.get_attribute("data-file")).read_text(encoding="utf-8")
            assert "".join(code.text_content().split()) in "".join(source.split())
            assert article.locator("math").count() == 1
    expect(app.choose("The code behind", "climb")["present-values"]).to_contain_text(
        f"{app.coefficients['(Intercept)']:.4g}"
    )


def test_the_table_edits_cells_rows_columns_and_roles(app):
    def type_in(label, text):
        app.page.get_by_label(label, exact=True).fill(text)
        app.page.keyboard.press("Enter")
        app.ready()

    app.example("doctors").tab("table")
    type_in("deaths, row 1", "2.5")
    expect(app["message"]).to_contain_text("row 1: 2.5 is not a whole number")
    expect(app.page.get_by_label("deaths, row 1", exact=True)).to_have_value("2")
    type_in("deaths, row 1", "1,002")
    type_in("smoker, row 2", "former")
    app.menu("column age")
    type_in("Name of age", "years")
    app.page.keyboard.press("Escape")
    app.press("Delete row 3", "+ Number column", "+ Row").menu("column person_years")
    app.choose("Role of person-years", "ignored").page.keyboard.press("Escape")
    table = app.table()
    assert list(table) == ["years", "smoker", "person_years", "deaths", "new"]
    assert (table["deaths"][0], table["smoker"][:2], table["years"][1:3], table["years"][-1]) == (
        1002,
        [1, 0],
        [50, 70],
        None,
    )
    assert list(app.coefficients) == ["(Intercept)", "years", "smoker[no]", "smoker[yes]"]
    expect(app.page.locator(".headline")).to_contain_text("1 row is left out")


def test_selection_is_linked_between_the_canvas_and_the_table(app):
    app.example("aids").tab("table").click((14, app.table()["cases"][13]))
    expect(app["table"].locator("[aria-current] th")).to_have_text("14")


def test_ticks_on_a_nearly_level_climb_differ_and_are_written_alike(app):
    app.open(b"x,n\n1,1000\n2,900000\n3,900100\n4,1000\n").menu("options")
    app.press("The hill")
    texts = app.page.locator("[data-figure='The log-likelihood by step'] .tick text[dy]").all_text_contents()
    heights = [float(text.replace("−", "-").replace(",", "")) for text in texts]
    assert len(heights) > 1 and len(set(heights)) == len(heights)
    assert heights[0] < app.loglik < heights[-1]
    assert all(text.count(",") == 2 for text in texts)


def test_a_residual_past_the_edge_is_counted_on_an_axis_with_a_scale(app):
    rows = "".join(f"{x},{60 if x == 100 else 4 + x % 3}\n" for x in range(200))
    app.open(f"x,n\n{rows}".encode()).tab("check")
    expect(app.page.locator(".place")).to_contain_text("1 lies past ±5")
    assert app.page.locator("[data-figure='Quantile residuals'] text[dy]").count() > 1
