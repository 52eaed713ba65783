"""A scene's regression and its search for pairs."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.checks.finding import Verdict
from tallyhill.checks.verdict import verdict
from tallyhill.data.dataset import Dataset
from tallyhill.ga2m.backfit import Key
from tallyhill.ga2m.held_out import Folds
from tallyhill.ga2m.iterates import Iterate, Linear, of_linear
from tallyhill.ga2m.search import Progress, Search, features_named, search
from tallyhill.ga2m.smoothing import with_smoothing
from tallyhill.ga2m.stages import Stage, predictors, stages_of
from tallyhill.glm.fit import Fit, fit
from tallyhill.glm.line import StraightLine
from tallyhill.glm.models.poisson import POISSON
from tallyhill.glm.optimisation import solver
from tallyhill.glm.optimisation.peaks import flat_start
from tallyhill.notes import InputError
from tallyhill.report.grid import Frame, Grid, regression_grid
from tallyhill.scene.model import Scene, View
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


@dataclass(frozen=True)
class SearchedScene:
    """A scene's search for pairs, which a scene with no rows lacks."""

    search: Search | None

    @property
    def found(self) -> Search:
        if self.search is None:
            raise InputError("glm.no_points")
        return self.search

    def smoothed(self, smoothing: float) -> Generator[Progress, None, "SearchedScene"]:
        return SearchedScene(self.search and (yield from with_smoothing(self.search, smoothing)))

    def key(self, names: Sequence[str]) -> Key:
        return features_named(self.found.model.features, *names)


def find_pairs(scene: Scene) -> Generator[Progress, None, SearchedScene]:
    data = scene.dataset_by_roles()
    searched = SearchedScene((yield from _search(scene.view, data)) if len(data) else None)
    return (yield from searched.smoothed(scene.view.smoothing))


def folds_of(scene: Scene) -> Folds:
    data = scene.dataset_by_roles()
    tie_breakers = [scene.table[name].values[data.rows] for name in only_in_formula(scene)]
    return Folds(data, partial(_search, scene.view), tie_breakers)


def only_in_formula(scene: Scene) -> list[str]:
    """The columns that the regression uses and the later stages do not."""
    if scene.formula is None:
        return []
    return sorted(
        {*scene.spec().columns, *filter(None, [scene.exposure])}
        - {*scene.features, scene.exposure_by_role or ""}
    )


def _search(view: View, data: Dataset) -> Generator[Progress, None, Search]:
    # An edit or a fold can leave a column constant. Its pairs then wait, and are forced again once it varies.
    usable = {column.name for column in predictors(data)}
    force, exclude = ([pair for pair in pairs if usable >= {*pair}] for pairs in (view.force, view.exclude))
    return search(data, POISSON, view.max_pairs, force, exclude)
