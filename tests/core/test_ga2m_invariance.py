"""The GA²M depends on the data alone: not on the order of rows or columns, nor on how levels are spelled."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx

from tallyhill import fit_ga2m
from tests.paths import DATA
from tools.bench.simulated import counts


def levels(codes):
    return [f"level {code}" for code in codes]


def mixed(rng, n=400):
    """Correlated numbers, blanks, twelve levels and two pairs."""
    a, b = 0.95 * rng.normal(size=n) + 0.3 * rng.normal(size=(2, n))
    g, h, c = rng.integers(0, 12, n), rng.integers(0, 2, n), rng.uniform(-1, 1, n)
    y = counts(rng, np.exp(1.5 + 0.3 * a + 0.2 * b + 0.4 * c * (g > 5) + 0.3 * a * h))
    table = pd.DataFrame({"a": a, "b": b, "c": c, "g": levels(g), "h": levels(h), "y": y})
    return table.mask((rng.random(table.shape) < 0.03) & (table.columns != "y"))


def sparse(rng):
    """Many levels have the same total."""
    g, h, x = np.indices((10, 4, 3)).reshape(3, -1)
    return pd.DataFrame({"g": levels(g), "h": levels(h), "x": x, "y": counts(rng, 0.3 + 2 * (g % 4 == h))})


def with_outlier(rng):
    table = mixed(rng, 150)
    table.loc[7, "y"] = 5000
    return table


def agreement(_):
    """Every level of both columns has the same total."""
    g, h = np.indices((5, 5)).reshape(2, -1)
    return pd.DataFrame({"g": levels(g), "h": levels(h), "y": np.where(g == h, 50, 10)})


def tied_pairs(_):
    """The table is symmetric in its three columns, so their pairs have the same score."""
    a, b, c = np.tile(np.indices((2, 2, 2)).reshape(3, -1), 10)
    return pd.DataFrame({"a": a, "b": b, "c": levels(c), "y": np.where((a == b) & (b == c), 40, 10)})


def shuffled_rows(table, rng):
    return table.iloc[rng.permutation(len(table))]


def shuffled_columns(table, rng):
    return table[rng.permutation(table.columns)]


def respelled(table, rng):
    spellings = dict(zip(levels(range(12)), rng.permutation([*"abcdefGHIJKL"]).tolist(), strict=True))
    return table.assign(
        **{name: table[name].map(spellings) for name in table.select_dtypes(exclude="number")}
    )


def results(table, max_pairs):
    fit = fit_ga2m(table, "y", max_pairs=max_pairs)
    widths = {names: np.sort(t["high"] - t["low"]) for names, t in fit.terms().items() if len(names) == 1}
    return {
        "pairs": list(map(set, fit.pairs)),
        "ranking": [{a, b} for a, b, _ in fit.ranking],
        "scores": [score for _, _, score in fit.ranking],
        "importances": {frozenset(names): size for names, size in fit.importances().items()},
        "predictions": fit.predict(table.sort_index()),
        "bands": np.concatenate([widths[names] for names in sorted(widths)]),
    }


@pytest.mark.slow
@pytest.mark.parametrize("max_pairs", [None, 1])
@pytest.mark.parametrize("change", [shuffled_rows, shuffled_columns, respelled])
@pytest.mark.parametrize("make", [mixed, sparse, with_outlier, agreement, tied_pairs])
def test_the_same_data_written_another_way_give_the_same_model(make, change, max_pairs):
    for rng in map(np.random.default_rng, range(3)):
        table = make(rng)
        before, after = results(table, max_pairs), results(change(table, rng), max_pairs)
        assert (after["pairs"], after["ranking"]) == (before["pairs"], before["ranking"])
        for name in ("scores", "importances", "predictions", "bands"):
            assert after[name] == approx(before[name], rel=1e-6, abs=1e-8), name


def test_correlated_columns_share_their_effect_as_in_the_regression_whatever_their_names_and_order():
    table = pd.read_csv(DATA / "cases" / "correlated.csv")
    slopes = smf.poisson("y ~ a + b", table).fit(disp=0).params
    expected = [slopes[name] * (table[name] - table[name].mean()).abs().mean() for name in "ab"]
    straight, swapped = (
        fit_ga2m(table[[*order]].to_numpy(), table.y).importances() for order in ("ab", "ba")
    )
    assert [straight["x1",], straight["x2",]] == approx([swapped["x2",], swapped["x1",]])
    assert [straight["x1",], straight["x2",]] == approx(expected, abs=0.05)
