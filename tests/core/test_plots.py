"""The results' matplotlib figures draw the right figures in the right places."""

import pickle
import sys

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from matplotlib import pyplot
from pytest import approx

import tallyhill
from tallyhill.glm.models import MODELS
from tests.paths import DATA

DOCTORS, INSURANCE, QUINE = (
    pd.read_csv(DATA / "counts" / f"{n}.csv") for n in ("doctors", "insurance", "quine")
)


@pytest.fixture(autouse=True)
def _no_windows():
    mpl.use("agg")
    yield
    pyplot.close("all")


def labels(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


def test_with_an_exposure_the_dots_are_rates_and_the_curves_are_statsmodels():
    before = dict(mpl.rcParams)
    fit = pickle.loads(pickle.dumps(tallyhill.fit(DOCTORS, "deaths", exposure="person_years")))
    (axes,) = fit.plot(x="age").axes
    theirs = smf.glm(
        "deaths ~ age + smoker", DOCTORS, family=sm.families.Poisson(), exposure=DOCTORS.person_years
    ).fit()
    for (smoker, rows), dots, curve in zip(
        DOCTORS.groupby("smoker"), axes.collections[:2], axes.lines, strict=True
    ):
        assert dots.get_offsets().data == approx(np.column_stack([rows.age, rows.deaths / rows.person_years]))
        expected = theirs.predict(pd.DataFrame({"age": curve.get_xdata(), "smoker": smoker}))
        assert curve.get_ydata() == approx(expected.to_numpy())
    assert [text.get_text() for text in axes.figure.legends[0].texts] == ["no", "yes"]
    assert axes.get_ylabel() == "deaths per unit of person_years" and dict(mpl.rcParams) == before


@pytest.mark.parametrize("model", MODELS)
def test_each_level_has_its_own_mean_over_its_own_name(model):
    """With one category, every model fits each level's mean, or its share above zero."""
    rng = np.random.default_rng(0)
    ages = pd.Series(rng.choice(["<25", "25-29", "100+"], 200))
    y = rng.poisson(ages.map({"<25": 9, "25-29": 3, "100+": 5})) * (rng.random(200) > 0.3)
    (axes,) = tallyhill.fit({"age": ages, "y": y}, "y", model=model).plot().axes
    means = pd.Series(y > 0 if model == "logistic" else y).groupby(ages).mean()
    assert labels(axes.xaxis) == ["<25", "25-29", "100+"]
    assert axes.lines[0].get_ydata() == approx(means[labels(axes.xaxis)].to_numpy(), rel=1e-5)
    places, heights = axes.collections[0].get_offsets().data.T
    assert [*pd.Series(heights).groupby(np.rint(places)).mean()] == approx([*means[labels(axes.xaxis)]])


def test_the_checks_show_the_rows_frequencies_and_zeros():
    figure = tallyhill.fit(QUINE, "Days").plot("checks")
    rootogram, _, _, zeros = figure.axes
    assert figure.get_suptitle() == "Overdispersion: the counts vary more than Poisson allows"
    for bar in rootogram.containers[0]:
        inside = (QUINE.Days - bar.get_center()[0]).abs() < bar.get_width() / 0.8 / 2
        assert bar.get_height() ** 2 == approx(inside.sum())
    assert zeros.containers[0][0].get_height() == (QUINE.Days == 0).sum()
    with pytest.raises(tallyhill.InputError, match="for models of counts"):
        tallyhill.fit(QUINE, "Days", model="ols").plot("checks")


def test_shapes_and_pairs_show_each_rows_contribution_at_its_levels():
    rows = INSURANCE[(INSURANCE.Age != "<25") | (INSURANCE.Group != ">2l")]
    model = tallyhill.fit_ga2m(rows, "Claims", exposure="Holders", force=[("Group", "Age")])
    shape, pair = pickle.loads(pickle.dumps(model)).plot(terms=["Age", ("Age", "Group")]).axes
    parts = model.contributions(rows)
    heights = dict(zip(labels(shape.xaxis), shape.containers[0][0].get_ydata(), strict=True))
    assert [*rows.Age.map(heights)] == approx(parts[("Age",)])
    across, up = (
        [*map(labels(axis).index, rows[axis.get_label_text()])] for axis in (pair.xaxis, pair.yaxis)
    )
    cells = pair.collections[0].get_array()
    assert cells[up, across].data == approx(parts["Group", "Age"]) and cells.mask.sum() == 1
    multipliers = [float(text.removeprefix("×")) for text in labels(shape.yaxis)]
    assert np.log(multipliers) == approx(shape.get_yticks()) and 1 in multipliers
    additive = tallyhill.fit_ga2m(rows, "Claims", exposure="Holders", max_pairs=0).plot("pairs")
    assert "No pair is in the model" in additive.get_supxlabel()


@pytest.mark.slow
def test_awkward_tables_are_drawn_and_the_caption_says_what_is_not():
    rng = np.random.default_rng(0)
    wide = pd.DataFrame(rng.normal(size=(3100, 13))).add_prefix("x").assign(y=rng.poisson(2, 3100))
    caption = " ".join(tallyhill.fit(wide, "y").plot().get_supxlabel().split())
    assert "3,000 of the rows" in caption and "first 12 of 13 columns" in caption
    name = r"$\no$"
    odd = wide[["x0", "y"]][:60].assign(day=pd.date_range("2024", periods=60), **{name: [name, "_b"] * 30})
    odd.loc[:3, "x0"], odd.loc[4:7, "day"] = np.nan, pd.NaT
    model = tallyhill.fit_ga2m(odd, "y", link="identity", force=[("day", name)])
    runaway = tallyhill.fit(odd.assign(y=[0, 3] * 30), "y", features=name).plot()
    for figure in (tallyhill.fit(odd, "y").plot(), model.plot(), runaway):
        figure.draw_without_rendering()
    means = dict(zip(labels(runaway.axes[0].xaxis), runaway.axes[0].lines[0].get_ydata(), strict=True))
    assert means["_b"] == approx(3) and "every count is 0" in " ".join(runaway.get_supxlabel().split())
    assert not tallyhill.fit([1, 2, 3, 3, 3], [0, 0, 7, 9, 8]).plot().axes[0].lines


def test_what_cannot_be_drawn_is_refused_with_its_cause(monkeypatch):
    fit, model = tallyhill.fit(INSURANCE, "Claims ~ Holders"), tallyhill.fit_ga2m(DOCTORS, "deaths")
    for words, draw in {
        "not in the model": lambda: fit.plot(x="Age"),
        "too many values": lambda: fit.plot(by="Holders"),
        "fit, checks": lambda: fit.plot("shapes"),
        "age, smoker": lambda: model.plot(terms="height"),
    }.items():
        with pytest.raises(tallyhill.InputError, match=words):
            draw()
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    for result in (fit, fit.check(), model):
        with pytest.raises(ImportError, match="extra “plot”"):
            result.plot()
    assert not pyplot.get_fignums()
