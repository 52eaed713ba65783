"""The GA²M: FAST, selection, purification and prediction."""

from itertools import product

import numpy as np
import pytest
from pytest import approx

import tallyhill
from tallyhill import examples
from tallyhill.ga2m import fast
from tallyhill.ga2m.purify import density
from tallyhill.page.pairs import selection
from tallyhill.report.breakdown import breakdown
from tallyhill.report.searched import find_pairs
from tallyhill.steps import finish
from tools.bench.simulated import HOOKER_PAIRS, PAINTINGS, additive, counts, holiday_clicks, hooker, painted


def correlated(n=3000):
    rng = np.random.default_rng(0)
    a = rng.integers(0, 12, n)
    b, c = np.clip(a + rng.integers(-3, 4, n), 0, 11), rng.choice(["p", "q", "r"], n)
    mean = np.exp(1 + 0.1 * a + 0.03 * (a - 5) * (b - 5) + 0.15 * (b - 5) * (c == "q"))
    return {"a": a, "b": b, "c": c, "noise": rng.normal(size=n), "y": counts(rng, mean)}


@pytest.mark.parametrize("seed", range(8))
def test_fast_matches_brute_force_over_all_cuts(seed):
    rng = np.random.default_rng(seed)
    shape, n = rng.integers(2, 9, 2), 40
    i, j, mean = rng.integers(0, shape[0], n), rng.integers(0, shape[1], n), rng.uniform(0.5, 9, n)
    y = rng.poisson(mean)
    r, brute = (y - mean) / mean, np.empty(shape - 1)
    for a, b in product(*map(range, shape - 1)):
        quadrant, fitted = 2 * (i > a) + (j > b), np.zeros(n)
        for k in set(quadrant):
            fitted[quadrant == k] = np.average(r[quadrant == k], weights=mean[quadrant == k])
        brute[a, b] = mean @ r**2 - mean @ (r - fitted) ** 2
    sums = [np.histogram2d(i, j, [range(s + 1) for s in shape], weights=w)[0] for w in (y - mean, mean)]
    best = fast.best_cut(*sums)
    assert fast.gains(*sums) == approx(brute, abs=1e-9)
    assert brute[best.across, best.up] == approx(brute.max()) == best.gain


def test_the_true_pairs_are_chosen_and_a_cap_is_obeyed():
    assert set(tallyhill.fit_ga2m(correlated(), "y").pairs) == {("a", "b"), ("b", "c")}
    capped = tallyhill.fit_ga2m(correlated(), "y", max_pairs=1)
    assert len(capped.pairs) == 1 and "cap" in capped.stopped and len(capped.ranking) == 6


def test_terms_multiply_to_the_prediction():
    data = correlated() | {"t": np.linspace(0.5, 2, 3000)}
    fit = tallyhill.fit_ga2m(data, "y", exposure="t")
    multipliers = np.exp(list(fit.contributions(data).values()))
    assert np.exp(fit.intercept) * data["t"] * multipliers.prod(axis=0) == approx(fit.predict(data))
    shown = breakdown(fit._search, 17)
    shown_product = shown["base"] * shown["exposure"] * np.prod([f["multiplier"] for f in shown["factors"]])
    assert shown_product == approx(fit.predict(data)[17])


def test_purified_pairs_have_zero_weighted_margins_and_the_same_predictions():
    data = correlated()
    fit = tallyhill.fit_ga2m(data, "y")
    assert fit.predict(data) == approx(fit._search.fit.mean, rel=1e-9)
    for pair in fit.pairs:
        values = fit.contributions(data)[pair]
        assert np.abs(values).max() > 0.02
        for name in pair:
            assert [values[data[name] == level].mean() for level in set(data[name])] == approx(
                [0] * len(set(data[name])), abs=1e-6
            )


def test_with_sparse_bins_the_margins_are_zero_under_the_blurred_density():
    model = finish(find_pairs(examples.load("stall"))).found.model
    weighted = model.tables[model.pairs[0]] * density(*model.bins(model.pairs[0]))
    assert np.abs([*weighted.sum(axis=0), *weighted.sum(axis=1)]).max() < 1e-6


