"""The reference level is the first in the order shown, and stored work keeps the one that it had."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

import tallyhill
from tallyhill.data.reader import Options, read_table
from tallyhill.lessons import activity_reader
from tallyhill.page.regression.summary import summary
from tallyhill.report.fitted import FittedScene
from tallyhill.report.grid import Frame
from tallyhill.scene.document import from_document, to_document
from tallyhill.scene.guess import guess_scene
from tallyhill.strict_json import plain
from tests.paths import DATA

COUNTS = [1, 4, 9, 3, 6, 13]


def references(scene):
    drawn = summary(FittedScene(scene), Frame((0, 1), 1), quick=True)
    return {each["column"]: each["level"] for each in drawn["references"]}, drawn


def opened(name, **view):
    scene, _ = guess_scene(read_table((DATA / "faults" / name).read_bytes(), Options()).table, name, ())
    return replace(scene, view=replace(scene.view, **view))


def stored_as_version_3(scene):
    return plain(to_document(scene)) | {"version": 3}


@pytest.mark.parametrize(
    ("levels", "others"),
    [
        (["<25", "25-39", "40+"] * 2, ["25-39", "40+"]),
        (pd.Categorical(["low", "mid", "high"] * 2, ["low", "mid", "high"]), ["mid", "high"]),
        (["control", "Drug", "placebo"] * 2, ["Drug", "placebo"]),
        (["Épinal", "Evreux", "Zurich"] * 2, ["Evreux", "Zurich"]),
    ],
)
def test_the_first_level_shown_is_the_reference(levels, others):
    fit = tallyhill.fit(pd.DataFrame({"g": levels, "y": COUNTS}), "y ~ g")
    assert list(fit.coef) == ["(Intercept)", *(f"g[{level}]" for level in others)]
    assert np.exp(list(fit.coef.values())) == approx([2, 5 / 2, 11 / 2])


def test_the_menu_names_the_level_that_the_fit_uses_when_the_first_has_no_complete_row():
    found, drawn = references(opened("level_without_rows.csv", formula="visits ~ ."))
    assert found == {"region": "North"}
    assert "East" not in drawn["references"][0]["choices"]
    assert not any("North" in row["name"] for row in drawn["coefficients"])


def test_a_stored_scene_keeps_its_reference_level():
    scene = opened("base_collation.csv", formula="nests ~ wood")
    assert references(scene)[0] == {"wood": "<25"}
    assert references(from_document(stored_as_version_3(scene)))[0] == {"wood": "25-39"}
    chosen = replace(scene, view=replace(scene.view, bases={"wood": "40+"}))
    assert references(from_document(stored_as_version_3(chosen)))[0] == {"wood": "40+"}


def test_the_steps_of_a_stored_activity_keep_theirs():
    step = {"ask": "Why?", "answer": {"kind": "text"}, "view": {"bases": {}}}
    stored = {
        "format": "tallyhill-activity",
        "version": 1,
        "id": "woods",
        "title": "Woods",
        "scenes": [stored_as_version_3(opened("base_collation.csv", formula="nests ~ wood"))],
        "steps": [{"id": "own", "scene": 0, **step}, {"id": "shipped", "example": "insurance", **step}],
    }
    read = activity_reader.from_document(stored)
    kept = [{"wood": "25-39"}, {"Group": "1-1.5l", "Age": "25-29"}]
    assert [each["view"]["bases"] for each in read["steps"]] == kept
    again = activity_reader.from_document(json.loads(json.dumps(plain(read))))
    assert [each["view"]["bases"] for each in again["steps"]] == kept
    new = activity_reader.from_document({**stored, "version": 2, "scenes": [], "steps": stored["steps"][1:]})
    assert new["steps"][0]["view"]["bases"] == {}


@pytest.mark.parametrize("kind", [bool, "boolean", object])
def test_a_boolean_in_a_formula_has_two_levels_as_in_r(kind):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.normal(size=200), "flag": rng.random(200) < 0.5, "y": rng.poisson(3, 200)})
    expected = smf.poisson("y ~ x:flag", frame).fit(disp=0)
    frame["flag"] = frame["flag"].astype(kind)
    fit = tallyhill.fit(frame, "y ~ x:flag")
    assert (fit.df_resid, list(fit.coef)) == (197, ["(Intercept)", "x:flag[False]", "x:flag[True]"])
    assert list(fit.coef.values()) == approx(expected.params.tolist())
    assert fit.predict(frame) == approx(expected.predict())
    assert "flag[False]" in tallyhill.fit(frame, "y ~ flag", base={"flag": True}).coef
    assert "I(flag)" in tallyhill.fit(frame, "y ~ I(flag)").coef
    assert "flag" in tallyhill.fit(frame, "y").coef
