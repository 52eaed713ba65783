"""Simulated tables whose truth is known, for the benchmarks and for the shorter runs in the tests."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from tallyhill import examples, fit_ga2m
from tallyhill.arrays import Vector
from tallyhill.examples.shapes import DENSITIES, bump
from tallyhill.glm.links import LinkName

Columns = dict[str, Vector]
HOOKER_PAIRS = {
    (f"x{a}", f"x{b}")
    for a, b in [(1, 2), (1, 3), (2, 3), (3, 5), (2, 7), (7, 8), (7, 9), (7, 10), (8, 9), (8, 10), (9, 10)]
}


def counts(rng: np.random.Generator, mean: Vector, theta: float = np.inf, extra_zeros: float = 0) -> Vector:
    spread = rng.gamma(theta, 1 / theta, len(mean)) if np.isfinite(theta) else 1
    return (rng.poisson(mean * spread) * (rng.random(len(mean)) >= extra_zeros)).astype(float)


def additive(rng: np.random.Generator, n: int, theta: float, correlation: float) -> tuple[Columns, Vector]:
    """Two to five features with curved effects, and no pair."""
    latent = np.sqrt(correlation) * rng.normal(size=n) + np.sqrt(1 - correlation) * rng.normal(size=(5, n))
    columns = {
        "a": np.tanh(0.8 * latent[0]),
        "b": latent[1] if rng.random() < 0.5 else np.where(latent[1] > 0.4, 1.0, 0.0),
        "c": np.array(["p", "q", "r"])[np.digitize(latent[2], [-0.5, 0.5])],
        "d": np.exp(0.6 * latent[3]),
        "e": np.round(2 * latent[4]),
    }
    effects = [
        0.7 * np.sin(rng.uniform(1, 4) * columns["a"]),
        0.5 * np.tanh(columns["b"]),
        0.4 * (columns["c"] == "q"),
        -0.4 * np.log(columns["d"]),
        -0.03 * columns["e"] ** 2,
    ]
    size = rng.integers(2, 6)
    mean = rng.choice([1, 5, 30]) * np.exp(np.sum(effects[:size], axis=0))
    return dict(list(columns.items())[:size]), counts(rng, mean, theta)


def with_pairs(
    rng: np.random.Generator, n: int, features: int, pairs: int, correlation: float
) -> tuple[Columns, Vector, set[tuple[str, str]]]:
    """Curved effects, and products of so many pairs of features, which are returned too."""
    shared, own = rng.normal(size=n), rng.normal(size=(features, n))
    x = np.tanh(0.7 * (np.sqrt(correlation) * shared + np.sqrt(1 - correlation) * own))
    true = rng.permutation(list(combinations(range(features), 2)))[:pairs]
    effects = [0.3 * np.sin(2 * x[k] + k) for k in range(features)]
    effects += [rng.choice([-0.4, 0.4]) * x[a] * x[b] for a, b in true]
    y = counts(rng, np.exp(2 + np.sum(effects, axis=0)))
    return {f"x{k}": x[k] for k in range(features)}, y, {(f"x{a}", f"x{b}") for a, b in true}


def hooker(rng: np.random.Generator, n: int = 10_000) -> tuple[Columns, Vector]:
    """Hooker's (2004) function, which has the eleven `HOOKER_PAIRS`."""
    x = {k: rng.uniform(0.6 if k in (4, 5, 8, 10) else 0, 1, n) for k in range(1, 11)}
    value = np.pi ** (x[1] * x[2]) * np.sqrt(2 * x[3]) - np.arcsin(x[4]) + np.log(x[3] + x[5])
    return {f"x{k}": x[k] for k in x}, value - x[9] / x[10] * np.sqrt(x[7] / x[8]) - x[2] * x[7]


PAINTINGS: dict[str, tuple[tuple[float, float], tuple[float, float]]] = {
    "crossing": ((5, 25), (25, 5)),
    "flat beside rising": ((5, 5), (5, 25)),
    "twice": ((4, 12), (8, 24)),
}
"""Each group's count at the left and at the right of the empty canvas."""


