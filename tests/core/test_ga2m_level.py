"""The test of a pair holds its level with tiny expected counts and with outliers, and the outliers are named."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tallyhill import examples, fit_ga2m
from tallyhill.report.searched import find_pairs
from tallyhill.steps import finish
from tests.paths import DATA
from tools.bench.simulated import MAPS, one_outlier, sparse_map, wide_exposures

ADDITIVE_MAPS = ("round cluster", "four corners", "stripe", "chance")


def seeds(n):
    return map(np.random.default_rng, range(n))


@pytest.mark.slow
@pytest.mark.parametrize("name", MAPS)
def test_a_sparse_map_keeps_a_pair_unless_it_is_a_product_of_its_margins(name):
    share = np.mean([bool(fit_ga2m(*sparse_map(rng, name)).pairs) for rng in seeds(100)])
    assert share <= 0.06 if name in ADDITIVE_MAPS else share >= 0.95


@pytest.mark.slow
def test_exposures_of_very_different_sizes_make_no_pair():
    assert not fit_ga2m(pd.read_csv(DATA / "cases" / "wide_exposures.csv"), "y", exposure="e").pairs
    fits = [fit_ga2m(*wide_exposures(rng), exposure="exposure") for rng in seeds(100)]
    assert np.mean([bool(fit.pairs) for fit in fits]) <= 0.06


@pytest.mark.slow
def test_one_huge_count_makes_no_pair():
    assert np.mean([bool(fit_ga2m(*one_outlier(rng, 99_999)).pairs) for rng in seeds(60)]) <= 0.06


@pytest.mark.parametrize("count", [9999, 99_999])
def test_the_command_names_an_outlier(command, count):
    _, result, _ = command("ga2m", DATA / "cases" / f"one_{count}.csv", "--target", "y", "--json")
    assert result["pairs"] == [] and result["n"] == 300
    assert [note.split(", where")[0] for note in result["notes"]] == [
        f"Row 1 is an outlier: its count is {count:,}"
    ]


def test_outliers_that_mask_each_other_are_named_by_their_rows_in_the_table_and_stay_in_the_fit():
    columns, y = one_outlier(np.random.default_rng(0), 9999)
    y[[1, 40]] = np.nan, 9999
    fit = fit_ga2m(columns, y)
    assert {note.split(" is")[0] for note in fit.notes if "outlier" in note} == {"Row 1", "Row 41"}
    assert np.delete(fit.predict(columns), 1).sum() == approx(np.nansum(y))


def test_the_doctors_name_the_row_that_hides_their_pair():
    table = pd.read_csv(DATA / "counts" / "doctors.csv")
    table.loc[10] = {"age": 55, "smoker": "yes", "person_years": 2500, "deaths": 50}
    stopped = fit_ga2m(table, "deaths", exposure="person_years").stopped
    assert stopped.startswith("Row 11 prevents telling whether age × smoker helps")


@pytest.mark.slow
@pytest.mark.parametrize("count", [0, 600, 99_999])
def test_the_admissions_keep_their_pairs_or_name_the_row_that_hides_one(count):
    table = pd.read_csv(DATA / "grouped" / "admissions.csv")
    for cell in range(0, 24, 2):
        fit = fit_ga2m(pd.concat([table, table.iloc[[cell]].assign(count=count)]), "count")
        is_kept = set(fit.pairs) == {("admit", "dept"), ("gender", "dept")}
        assert is_kept or fit.stopped.startswith("Row 25 prevents telling")


@pytest.mark.parametrize("name", ["stall", "doctors", "admissions", "insurance", "ships", "aids", "spread"])
def test_no_row_of_an_example_is_blamed(name):
    found = finish(find_pairs(examples.load(name))).found
    assert not {note.key for note in [found.stopped, *found.notes]} & {"ga2m.outlier", "ga2m.row_prevents"}


@pytest.mark.slow
@pytest.mark.parametrize("n", [40, 120])
def test_the_long_tail_of_overdispersed_counts_seldom_passes_for_an_outlier(n):
    def names_a_row(rng):
        x, z = rng.random((2, n))
        y = rng.poisson(np.exp(2 + 2 * np.sin(6 * x) + z) * rng.gamma(2, 0.5, n))
        return any("outlier" in note for note in fit_ga2m({"x": x, "z": z}, y).notes)

    assert np.mean([names_a_row(rng) for rng in seeds(60)]) <= 0.06
