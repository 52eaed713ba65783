"""What the lessons quote and claim, against SciPy, statsmodels and a calculator."""

import math

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy import stats

import tallyhill
from tallyhill import examples, lessons
from tallyhill.checks.arrivals import Watch
from tallyhill.ga2m.held_out import of_stages
from tallyhill.lessons.facts import Facts
from tallyhill.report.fast import COUNTS, MEAN
from tallyhill.report.fitted import FittedScene
from tallyhill.report.searched import find_pairs, folds_of
from tallyhill.scene.document import from_document, to_document
from tallyhill.steps import finish
from tallyhill.strict_json import plain

LESSONS = {lesson["id"]: lesson["steps"] for lesson in lessons.load_all()}


def done(lesson, number, **doing):
    """The facts of a step once its task has changed the view."""
    step = LESSONS[lesson][number - 1]
    document = plain(to_document(examples.load(step["example"])))
    for staging in plain([step, *step["show_me"]]):
        document["view"] |= staging.get("view", {})
    scene = from_document(document)
    return Facts(FittedScene(scene), finish(find_pairs(scene)), doing)


def frame(name):
    columns = examples.load(name).table.columns
    return pd.DataFrame(
        {c.name: np.array(c.levels)[c.values.astype(int)] if c.levels else c.values for c in columns}
    )


def glm(table, formula, **options):
    return smf.glm(formula, table, family=sm.families.Poisson(), **options).fit()


def number(text):
    return float(text.replace(",", "").replace("−", "-"))


def test_the_poisson_lesson_quotes_the_tally_and_scipys_chance():
    facts, counts = (
        done("poisson", 1, arrival_rate=3, minutes=1000, seed=1),
        Watch(3, 1000, 1).counts.tolist(),
    )
    assert facts["chance_of_rate"] == pytest.approx(stats.poisson.pmf(3, 3))
    assert [
        facts[name] for name in ("minutes_at_rate", "quiet_minutes", "fewest_arrivals", "most_arrivals")
    ] == [counts.count(3), counts.count(0), min(counts), max(counts)]
    assert (facts["arrivals_mean"], facts["arrivals_variance"]) == (
        f"{stats.tmean(counts):.2f}",
        f"{stats.tvar(counts):.2f}",
    )
    means = glm(frame("aids"), "cases ~ quarter").mu
    for end, mean in (("lowest", means.min()), ("highest", means.max())):
        assert facts[f"{end}_fitted"] == pytest.approx(mean)
        assert facts[f"{end}_sd"] == f"{math.sqrt(float(f'{mean:.3g}')):.1f}"


def test_each_of_the_last_five_counts_has_scipys_probability_which_is_under_a_tenth():
    aids = frame("aids")
    fitted = glm(aids, "cases ~ quarter")
    for row in range(9, 14):
        facts, chance = done("likelihood", 1, pointed=row), stats.poisson.pmf(aids.cases[row], fitted.mu[row])
        assert (facts["pointed_count"], facts["pointed_mean"]) == (aids.cases[row], f"{fitted.mu[row]:.1f}")
        assert facts["pointed_x"] == aids.quarter[row]
        assert number(facts["pointed_probability"]) == float(f"{chance:.2g}") < 0.1
        assert number(facts["pointed_log"]) == round(math.log(chance), 1)
        assert number(facts["pointed_log"]) == round(math.log(number(facts["pointed_probability"])), 1)
    assert facts["loglik"] == pytest.approx(fitted.llf)


def test_a_calculator_confirms_the_ratio_for_ten_years():
    facts, doctors = done("ratio", 2), frame("doctors")
    fitted = glm(doctors, "deaths ~ age + smoker", exposure=doctors.person_years)
    ten_years = f"{math.exp(10 * fitted.params['age']):.3g}"
    assert f"{number(facts['ratio_in_full']) ** 10:.3g}" == f"{facts['ratio_for_ten']:.3g}" == ten_years
    rise = math.exp(fitted.params["age"]) - 1
    assert (facts["rise_for_ten"], facts["ten_rises"]) == (f"{(1 + rise) ** 10 - 1:.0%}", f"{10 * rise:.0%}")
    assert done("ratio", 1)["group_ratio"] == pytest.approx(math.exp(fitted.params["smoker[T.yes]"]))


