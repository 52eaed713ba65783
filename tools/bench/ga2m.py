"""The GA²M's accuracy and speed beside LightGBM and InterpretML's EBM, on one core."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

import tallyhill
from tallyhill.arrays import Vector
from tools import setup
from tools.bench.report import REFERENCE, best_seconds, met, print_table

LIGHTGBM = "lightgbm==4.7.0"
BOOSTING = {"objective": "poisson", "learning_rate": 0.3, "num_leaves": 16, "min_data_in_leaf": 10}
PATIENCE = 50
RACED = {"bike": "bike_hourly", "Seoul": "seoul_bike"}
EBM = "interpret-core==0.7.8"
QUICKEST = {"outer_bags": 1}
CASES = [
    ("bike, 10 pairs", "bike_hourly", 10, 7.8),
    ("Seoul, 10 pairs", "seoul_bike", 10, 36.5),
    ("bike, defaults", "bike_hourly", None, 6.95),
    ("car claims, defaults", "car_claims", None, 0.3782),
]


@dataclass(frozen=True)
class Split:
    train: pd.DataFrame
    test: pd.DataFrame
    about: dict[str, Any]

    def deviance(self, mean: Vector) -> float:
        y = self.test[self.about["target"]].to_numpy()
        return float(2 * np.mean(y * np.log(np.maximum(y, 1) / mean) - y + mean))

    def fit(self, pairs: int | None, rows: pd.DataFrame | None = None) -> tallyhill.Ga2mResult:
        roles = {name: self.about[name] for name in ("target", "features", "categorical", "exposure")}
        return tallyhill.fit_ga2m(self.train if rows is None else rows, max_pairs=pairs, **roles)


@cache
def split(name: str) -> Split:
    about = json.loads((REFERENCE / "pairs" / "baselines.json").read_bytes())[name]
    table = pd.read_csv(REFERENCE / "pairs" / about["file"])
    return Split(table[table.index % 5 != 4], table[table.index % 5 == 4], about)


def boosted(data: Split) -> tuple[Any, Callable[[pd.DataFrame], Vector]]:
    """LightGBM with trees of two features each, stopped early on every seventh training row, and its predictor."""
    import lightgbm

    features, categorical, target = (data.about[key] for key in ("features", "categorical", "target"))
    kinds = {name: pd.CategoricalDtype(sorted(data.train[name].unique())) for name in categorical}
    x, y = data.train[features].astype(kinds), data.train[target]
    watched = np.arange(len(y)) % 7 == 6
    train = lightgbm.Dataset(x[~watched], y[~watched])
    pairs = [list(pair) for pair in combinations(range(len(features)), 2)]
    model = lightgbm.train(
        BOOSTING | {"interaction_constraints": pairs, "num_threads": 1, "verbose": -1},
        train,
        num_boost_round=10_000,
        valid_sets=[train.create_valid(x[watched], y[watched])],
        callbacks=[lightgbm.early_stopping(PATIENCE, verbose=False)],
    )
    return model, lambda rows: np.asarray(model.predict(rows[features].astype(kinds), num_threads=1))


def race(title: str, data: Split) -> list[object]:
    """The two take turns, so that a busy spell of the machine slows both."""
    turns = [
        (best_seconds(lambda: data.fit(None), 1), best_seconds(lambda: boosted(data), 1)) for _ in range(7)
    ]
    our_seconds, its_seconds = np.min(turns, axis=0)
    fit, (model, predict) = data.fit(None), boosted(data)
    ours, its = data.deviance(fit.predict(data.test)), data.deviance(predict(data.test))
    lower, ratio = 1 - ours / its, our_seconds / its_seconds
    return [
        title,
        f"{len(fit.pairs)} / {model.best_iteration}",
        f"{ours:.4g} / {its:.4g}",
        f"{lower:.1%}: {met(lower >= 0.05)}",
        f"{our_seconds:.3f} / {its_seconds:.3f}",
        f"{ratio:.2f}×: {met(ratio <= 1)}",
    ]


@cache
def ebm(name: str, pairs: int | None, quickest: bool = False) -> tuple[float, float]:
    """Its test deviance and its seconds."""
    setup.run(sys.executable, "-m", "pip", "install", "-q", EBM)
    from interpret.glassbox import ExplainableBoostingRegressor

    data = split(name)
    features, target, exposure = (data.about[key] for key in ("features", "target", "exposure"))
    settings = ({"interactions": pairs} if pairs else {}) | (QUICKEST if quickest else {})
    kinds = ["nominal" if feature in data.about["categorical"] else "continuous" for feature in features]
    model = ExplainableBoostingRegressor(
        objective="poisson_deviance", feature_types=kinds, n_jobs=1, **settings
    )

    def start(rows: pd.DataFrame) -> Vector | None:
        """On Seoul it diverges unless it starts from the mean."""
        if name == "seoul_bike":
            return np.full(len(rows), np.log(data.train[target].mean()))
        return np.log(rows[exposure].to_numpy()) if exposure else None

    began = time.process_time()
    model.fit(data.train[features], data.train[target], init_score=start(data.train))
    seconds = time.process_time() - began
    return data.deviance(model.predict(data.test[features], init_score=start(data.test))), seconds


def run(options: Namespace) -> None:
    if not (REFERENCE / "pairs").exists():
        print("\nThe GA²M's three tables are not beside the clone, so that benchmark is skipped.")
        return
    beside_lightgbm()
    beside_ebm(options)


def beside_lightgbm() -> None:
    setup.run(sys.executable, "-m", "pip", "install", "-q", LIGHTGBM)
    print_table(
        "The GA²M at its defaults / LightGBM held to pairs",
        ["table", "pairs / trees", "test deviance", "lower by (≥ 5%)", "s", "time (≤ 1×)"],
        [race(title, split(name)) for title, name in RACED.items()],
    )


def beside_ebm(options: Namespace) -> None:
    rows = []
    for title, name, pairs, target in CASES:
        fit = min((split(name).fit(pairs) for _ in range(3)), key=lambda each: each.fit_seconds)
        ours = split(name).deviance(fit.predict(split(name).test))
        peer = ["–"] * 3
        if not options.skip_ebm:
            deviance, seconds = ebm(name, pairs)
            peer = [f"{deviance:.5g}", f"{seconds:.1f}", f"{seconds / fit.fit_seconds:.0f}×"]
        rows.append(
            [
                title,
                f"{ours:.5g}",
                f"≤ {target}: {met(ours <= target)}",
                len(fit.pairs),
                f"{fit.fit_seconds:.2f}",
                *peer,
            ]
        )
    heads = [
        "table",
        "test deviance",
        "target",
        "pairs",
        "s",
        "EBM's deviance",
        "EBM's s",
        "EBM's time / ours",
    ]
    print_table("The GA²M beside the EBM (bike, 10 pairs: at least 100× as fast)", heads, rows)

    bike = split("bike_hourly")
    tenfold = pd.concat([bike.train] * 10)
    once, ten_times = best_seconds(lambda: bike.fit(10), 3), best_seconds(lambda: bike.fit(10, tenfold), 2)
    print(f"\nTen times the bike rows take {ten_times / once:.1f}× the time.")
    if not options.skip_ebm:
        deviance, seconds = ebm("bike_hourly", 10, quickest=True)
        print(
            f"The EBM with {QUICKEST} reaches {deviance:.3g} in {seconds:.1f} s: {seconds / once:.0f}× our time."
        )
