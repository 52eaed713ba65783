"""Frequency weights mean that many repeated rows, everywhere."""

import re
from dataclasses import asdict

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import tallyhill
from tallyhill.data.columns import as_table
from tallyhill.export.outgoing import NOTHING, outgoing
from tallyhill.glm.models import MODELS
from tallyhill.notes import InputError
from tallyhill.scene.model import Scene, View
from tallyhill.scene.storage import from_file, from_link, to_file, to_link
from tests.asking import Asker
from tests.paths import DATA
from tools.bench.simulated import counts

KICKS = DATA / "textbook/kicks.csv"
FRAME = {"x": [0, 5], "exposure": 1}
ROLES = {"x": "feature", "z": "feature", "g": "categorical", "t": "exposure", "y": "count", "w": "weight"}
WORDS = {"notes", "rows", "row", "expected"}
"""These speak of the user's own rows, which differ between the two tables."""


def tables(seed, n=50):
    """With weights, and with the rows repeated. Some weights are 0, and one cell is blank."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({name: rng.uniform(0.5, 5, n).round(2) for name in "xzt"})
    table["g"] = rng.choice(["a", "b"], n)
    table["y"] = counts(rng, (table.t * np.exp(0.1 * table.x * table.z)).to_numpy(), 3, 0.25)
    table["w"] = rng.integers(0, 5, n)
    table.loc[3, "z"] = np.nan
    return table, table.loc[table.index.repeat(table.w)].drop(columns="w")


def scene_of(table, **view):
    return Scene(as_table(table), {name: ROLES[name] for name in table}, View("x", **view))


def without_words(result):
    return {key: value for key, value in result.items() if key not in WORDS}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("model", MODELS)
def test_the_pages_regression_is_that_of_the_repeated_rows(model, seed):
    weighted, repeated = (
        scene_of(table, model=model, added=("z",), show_bands=True, robust=seed == 1)
        for table in tables(seed)
    )
    one, other = Asker(), Asker()
    for op, args in (("regression", {"frame": FRAME, "quick": True}), ("diagnosis", {}), ("term_tests", {})):
        assert without_words(one(op, weighted, **args)) == without_words(other(op, repeated, **args))


@pytest.mark.slow
def test_the_later_stages_the_folds_and_the_map_are_those_of_the_repeated_rows():
    weighted, repeated = (scene_of(table, y="z") for table in tables(2))
    one, other = Asker(), Asker()
    assert one("held_out", weighted) == other("held_out", repeated)
    for op, args in (("regression", {"quick": True}), ("stage", {"stage": "ga2m"}), ("compare", {})):
        ours, theirs = one(op, weighted, frame=FRAME, **args), other(op, repeated, frame=FRAME, **args)
        assert without_words(ours) == without_words(theirs)


def test_one_rows_figures_stay_on_the_users_rows():
    table = tables(0)[0].drop(columns="z")
    ask, scene = Asker(), scene_of(table)
    assert ask("residuals", scene, most=1000, also=None)["rows"] == list(np.flatnonzero(table.w))
    row = int(table.w.argmax())
    found = ask("additive_likelihood", scene, stage="gam", step=0, row=row)
    assert found["expected"] > 0 and ask("breakdown", scene, row=row)["count"] == table.y[row]


def test_an_outlier_is_named_by_the_users_row():
    table = pd.DataFrame({"x": np.arange(12.0), "y": [4, 6, 5, 3, 7, 5, 4, 6, 90, 5, 3, 6], "w": 3})
    table.loc[8, "w"] = 1
    assert Asker()("check", scene_of(table))["row"] == 8


def test_the_role_and_its_column_go_with_a_link_and_a_file():
    scene = scene_of(tables(0)[0])
    for back in (from_link(to_link(outgoing(scene, NOTHING).scene)), from_file(to_file(scene))):
        assert back.weight == "w" and np.array_equal(back.dataset().rows, scene.dataset().rows)


@pytest.mark.parametrize("target", ["y", "y ~ . + ns(log(x), 3)"])
def test_fit_takes_a_name_or_values_and_keeps_the_users_rows(target):
    table, rows = tables(3)
    theirs = tallyhill.fit(rows, target, model="quasipoisson", exposure="t")
    for data, weights in ((table, "w"), (table, table.w), (table.drop(columns="w"), list(table.w))):
        ours = tallyhill.fit(data, target, model="quasipoisson", exposure="t", weights=weights)
        assert without_words(ours.to_dict()) == without_words(theirs.to_dict())
        assert np.repeat(ours.residuals(), table.w) == approx(theirs.residuals(), nan_ok=True)
        assert np.isnan(ours.residuals()[table.w == 0]).all() and len(ours.predict()) == len(table)
    assert "unlike R’s" in ours.summary() and asdict(ours.check()) == asdict(theirs.check())


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_ga2m_is_that_of_the_repeated_rows(seed):
    table, rows = tables(seed)
    ours = tallyhill.fit_ga2m(table, "y", exposure="t", weights="w")
    theirs = tallyhill.fit_ga2m(rows, "y", exposure="t")
    assert (ours.n, ours.ranking, ours.pairs) == (theirs.n, theirs.ranking, theirs.pairs)
    assert ours.predict(table) == approx(theirs.predict(table))
    assert ours.deviance(table) == approx(theirs.deviance(rows))


def test_the_horse_kicks_give_rs_figures(command):
    """glm(deaths ~ 1, family = poisson, weights = years), in R 4.2.2."""
    _, found, _ = command("fit", KICKS, "--target", "deaths", "--weights", "years", "--json")
    assert (found["n"], found["df_resid"], found["coef"]) == (200, 199, {"(Intercept)": approx(np.log(0.61))})
    assert (found["loglik"], found["deviance"]) == approx((-206.106721471754, 212.470630497067), rel=1e-10)
    assert command("ga2m", KICKS, "--target", "deaths", "--weights", "years", "--json")[1]["n"] == 200


@pytest.mark.parametrize(
    ("weight", "words"),
    [
        (-1, "“w”, row 2: the weight -1 is negative"),
        (0.5, "“w”, row 2: the weight 0.5 is not a whole number"),
        (1e12, "“w” stand for more than 250,000 rows"),
        ("many", "“w”, row 2"),
    ],
)
def test_a_bad_weight_is_refused_by_name(weight, words):
    for fit in (tallyhill.fit, tallyhill.fit_ga2m):
        with pytest.raises(InputError, match=re.escape(words)):
            fit({"x": [1, 2, 3, 4], "y": [1, 3, 2, 5], "w": [1, weight, 2, 2]}, "y", weights="w")


def test_rows_that_are_left_out_are_counted_as_the_user_has_them():
    data = {"x": [1, None, 3, 4, 5, 6], "y": [1, 3, 2, 5, 4, 4], "w": [2, 7, 0, None, 3, 1]}
    ours = tallyhill.fit(data, "y", weights="w")
    assert ours.n == 6 and sum(note.startswith("1 row is left out") for note in ours.notes) == 3
    with pytest.raises(InputError, match="weight"):
        tallyhill.fit(data, "y", weights=[0] * 6)


@pytest.mark.parametrize(("model", "differs"), [("poisson", False), ("ols", True)])
def test_only_least_squares_is_said_to_have_a_likelihood_unlike_rs(model, differs):
    notes = tallyhill.fit(tables(3)[0], "y ~ x", model=model, weights="w").notes
    assert ["likelihood" in note for note in notes if "unlike R’s" in note] == [differs]
    assert sum("repeated" in note or "as many times" in note for note in notes) == 1


@pytest.mark.parametrize("offset", ["log(t)", "log(t) + log(t/t)"])
def test_a_row_with_no_weight_is_left_out_whatever_its_exposure_is(offset):
    table = {"y": [1, 3, 2, 5, 4], "t": [1, 2, 1, 3, 0], "w": [1, 2, 1, 1, 0]}
    fit = tallyhill.fit(table, f"glm(y ~ offset({offset}), poisson, weights = w)")
    # R's, with offset(log(t)).
    assert fit.coef["(Intercept)"] == approx(0.4418328)
    assert not any("missing" in note for note in fit.notes)
