"""Inside FAST: its sums can be checked from the downloads, and its words about cuts and races are true."""

import io
from itertools import product

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tallyhill import examples
from tallyhill.data.reader import Options, read_table
from tallyhill.export import tables
from tallyhill.ga2m.inspection import evaluation
from tallyhill.page.pairs import selection
from tallyhill.report.searched import find_pairs
from tallyhill.scene.guess import guess_scene
from tallyhill.steps import finish
from tests.asking import Asker, scene_of


def read(content):
    return pd.read_csv(io.BytesIO(content))


def by_quadrant(rows, count, high_across, high_up):
    """Lᵗ and Lʷ, summed over the rows."""
    quadrant = 2 * high_across + high_up
    return [np.bincount(quadrant, values, 4) for values in (rows[count] - rows.gam_mu, rows.gam_mu)]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), [("stall", "cups"), ("insurance", "Claims")])
def test_fasts_sums_and_every_prediction_follow_from_the_downloads_alone(name, count):
    scene = examples.load(name)
    view = finish(find_pairs(scene))
    rows = read(tables.ga2m_table(scene.table, view.found))
    terms = pd.read_csv(
        io.BytesIO(tables.lookup_tables(view.found.model)), dtype={"level_1": str, "level_2": str}
    )

    shown = selection.fast_map(view, None)
    across, up = (rows[f"bin of {shown['residuals'][side]['name']}"] for side in ("across", "up"))
    gains = []
    for i, j in product(range(across.max() - 1), range(up.max() - 1)):
        target, weight = by_quadrant(rows, count, across > i + 1, up > j + 1)
        leaves = selection.fast_cut(view, shown["pair"], i, j)["quadrants"]
        assert [[leaf["target"], leaf["weight"]] for leaf in leaves] == approx(
            np.c_[target, weight], abs=1e-8
        )
        gains.append((target[weight > 0] ** 2 / weight[weight > 0]).sum())
    assert shown["best_gain"] == approx(max(gains))

    def holds(row, column, level, low, below):
        if pd.isna(column):
            return True
        return (
            not (row[column] < low or row[column] >= below) if pd.isna(level) else str(row[column]) == level
        )

    for row in rows.to_dict("records"):
        factors = [e[-1] for e in terms.to_numpy() if holds(row, *e[1:5]) and holds(row, *e[5:9])]
        assert np.prod(factors) * row.get("Holders", 1) == approx(row["ga2m_fitted"])


def test_the_cuts_open_on_two_numbers_where_there_are_two():
    assert Asker()("fast_map", examples.load("stall"), pair=None)["pair"] == ["price", "temperature"]
    assert "dept" in Asker()("fast_map", examples.load("admissions"), pair=None)["pair"]


@pytest.mark.parametrize(
    "cells",
    [
        pd.date_range("2024-03-01", periods=12).strftime("%Y-%m-%d"),
        pd.date_range("2024-03-01", periods=12, freq="7h").strftime("%Y-%m-%d %H:%M:%S"),
        [1_700_000_001 + k for k in range(12)],
        [k / 7 for k in range(-6, 6)],
    ],
)
def test_a_cut_names_the_rows_on_its_low_side(cells):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"when": np.repeat(cells, 4), "site": ["n", "s"] * 24, "count": rng.poisson(9, 48)})
    table = read_table(frame.to_csv(index=False).encode(), Options()).table
    view = finish(find_pairs(guess_scene(table, "cuts", [])[0]))
    parse = pd.Timestamp if table["when"].kind == "date" else float
    for cut in range(11):
        named = parse(selection.fast_cut(view, ["when", "site"], cut, 0)["splits"][0].args["value"])
        assert sum(parse(cell) <= named for cell in cells) == cut + 1


@pytest.mark.parametrize("name", ["stall", "admissions", "insurance"])
def test_the_cuts_open_where_they_gain_at_least_half_the_best(name):
    view = finish(find_pairs(examples.load(name)))
    shown = selection.fast_map(view, None)
    leaves = selection.fast_cut(view, shown["pair"], *shown["opening"])["quadrants"]
    assert sum(leaf["target"] ** 2 / leaf["weight"] for leaf in leaves) >= shown["best_gain"] / 2


def test_a_cut_names_or_counts_every_level_on_its_low_side():
    levels = [*"abcdefghij"]
    frame = pd.DataFrame({"kind": np.repeat(levels, 4), "site": ["n", "s"] * 20, "count": range(10, 50)})
    table = read_table(frame.to_csv(index=False).encode(), Options()).table
    view = finish(find_pairs(guess_scene(table, "cuts", [])[0]))
    for cut in range(9):
        said = selection.fast_cut(view, ["kind", "site"], cut, 0)["splits"][0].args
        assert set(said["levels"]) <= set(levels[: cut + 1])
        assert len(said["levels"]) + said.get("n", 0) == cut + 1


def test_the_worked_case_is_what_one_gets_by_hand():
    worked = Asker()("fast_worked")
    left = np.array(worked["counts"]) - worked["mean"]
    assert worked["histogram"] == left.tolist()
    assert worked["cumulative"] == [[left[: i + 1, : j + 1].sum() for j in range(4)] for i in range(4)]
    for i, j in product((1, 2, 3), repeat=2):
        blocks = [left[:i, :j], left[:i, j:], left[i:, :j], left[i:, j:]]
        leaves = worked["trees"][i - 1][j - 1]["quadrants"]
        assert [(q["target"], q["weight"]) for q in leaves] == [(b.sum(), 10 * b.size) for b in blocks]
    assert worked["best"] == [1, 0]
    assert worked["gains"][1][0] == approx(11**2 / 20 + 14**2 / 60 + 13**2 / 20 + 16**2 / 60)


def test_a_race_of_opposite_rankings_reports_no_agreement(monkeypatch):
    found = finish(find_pairs(examples.load("stall"))).found

    def opposed(found):
        yield from ()
        pairs = list(found.rounds[0].gains)
        return [evaluation.Racer({pair: sign * k for k, pair in enumerate(pairs)}, 1) for sign in (1, -1)]

    monkeypatch.setattr(evaluation, "race", opposed)
    words = " ".join(map(str, finish(selection.race(found))["summary"]))
    assert "different pairs first" in words and "0 of their top 3" in words


def test_a_race_with_one_pair_claims_no_agreement():
    scene = scene_of([3, 5, 4, 8, 6, 9], x=[1, 2, 3, 1, 2, 3], z=[0, 0, 0, 1, 1, 1])
    assert [note["key"] for note in Asker()("race", scene)["summary"]] == [
        "fast.race.speed",
        "fast.race.alone",
    ]