@pytest.mark.slow
@pytest.mark.parametrize("name", PAINTINGS)
def test_painted_pairs_are_found_and_parallel_curves_are_not(name):
    found = [
        tallyhill.fit_ga2m(painted(np.random.default_rng(seed), name), "count").pairs for seed in range(50)
    ]
    assert found.count([] if name == "twice" else [("x", "group")]) >= 45


@pytest.mark.slow
def test_eight_high_holiday_clicks_light_a_new_pair():
    found = [
        tallyhill.fit_ga2m(holiday_clicks(np.random.default_rng(seed)), "cups").pairs for seed in range(50)
    ]
    assert sum(("price", "holiday") in pairs for pairs in found) >= 45


@pytest.mark.slow
def test_additive_tables_seldom_keep_a_pair():
    settings = product([25, 100, 600], [np.inf, 2], [0, 0.7], range(20))
    tables = [additive(np.random.default_rng(k), *setting[:3]) for k, setting in enumerate(settings)]
    assert np.mean([bool(tallyhill.fit_ga2m(*table, max_pairs=1).pairs) for table in tables]) <= 0.05


def test_hookers_pairs_lead_the_ranking():
    ranking = tallyhill.fit_ga2m(*hooker(np.random.default_rng(0)), link="identity", max_pairs=0).ranking
    assert len({row[:2] for row in ranking[:11]} & HOOKER_PAIRS) >= 10


def test_the_logit_link_finds_a_pair_and_predicts_chances():
    rng = np.random.default_rng(0)
    a, b = rng.uniform(-1, 1, (2, 4000))
    chance = 1 / (1 + np.exp(-4 * a * b))
    fit = tallyhill.fit_ga2m({"a": a, "b": b}, rng.random(4000) < chance, link="logit")
    assert fit.pairs == [("a", "b")] and np.abs(fit.predict({"a": a, "b": b}) - chance).mean() < 0.04


def test_missing_cells_have_a_bin_and_unseen_values_predict_sensibly():
    rng = np.random.default_rng(0)
    x, group = np.where(rng.random(2000) < 0.2, np.nan, rng.uniform(0, 1, 2000)), rng.choice(["a", "b"], 2000)
    y = counts(rng, np.where(np.isnan(x), 40, 5 + 5 * x) * np.where(group == "a", 1, 2))
    fit = tallyhill.fit_ga2m({"x": x, "group": group}, y)
    missing, edge, beyond, b, new = fit.predict({"x": [np.nan, 1, 1e9, 1, 1], "group": [*"aaabz"]})
    assert (missing, edge, beyond) == (approx(40, rel=0.05), approx(10, rel=0.1), edge) and edge < new < b


def test_constants_and_identifiers_are_set_aside_with_a_note():
    extra = {"same": np.ones(300), "name": [f"n{i}" for i in range(300)], "id": np.arange(300)}
    fit = tallyhill.fit_ga2m(correlated(300) | extra, "y")
    assert all(any(f"“{name}” is set aside" in note for note in fit.notes) for name in extra)
    assert not {name for row in fit.ranking for name in row[:2]} & set(extra)


def test_the_race_agrees_and_a_joined_pair_fades():
    view = finish(find_pairs(examples.load("stall")))
    race = finish(selection.race(view.found))
    assert race["fast"]["top"][0][0] == race["exhaustive"]["top"][0][0] == ("price", "weekend")
    before, after = (selection.replay(view, k, None)["cells"][0]["gain"] for k in (0, 1))
    assert after < before / 10


def test_the_command_reports_pairs_and_the_test_deviance(command, tmp_path):
    data = correlated(1000)
    rows = [",".join(map(str, row)) for row in zip(*data.values(), strict=True)]
    for name, part in [("train", rows[:800]), ("test", rows[800:])]:
        (tmp_path / name).write_text("\n".join([",".join(data), *part]))
    _, result, _ = command("ga2m", tmp_path / "train", "--target", "y", "--test", tmp_path / "test", "--json")
    fit = tallyhill.fit_ga2m({name: values[:800] for name, values in data.items()}, "y")
    y, mean = data["y"][800:], fit.predict(data)[800:]
    assert result["test_deviance"] == approx(2 * np.mean(y * np.log(np.maximum(y, 1) / mean) - y + mean))
    assert result["pairs"] == list(map(list, fit.pairs)) and len(result["ranking"]) == 6
