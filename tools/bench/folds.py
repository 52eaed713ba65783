"""How often the held-out figures call a later stage better, when there is nothing to find and when there is."""

from argparse import Namespace
from itertools import product

import numpy as np

from tallyhill.data.columns import as_table
from tallyhill.ga2m.held_out import of_stages
from tallyhill.report.fitted import Fitted
from tallyhill.report.searched import folds_of
from tallyhill.scene.model import Role, Scene, View
from tallyhill.steps import finish
from tools.bench.report import print_table

RUNS = 60
SIZES = (15, 40, 150, 600)
KINDS = {"Poisson noise": (np.inf, 0.0), "noise with θ = 2": (2.0, 0.0), "a real curve": (np.inf, 0.5)}


def is_any_better(rng: np.random.Generator, n: int, theta: float, bend: float) -> bool:
    x, z = rng.uniform(size=(2, n))
    mean = 5 * np.exp(bend * np.cos(2 * np.pi * x))
    y = rng.poisson(mean if np.isinf(theta) else rng.gamma(theta, mean / theta))
    roles: dict[str, Role] = {"x": "feature", "z": "feature", "g": "feature", "y": "count"}
    scene = Scene(as_table({"x": x, "z": z, "g": rng.choice(["a", "b", "c"], n), "y": y}), roles, View(x="x"))
    return any(each.is_better for each in finish(of_stages(folds_of(scene), Fitted(scene).fit, 1)).stages)


def run(options: Namespace) -> None:
    rng = np.random.default_rng(4)
    shares = [
        np.mean([is_any_better(rng, n, *kind) for _ in range(RUNS)])
        for n, kind in product(SIZES, KINDS.values())
    ]
    rows = [
        [n, *(f"{share:.1%}" for share in row)]
        for n, row in zip(SIZES, np.reshape(shares, (len(SIZES), -1)), strict=True)
    ]
    print_table(
        f"Tables in which a later stage is called better (noise: ≤ 5%), {RUNS} for each cell",
        ["rows", *KINDS],
        rows,
    )
