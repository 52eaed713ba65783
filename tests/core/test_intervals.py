"""Profile intervals, robust standard errors, and what the coefficients say."""

import math

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import optimize, special, stats

import tallyhill
from tallyhill.glm.inference import estimates
from tallyhill.glm.intervals.profile import profile_intervals
from tallyhill.glm.intervals.region import region_outline
from tallyhill.report.fitted import Fitted, FittedScene
from tallyhill.report.meaning import meaning, unit_of
from tests.asking import Asker, example, said, scene_of
from tools.bench.intervals import coverage

RNG = np.random.default_rng(3)
X, W = RNG.uniform(10, 20, 60), RNG.normal(size=60)
Y = RNG.negative_binomial(4, 4 / (4 + np.exp(0.15 * X + 0.3 * W - 0.5))) * (RNG.random(60) > 0.2)
DESIGN = np.column_stack([np.ones(60), X, W])
CHI2 = stats.chi2.ppf(0.95, 1)


def scene(model, **view):
    return scene_of(Y, {"model": model, "added": (".",), **view}, x=X, w=W)


def glm(ours, design=DESIGN, offset=None):
    families = sm.families
    family = {"logistic": families.Binomial(), "ols": families.Gaussian()}.get(
        ours.spec.model, families.Poisson()
    )
    if ours.spec.model == "negbin":
        family = families.NegativeBinomial(alpha=1 / ours.theta)
    return sm.GLM(ours.response, design, family, offset=offset).fit(tol=1e-13)


@pytest.mark.parametrize("model", ["poisson", "quasipoisson", "negbin", "logistic"])
def test_a_refit_with_the_coefficient_held_at_either_end_loses_the_critical_deviance(model):
    ours = Fitted(scene(model)).fit
    whole = glm(ours)
    scale = whole.pearson_chi2 / whole.df_resid if model == "quasipoisson" else 1
    for j, (low, high) in enumerate(profile_intervals(ours)):
        assert low < whole.params[j] < high
        for end in (low, high):
            held = glm(ours, np.delete(DESIGN, j, axis=1), end * DESIGN[:, j])
            assert (held.deviance - whole.deviance) / scale == approx(CHI2, rel=1e-6)


def test_a_zero_part_is_refitted_too():
    ours = Fitted(scene("zip", zero_terms=())).fit

    def loss(rest, slope):
        rate, share = np.exp(rest[0] + slope * (X - 15) + rest[1] * W), special.expit(rest[2])
        return -np.log(share * (Y == 0) + (1 - share) * stats.poisson.pmf(Y, rate)).sum()

    for end in profile_intervals(ours)[1]:
        least = optimize.minimize(loss, [1.7, 0.3, -1], args=(end,)).fun
        assert 2 * (least + ours.log_likelihood) == approx(CHI2, rel=1e-6)


def test_with_theta_and_a_zero_part_the_depth_allows_for_a_small_table():
    ours = Fitted(scene("zinb", zero_terms=())).fit

    def loss(rest, slope):
        rate, theta = np.exp(rest[0] + slope * (X - 15) + rest[1] * W), np.exp(rest[3])
        share, count = special.expit(rest[2]), stats.nbinom.pmf(Y, theta, theta / (theta + rate))
        return -np.log(share * (Y == 0) + (1 - share) * count).sum()

    for end in profile_intervals(ours)[1]:
        least = optimize.minimize(loss, [1.7, 0.3, -1, 1], args=(end,)).fun
        assert 2 * (least + ours.log_likelihood) == approx(stats.f.ppf(0.95, 1, 57) * 60 / 57, rel=1e-6)


def test_a_vast_dispersion_puts_the_ends_on_the_hills_straight_flanks():
    """So far out, the line pivots on the first or the last row, and ℓ falls by Σ y |x − pivot| a unit of slope."""
    x, y = np.arange(1, 11), np.array([1, 0, 2, 3, 2, 4, 3, 5, 7, 1e6])
    ours = tallyhill.fit({"x": x, "y": y}, "y", model="quasipoisson")
    depth = CHI2 / 2 * ours.dispersion
    low, high = -depth / (y @ (x - 1)), depth / (y @ (10 - x))
    assert ours.intervals("profile") == {"(Intercept)": approx((-10 * high, -low)), "x": approx((low, high))}


def test_least_squares_gets_its_t_interval():
    assert profile_intervals(Fitted(scene("ols")).fit) == approx(sm.OLS(Y, DESIGN).fit().conf_int())


