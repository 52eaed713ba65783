"""The GA²M's accuracy and speed beside InterpretML's EBM, on one core."""

import json
import sys
import time
from argparse import Namespace
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

import tallyhill
from tallyhill.arrays import Vector
from tools import setup
from tools.bench.report import REFERENCE, best_seconds, met, print_table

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
