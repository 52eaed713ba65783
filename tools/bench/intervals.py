"""How often each 95% interval that is not R's holds the truth."""

from argparse import Namespace
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from scipy import special, stats

import tallyhill
from tallyhill.arrays import Matrix, Vector
from tallyhill.formula import Model
from tallyhill.glm.fit import Fit
from tallyhill.glm.intervals.region import Profile, region_depth
from tallyhill.glm.models import MODELS
from tools.bench.report import print_table

SAMPLES = {10: 400, 20: 400, 100: 300, 1000: 300}
CORRELATIONS = (0.0, 0.9)
NEW_ROWS = 20
SLOPES = np.array([0.4, -0.3])
THETA, PHI, SIGMA, ZEROS = 3, 3, 3, 0.25
TITLES = {
    "mean": "The mean",
    "count": "A new count",
    "adjusted": "A new count, less the excess that whole numbers force on the true distribution's own interval",
    "region": "The hill's region",
    "profile": "The first slope's profile interval, with a zero part",
    "given": "Rows that have an interval",
}


@dataclass(frozen=True)
class Truth:
    """One model's true distribution at some rows."""

    model: Model
    x: Matrix

    @property
    def coefficients(self) -> Vector:
        intercept = {"logistic": 0.0, "ols": 30.0}.get(self.model, np.log(8))
        return np.array([intercept, *SLOPES])

    def distribution(self) -> tuple[stats.rv_discrete, Vector | float]:
        """That of the count part, and the share of extra zeros, which in a hurdle may be negative."""
        eta = self.coefficients[0] + self.x @ SLOPES
        rate = np.exp(eta)
        if self.model == "ols":
            return stats.norm(eta, SIGMA), 0.0
        if self.model == "logistic":
            return stats.bernoulli(special.expit(eta)), 0.0
        theta = {
            "quasipoisson": rate / (PHI - 1),
            "negbin": THETA,
            "zinb": THETA,
            "hurdle_negbin": THETA,
        }.get(self.model)
        part = stats.poisson(rate) if theta is None else stats.nbinom(theta, theta / (theta + rate))
        if MODELS[self.model].zero_part == "any":
            return part, 1 - (1 - ZEROS) / part.sf(0)
        return part, ZEROS * MODELS[self.model].has_zero_part


def run(options: Namespace) -> None:
    found = {
        (model, n, correlation): coverage(model, n, correlation, samples)
        for model in MODELS
        for n, samples in SAMPLES.items()
        for correlation in CORRELATIONS
    }
    print_coverage(found)


def print_coverage(found: dict[tuple[Model, int, float], dict[str, float]]) -> None:
    for key, title in TITLES.items():
        rows = [
            [
                model,
                *(" / ".join(f"{100 * found[model, n, r][key]:.1f}" for r in CORRELATIONS) for n in SAMPLES),
            ]
            for model in MODELS
            if key in found[model, max(SAMPLES), 0.0]
        ]
        print_table(
            f"{title}: %, independent / correlated", ["model", *(f"n = {n:,}" for n in SAMPLES)], rows
        )


def coverage(
    model: Model, n: int, correlation: float, samples: int, of_coefficients: bool = True, seed: int = 1
) -> dict[str, float]:
    """Over fresh tables, and fresh rows of each. The zero part has the count part's terms, as by default."""
    rng = np.random.default_rng([seed, n, round(100 * correlation)])
    tallies: dict[str, list[float]] = defaultdict(list)
    for sample in range(samples):
        x = rng.multivariate_normal([0, 0], [[1, correlation], [correlation, 1]], n + NEW_ROWS)
        truth, new = Truth(model, x[:n]), Truth(model, x[n:])
        y = np.rint(_quantile(*truth.distribution(), rng.random(n)))
        fit = tallyhill.fit(truth.x, y, model=model)
        found = _at_new_rows(fit, new)
        if of_coefficients:
            found["region"] = _in_region(fit._fit, truth.coefficients)
        # Profiles are slow, so they take every fourth table.
        if of_coefficients and fit.zero_coef and sample % 4 == 0 and (ends := fit.intervals("profile")["x1"]):
            found["profile"] = np.array([ends[0] <= SLOPES[0] <= ends[1]])
        for key, values in found.items():
            tallies[key] += list(values)
    return {key: float(np.mean(values)) for key, values in tallies.items()}


def _quantile(part: stats.rv_discrete, zeros: Vector | float, share: Vector | float) -> Vector:
    return np.maximum(part.ppf(np.maximum((share - zeros) / (1 - zeros), 0)), 0)


def _at_new_rows(fit: tallyhill.Regression, new: Truth) -> dict[str, Vector]:
    part, zeros = new.distribution()

    def probability(low: Vector, high: Vector) -> Vector:
        below = low if new.model == "ols" else low - 1
        return (1 - zeros) * (part.cdf(high) - part.cdf(below)) + zeros * (low <= 0)

    ends, mean = fit.predictions(new.x), (1 - zeros) * part.mean()
    given = ~np.isnan(ends["low"])
    found = {"given": given, "mean": ((ends["low"] <= mean) & (mean <= ends["high"]))[given]}
    if new.model != "logistic":
        ends = fit.predictions(new.x, interval="prediction")
        found["count"] = probability(ends["low"], ends["high"])[given]
        excess = probability(_quantile(part, zeros, 0.025), _quantile(part, zeros, 0.975)) - 0.95
        found["adjusted"] = found["count"] - excess[given]
    return found


@np.errstate(all="ignore")
def _in_region(fit: Fit, coefficients: Vector) -> Vector:
    """Empty where the page would draw none."""
    profile = Profile.of(fit, 1)
    if profile is None or fit.status == "no_mle":
        return np.empty(0)
    place = np.linalg.solve(fit.designs["count"].to_real_units, coefficients)[:2]
    return np.array([profile.fall(place - fit.coefficients[:2]) < region_depth(fit)])
