"""Overfitting by hand."""

import json

from pytest import approx
from scipy import stats

import tallyhill
from tallyhill import examples


def test_the_canvas_and_the_figures_follow_the_slider_and_a_drag_is_one_step_to_undo(app):
    table = examples.load("stall").table
    cups = table["cups"].values

    def check(smoothing):
        model = tallyhill.fit_ga2m(table, "cups", smoothing=smoothing)
        loglik = stats.poisson.logpmf(cups, model.predict(table)).sum()
        df, fitted, held_out = (
            float(app.ready()[f"flexibility-{name}"].get_attribute("data-value"))
            for name in ("df", "fitted", "held-out")
        )
        assert float(app["loglik"].get_attribute("data-shown")) == approx(loglik, rel=1e-6)
        assert (df, fitted) == approx(
            (model.edf, 2 * (stats.poisson.logpmf(cups, cups).sum() - loglik)), rel=1e-5
        )
        return held_out

    slider = app.tab("pairs").page.get_by_role("slider", name="Flexibility")
    chosen = check(1)
    slider.press("End")
    assert check(0) > 2 * chosen
    assert json.loads(app.download("Scene file"))["view"]["smoothing"] == 0
    box = slider.bounding_box()
    middle = box["y"] + box["height"] / 2
    app.drag((box["x"] + box["width"] - 5, middle), (box["x"], middle))
    check(1e12)
    app.press("Undo")
    check(0)
