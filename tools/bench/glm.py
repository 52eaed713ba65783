"""The regressions' speed beside statsmodels and glum, and how it grows with the rows and the levels."""

import sys
import warnings
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

import numpy as np
import pandas as pd
import statsmodels.api as sm
from statsmodels.discrete.truncated_model import TruncatedLFNegativeBinomialP, TruncatedLFPoisson
from threadpoolctl import threadpool_limits

import tallyhill
from tallyhill.formula import Model
from tools import setup
from tools.bench.report import best_seconds, print_table
from tools.bench.simulated import counts
from tools.bench.tables import tables

GLUM = "glum==3.4.1"


def _hurdle(truncated: Any, y: Any, x: Any) -> Any:
    """statsmodels' own hurdle has no logistic zero part, so its two halves are fitted apart."""
    return sm.Logit(y > 0, x).fit(disp=0).bse, truncated(y, x).fit(disp=0).bse


PEERS: dict[str, Callable[[Any, Any], Any]] = {
    "poisson": lambda y, x: sm.GLM(y, x, sm.families.Poisson()).fit().bse,
    "quasipoisson": lambda y, x: sm.GLM(y, x, sm.families.Poisson()).fit(scale="X2").bse,
    "negbin": lambda y, x: sm.NegativeBinomial(y, x).fit(disp=0).bse,
    "zip": lambda y, x: sm.ZeroInflatedPoisson(y, x, x).fit(disp=0).bse,
    "zinb": lambda y, x: sm.ZeroInflatedNegativeBinomialP(y, x, x).fit(disp=0).bse,
    "hurdle": partial(_hurdle, TruncatedLFPoisson),
    "hurdle_negbin": partial(_hurdle, TruncatedLFNegativeBinomialP),
    "ols": lambda y, x: sm.OLS(y, x).fit().bse,
    "logistic": lambda y, x: sm.GLM(y > 0, x, sm.families.Binomial()).fit().bse,
}


def _simulated(n: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(n, 5)), columns=list("abcde"))
    return table.assign(y=counts(rng, np.exp(1.5 + 0.3 * table.a - 0.2 * table.b).to_numpy(), 3, 0.25))


def _with_levels(n: int, numbers: int, levels: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    table, codes = pd.DataFrame(rng.normal(size=(n, numbers))).add_prefix("x"), rng.integers(levels, size=n)
    rate = np.exp(1 + 0.3 * table.x0 - 0.2 * table.x1 + rng.normal(0, 0.3, levels)[codes])
    return table.assign(g=pd.Categorical([f"L{code:03}" for code in codes]), y=rng.poisson(rate))


def _times(table: pd.DataFrame, model: Model, target: str) -> tuple[float, float]:
    """Both start from the data frame, and end with standard errors."""

    def theirs() -> None:
        features = table.drop(columns=target)
        x = sm.add_constant(pd.get_dummies(features, drop_first=True).to_numpy(float))
        PEERS[model](table[target].to_numpy(float), x)

    repeats = 1 if len(table) > 50_000 else 3
    with warnings.catch_warnings(action="ignore"):
        ours = partial(tallyhill.fit, table, target, model=model)
        return best_seconds(ours, repeats), best_seconds(theirs, repeats)


def _beside_glum() -> tuple[float, float]:
    """Both start from the data frame, and end with the same standard errors."""
    setup.run(sys.executable, "-m", "pip", "install", "-q", GLUM)
    from glum import GeneralizedLinearRegressor

    table = _with_levels(200_000, 5, 100)

    def ours() -> list[float | None]:
        return list(tallyhill.fit(table, "y").se.values())

    def theirs() -> Any:
        features = table.drop(columns="y")
        model = GeneralizedLinearRegressor(family="poisson", alpha=0, drop_first=True).fit(features, table.y)
        return model.std_errors(features, table.y, dispersion=1, robust=False)

    # glum brings an OpenMP of its own, which was not there to be limited until it was imported.
    with threadpool_limits(1):
        np.testing.assert_allclose(np.array(ours(), dtype=float), theirs(), rtol=1e-3)
        return best_seconds(ours, 7), best_seconds(theirs, 7)


def _every_model() -> tuple[float, float]:
    """The time of `compare`, and of one Poisson fit."""
    table = _with_levels(2000, 2, 250)
    poisson = partial(tallyhill.fit, table, "y")
    return best_seconds(poisson().compare, 3), best_seconds(poisson, 7)


def _many_levels() -> None:
    cases = [
        ("Poisson / glum: 200,000 rows, 5 numbers, 100 levels", _beside_glum()),
        ("`compare` / one Poisson fit: 2,000 rows, 2 numbers, 250 levels", _every_model()),
    ]
    rows = [[title, f"{1000 * a:.0f} / {1000 * b:.0f}", f"{a / b:.2f}×"] for title, (a, b) in cases]
    print_table("Regressions with a category of many levels", ["what", "ms", "ratio"], rows)


def run(options: Namespace) -> None:
    _many_levels()
    real = next(each for each in tables() if each.name == "bioChemists")
    small, rows = real.rows[[*real.features, real.target]], []
    medium, large = _simulated(20_000), _simulated(200_000)
    for model in get_args(Model):
        times = [_times(small, model, real.target), _times(medium, model, "y"), _times(large, model, "y")]
        cells = [f"{1000 * ours:.0f} / {1000 * theirs:.0f} = {ours / theirs:.2f}" for ours, theirs in times]
        rows.append([model, *cells, f"{times[2][0] / times[1][0]:.1f}×"])
    heads = ["model", "915 rows", "20,000 rows", "200,000 rows", "our time at 10× the rows"]
    print_table("Regressions: ms, ours / statsmodels", heads, rows)
