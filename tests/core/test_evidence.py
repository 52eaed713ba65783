"""Which pairs are chosen, and what is said about the rest."""

import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx
from scipy import stats

import tallyhill
from tallyhill import examples, fit_ga2m
from tallyhill.checks.verdict import verdict
from tallyhill.notes import InputError
from tallyhill.page.pairs.heatmap import heatmap
from tests.paths import DATA
from tools.bench.simulated import SHAPES, holiday_clicks, painted, painted_shape, wild_clicks, with_blanks

EXPECTED = json.loads((DATA / "grouped" / "expected.json").read_bytes())


def grouped(name):
    return pd.read_csv(DATA / "grouped" / f"{name}.csv")


def seeds(n):
    return map(np.random.default_rng, range(n))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_grouped_table_gets_its_pairs_from_the_search_and_the_verdict(name):
    found, expected = fit_ga2m(grouped(name), "count"), EXPECTED[name]
    chosen = list(map(set, found.pairs))
    assert all(set(pair) in chosen for pair in expected["must"])
    assert not any(set(pair) in chosen for pair in expected["never"])
    assert any("Poisson variance is assumed" in note for note in found.notes) == (
        expected["all_pairs"]["df"] < 3
    )
    terms = verdict(tallyhill.fit(grouped(name), "count")._fit).terms
    assert set(terms[-1].columns) in chosen if expected["must"] else not terms


def test_a_grouped_pairs_p_value_is_the_quasi_poisson_f_test():
    every, without = (
        smf.glm(f"count ~ {terms}", grouped("admissions"), family=sm.families.Poisson()).fit()
        for terms in ("(admit + gender + dept) ** 2", "admit * gender + gender * dept")
    )
    f = (without.deviance - every.deviance) / 5 / (every.pearson_chi2 / 5)
    assert fit_ga2m(grouped("admissions"), "count")._search.evidence[0, 2].p == approx(stats.f.sf(f, 5, 5))


@pytest.mark.slow
@pytest.mark.parametrize("name", SHAPES)
def test_painted_shapes_are_found_unless_one_is_a_multiple_of_the_other(name):
    found = [bool(fit_ga2m(painted_shape(rng, name), "count").pairs) for rng in seeds(20)]
    assert found.count(name != "hump and its double") >= 18


@pytest.mark.slow
def test_the_hill_and_valley_make_a_pair_and_blank_cells_make_none():
    assert fit_ga2m(pd.read_csv(DATA / "faults" / "hill_and_valley.csv"), "y").pairs == [("x", "group")]
    assert fit_ga2m(pd.read_csv(DATA / "faults" / "missing_cells.csv"), "y").pairs == []
    assert np.mean([bool(fit_ga2m(*with_blanks(rng, 500)).pairs) for rng in seeds(100)]) <= 0.05


@pytest.mark.slow
def test_two_wild_clicks_leave_the_first_examples_pair():
    assert sum(("price", "weekend") in fit_ga2m(wild_clicks(rng), "cups").pairs for rng in seeds(20)) >= 18


@pytest.mark.parametrize(
    ("weekend", "clicks", "pair"),
    [
        (0, [(8.5, 45), (7.5, 40)], ("price", "weekend")),
        (1, [(8.5, 45), (7.5, 40)], ("price", "weekend")),
        (0, [(6.2 + 0.35 * k, 32 + 4 * (k % 3)) for k in range(8)], ("price", "holiday")),
    ],
)
def test_high_holidays_on_the_stall(weekend, clicks, pair):
    price, cups = np.transpose(clicks)
    added = {
        "price": price,
        "cups": cups,
        "holiday": np.ones(len(cups)),
        "weekend": np.full(len(cups), weekend),
    }
    table = {
        c.name: np.append(c.values, added.get(c.name, np.full(len(cups), np.median(c.values))))
        for c in examples.load("stall").table.columns
    }
    assert {pair, ("price", "weekend")} <= set(fit_ga2m(table, "cups").pairs)


def test_no_pair_helps_is_said_only_when_one_could_have_shown():
    table = {"a": [*"ppqq"], "b": [*"uvuv"]}
    assert "Too few" in fit_ga2m(table, [2, 3, 4, 6]).stopped
    assert "No pair helps" in fit_ga2m(table, [200, 300, 400, 600]).stopped
    assert "a × b is suggestive" in fit_ga2m(table, [20, 30, 30, 25]).stopped
    assert fit_ga2m(table, [200, 300, 600, 400]).pairs == [("a", "b")]
    assert "No pair helps" in fit_ga2m(painted(np.random.default_rng(0), "twice"), "count").stopped


def test_a_chosen_pair_is_never_paler_than_another():
    for rng in seeds(5):
        cells = heatmap(fit_ga2m(holiday_clicks(rng), "cups")._search)["cells"]
        ordered = sorted(cells, key=lambda cell: cell["strength"])
        chosen = [cell["order"] is not None for cell in ordered]
        assert any(chosen) and chosen == sorted(chosen)


def test_a_forced_pair_of_noise_is_as_pale_as_noise():
    found = fit_ga2m(examples.load("stall").table, "cups", force=[("price", "holiday")])._search
    shades = {cell["verdict"]: cell["strength"] for cell in heatmap(found)["cells"]}
    assert shades["forced_in"] < 0.2 and shades["chosen"] > 0.8


def test_pairs_can_be_forced_and_excluded(command):
    options = ["--target", "count", "--force", "gender:admit", "--exclude", "admit:dept", "--json"]
    _, result, _ = command("ga2m", DATA / "grouped" / "admissions.csv", *options)
    assert result["pairs"] == [["admit", "gender"], ["gender", "dept"]]
    capped = fit_ga2m(grouped("admissions"), "count", max_pairs=0, force=[("admit", "gender")])
    assert capped.pairs == [("admit", "gender")] and "cap" in capped.stopped
    for force in (["admit"], [("admit", "admit")], [("admit", "nothing")], [("dept", "admit")]):
        with pytest.raises(InputError):
            fit_ga2m(grouped("admissions"), "count", force=force, exclude=[("admit", "dept")])
