"""The regression as the main screen shows it."""

import math
from typing import Literal, TypedDict

import numpy as np

from tallyhill.formula import Model
from tallyhill.ga2m.stages import Stage, is_poisson
from tallyhill.glm import inference
from tallyhill.glm.design import column_in_own_order, levels_of
from tallyhill.glm.fit import Fit, Status
from tallyhill.glm.models import MODELS
from tallyhill.names import as_note, column_name
from tallyhill.notes import Note
from tallyhill.page.canvas import overlays
from tallyhill.page.canvas.squares import Layout, layout
from tallyhill.page.canvas.step import Step, Steps
from tallyhill.page.climb.hill import Hill, hill
from tallyhill.page.climb.hill_axes import Units
from tallyhill.page.climb.replay import Climb, climbs, students_climb
from tallyhill.report.coefficients import Coefficient, coefficients
from tallyhill.report.fitted import FittedScene
from tallyhill.report.grid import Curves, Frame, stated_exposure
from tallyhill.report.squares import Squares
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
    stages: list[Stage]
    """Those of its climb, beginning with this one."""
    is_poisson: bool
    """Whether it climbs the same log-likelihood as the later stages."""
    squares: Layout | None
    """When the canvas is a map."""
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
        "stages": ["regression"],
        "is_poisson": True,
        "squares": None,
        "hill": None,
        "climbs": [],
    }


def _references(fitted: Fit) -> list[ReferenceLevel]:
    regressors = (regressor for design in fitted.designs.values() for regressor in design.regressors)
    bases = {
        level.column: level.reference
        for regressor in regressors
        for variable, level, _ in regressor.factors
        if level and column_in_own_order(variable)
    }
    return [
        {
            "column": name,
            "level": base,
            "choices": [level.label for level in levels_of(fitted.data.feature(name), None)],
        }
        for name, base in bases.items()
    ]


@np.errstate(all="ignore")
def summary(
    regression: FittedScene,
    frame: Frame,
    start: Place | None = None,
    quick: bool = False,
    raw: bool = False,
    bell: bool = False,
    path: FigureRows | None = None,
) -> Regression:
    """`quick` leaves out the hill and the climbs, for a live drag. `path` is a student's climb."""
    view, result = regression.scene.view, _of_no_points(regression.scene)
    if len(regression.scene.table) == 0:
        return result
    fitted, grid = regression.fit, regression.grid(frame)
    shows_distributions = view.show_distributions or bell
    exposure = stated_exposure(regression.scene, fitted.data, frame, view.show_bands or shows_distributions)
    result = {
        **result,
        **grid.described(exposure),
        "status": fitted.status,
        "notes": [*inference.notes(fitted), *_formula_notes(regression.scene)],
        "n": len(fitted.data),
        "observed_total": fitted.response.sum(),
        "coefficients": coefficients(fitted, view.robust),
        "references": _references(fitted),
        "stages": regression.fitted.stages,
        "is_poisson": is_poisson(fitted),
    }
    if squares := Squares.of(regression.scene):
        result["squares"] = layout(squares, fitted.data)
    if not fitted.model.is_binary and (view.show_line or bell or fitted.model.is_linear):
        result["line"] = overlays.line(fitted, regression.fitted.line, grid, view.x, frame)
    if not fitted.has_curve_along(view.x):
        return result
    steps = Steps.of(regression, grid, frame)
    result["final"] = steps.final()
    result["theta"] = fitted.theta
    result["aic"] = fitted.aic if fitted.model.has_likelihood else math.nan
    if view.show_bands:
        result["bands"] = overlays.bands(steps.on_grid, grid)
    if shows_distributions:
        result["distributions"] = overlays.distributions(
            steps.on_grid, grid, frame, regression.line_for_bell(bell)
        )
    if fitted.data.exposure is not None and len(fitted.data) <= 100:
        result["expected"] = {"rows": fitted.data.rows, "counts": fitted.moments[0]}
    if not quick and regression.slope is not None and regression.has_hill:
        per = _exposure_of_hill(regression, frame)
        result["hill"] = hill(fitted, regression.slope, Units(raw, per), with_region=view.profile)
        result["climbs"] = [*students_climb(steps, path), *climbs(steps, view, regression.start(start))]
    return result


def _formula_notes(scene: Scene) -> list[Note]:
    zero = scene.formula and scene.formula.zero
    is_unused = zero and (zero.terms or zero.offsets) and not MODELS[scene.spec().model].has_zero_part
    return [Note("formula.zero_part_unused")] if is_unused else []


def _exposure_of_hill(regression: FittedScene, frame: Frame) -> tuple[str, float] | None:
    """How much of which exposure the hill's rates are for."""
    if regression.fit.data.exposure is None:
        return None
    offset, framed = regression.fit.spec.offset, regression.scene.framed_exposure
    return (column_name(framed), frame.exposure) if framed else (offset.label, 1.0) if offset else None
