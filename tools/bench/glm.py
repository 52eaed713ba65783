"""The regressions' speed beside statsmodels, and how it grows with the rows."""

import json
import warnings
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, get_args

import numpy as np
import pandas as pd
import statsmodels.api as sm
from statsmodels.discrete.truncated_model import TruncatedLFPoisson

import tallyhill
from tallyhill.formula import Model
from tools.bench.report import REFERENCE, best_seconds, print_table
from tools.bench.simulated import counts
from tools.setup import ROOT


def _hurdle(y: Any, x: Any, offset: Any) -> Any:
    """statsmodels' own hurdle has no logistic zero part, so its two halves are fitted apart."""
    return sm.Logit(y > 0, x).fit(disp=0).bse, TruncatedLFPoisson(y, x, offset=offset).fit(disp=0).bse


PEERS: dict[str, Callable[[Any, Any, Any], Any]] = {
    "poisson": lambda y, x, o: sm.GLM(y, x, sm.families.Poisson(), offset=o).fit().bse,
    "quasipoisson": lambda y, x, o: sm.GLM(y, x, sm.families.Poisson(), offset=o).fit(scale="X2").bse,
    "negbin": lambda y, x, o: sm.NegativeBinomial(y, x, offset=o).fit(disp=0).bse,
    "zip": lambda y, x, o: sm.ZeroInflatedPoisson(y, x, x, offset=o).fit(disp=0).bse,
    "zinb": lambda y, x, o: sm.ZeroInflatedNegativeBinomialP(y, x, x, offset=o).fit(disp=0).bse,
    "hurdle": _hurdle,
    "ols": lambda y, x, o: sm.OLS(y, x).fit().bse,
    "logistic": lambda y, x, o: sm.GLM(y > 0, x, sm.families.Binomial()).fit().bse,
}


def _simulated(n: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(n, 5)), columns=list("abcde"))
    return table.assign(y=counts(rng, np.exp(1.5 + 0.3 * table.a - 0.2 * table.b).to_numpy(), 3, 0.25))


def _real() -> Iterator[tuple[pd.DataFrame, dict[str, Any]]]:
    folders = [REFERENCE / "counts", ROOT / "tests" / "data" / "counts"]
    for path in sorted(next(filter(lambda folder: folder.exists(), folders)).glob("*.expected.json")):
        about = json.loads(path.read_bytes())
        table = pd.read_csv(path.with_name(about["file"]), dtype=dict.fromkeys(about["categorical"], str))
        yield table[[*about["features"], about["target"], *filter(None, [about["exposure"]])]], about


def _times(
    table: pd.DataFrame, model: Model, target: str, exposure: str | None = None
) -> tuple[float, float]:
    """Both start from the data frame, and end with standard errors."""

    def theirs() -> None:
        features = table.drop(columns=[target, *filter(None, [exposure])])
        x = sm.add_constant(pd.get_dummies(features, drop_first=True).to_numpy(float))
        PEERS[model](
            table[target].to_numpy(float), x, np.log(table[exposure].to_numpy()) if exposure else None
        )

    repeats = 2 if len(table) > 50_000 else 7
    with warnings.catch_warnings(action="ignore"):
        ours = partial(tallyhill.fit, table, target, model=model, exposure=exposure)
        return best_seconds(ours, repeats), best_seconds(theirs, repeats)


def run(options: Namespace) -> None:
    real, rows = list(_real()), []
    medium, large = _simulated(20_000), _simulated(200_000)
    for model in get_args(Model):
        small = [_times(t, model, a["target"], a["exposure"]) for t, a in real if model not in a["omitted"]]
        times = [np.sum(small, axis=0), _times(medium, model, "y"), _times(large, model, "y")]
        cells = [f"{1000 * ours:.0f} / {1000 * theirs:.0f} ({theirs / ours:.1f}×)" for ours, theirs in times]
        rows.append([model, *cells, f"{times[2][0] / times[1][0]:.1f}×"])
    heads = ["model", "real tables, summed", "20,000 rows", "200,000 rows", "our time at 10× the rows"]
    print_table("Regressions: ms, ours / statsmodels (aim: 2× as fast)", heads, rows)
