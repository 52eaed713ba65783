"""The Pairs place and the heatmap, which follow the trace, and choosing pairs by hand."""

import io
import json
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from pytest import approx
from scipy import stats

import tallyhill
from tallyhill import examples


def stop_at(app, stage):
    app.page.click(f"[data-stage={stage}]")
    return app.ready()


def select(app, pair):
    app.page.locator(f".pair-options [aria-label='{pair}']").click()
    return app.ready()


def shown(app):
    return float(app["loglik"].get_attribute("data-shown"))


def by_scipy(**options):
    table = examples.load("stall").table
    means = tallyhill.fit_ga2m(table, "cups", **options).predict(table)
    return approx(stats.poisson.logpmf(table["cups"].values, means).sum(), rel=1e-6)


def test_a_click_selects_a_pair_and_a_menu_forces_it_in_or_out(app):
    forcing = "Force this pair in or out"
    assert shown(app.tab("pairs")) == by_scipy()
    assert shown(stop_at(app, "gam")) == by_scipy(max_pairs=0)
    assert select(app, "price × holiday").pairs == ["price,weekend"]
    assert app.choose(forcing, "force").pairs == ["price,holiday", "price,weekend"]
    assert shown(app) == by_scipy(force=[("price", "holiday")])
    assert select(app, "price × weekend").choose(forcing, "exclude").pairs == ["price,holiday"]
    assert json.loads(app.download("Scene file"))["view"]["exclude"] == [["price", "weekend"]]
    select(app.choose(forcing, "free"), "price × holiday").choose(forcing, "free")
    assert app.choose("at most", "0").pairs == []
    assert shown(app.press("Undo")) == by_scipy()


def test_the_cells_take_their_scores_and_then_one_lights_with_its_surface(app):
    states = app.stage("ga2m").page.evaluate_handle("""() => {
      const states = new Set();
      new MutationObserver(() => {
        const cells = [...document.querySelectorAll(".pair-cell")];
        const shades = new Set(cells.map((cell) => cell.firstChild.getAttribute("fill-opacity")));
        const numbers = cells.map((cell) => cell.textContent).join("");
        states.add(JSON.stringify([shades.size > 1, numbers, !!document.querySelector(".pair-surface")]));
      }).observe(document.querySelector(".pairs-panel"), { subtree: true, childList: true, attributes: true });
      return states;
    }""")
    app.press("Refit")
    seen = states.evaluate("(states) => [...states].map((state) => JSON.parse(state))")
    whole = [True, "1", True]
    assert [state for state in seen if state != whole] == [[False, "", False], [True, "", False]]
    assert whole in seen
    expect(stop_at(app, "regression")["chosen-pairs"]).to_contain_text("GA²M: 1 interaction chosen of 6")
    assert app.pairs == ["price,weekend"]


def test_the_former_tab_of_curves_leads_to_backfitting_which_follows_the_trace(app):
    app.visit(f"{app.page.url.split('?')[0].split('#')[0]}?tab=curves")
    expect(app.button("Show: Backfitting")).to_be_visible()
    assert shown(app) == by_scipy(max_pairs=0)
    expect(app["sweep"]).to_have_text(re.compile(r"Sweep (\d+) of \1\."))
    expect(stop_at(app, "linear")["sweep"]).to_contain_text("Sweep 0 of")


def test_the_matrixs_picture_ends_where_its_drawing_does(app):
    picture = Image.open(io.BytesIO(app.tab("pairs").download("FAST’s score for every pair"))).convert("L")
    pixels = np.asarray(picture)
    last_row_with_ink = np.flatnonzero((pixels != pixels[0, 0]).any(axis=1))[-1]
    assert last_row_with_ink > 0.9 * picture.height


def test_a_surface_gives_its_value_under_the_pointer(app):
    app.page.mouse.move(*app.within("surface", 0.99, 0.25))
    expect(app["surface"]).to_contain_text("weekend = yes")
    assert float(app["surface"].locator("strong").inner_text().lstrip("×")) > 1.3


def test_the_admissions_choose_their_two_pairs(app):
    chosen = {frozenset(pair.split(",")) for pair in app.example("admissions").pairs}
    assert chosen == {frozenset(("admit", "dept")), frozenset(("gender", "dept"))}


@pytest.mark.exhaustive
def test_on_the_bikes_the_commuting_peaks_belong_to_working_days_only_with_pairs(app):
    def morning_over_noon():
        """For other days and for working days."""
        zero, ratios = app.pixel(0, 0)[1] - app["points"].bounding_box()["y"], []
        for group in (0, 1):
            corners = app.page.get_attribute(f".curve.bold.group-{group}", "d")[1:].split("L")
            xs, ys = np.array([corner.split(",") for corner in corners], float).T
            hours = np.array([app.pixel(hour, 0)[0] for hour in (8, 13)]) - app["points"].bounding_box()["x"]
            morning, noon = zero - np.interp(hours, xs, ys)
            ratios.append(morning / noon)
        return ratios

    stop_at(app.example("bikes").tab("pairs"), "gam")
    other, working = morning_over_noon()
    assert other == approx(working, rel=0.02)
    stop_at(app, "ga2m")
    other, working = morning_over_noon()
    assert other < 0.5 and working > 1.8