@pytest.mark.parametrize(
    ("step", "table", "without", "term"),
    [
        (1, "stall", "cups ~ price + weekend", "price:weekend"),
        (2, "stall", "cups ~ price * weekend", "holiday"),
        (3, "admissions", "count ~ admit + gender + dept", "admit:gender"),
        (4, "admissions", "count ~ admit * dept + gender * dept", "admit:gender"),
    ],
)
def test_the_tests_lesson_quotes_statsmodels_deviances(step, table, without, term):
    facts, smaller, larger = (
        done("tests", step),
        *(glm(frame(table), f) for f in (without, f"{without} + {term}")),
    )
    drop = smaller.deviance - larger.deviance
    p = stats.chi2.sf(drop, 1)
    assert (facts["deviance"], facts["df"]) == (f"{larger.deviance:,.2f}", larger.df_resid)
    assert facts["weakest_drop"] == f"{drop:.2f}"
    assert facts["weakest_p"].split()[1:] == (["<", "0.0001"] if p < 1e-4 else ["=", f"{p:.3g}"])


def test_the_deviance_that_the_first_test_removes_is_that_of_the_one_term_added():
    step = LESSONS["tests"][0]
    before, after = step["view"]["added"], step["show_me"][0]["view"]["added"]
    assert after[:-1] == before


def test_the_overshoot_is_shown_at_the_rate_that_the_question_names():
    crawl, overshoot = done("climb", 1), done("climb", 2)
    assert overshoot["learning_rate"] == pytest.approx(25 * crawl["learning_rate"])
    assert (crawl["outcome"], overshoot["outcome"]) == ("crawls", "oscillates")


def test_sunshine_and_temperature_both_matter_and_the_search_too_says_that_no_pair_helps():
    facts, table = done("pairs", 4), frame("correlated")
    assert facts["correlation"] == pytest.approx(stats.pearsonr(table.sunshine, table.temperature)[0])
    assert glm(table, "swimmers ~ sunshine + temperature").pvalues.iloc[1:].max() < 0.001
    assert (facts["pairs"], facts.search.found.stopped.key) == (0, "ga2m.none_helps")


def test_the_story_of_the_admissions_is_the_tables():
    table = frame("admissions")

    def share(rows):
        return rows[rows.admit == "Admitted"]["count"].sum() / rows["count"].sum()

    men, women = (table[table.gender == gender] for gender in ("Male", "Female"))
    assert share(women) < 1 / 3 < 0.44 < share(men) < 0.5
    assert share(women[women.dept == "A"]) > share(men[men.dept == "A"])
    ease = table.dept.map({dept: share(rows) for dept, rows in table.groupby("dept")})
    assert np.average(ease[women.index], weights=women["count"]) < np.average(
        ease[men.index], weights=men["count"]
    )
    left = glm(table, "count ~ (admit + gender + dept) ** 2").resid_deviance ** 2
    assert left[table.dept == "A"].sum() > left.sum() / 2


def test_the_bikes_driest_hours_are_one_wet_day_and_the_model_has_learned_them():
    facts, dry = done("gam", 3), frame("bikes").query("hum == 0")
    assert facts["rows_at_least_x"] == len(dry) and dry.day.nunique() == 1
    assert dry.weathersit.str.contains("rain").mean() > 0.8
    assert facts["factor_at_least_x"] < 0.6


def test_a_calculator_confirms_every_points_product():
    facts = done("gam", 4)
    for row in range(120):
        facts.doing["selected"] = row
        factors = [number(text) for text in facts["selected_factors"].split(" × ")]
        assert f"{math.prod(factors):.3g}" == f"{facts['selected_prediction']:.3g}"
        assert len(factors) == 6 and factors[4] == pytest.approx(1, abs=0.01), "holiday's"


def test_the_worked_case_is_quoted_as_brute_force_has_it():
    def blocks(across, up):
        halves = np.split(COUNTS - MEAN, [across + 1])
        return [block for half in halves for block in np.split(half, [up + 1], axis=1)]

    gains = {cut: sum(b.sum() ** 2 / (MEAN * b.size) for b in blocks(*cut)) for cut in np.ndindex(3, 3)}
    facts = done("fast", 1, worked={"stage": "lookups", "at": (1, 1)})
    assert [number(text) for text in facts["worked_sums"]] == [block.sum() for block in blocks(1, 1)]
    assert facts["worked_best_gain"] == pytest.approx(max(gains.values()))
    assert facts["worked_middle_gain"] == pytest.approx(gains[1, 1])
    assert all(len(np.unique(np.sign(block))) == 1 for block in blocks(*max(gains, key=gains.get)))


def test_the_true_pairs_best_gain_is_that_of_a_search_through_the_rows():
    facts, stall = done("fast", 3), frame("stall")
    means = facts.search.found.additive.mean
    rows = pd.DataFrame({"residual": stall.cups - means, "weight": means})

    def gain(cut):
        leaves = rows.groupby([stall.price < cut, stall.weekend]).sum()
        return (leaves.residual**2 / leaves.weight).sum()

    best = max(map(gain, facts.search.found.model.features[0].coarse.edges[1:-1]))
    assert facts["best_gain"] == pytest.approx(best) and f"{best:.3g}" == "75"


