"""One bad row or level is named, and leaves the diagnosis of the other rows as it would be without it."""

import io

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import stats

import tallyhill
from tallyhill.checks.outlier import likeliest_outlier
from tallyhill.export.tables import fitted_table
from tallyhill.glm.inference import notes
from tallyhill.report.fitted import Fitted
from tests.asking import Asker, said, scene_of
from tests.paths import DATA
from tools.bench.simulated import counts

COUNT_MODELS = ["poisson", "quasipoisson", "negbin", "zip", "zinb", "hurdle", "hurdle_negbin"]
X = np.linspace(-1, 1, 90)
GROUP = np.arange(90) % 3
FRAME = {"x": [-1, 1], "exposure": 1}


def table(name):
    return pd.read_csv(DATA / "faults" / f"{name}.csv")


def with_a_level_of_zeros(level):
    return counts(np.random.default_rng(0), 6 * np.exp(0.5 * X), 3, 0.2) * (level != GROUP)


@pytest.mark.parametrize("model", ["poisson", "quasipoisson", "negbin"])
def test_a_shape_that_rests_on_one_row_gives_way_to_that_row(model):
    formula = "visits ~ age + dose + region + offset(log(years))"
    found = tallyhill.fit(table("one_outlier"), formula, model=model).check()
    assert "Row 41 has the count 70" in found.text and found.add_terms == []


@pytest.mark.parametrize("model", ["poisson", "negbin"])
@pytest.mark.parametrize(("column", "value"), [("y", 120), ("y", 99999), ("y", 0), ("x", 9)])
def test_a_mistyped_cell_is_named(model, column, value):
    data = {"x": X.copy(), "y": counts(np.random.default_rng(0), 40 * np.exp(0.5 * X))}
    data[column][30] = value
    assert "Row 31 " in tallyhill.fit(data, "y", model=model).check().text


def test_a_finding_that_holds_without_the_outlier_comes_first():
    y = counts(np.random.default_rng(0), 20 * np.exp(X + X**2))
    y[45] *= 3
    assert tallyhill.fit({"x": X, "y": y}, "y").check().add_terms == ["x^2"]


def test_the_outlier_test_is_the_likelihood_ratio_of_a_fit_without_the_row():
    y = counts(np.random.default_rng(0), 5 * np.exp(0.5 * X))
    y[80] = 22
    design, others = sm.add_constant(X), np.arange(90) != 80
    whole, without = (sm.GLM(y[k], design[k], sm.families.Poisson()).fit() for k in (slice(None), others))
    found = likeliest_outlier(tallyhill.fit(X, y)._fit)
    assert (found.row, found.expected) == (80, approx(without.predict(design)[80], rel=1e-3))
    assert found.p == approx(90 * stats.chi2.sf(whole.deviance - without.deviance, 1), rel=1e-2)


@pytest.mark.slow
def test_huge_counts_have_no_false_outlier():
    assert tallyhill.fit(table("huge_counts"), "y", model="negbin").check().verdict == "fine"
    rng = np.random.default_rng(0)
    for _ in range(20):
        fitted = tallyhill.fit(X, counts(rng, 1e9 * np.exp(0.5 * X), 2), model="negbin")
        assert "Row" not in fitted.check().text


def test_one_rare_zero_leaves_rs_figures_and_the_overdispersion():
    """The figures are those of R 4.2.2: glm, glm.nb, and pscl's hurdle and zeroinfl."""
    fitted = tallyhill.fit(table("one_rare_zero"), "y ~ a + b + g")
    assert fitted.status == "no_mle" and fitted.coef["g[rare]"] is None
    aics = {"negbin": 2721.459857, "hurdle": 3374.310796, "zip": 3374.582851, "poisson": 3478.697430}
    assert fitted.compare() == approx(aics | {"hurdle_negbin": 2729.88794})
    assert fitted.predict()[1:3] == approx([10.45399789, 11.16629181])
    assert fitted.residuals()[1:3] == approx([0.1674313446, -3.9378654699])
    found = fitted.check()
    assert (found.verdict, found.use_model) == ("spread", "negbin") and "leave out 1 row" in found.text


def test_an_arm_with_no_falls_leaves_rs_aics():
    fitted = tallyhill.fit(table("level_all_zero"), "falls ~ `treatment arm` + offset(log(`person-years`))")
    assert [fitted.compare()[model] for model in ("poisson", "negbin")] == approx([186.1111566, 186.6508945])


@pytest.mark.slow
@pytest.mark.parametrize("level", [0, 2])
@pytest.mark.parametrize("model", COUNT_MODELS)
def test_the_diagnosis_is_that_of_the_table_without_the_level(model, level):
    data = pd.DataFrame({"x": X, "g": np.array(list("abc"))[GROUP], "y": with_a_level_of_zeros(level)})
    whole, others = (tallyhill.fit(rows, "y", model=model).check() for rows in (data, data[level != GROUP]))
    assert whole.verdict == others.verdict != "not_checked"
    assert whole.text.startswith(others.text) and whole.diagnostics == others.diagnostics


