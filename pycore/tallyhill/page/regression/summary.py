"""The regression as the main screen shows it."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Literal, TypedDict, get_args

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.formula import Model
from tallyhill.glm import inference
from tallyhill.glm.climb import climbers
from tallyhill.glm.climb.climbers import Climber
from tallyhill.glm.design import levels_of
from tallyhill.glm.fit import Fit, Status
from tallyhill.glm.line import StraightLine
from tallyhill.glm.optimisation import solver
from tallyhill.glm.optimisation.peaks import flat_start
from tallyhill.glm.predict import Prediction
from tallyhill.names import as_note, column_name
from tallyhill.notes import Note
from tallyhill.page.canvas import overlays
from tallyhill.page.canvas.step import HandStep, Step, Steps
from tallyhill.page.climb.hill import Hill, hill
from tallyhill.page.climb.hill_axes import Units
from tallyhill.page.climb.replay import Climb, replayed
from tallyhill.report.coefficients import Coefficient, coefficients
from tallyhill.report.equation import Words
from tallyhill.report.fitted import Fitted
from tallyhill.report.grid import Curves, Frame, Grid, regression_grid, stated_exposure
from tallyhill.scene.formulas import formula_text
from tallyhill.scene.model import Scene
from tallyhill.strict_json import (
    Figure,
    FigureRows,
    Figures,
    Numbers,
    Place,
)


class Expected(TypedDict):
    rows: Numbers
    counts: Figures


class ReferenceLevel(TypedDict):
    column: str
    level: str
    choices: list[str]
    """The levels that the fitted rows have, in the order of display."""


class Regression(Curves):
    status: Status | Literal["empty"]
    notes: list[Note]
    model: Model
    terms: list[str]
    term_labels: list[Note]
    formula: str
    """The model in R's notation. Typed back, it gives the same fit."""
    exposure: str | None
    """The column with the role of exposure, if the model's offset is its log."""
    n: int
    final: Step | None
    """The converged fit. Null when there is no answer to show."""
    observed_total: float
    theta: Figure
    aic: Figure
    coefficients: list[Coefficient]
    references: list[ReferenceLevel]
    line: overlays.Line | None
    bands: list[overlays.Band] | None
    """For each group, when the view shows them."""
    distributions: list[overlays.Distribution]
    expected: Expected | None
    """Each row's expected count, when an exposure takes the rows off the curve and the table is small."""
    hill: Hill | None
    climbs: list[Climb]
    """A student's climber first, if there is one; then the view's, and the other two when they race."""


def _of_no_points(scene: Scene) -> Regression:
    spec = scene.spec()
    return {
        "grid": [],
        "groups": [],
        "held": None,
        "status": "empty",
        "notes": [Note("glm.no_points")],
        "model": spec.model,
        "terms": [term.label for term in spec.terms],
        "term_labels": [as_note(term.label) for term in spec.terms],
        "formula": formula_text(scene),
        "exposure": scene.framed_exposure,
        "n": 0,
        "final": None,
        "observed_total": 0,
        "theta": math.nan,
        "aic": math.nan,
        "coefficients": [],
        "references": [],
        "line": None,
        "bands": None,
        "distributions": [],
        "expected": None,
        "hill": None,
        "climbs": [],
    }


def _references(fitted: Fit) -> list[ReferenceLevel]:
    regressors = (regressor for design in fitted.designs.values() for regressor in design.regressors)
    bases = {level.column: level.base for regressor in regressors for level in regressor.levels if level}
    return [
        {
            "column": name,
            "level": base,
            "choices": [level.label for level in levels_of(fitted.data.feature(name), None)],
        }
        for name, base in bases.items()
    ]