def test_every_step_can_be_shown_every_check_has_a_hint_and_no_position_is_always_right():
    for lesson in lessons.load_all():
        steps = lesson["steps"]
        assert lesson["ending"] and all(step["shows"] for step in steps)
        # A student's own code is the one task that is neither checked nor done for them.
        assert all(step.get("show_me") or step["tab"] == "code" for step in steps)
        assert all("hint" in condition for step in steps for condition in step.get("check", []))
        assert len({step["answer"]["right"] for step in steps}) > 1, lesson["id"]


SLIDER = [1e12, 1e4, 1e3, 100, 10, 1, 0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6, 0]


def deviances_by_scipy(name, smoothing):
    """Fitted and held out, from the API's predictions. Each fold is fitted from its own rows alone."""
    table = frame(name)

    def deviance(train, test):
        means = tallyhill.fit_ga2m(train, "moths", smoothing=smoothing).predict(test)
        return (
            2 * (stats.poisson.logpmf(test.moths, test.moths) - stats.poisson.logpmf(test.moths, means)).sum()
        )

    tests = folds_of(examples.load(name)).tests
    return deviance(table, table), sum(deviance(table[~test], table[test]) for test in tests)


@pytest.mark.slow
@pytest.mark.parametrize(("step", "name"), [(1, "moths"), (3, "steady"), (4, "traps")])
def test_the_overfitting_lesson_quotes_scipys_deviances(step, name):
    facts, free, chosen = done("overfitting", step), *(deviances_by_scipy(name, s) for s in (0, 1))
    quoted = ("fitted_deviance", "held_out_deviance", "fitted_at_mark", "held_out_at_mark")
    assert [facts[fact] for fact in quoted] == [f"{abs(value):.1f}" for value in (*free, *chosen)]
    assert free[0] < chosen[0] and free[1] > chosen[1]
    assert facts["held_out_rise"] == f"{free[1] / chosen[1] - 1:.0%}"


@pytest.mark.slow
def test_along_the_slider_the_fitted_deviance_keeps_falling_and_the_held_out_turns_at_the_mark():
    fitted, held_out = np.array([deviances_by_scipy("moths", smoothing) for smoothing in SLIDER]).T
    assert (np.diff(fitted) < 0.01).all()
    assert SLIDER[held_out.argmin()] == 1
    facts = done("overfitting", 2)
    assert (facts["held_out_deviance"], facts["held_out_if_straight"]) == (
        f"{held_out.min():.1f}",
        f"{held_out[0]:.1f}",
    )
    assert 0.7 < held_out[-1] / held_out.min() - 1 < 0.8, "about three quarters more"
    assert done("overfitting", 4)["held_out_ratio"] < 1.15, "a much smaller share"


@pytest.mark.slow
def test_on_the_bikes_curves_and_then_pairs_are_better_on_held_out_hours():
    scene = examples.load("bikes")
    stages = finish(of_stages(folds_of(scene), FittedScene(scene).fit, 1)).stages
    assert [(each.stage, each.is_better) for each in stages[2:]] == [("gam", True), ("ga2m", True)]


def test_the_gam_puts_half_the_nests_in_the_empty_quarters_and_the_pair_takes_them_away():
    nests, facts = frame("nests"), done("map", 2)
    is_off = (nests.east <= 6) != (nests.north <= 6)
    gam, ga2m = (tallyhill.fit_ga2m(nests, "nests", max_pairs=n).predict(nests)[is_off].sum() for n in (0, 1))
    quoted = [facts[f"{name}_off_diagonal"] for name in ("count", "gam", "ga2m")]
    assert quoted == [nests.nests[is_off].sum(), round(gam), round(ga2m)]
    assert quoted[0] <= 3 and gam > 50 and ga2m < gam / 5
    assert glm(nests, "nests ~ C(east) + C(north)").mu[is_off].sum() > 50, "no curves could do that"


def test_the_map_of_chance_has_clumps_and_an_almost_flat_fit():
    nests, facts = frame("chance"), done("map", 4)
    means = tallyhill.fit_ga2m(nests, "nests").predict(nests)
    assert facts["pairs"] == 0 and means.max() < 1.05 * means.min()
    assert (facts["largest_count"], (nests.nests == nests.nests.max()).sum()) == (nests.nests.max(), 1)
    assert facts["poisson_zeros"] == pytest.approx(np.exp(-glm(nests, "nests ~ east + north").mu).sum())
