"""The probe, the residuals' view, rows that are set aside, and the table that holds their figures."""

import csv
import io
import json
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from tallyhill.export import tables
from tallyhill.formula import Model
from tallyhill.notes import InputError
from tallyhill.report.fitted import Fitted
from tallyhill.scene import storage
from tests.asking import Asker, example, said, scene_of
from tests.oracles import poisson_prediction_interval

X = np.arange(1.0, 11)
COUNTS = np.array([1, 0, 3, 2, 30, 5, 9, 8, 14, np.nan])
SCENE = replace(scene_of(COUNTS, x=X), aside=(4,))
KEPT = [0, 1, 2, 3, 5, 6, 7, 8]
THEIRS = sm.GLM(COUNTS[KEPT], sm.add_constant(X[KEPT]), sm.families.Poisson()).fit(tol=1e-13)


def probed(scene, **cells):
    return Asker()("probe", scene, cells=cells, exposure=1.0)


@pytest.mark.parametrize(("x", "is_beyond"), [(4.5, False), (9.0, False), (9.5, True)])
def test_the_probe_gives_statsmodels_prediction_and_scipys_distribution(x, is_beyond):
    probe, theirs = probed(SCENE, x=x), THEIRS.get_prediction([1, x])
    ours, mean = probe["predicted"], theirs.predicted_mean[0]
    assert [ours["eta"], ours["mean"], ours["zero"]] == approx([np.log(mean), mean, np.exp(-mean)])
    assert ours["interval"] == approx(theirs.conf_int()[0])
    mixture = poisson_prediction_interval([np.log(mean)], theirs.linpred.se_mean)
    assert ours["count"] == approx(mixture.ravel(), abs=1)
    assert ("beyond the data" in " ".join(said(probe["notes"]))) == is_beyond
    (blank,) = probe["blank"]["listed"]
    assert (blank["row"], blank["mean"]) == (9, approx(THEIRS.predict([1, 10])[0]))


def test_the_probe_says_why_it_has_no_prediction():
    groups = replace(scene_of([1, 2, 3, 4, 5], categorical=["g"], g=[1, 1, 5, 5, 7]), aside=(4,))
    assert probed(groups, g=5.0)["predicted"]["mean"] == approx(3.5)
    assert said(probed(groups, g=7.0)["notes"]) == ["The fit has not seen this level of g."]
    assert "too large" in said(probed(SCENE, x=1e9)["notes"])[0]
    doctors = example("doctors")
    assert "above 0" in said(probed(doctors, **{doctors.named("exposure")[0]: 0.0})["notes"])[0]


@pytest.mark.slow
@pytest.mark.parametrize("model", get_args(Model))
@pytest.mark.parametrize("name", ["zeros", "insurance"])
def test_every_model_has_a_probe_and_residuals_or_says_that_it_has_no_fit(name, model):
    ask, scene = Asker(), example(name, model=model)
    probe = ask.reply("probe", scene, cells={}, exposure=100.0)
    residuals = ask.reply("residuals", scene, most=1500, also=None)
    if ask("regression", scene, frame={"x": [0, 1], "exposure": 1})["status"] == "no_mle":
        assert probe["error"]["key"] == residuals["error"]["key"] == "points.no_fit"
    else:
        predicted = probe["result"]["predicted"]
        assert predicted["interval"][0] < predicted["mean"] < predicted["interval"][1]
        assert len(residuals["result"]["rows"]) == len(scene.table)


@pytest.mark.parametrize(
    "terms",
    [
        "log(x) * factor(g)",
        "x + offset(log(t))",
        "log(t) + offset(log(t))",
        "factor(g) + offset(log(t / 10) + x)",
    ],
)
def test_the_probe_follows_a_formula_without_the_row_set_aside(terms):
    columns = {"x": X / 10, "g": np.array([1, 4] * 5), "t": np.array([3, 1, 4, 1, 5, 9, 2, 6, 5, 3])}
    scene = replace(scene_of(COUNTS, {"formula": f"cases ~ {terms}"}, **columns), aside=(4,))
    x, g, t = columns.values()
    design, offset = {
        "log(x) * factor(g)": ([np.log(x), g, np.log(x) * g], 0 * x),
        "x + offset(log(t))": ([x], np.log(t)),
        "log(t) + offset(log(t))": ([np.log(t)], np.log(t)),
    }.get(terms, ([g], np.log(t / 10) + x))
    design = sm.add_constant(np.column_stack(design))
    theirs = sm.GLM(COUNTS[KEPT], design[KEPT], sm.families.Poisson(), offset=offset[KEPT]).fit()
    expected = theirs.predict(design, offset=offset)
    assert probed(scene)["blank"]["listed"][0]["mean"] == approx(expected[9])
    assert probed(scene)["predicted"] is not None
    assert probed(scene, x=0.5, g=1.0, t=5.0)["predicted"]["mean"] == approx(expected[4])
    assert Asker()("residuals", scene, most=99, also=None)["rows"] == KEPT
    assert scene.dataset_by_roles().rows.tolist() == KEPT


def test_a_sample_of_residuals_keeps_the_outlier_and_the_selected_row():
    counts = np.where(np.arange(500) == 123, 90, np.arange(500) % 5)
    found = Asker()("residuals", scene_of(counts, x=np.arange(500)), most=20, also=77)
    assert {77, 123} <= set(found["rows"]) and len(found["rows"]) < 30 and found["foremost"] == 123


def test_the_exported_table_has_each_rows_figures():
    content = tables.fitted_table(SCENE, Fitted(SCENE).fit)
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    column = {name: np.array([float(row[name] or "nan") for row in rows]) for name in rows[0]}
    pull = THEIRS.get_influence()
    for name, theirs in {
        "fitted": THEIRS.mu,
        "pearson_residual": THEIRS.resid_pearson,
        "deviance_residual": THEIRS.resid_deviance,
        "leverage": pull.hat_matrix_diag,
        "cooks_distance": pull.cooks_distance[0],
    }.items():
        assert column[name][KEPT] == approx(theirs) and np.isnan(column[name][[4, 9]]).all()
    assert column["predicted"] == approx(THEIRS.predict(sm.add_constant(X)))
    assert column["set_aside"].tolist() == [0, 0, 0, 0, 1, 0, 0, 0, 0, 0]


def test_a_row_set_aside_is_counted_and_kept_in_a_link():
    reopened = storage.from_link(storage.to_link(SCENE))
    assert reopened.dataset().rows.tolist() == KEPT
    assert list(map(str, reopened.dataset().notes)) == [
        "One row is set aside, and left out of the fit.",
        "1 row is left out because “cases” is missing.",
    ]


@pytest.mark.parametrize("aside", [[10], [-1], [1.5], [True], "1", None])
def test_a_scene_that_sets_aside_no_real_row_is_refused(aside):
    document = json.loads(storage.to_file(SCENE))
    document["columns"][0]["aside"] = aside
    with pytest.raises(InputError, match="aside"):
        storage.from_file(json.dumps(document).encode())
