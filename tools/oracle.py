"""Works out with SciPy what the coefficients on screen imply, and holds the screen to it.

The core reads the table and names the terms. A later stage has no coefficients on screen, so the core also
gives that iterate's means.
"""

import json
import math
import re
from collections.abc import Mapping
from itertools import product

import numpy as np
from scipy import special, stats

from tallyhill import fit_ga2m
from tallyhill.arrays import Indices, Matrix, Vector
from tallyhill.data.table import Column
from tallyhill.formula import Term
from tallyhill.page.climb.stages import iterates_of, later_stage
from tallyhill.page.request import Memory, Request
from tallyhill.report.grid import Frame
from tallyhill.report.squares import Squares
from tallyhill.scene.document import to_document
from tallyhill.scene.model import Scene
from tallyhill.steps import finish
from tallyhill.strict_json import plain
from tools.screen import Axis, Snapshot, number
from tools.setup import ROOT

Values = Mapping[str, Vector]

_LABELS = json.loads((ROOT / "pycore" / "tallyhill" / "locales" / "en" / "labels.json").read_bytes())
_PIXEL = 0.15
"""Paths are written to a tenth of a pixel."""
_SHADE = 5
"""Of 255. The key runs straight between nine colours of a curved scale."""
_FAR = 1e5
"""The page draws nothing further off than so many pixels."""
_CORNERS = 61
_LARGEST_LOG = 700


def _named(term: Term, names: list[str]) -> Term:
    """The same kind of term, of columns that are named with their levels."""
    return {"square": Term.square, "log": Term.log}.get(term.kind, Term.product)(*names)


class Model:
    """The model of a scene, at the coefficients of a snapshot."""

    def __init__(self, scene: Scene, seen: Snapshot) -> None:
        self.seen, self.view, self.name = seen, scene.view, scene.view.model
        terms = scene.spec().terms
        used = list(dict.fromkeys(name for term in terms for name in term.columns))
        data = scene.dataset().complete(used)
        self.scene, self.positions = scene, data.rows
        self.columns = {name: data.feature(name) for name in used}
        self.rows = {name: column.values for name, column in self.columns.items()}
        self.y = np.sign(data.counts) if self.name == "logistic" else data.counts
        self.exposure = None if self.name in ("ols", "logistic") else data.exposure
        self.regressors = {
            _named(term, [name for name, _ in choice]).label: (term, [level for _, level in choice])
            for term in terms
            for choice in product(*(_levels(self.columns[name]) for name in term.columns))
        }

    def design(self, names: Mapping[str, object], values: Values) -> Matrix:
        def column(name: str) -> Vector:
            term, levels = self.regressors[name]
            pairs = zip(term.columns, levels, strict=True)
            plain = np.prod([values[of] if level is None else values[of] == level for of, level in pairs], 0)
            return np.log(plain) if term.kind == "log" else plain ** (2 if term.kind == "square" else 1)

        n = len(next(iter(values.values()), self.y))
        return np.column_stack([np.ones(n), *map(column, list(names)[1:])])

    def predictor(self, coefficients: Mapping[str, float | None], values: Values) -> Vector:
        return self.design(coefficients, values) @ np.array(list(coefficients.values()), float)

    def eta(self, values: Values, exposure: Vector | float | None) -> Vector:
        offset = 0 if self.exposure is None or exposure is None else np.log(exposure)
        return self.predictor(self.seen.coefficients, values) + offset

    def zeta(self, values: Values) -> Vector | float:
        """A zero part that has gone to its boundary has no coefficients, and adds no zeros."""
        if not self.seen.zero or None in self.seen.zero.values():
            return math.inf if self.name.startswith("hurdle") else -math.inf
        return self.predictor(self.seen.zero, values)

    def mean(self, values: Values, exposure: Vector | float | None) -> Vector:
        eta = self.eta(values, exposure)
        if self.name in ("ols", "logistic"):
            return eta if self.name == "ols" else special.expit(eta)
        if self.name.startswith("hurdle"):
            return special.expit(self.zeta(values)) * np.exp(eta) / self._above_zero(eta)
        return special.expit(-self.zeta(values)) * np.exp(eta)

    def _above_zero(self, eta: Vector) -> Vector:
        """The count part's chance of a count above 0."""
        theta = self.seen.theta
        return -np.expm1(theta * special.log_expit(math.log(theta) - eta) if theta else -np.exp(eta))

    def log_probabilities(self) -> Vector:
        y, eta, zeta = self.y, self.eta(self.rows, self.exposure), self.zeta(self.rows)
        if self.name == "ols":
            design = self.design(self.seen.coefficients, self.rows)
            design /= np.abs(design).max(axis=0)
            residuals = y - design @ np.linalg.lstsq(design, y)[0]
            return stats.norm.logpdf(y, eta, np.sqrt(np.mean(residuals**2)))
        if self.name == "logistic":
            return special.log_expit(np.where(y > 0, eta, -eta))
        counted = stats.poisson.logpmf(y, np.exp(eta))
        if theta := self.seen.theta:
            # stats.nbinom takes θ/(θ + μ), which rounds to 1 where a climber has strayed.
            odds = eta - math.log(theta)
            ways = -np.log(y + theta) - special.betaln(y + 1, theta)
            counted = ways + y * special.log_expit(odds) + theta * special.log_expit(-odds)
        if self.name.startswith("hurdle"):
            truncated = counted - np.log(self._above_zero(eta))
            return np.where(y > 0, special.log_expit(zeta) + truncated, special.log_expit(-zeta))
        extra = np.where(y > 0, -np.inf, special.log_expit(zeta))
        return np.logaddexp(extra, special.log_expit(-zeta) + counted)