class RegressionView:
    def __init__(self, scene: Scene, fitted: Fitted | None = None) -> None:
        """`fitted` may be that of another scene with the same columns and model."""
        self.scene = scene
        self.fitted = fitted or Fitted(scene)

    @property
    def fit(self) -> Fit:
        return self.fitted.fit

    @cached_property
    def words(self) -> Words:
        return Words(self.fit)

    @cached_property
    def slope(self) -> int | None:
        """Which coefficient is the hill's second axis: x's first, or else any."""
        regressors = self.fit.designs["count"].regressors
        own = (j for j, r in enumerate(regressors, 1) if r.term.columns == (self.scene.view.x,))
        return next(own, 1 if regressors else None)

    @property
    def has_hill(self) -> bool:
        return self.fit.status != "no_mle" and self.slope is not None and not self.fit.is_exact_line

    def grid(self, frame: Frame) -> Grid:
        """A model that takes no exposure holds none of the offset's columns."""
        data, spec = self.fit.data, self.fit.spec
        used = replace(spec, offset=None) if data.exposure is None else spec
        return regression_grid(self.scene, data, used, frame)

    def line_for_bell(self, wanted: bool) -> StraightLine | None:
        """Least squares is its own bell, and logistic regression is not on the scale of counts."""
        return self.fitted.line if wanted and self.fit.model.is_of_counts else None

    @np.errstate(all="ignore")
    def draw(
        self,
        frame: Frame,
        start: Place | None = None,
        quick: bool = False,
        raw: bool = False,
        bell: bool = False,
        path: FigureRows | None = None,
    ) -> Regression:
        """`quick` leaves out the hill and the climbs, for a live drag. `path` is a student's climb."""
        view, result = self.scene.view, _of_no_points(self.scene)
        if len(self.scene.table) == 0:
            return result
        fitted, grid = self.fit, self.grid(frame)
        shows_distributions = view.show_distributions or bell
        exposure = stated_exposure(self.scene, fitted.data, frame, view.show_bands or shows_distributions)
        result = {
            **result,
            **grid.described(exposure),
            "status": fitted.status,
            "notes": [*inference.notes(fitted), *self._formula_notes()],
            "n": len(fitted.data),
            "observed_total": fitted.response.sum(),
            "coefficients": coefficients(fitted, view.robust),
            "references": _references(fitted),
        }
        if not fitted.model.is_binary and (view.show_line or bell or fitted.model.is_linear):
            result["line"] = overlays.line(fitted, self.fitted.line, grid, view.x, frame)
        if not fitted.has_curve_along(view.x):
            return result
        steps = self._steps(grid, frame)
        result["final"] = steps.final()
        result["theta"] = fitted.theta
        result["aic"] = fitted.aic if fitted.model.has_likelihood else math.nan
        if view.show_bands:
            result["bands"] = overlays.bands(steps.on_grid, grid)
        if shows_distributions:
            result["distributions"] = overlays.distributions(
                steps.on_grid, grid, frame, self.line_for_bell(bell)
            )
        if fitted.data.exposure is not None and len(fitted.data) <= 100:
            result["expected"] = {"rows": fitted.data.rows, "counts": fitted.moments[0]}
        if not quick and self.slope is not None and self.has_hill:
            per = self._per(frame)
            result["hill"] = hill(fitted, self.slope, Units(raw, per), with_region=view.profile)
            result["climbs"] = [*self._students(steps, path), *self._climbs(steps, start)]
        return result

    @np.errstate(all="ignore")
    def by_hand(self, frame: Frame, at: Place) -> HandStep:
        return self._steps(self.grid(frame), frame).by_hand(self.step_at(at))

    @np.errstate(all="ignore")
    def step_at(self, place: Place) -> solver.Step:
        return self.fit.problem.at(self._start(place))

    def _formula_notes(self) -> list[Note]:
        formula = self.scene.formula
        is_unused = formula and formula.zero and formula.zero.terms and not self.fit.model.has_zero_part
        return [Note("formula.zero_part_unused")] if is_unused else []

    def _per(self, frame: Frame) -> tuple[str, float] | None:
        """How much of which exposure the hill's rates are for."""
        if self.fit.data.exposure is None:
            return None
        offset, framed = self.fit.spec.offset, self.scene.framed_exposure
        return (column_name(framed), frame.exposure) if framed else (offset.label, 1.0) if offset else None

    def _start(self, place: Place | None) -> Vector:
        """The flat curve, or a place on the hill with the other coefficients at their best."""
        start = self.fit.coefficients.copy()
        if place is not None:
            start[[0, self.slope or 0]] = place
            return start
        flat = flat_start(self.fit.problem)
        if spread := self.fit.block("spread"):
            flat[spread] = start[spread]
        return flat

    def _steps(self, grid: Grid, frame: Frame) -> Steps:
        on_grid = Prediction.at(self.fit, grid.values, len(grid), frame.exposure)
        return Steps(self.words, grid, on_grid, self.scene.view.x, self.slope)

    def _students(self, steps: Steps, path: FigureRows | None) -> list[Climb]:
        places = np.array([] if path is None else path, dtype=float)
        is_on_this_hill = climbers.is_poisson(self.fit) and places.shape[1:] == self.fit.coefficients.shape
        return [replayed(climbers.followed(self.fit, places), steps)] if is_on_this_hill else []

    def _climbs(self, steps: Steps, start: Place | None) -> list[Climb]:
        view, first = self.scene.view, self._start(start)
        rivals = [climber for climber in get_args(Climber) if view.race and climber != view.climber]
        runs = (
            climbers.run(self.fit, climber, first, view.learning_rate) for climber in [view.climber, *rivals]
        )
        return [replayed(climb, steps) for climb in runs]