def painted(rng: np.random.Generator, name: str) -> Columns:
    """Twelve clicks for each group, by an unsteady hand."""
    x = np.clip(np.tile(np.linspace(0.5, 9.5, 12), 2) + rng.normal(0, 0.2, 24), 0, 10).round(1)
    left, right = np.repeat(PAINTINGS[name], 12, axis=0).T
    count = np.maximum(np.round(left + (right - left) * x / 10 + rng.normal(0, 1, 24)), 0)
    return {"x": x, "group": np.repeat(["A", "B"], 12), "count": count}


def holiday_clicks(rng: np.random.Generator) -> Columns:
    """The first example, with eight high counts on holidays where its curve is low."""
    table = examples.load("stall").table
    copied = rng.integers(0, len(table), 8)
    clicked = {"price": rng.uniform(6, 9, 8).round(1), "holiday": np.ones(8), "cups": rng.integers(25, 50, 8)}
    return {c.name: np.append(c.values, clicked.get(c.name, c.values[copied])) for c in table.columns}


Shape = Callable[[Vector], Vector]
SHAPES: dict[str, tuple[Shape, Shape]] = {
    "hump beside flat": (lambda x: 6 + 20 * np.exp(-(((x - 5) / 2) ** 2)), lambda x: 10 + 0 * x),
    "hill against valley": (lambda x: 26 - 0.9 * (x - 5) ** 2, lambda x: 4 + 0.9 * (x - 5) ** 2),
    "hump off centre": (lambda x: 5 + 20 * np.exp(-(((x - 7) / 1.5) ** 2)), lambda x: 8 + 0 * x),
    "step beside flat": (lambda x: np.where(x > 6, 22, 8), lambda x: 12 + 0 * x),
    "two waves": (lambda x: 15 + 9 * np.sin(x), lambda x: 15 - 9 * np.sin(x)),
    "hump and its double": (lambda x: 13 - 0.4 * (x - 5) ** 2, lambda x: 26 - 0.8 * (x - 5) ** 2),
}
"""Each group's curve over the empty canvas. The last has no pair."""


def painted_shape(rng: np.random.Generator, name: str) -> Columns:
    x = np.clip(np.linspace(0.5, 9.5, 12) + rng.normal(0, 0.25, (2, 12)), 0, 10).round(1)
    height = np.concatenate([curve(xs) for curve, xs in zip(SHAPES[name], x, strict=True)])
    count = np.maximum(np.round(height + rng.normal(0, 1.5, 24)), 0)
    return {"x": x.ravel(), "group": np.repeat(["A", "B"], 12), "count": count}


def wild_clicks(rng: np.random.Generator) -> Columns:
    """The first example, with two high counts anywhere, on days of any kind."""
    table = examples.load("stall").table
    copied = rng.integers(0, len(table), 2)
    clicked = {"price": rng.uniform(1, 9, 2).round(1), "cups": rng.integers(35, 60, 2)}
    clicked["holiday"] = rng.integers(0, 2, 2)
    return {c.name: np.append(c.values, clicked.get(c.name, c.values[copied])) for c in table.columns}


def with_blanks(rng: np.random.Generator, n: int, share: float = 0.2) -> tuple[Columns, Vector]:
    """Three correlated features and no pair, with cells blanked at random."""
    x = np.sqrt(0.7) * rng.normal(size=n) + np.sqrt(0.3) * rng.normal(size=(3, n))
    y = counts(rng, np.exp(2 + 0.5 * x[0] + 0.4 * np.tanh(x[1]) - 0.3 * x[2]))
    return {f"x{k}": np.where(rng.random(n) < share, np.nan, x[k]) for k in range(3)}, y


def cross_table(rng: np.random.Generator, shape: tuple[int, ...], theta: float) -> tuple[Columns, Vector]:
    """A grouped table with no pair."""
    codes = np.indices(shape).reshape(len(shape), -1)
    effects = [rng.normal(0, 0.5, size)[code] for size, code in zip(shape, codes, strict=True)]
    columns = {f"f{k}": np.array([f"level {c}" for c in code]) for k, code in enumerate(codes)}
    return columns, counts(rng, 40 * np.exp(np.sum(effects, axis=0)), theta)