def _levels(column: Column) -> list[tuple[str, int | None]]:
    named: list[tuple[str, int | None]] = [(f"{column.name}[{v}]", k) for k, v in enumerate(column.levels)]
    return named if column.is_categorical else [(column.name, None)]


def _present(column: Column) -> Vector:
    """The values that some row has. Those of a category come in its order of display."""
    values = np.unique(column.values)
    return np.array([k for k in column.shown if k in values], float) if column.is_categorical else values


@np.errstate(all="ignore")
def check(seen: Snapshot) -> set[str]:
    """Gives what was checked, and raises AssertionError at a figure that is wrong.

    After an edit the screen is held to the table that was fitted. While it waits for Python and says so, to nothing.
    """
    assert len(seen.logliks) == 1, f"log-likelihoods on screen: {seen.logliks}"
    if seen.scene is None or (seen.stale and (seen.waiting or not seen.edited)):
        return set()
    if seen.stage != "regression":
        return _later_stage(seen.scene, seen)
    if not seen.coefficients:
        assert not (seen.curves or seen.marker or seen.logliks[0][1]), "figures with no equation"
        return set()
    assert seen.stale or seen.count == len(seen.scene.table), "a fit of other points, not marked as stale"
    model = Model(seen.scene, seen)
    if not np.abs(model.eta(model.rows, model.exposure)).max() < _LARGEST_LOG and model.name != "ols":
        return set()
    checks = {"equation": _equation, "loglik": _loglik, "totals": _totals}
    if not seen.playing:
        checks |= {"marker": _marker} | ({"squares": _squares} if model.view.y else {"curves": _curves})
    return {name for name, holds in checks.items() if holds(model, seen)}


def _assert_written(what: str, text: str, value: float, decimals: int) -> None:
    """To so many decimals, or to three digits if it is huge."""
    allowed = 0.5001 * 10.0**-decimals + abs(value) * (1e-7 if abs(value) < 1e9 else 5.1e-3)
    is_right = abs(number(text) - value) <= allowed if math.isfinite(value) else "∞" in text
    assert is_right, f"{what}: {text} is written, and SciPy has {value}"


def _label(seen: Snapshot, key: str, stored: str) -> str:
    return str(_LABELS.get(f"labels.{seen.scene and seen.scene.example}.{key}", stored))


def _level_label(seen: Snapshot, column: str, level: str) -> str:
    return _label(seen, f"{column}[{level}]", level)


def _labelled(seen: Snapshot, name: str) -> str:
    """A coefficient's name, with an example's columns and levels under their English labels."""

    def label(found: re.Match[str]) -> str:
        column, level = found.groups()
        shown = _label(seen, column, column)
        return shown if level is None else f"{shown}[{_level_label(seen, column, level)}]"

    return re.sub(r"([A-Za-z_]+)(?:\[(.*?)\])?", label, name)


