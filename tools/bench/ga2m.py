"""The GA²M's accuracy and speed beside LightGBM, on one core."""

import sys
from argparse import Namespace
from collections.abc import Callable
from itertools import combinations

import numpy as np
import pandas as pd

from tallyhill.arrays import Mask, Vector
from tools import setup
from tools.bench.report import best_seconds, print_table
from tools.bench.tables import LARGE, Table, tables

LIGHTGBM = "lightgbm==4.7.0"
BOOSTING = {"objective": "poisson", "learning_rate": 0.3, "num_leaves": 16, "min_data_in_leaf": 10}
PATIENCE = 50
TURNS = 3


def boosted(table: Table, test: Mask) -> Callable[[pd.DataFrame], Vector]:
    """LightGBM with trees of two features each, stopped early on every seventh training row."""
    import lightgbm

    def exposure(rows: pd.DataFrame) -> Vector:
        return np.asarray(rows[table.exposure]) if table.exposure else np.ones(len(rows))

    def dataset(rows: pd.DataFrame) -> lightgbm.Dataset:
        """A rate weighted by its exposure has the likelihood of a count with an offset."""
        weight = rows[table.exposure] if table.exposure else None
        return lightgbm.Dataset(rows[table.features], rows[table.target] / exposure(rows), weight=weight)

    rows = table.rows[~test]
    watched = np.arange(len(rows)) % 7 == 6
    train = dataset(rows[~watched])
    pairs = [list(pair) for pair in combinations(range(len(table.features)), 2)]
    model = lightgbm.train(
        BOOSTING | {"interaction_constraints": pairs, "num_threads": 1, "verbose": -1},
        train,
        num_boost_round=10_000,
        valid_sets=[dataset(rows[watched]).set_reference(train)],
        callbacks=[lightgbm.early_stopping(PATIENCE, verbose=False)],
    )
    return lambda new: exposure(new) * np.asarray(model.predict(new[table.features], num_threads=1))


def race(table: Table) -> list[str]:
    """The two take turns on the last fold, so that a busy spell of the machine slows both."""
    fits, last = [table.fit(test) for test in table.tests], table.tests[-1]
    ours = table.deviance_of([fit.predict for fit in fits])
    its = table.deviance_of([boosted(table, test) for test in table.tests])
    turns = [
        (best_seconds(lambda: table.fit(last), 1), best_seconds(lambda: boosted(table, last), 1))
        for _ in range(TURNS)
    ]
    our_ms, its_ms = 1000 * np.min(turns, axis=0)
    return [
        *table.label,
        f"{np.mean([len(fit.pairs) for fit in fits]):.3g}",
        f"{ours:.4g} / {its:.4g} = {ours / its:.3f}",
        f"{our_ms:.0f} / {its_ms:.0f} = {our_ms / its_ms:.2f}",
    ]


def run(options: Namespace) -> None:
    setup.run(sys.executable, "-m", "pip", "install", "-q", LIGHTGBM)
    print_table(
        "The GA²M at its defaults / LightGBM held to pairs (†: tuned on)",
        ["table", "rows", "pairs", "held-out deviance", "ms"],
        [race(table) for table in tables() if len(table.rows) >= LARGE],
    )