def wide_exposures(rng: np.random.Generator, n: int = 300) -> tuple[Columns, Vector]:
    """No pair, and an `exposure` that spans six powers of ten, so that most expected counts are tiny."""
    a, b = rng.normal(size=(2, n))
    group, exposure = rng.choice([*"ABC"], n), 10 ** rng.uniform(-6, 0, n)
    mean = 60 * exposure * np.exp(0.4 * a - 0.3 * b + 0.3 * (group == "B"))
    return {"a": a, "b": b, "group": group, "exposure": exposure}, counts(rng, mean)


def one_outlier(rng: np.random.Generator, count: int, n: int = 300) -> tuple[Columns, Vector]:
    """No pair, and counts near 6 but for the first row's."""
    a, b = rng.normal(size=(2, n))
    group = rng.choice([*"ABC"], n)
    y = counts(rng, 5 * np.exp(0.4 * a - 0.3 * b + 0.3 * (group == "B")))
    return {"a": a, "b": b, "group": group}, np.append(count, y[1:])


MAPS: dict[str, Callable[[Vector, Vector], Vector]] = {
    "two diagonal clusters": DENSITIES["two_clusters"],
    "diagonal": lambda x, y: bump(x - y, 1.2),
    "ring": DENSITIES["ring"],
    "cross": DENSITIES["cross"],
    "upright cross": lambda x, y: bump(x, 0.7) + bump(y, 0.7),
    "round cluster": DENSITIES["cluster"],
    "four corners": lambda x, y: bump(np.hypot(abs(x) - 4, abs(y) - 4), 1),
    "stripe": lambda x, y: bump(x - 1.5, 0.5),
    "chance": DENSITIES["chance"],
}
"""The density of events around the middle of a map. The last four have no pair."""


def sparse_map(rng: np.random.Generator, name: str) -> tuple[Columns, Vector]:
    """60 to 150 events, counted on a grid of 12 × 12."""
    x, y = np.indices((12, 12)).reshape(2, -1) - 5.5
    density = MAPS[name](x, y)
    return {"x": x, "y": y}, rng.multinomial(rng.integers(60, 151), density / density.sum()).astype(float)


RESPONSES: dict[str, tuple[LinkName, Callable[[np.random.Generator, Vector], Vector]]] = {
    "Poisson": ("log", lambda rng, eta: counts(rng, 4 * np.exp(eta))),
    "θ = 2": ("log", lambda rng, eta: counts(rng, 4 * np.exp(eta), 2)),
    "normal": ("identity", lambda rng, eta: rng.normal(eta, 0.5)),
    "binary": ("logit", lambda rng, eta: (rng.logistic(eta) > 0).astype(float)),
}


def band_coverage(
    rng: np.random.Generator, n: int, correlation: float, curved: bool, response: str = "Poisson"
) -> float:
    """In one table of two predictors, the share of rows at which a shape function's 95% band holds the truth."""
    a, b = np.sqrt(correlation) * rng.normal(size=n) + np.sqrt(1 - correlation) * rng.normal(size=(2, n))
    columns = {"a": a, "b": b}
    truth = {"a": 0.5 * np.sin(1.5 * a), "b": 0.4 * np.tanh(b)} if curved else {"a": 0.3 * a, "b": 0.2 * b}
    link, draw = RESPONSES[response]
    tables = fit_ga2m(columns, draw(rng, truth["a"] + truth["b"]), link=link, max_pairs=0).terms()
    covered = []
    for name, effect in truth.items():
        table, centred = tables[(name,)], effect - effect.mean()
        bins = np.searchsorted(table["start"][1:], columns[name], side="right")
        covered.append((table["low"][bins] <= centred) & (centred <= table["high"][bins]))
    return float(np.mean(covered))