@pytest.mark.slow
@pytest.mark.parametrize("level", [0, 2])
@pytest.mark.parametrize("model", [*COUNT_MODELS, "logistic"])
def test_the_page_shows_the_other_rows_as_if_the_level_were_not_there(model, level):
    y, view = with_a_level_of_zeros(level), {"model": model, "added": (".",), "show_bands": True}
    whole, others = (scene_of(y[k], view, ["g"], x=X[k], g=GROUP[k]) for k in (slice(None), level != GROUP))
    ours, theirs = (Asker()("regression", scene, frame=FRAME)["final"] for scene in (whole, others))
    assert said(ours["equation"]) == f"Without 30 separated zeros: {said(theirs['equation'])}"
    assert None in ours["coef"]
    ours, theirs = (Asker()("residuals", scene, most=1500, also=None) for scene in (whole, others))
    assert np.array(ours["residuals"])[level != GROUP] == approx(theirs["residuals"], abs=1e-4)
    ours, theirs = (Asker()("probe", s, cells={"x": 0.5, "g": 1.0}, exposure=1.0) for s in (whole, others))
    assert ours["predicted"]["mean"] == approx(theirs["predicted"]["mean"], rel=1e-4)
    assert ours["predicted"]["interval"] == approx(theirs["predicted"]["interval"], rel=0.1)
    at_level = Asker()("probe", whole, cells={"g": float(level)}, exposure=1.0)
    assert at_level["predicted"] is None and "g[" in said(at_level["notes"])[0]


def with_every_zero_in_the_largest_level(model):
    group = np.minimum(np.arange(90) % 4, 2)
    y = (1 + counts(np.random.default_rng(0), 6 * np.exp(0.5 * X))) * (group != 2)
    return scene_of(y, {"model": model, "added": (".",)}, ["g"], x=X, g=group)


def test_the_curve_is_not_drawn_for_a_level_of_zeros():
    curves = Asker()("regression", with_every_zero_in_the_largest_level("poisson"), frame=FRAME)["final"][
        "curves"
    ]
    assert np.min(curves) > 1


def test_no_remark_denies_the_zeros_of_a_level():
    models = Asker()("compare", with_every_zero_in_the_largest_level("poisson"), frame=FRAME)["models"]
    hurdle = next(row for row in models if row["model"] == "hurdle")
    assert said(hurdle["remark"]).startswith("Without 44 separated zeros: No count is zero")
    refusal = Asker().reply("probe", with_every_zero_in_the_largest_level("logistic"), cells={}, exposure=1.0)
    assert "Without 44 separated zeros: There is no maximum-likelihood estimate" in said(refusal["error"])


@pytest.mark.parametrize(("model", "words"), [("logistic", "by g[2], so"), ("hurdle", "along g[2] (sep")])
def test_only_the_level_that_holds_every_zero_is_said_to_separate_them(model, words):
    assert words in " ".join(map(str, notes(Fitted(with_every_zero_in_the_largest_level(model)).fit)))


def test_zeros_that_x_itself_separates_have_no_curve():
    scene = scene_of([0, 0, 0, 7, 9, 8], x=[-1, -0.5, 0, 1, 1, 1])
    assert Asker()("regression", scene, frame=FRAME)["final"] is None


def test_the_downloaded_table_has_the_other_rows_fitted_values():
    y, others = with_a_level_of_zeros(2), GROUP != 2
    scene = scene_of(y, {"added": (".",)}, ["g"], x=X, g=GROUP)
    ours = pd.read_csv(io.BytesIO(fitted_table(scene, Fitted(scene).fit)))
    design = sm.add_constant(np.column_stack([X, GROUP == 1]))
    theirs = sm.GLM(y[others], design[others], sm.families.Poisson()).fit()
    assert ours["fitted"].to_numpy()[others] == approx(theirs.mu)


@pytest.mark.parametrize("seed", [1, 3, 8, 17, 19])
def test_a_huge_count_is_named_though_the_curves_can_bend_to_it(seed):
    rng = np.random.default_rng(seed)
    x, z = rng.uniform(0, 1, (2, 80))
    y = rng.poisson(np.exp(1 + x))
    y[20] = 300
    notes = tallyhill.fit_ga2m({"x": x, "z": z}, y).notes
    assert [note.split(":")[0] for note in notes] == ["Row 21 is an outlier"]


@pytest.mark.parametrize(
    ("counts", "named", "aic"),
    [([0, 0, 3, 5, 2, 4, 7, 6], "g[a]:h[u], so", 29.07882), ([0, 0, 0, 0, 2, 4, 7, 6], "g[a], so", 22.10102)],
)
def test_a_cell_of_zeros_is_named_unless_its_whole_level_is(counts, named, aic):
    fit = tallyhill.fit({"g": list("aaaabbbb"), "h": list("uuvvuuvv"), "y": counts}, "y ~ g * h")
    assert f"every count is 0 for {named}" in fit.notes[0]
    assert fit.aic == pytest.approx(aic, abs=1e-5)  # R's
