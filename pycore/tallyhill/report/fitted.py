"""A scene's regression."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.checks.finding import Verdict
from tallyhill.checks.verdict import verdict
from tallyhill.ga2m.iterates import Iterate, Linear, of_linear
from tallyhill.ga2m.stages import Stage, stages_of
from tallyhill.glm.fit import Fit, fit
from tallyhill.glm.line import StraightLine
from tallyhill.glm.optimisation import solver
from tallyhill.glm.optimisation.peaks import flat_start
from tallyhill.notes import InputError
from tallyhill.report.grid import Frame, Grid, regression_grid
from tallyhill.scene.model import Scene
from tallyhill.strict_json import Place


class Fitted:
    """What is slow to work out, and depends only on a scene's columns and its model."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    @cached_property
    def fit(self) -> Fit:
        if len(self._scene.table) == 0:
            raise InputError("glm.no_points")
        return fit(self._scene.dataset(), self._scene.spec())

    @cached_property
    def stages(self) -> list[Stage]:
        return stages_of(self.fit, self._scene.dataset_by_roles())

    @cached_property
    def all_predictors(self) -> list[Iterate[Linear]]:
        return of_linear(self.fit, self._scene.dataset_by_roles())

    @cached_property
    def verdict(self) -> Verdict:
        return verdict(self.fit)

    @cached_property
    def line(self) -> StraightLine:
        return StraightLine.beside(self.fit)


class FittedScene:
    """A scene with its regression."""

    def __init__(self, scene: Scene, fitted: Fitted | None = None) -> None:
        """`fitted` may be that of another scene with the same columns and model."""
        self.scene = scene
        self.fitted = fitted or Fitted(scene)

    @property
    def fit(self) -> Fit:
        return self.fitted.fit

    @cached_property
    def slope(self) -> int | None:
        """Which coefficient is the hill's second axis: x's first, or else any. Its first is the intercept."""
        if not self.fit.spec.has_intercept:
            return None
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

    def start(self, place: Place | None) -> Vector:
        """The flat curve, or a place on the hill with the other coefficients at their best."""
        start = self.fit.coefficients.copy()
        if place is not None:
            start[[0, self.slope or 0]] = place
            return start
        flat = flat_start(self.fit.problem)
        if spread := self.fit.block("spread"):
            flat[spread] = start[spread]
        return flat

    @np.errstate(all="ignore")
    def step_at(self, place: Place) -> solver.Step:
        return self.fit.problem.at(self.start(place))
