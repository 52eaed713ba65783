"""A scene's search for pairs, and its folds."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import partial

from tallyhill.data.dataset import Dataset
from tallyhill.ga2m.backfit import Key
from tallyhill.ga2m.held_out import Folds
from tallyhill.ga2m.search import Progress, Search, features_named, search
from tallyhill.ga2m.smoothing import with_smoothing
from tallyhill.ga2m.stages import predictors
from tallyhill.glm.models.poisson import POISSON
from tallyhill.notes import InputError
from tallyhill.scene.model import Scene, View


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
