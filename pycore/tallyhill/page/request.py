"""A request's scene and its fits. The latest fits are remembered, since many panels ask about the same one."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from tallyhill.ga2m.held_out import Folds
from tallyhill.ga2m.iterates import Iterate
from tallyhill.ga2m.model import Ga2m
from tallyhill.names import column_name, level_name
from tallyhill.page.progress import Searching, of_search
from tallyhill.report.fitted import Fitted, FittedScene
from tallyhill.report.searched import SearchedScene, find_pairs, folds_of, only_in_formula
from tallyhill.scene.document import from_document
from tallyhill.scene.model import Scene
from tallyhill.steps import relayed
from tallyhill.strict_json import Json


@dataclass
class SharedSearch:
    """A search for pairs, which any request that needs it may carry a step further."""

    steps: Searching[SearchedScene]
    found: SearchedScene | None = None
    failure: Exception | None = None

    def finish(self) -> Searching[SearchedScene]:
        while self.found is None:
            if self.failure is not None:
                raise self.failure
            try:
                progress = next(self.steps)
            except StopIteration as done:
                self.found = done.value
            except Exception as failure:
                self.failure = failure
            else:
                yield progress
        return self.found


@dataclass
class Memory:
    fitted: tuple[Any, Fitted] | None = None
    search: tuple[Any, SharedSearch] | None = None
    smoothed: tuple[Any, SharedSearch] | None = None
    folds: tuple[Any, Folds] | None = None
    sweeps: tuple[object, list[Iterate[Ga2m]]] | None = None


def with_names_marked(scene: Scene) -> Scene:
    """Any note that quotes one of an example's columns or levels then tells the page which it is."""
    if scene.example is None:
        return scene
    columns = tuple(
        replace(c, name=column_name(c.name), levels=tuple(level_name(c.name, level) for level in c.levels))
        for c in scene.table.columns
    )
    roles = {column.name: scene.roles[column.name] for column in columns}
    return replace(scene, table=replace(scene.table, columns=columns), roles=roles)


@dataclass
class Request:
    outline: Json
    """The scene with block numbers in place of values: cheap to compare, and equal only for equal scenes."""
    document: Json
    memory: Memory

    @cached_property
    def scene(self) -> Scene:
        return with_names_marked(from_document(self.document))

    def regression(self) -> FittedScene:
        key = self.outline["columns"], self.scene.view.offset, self.scene.view.formula, self.scene.spec()
        if self.memory.fitted is None or self.memory.fitted[0] != key:
            self.memory.fitted = key, Fitted(self.scene)
        return FittedScene(self.scene, self.memory.fitted[1])

    @property
    def _search_key(self) -> object:
        view = self.scene.view
        return self.outline["columns"], view.offset, view.force, view.exclude, view.max_pairs

    def folds(self) -> Folds:
        key = self._search_key, only_in_formula(self.scene)
        if self.memory.folds is None or self.memory.folds[0] != key:
            self.memory.folds = key, folds_of(self.scene)
        return self.memory.folds[1]

    def pairs(self) -> Searching[SearchedScene]:
        """The search, refitted with the scene's smoothing."""
        searched = yield from self.search()
        key = self._search_key, self.scene.view.smoothing
        if self.memory.smoothed is None or self.memory.smoothed[0] != key:
            steps = relayed(searched.smoothed(self.scene.view.smoothing), of_search)
            self.memory.smoothed = key, SharedSearch(steps)
        return (yield from self.memory.smoothed[1].finish())

    def search(self) -> Searching[SearchedScene]:
        """With the smoothing that the data choose, so that the slider needs no new search."""
        key = self._search_key
        if self.memory.search is None or self.memory.search[0] != key:
            as_chosen = replace(self.scene, view=replace(self.scene.view, smoothing=1.0))
            self.memory.search = key, SharedSearch(relayed(find_pairs(as_chosen), of_search))
        return self.memory.search[1].finish()
