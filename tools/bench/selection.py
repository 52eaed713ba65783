"""Whether the search keeps false pairs, and finds true ones."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np

from tallyhill import fit_ga2m
from tallyhill.arrays import Vector
from tools.bench.report import print_table
from tools.bench.simulated import (
    HOOKER_PAIRS,
    MAPS,
    PAINTINGS,
    RESPONSES,
    SHAPES,
    Columns,
    additive,
    band_coverage,
    counts,
    cross_table,
    holiday_clicks,
    hooker,
    one_outlier,
    painted,
    painted_shape,
    sparse_map,
    wide_exposures,
    wild_clicks,
    with_blanks,
    with_pairs,
)

RUNS = 200
KINDS = {"Poisson": (np.inf, 0), "θ = 2": (2, 0), "correlated": (np.inf, 0.7), "both": (2, 0.7)}


def run(options: Namespace) -> None:
    rng, sizes = np.random.default_rng(2), (25, 60, 200, 800, 3000)
    kept = [
        np.mean([bool(fit_ga2m(*additive(rng, n, *kind), max_pairs=1).pairs) for _ in range(RUNS)])
        for n, kind in product(sizes, KINDS.values())
    ]
    rows = [[n, *(f"{s:.1%}" for s in row)] for n, row in zip(sizes, np.reshape(kept, (5, 4)), strict=True)]
    title = f"Additive tables that keep a pair: {np.mean(kept):.1%} in all (≤ 5%), {RUNS} for each cell"
    print_table(title, ["rows", *KINDS], rows)

    found = {
        name: np.mean([bool(fit_ga2m(painted(rng, name), "count").pairs) for _ in range(200)])
        for name in PAINTINGS
    }
    for name in SHAPES:
        found[name] = np.mean([bool(fit_ga2m(painted_shape(rng, name), "count").pairs) for _ in range(200)])
    stays = [("price", "weekend") in fit_ga2m(wild_clicks(rng), "cups").pairs for _ in range(200)]
    found["price × weekend, after two wild clicks"] = np.mean(stays)
    lit = [("price", "holiday") in fit_ga2m(holiday_clicks(rng), "cups").pairs for _ in range(200)]
    shares = [
        [name, f"{share:.1%}"] for name, share in (found | {"eight holiday clicks": np.mean(lit)}).items()
    ]
    print_table("Painted by hand, 200 times", ["painting", "pair chosen"], shares)

    def share_kept(make: Callable[..., tuple[Columns, Vector]], *settings: object) -> str:
        fits = (fit_ga2m(*make(rng, *settings), max_pairs=1) for _ in range(RUNS))
        return f"{np.mean([bool(fit.pairs) for fit in fits]):.1%}"

    blanks = [[n, share_kept(with_blanks, n)] for n in (100, 1000, 4000)]
    print_table("Additive tables with a fifth of their cells blank (≤ 5%)", ["rows", "pair kept"], blanks)
    crossed = [
        [" × ".join(map(str, shape)), *(share_kept(cross_table, shape, theta) for theta in (np.inf, 10))]
        for shape in [(4, 5), (2, 2, 2), (2, 2, 6), (4, 4, 2), (2, 2, 2, 2)]
    ]
    print_table("Additive grouped tables that keep a pair", ["levels", "Poisson", "θ = 10"], crossed)

    among_true_pairs(rng)

    true = []
    for _ in range(20):
        columns, value = hooker(rng)
        fits = (
            fit_ga2m(columns, value, link="identity", max_pairs=0),
            fit_ga2m(columns, counts(rng, np.exp(value)), max_pairs=0),
        )
        true.append([len({row[:2] for row in fit.ranking[:11]} & HOOKER_PAIRS) for fit in fits])
    names = ["no noise (≥ 10)", "counts (≥ 7 on average)"]
    tops = [
        [name, f"{top.mean():.2f}", top.min(), top.max()]
        for name, top in zip(names, np.transpose(true), strict=True)
    ]
    print_table(
        "Hooker's function: true pairs in the top 11, over 20 tables",
        ["target", "mean", "least", "most"],
        tops,
    )
    tiny_counts_and_outliers()
    bands()


def tiny_counts_and_outliers() -> None:
    rng = np.random.default_rng(3)
    tables = {f"map: {name}": partial(sparse_map, rng, name) for name in MAPS}
    tables["exposures over six powers of ten"] = partial(wide_exposures, rng)
    tables |= {
        f"one count of {count:,}": partial(one_outlier, rng, count) for count in (40, 200, 9999, 99_999)
    }
    rows = []
    for name, make in tables.items():
        outcomes = []
        for _ in range(2 * RUNS):
            columns, y = make()
            fit = fit_ga2m(columns, y, exposure=columns.pop("exposure", None), max_pairs=1)
            outcomes.append((bool(fit.pairs), any("outlier" in note for note in fit.notes)))
        rows.append([name, *(f"{share:.1%}" for share in np.mean(outcomes, axis=0))])
    print_table(
        f"Tiny expected counts and outliers, {2 * RUNS} of each",
        ["table", "pair chosen", "outlier named"],
        rows,
    )


def bands() -> None:
    rng, rows = np.random.default_rng(4), []
    for response, n in product(RESPONSES, (10, 20, 100, 500, 1000)):
        shares = (
            np.mean([band_coverage(rng, n, correlation, curved, response) for _ in range(RUNS)])
            for correlation, curved in product((0, 0.9), (False, True))
        )
        rows.append([response, n, *(f"{share:.1%}" for share in shares)])
    heads = ["response", "rows", "lines", "curves", "correlated lines", "correlated curves"]
    print_table(f"Coverage of the shape functions' 95% bands, {RUNS} tables for each cell", heads, rows)


def among_true_pairs(rng: np.random.Generator) -> None:
    rows = []
    for n, pairs, correlation, runs in [
        (3000, 6, 0.5, 60),
        (3000, 14, 0, 60),
        (3000, 14, 0.5, 60),
        (100_000, 6, 0.5, 10),
    ]:
        outcomes = []
        for _ in range(runs):
            columns, y, true = with_pairs(rng, n, 8, pairs, correlation)
            chosen = set(fit_ga2m(columns, y).pairs)
            false = len(chosen - true) / max(len(chosen), 1)
            outcomes.append((len(chosen & true) / pairs, false > 0, false))
        shares = [*np.mean(outcomes, axis=0), np.max(outcomes, axis=0)[2]]
        rows.append([n, pairs, correlation, runs, *(f"{share:.1%}" for share in shares)])
    heads = ["rows", "true pairs", "correlation", "tables", "found", "any false", "share false", "at worst"]
    print_table("Tables of eight features with true pairs", heads, rows)