def _equation(model: Model, seen: Snapshot) -> bool:
    """Each figure stands beside its own name, and has at least three digits or too little weight to show."""
    text = re.sub("[\u2067\u2069]", "", seen.equation).split(" = ", 1)[1]
    inside = text if model.name == "ols" else text[text.index("exp(") + 4 : -1]
    pieces = re.split(r" (?=[+−] )", inside)
    assert len(pieces) == len(seen.coefficients), f"equation: {seen.equation}"
    reaches = np.abs(model.design(seen.coefficients, model.rows)).max(axis=0)
    noticed = 1e-3 * (1 + model.y.std() if model.name == "ols" else 1)
    for piece, (name, value), reach in zip(pieces, seen.coefficients.items(), reaches, strict=True):
        figure, _, label = piece.partition(" × ")
        own = "" if name == "(Intercept)" else _labelled(seen, name)
        written = number(figure.replace(" ", ""))
        is_near = value is None or math.isclose(written, value, rel_tol=5.1e-3, abs_tol=noticed / reach)
        assert label == own and is_near, f"equation: {piece} is written for {name} = {value}"
    return True


def _loglik(model: Model, seen: Snapshot) -> bool:
    if model.name == "ols" and np.allclose(model.mean(model.rows, None), model.y, rtol=0, atol=1e-9):
        return False
    _assert_loglik(seen, float(model.log_probabilities().sum()))
    return True


def _assert_loglik(seen: Snapshot, expected: float) -> None:
    ((text, in_full),) = seen.logliks
    shown = float(in_full or "-inf")
    assert math.isclose(shown, expected, rel_tol=1e-7, abs_tol=1e-6), f"loglik: {shown}, not {expected}"
    _assert_written("loglik", text, expected, 2)


_MEMORY = Memory()


def _later_stage(scene: Scene, seen: Snapshot) -> set[str]:
    """The log-likelihood and the curves must both be those of the iterate that the trace names."""
    step = re.search(r"step (\d+)$", seen.step)
    if not step:
        return set()
    assert seen.stale or seen.count == len(scene.table), "a fit of other points, not marked as stale"
    document, index = plain(to_document(scene)), int(step[1]) - 1
    request, stage = Request(document, document, _MEMORY), seen.args["stage"]
    iterates = finish(iterates_of(request, stage))
    iterate = iterates[index]
    means = iterate.model.predict(iterate.data.offset)
    _assert_loglik(seen, float(stats.poisson.logpmf(iterate.data.counts, means).sum()))
    checked = {stage} if scene.view.smoothing == 1 else {stage, "smoothing"}
    if seen.playing or scene.view.x is None:
        return checked
    if scene.view.y:
        if stage != "linear" and index == len(iterates) - 1 and not scene.view.force:
            means = _by_the_api(scene, pairs=stage == "ga2m")
        return checked | ({"squares"} if _holds_colours(scene, iterate.data.rows, means, seen) else set())

    drawn_from = finish(later_stage(request, stage, Frame(**seen.args["frame"])))["steps"][index]
    up = Axis.of(seen.canvas[1], scene.view.log_axis)
    is_by_level = iterate.data.feature(scene.view.x).is_categorical
    assert len(seen.curves) == len(drawn_from["curves"]), f"curves: {len(seen.curves)} at {seen.step}"
    for drawn, curve in zip(seen.curves, np.array(drawn_from["curves"], float), strict=True):
        expected = up.pixel(curve[np.isfinite(curve)]).clip(-_FAR, _FAR)
        heights = drawn[:: 2 if is_by_level else 1, 1]
        is_right = heights.shape == expected.shape and np.allclose(heights, expected, rtol=1e-5, atol=_PIXEL)
        assert is_right, f"curves: one is not that of {seen.step}"
    return checked


def _by_the_api(scene: Scene, pairs: bool) -> Vector:
    data, view = scene.dataset_by_roles(), scene.view
    columns = {
        c.name: [c.label(value) or None for value in c.values] if c.is_categorical else c.values
        for c in data.features
    }
    fitted = fit_ga2m(
        columns,
        data.counts,
        categorical=scene.named("categorical"),
        exposure=data.exposure,
        max_pairs=view.max_pairs if pairs else 0,
        exclude=view.exclude,
        smoothing=view.smoothing,
    )
    return fitted.predict(columns, data.exposure)


def _squares(model: Model, seen: Snapshot) -> bool:
    return _holds_colours(model.scene, model.positions, model.mean(model.rows, model.exposure), seen)