@pytest.mark.parametrize("empty", [0, 1])
def test_a_level_of_zeros_has_one_finite_end(empty):
    """Given the total of 12, the empty level's share is binomial, with likelihood (1 + ratio)⁻¹²."""
    level = np.array([0, 0, 0, 1, 1, 1])
    ours = Fitted(scene_of(np.array([3, 4, 5] * 2) * (level != empty), categorical=["g"], g=level)).fit
    end = math.log(math.expm1(CHI2 / 2 / 12))
    assert profile_intervals(ours)[1] == approx([-math.inf, end] if empty else [-end, math.inf])


@pytest.mark.parametrize("model", ["poisson", "quasipoisson", "logistic", "ols"])
def test_robust_errors_are_hc0(model):
    ours = Fitted(scene(model)).fit
    expected = glm(ours).model.fit(tol=1e-13, cov_type="HC0").bse
    assert [each.se for each in estimates(ours, robust=True)] == approx(expected, rel=1e-6)


def drawn(shown):
    return Asker()("regression", shown, frame={"x": [10, 20], "exposure": 1})


@pytest.mark.parametrize("raw", [False, True])
@pytest.mark.parametrize("model", ["poisson", "quasipoisson", "ols"])
def test_the_edge_of_a_slices_region_is_rejected_at_five_percent_with_the_rest_refitted(model, raw):
    ours = Fitted(scene(model)).fit
    whole, other = glm(ours), W if raw else W - W.mean()
    for place in region_outline(ours, 1, raw)[::4]:
        beta = ours.to_real_units @ [*place, ours.coefficients[2]]
        rise = glm(ours, other, DESIGN @ beta).deviance - whole.deviance
        p = (
            stats.chi2.sf(rise, 2)
            if model == "poisson"
            else stats.f.sf(rise / 2 / (whole.pearson_chi2 / 57), 2, 57)
        )
        assert p == approx(0.05, abs=0.001)
    assert said(drawn(scene(model, profile=True))["hill"]["region"]["label"]) == "95% region"


@pytest.mark.slow
@pytest.mark.parametrize(
    "model", ["poisson", "quasipoisson", "negbin", "zip", "zinb", "hurdle", "hurdle_negbin"]
)
def test_intervals_cover_in_tables_of_ten_rows(model):
    found = coverage(model, n=10, correlation=0.9, samples=60, of_coefficients=False)
    assert found["mean"] >= 0.9
    assert 0.92 <= found["adjusted"] <= 0.97


def test_a_ratio_is_for_a_step_that_suits_its_column():
    shown = scene_of(Y, income=X * 10_000)
    row, expected = drawn(shown)["coefficients"][1], sm.Poisson(Y, DESIGN[:, :2]).fit(disp=0)
    assert said(row["unit"]) == "per 10,000"
    assert row["ratio"] == approx(np.exp([expected.params[1], *expected.conf_int()[1]]))
    assert Asker()("profile", shown)[1]["ratio"] == approx(row["ratio"][1:], rel=0.002)


def test_equal_levels_are_called_the_same():
    row = drawn(scene_of([3, 5, 4, 4], categorical=["g"], g=[0, 0, 1, 1]))["coefficients"][1]
    assert said(row["words"]) == "For g = 1 against 0, the expected count is the same."


def test_each_zero_part_says_what_it_is_the_chance_of():
    def words(model):
        rows = drawn(scene(model, zero_terms=()))["coefficients"]
        return said(rows[-1]["words"]), rows[-1]["estimate"]

    assert f"a count above 0: {100 * np.mean(Y > 0):.3g}% of rows" in words("hurdle")[0]
    sentence, log_odds = words("zip")
    assert f"{100 * special.expit(log_odds):.3g}% of rows" in sentence and "more zeros" in sentence


def test_a_product_is_read_in_its_main_effects_unit_and_a_nested_slope_is_not_called_a_difference():
    def rows(formula):
        fitted = FittedScene(example("stall", formula=formula)).fit
        return [(unit_of(fitted, each).size, str(meaning(fitted, each))) for each in estimates(fitted)]

    _, (main, _), _, (product, says) = rows("cups ~ log(price) * weekend")
    assert main == product == np.log(2) and "changes with" in says
    assert "not a difference" in rows("cups ~ weekend / price")[-1][1]