def _holds_colours(scene: Scene, rows: Indices, means: Vector, seen: Snapshot) -> bool:
    """On a map with a square for each row, each has the colour that the key gives its row's mean."""
    (stops, texts), squares = seen.key, Squares.of(scene)
    if not (stops and squares and squares.is_grid) or "residual" in texts[0]:
        return False
    along = np.sqrt(np.clip(means / number(texts[-1]), 0, 1))
    key = [np.interp(along, np.linspace(0, 1, len(stops)), channel) for channel in _rgb(stops).T]
    off = np.abs(_rgb([seen.squares[k] for k in squares.of_row[rows]]) - np.transpose(key)).max()
    assert off <= _SHADE, f"squares: one is {off:.0f} of 255 from the key's colour at {seen.step}"
    return True


def _rgb(colours: list[str]) -> Matrix:
    return np.array([re.findall(r"\d+", colour) for colour in colours], float)


def _totals(model: Model, seen: Snapshot) -> bool:
    for name, text in seen.totals.items():
        if name == "θ":
            assert math.isclose(number(text), seen.theta or 0, rel_tol=5.1e-3), f"θ: {text}, not {seen.theta}"
        elif name == "observed-total":
            _assert_written(name, text, model.y.sum(), 0)
        else:
            _assert_written(name, text, model.mean(model.rows, model.exposure).sum(), 1)
    return bool(seen.totals)


def _curves(model: Model, seen: Snapshot) -> bool:
    """One for each colour that the model knows, with the other columns at their mean or their commonest level."""
    view, frame, x = model.view, seen.args["frame"], model.columns.get(model.view.x or "")
    if x is None:
        return False
    if model.exposure is not None and not seen.stale:
        assert f"{frame['exposure']:,.15g}" in seen.words, f"curves: no exposure is stated in {seen.words}"
    if x.is_categorical:
        xs, names = _present(x), [_level_label(seen, x.name, x.levels[k]) for k in x.shown]
        places = np.array([x.place_of(value) for value in xs])
        ticks = [(str(names.index(text)), at) for text, at in seen.canvas[0] if text in names]
        if len(ticks) < 2:
            return False
    else:
        xs = places = np.linspace(frame["x"][0], frame["x"][1], _CORNERS)
        ticks = seen.canvas[0]
    across, up = Axis.of(ticks), Axis.of(seen.canvas[1], view.log_axis and model.name != "logistic")
    held = {
        name: stats.mode(column.values).mode if column.is_categorical else column.values.mean()
        for name, column in model.columns.items()
    }
    colour = view.colour if view.colour in model.columns else None
    settings = [held | {colour: level} for level in _present(model.columns[colour])] if colour else [held]
    assert len(seen.curves) == len(settings), f"curves: {len(seen.curves)} for {len(settings)} groups"
    for drawn, setting in zip(seen.curves, settings, strict=True):
        values = {name: np.full(len(xs), value) for name, value in setting.items()} | {x.name: xs}
        mean = model.mean(values, frame["exposure"])
        heights = up.pixel(np.maximum(mean, 5e-324) if up.log else mean)
        expected = np.column_stack([across.pixel(places), heights])[np.isfinite(mean)].clip(-_FAR, _FAR)
        # A level has a flat stroke, whose middle is its place.
        middles = drawn.reshape(-1, 2, 2).mean(axis=1) if x.is_categorical else drawn
        assert middles.shape == expected.shape, f"curves: {len(middles)} corners, not {len(expected)}"
        assert np.allclose(middles, expected, rtol=1e-5, atol=_PIXEL), (
            f"curves: one is {np.abs(middles - expected).max():.1f} px from SciPy's"
        )
    return True


def _marker(model: Model, seen: Snapshot) -> bool:
    """It stands at x's coefficient, and at the rate where each term is at its mean, or else the intercept."""
    if not (seen.hill and seen.hill_size):
        return False
    names = [name for name in model.regressors if name in seen.coefficients]
    slope = next((name for name in names if model.regressors[name][0].columns == (model.view.x,)), names[0])
    is_log = not seen.args["raw"] and model.name != "ols"
    level = model.eta(model.rows, seen.args["frame"]["exposure"]).mean()
    along = seen.coefficients["(Intercept)"] if seen.args["raw"] else np.exp(level) if is_log else level
    expected = np.array(
        [Axis.of(seen.hill[0], is_log).pixel(along), Axis.of(seen.hill[1]).pixel(seen.coefficients[slope])]
    )
    if seen.marker is None:
        assert not ((expected > 0) & (expected < seen.hill_size)).all(), f"marker: none at {expected}"
    else:
        assert np.allclose(seen.marker, expected, rtol=0, atol=0.5), (
            f"marker: at {seen.marker}, not {expected}"
        )
    return True
