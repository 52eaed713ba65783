"""A request's scene and its fits. The latest fits are remembered, since many panels ask about the same one."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from tallyhill.ga2m.inspection.sweeps import Fitting
from tallyhill.names import column_name, level_name
from tallyhill.page.pairs.heatmap import PairsProgress, PairsView, find_pairs
from tallyhill.page.regression.summary import RegressionView
from tallyhill.report.fitted import Fitted
from tallyhill.scene.document import from_document
from tallyhill.scene.model import Scene
from tallyhill.strict_json import Json

Result = TypeVar("Result")
Searching = Generator[PairsProgress, None, Result]
"""Work that waits for the search for pairs."""


@dataclass
class Search:
    """A search for pairs, which any request that needs it may carry a step further."""

    steps: Searching[PairsView]
    found: PairsView | None = None
    failure: Exception | None = None

    def finish(self) -> Searching[PairsView]:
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
    search: tuple[Any, Search] | None = None
    sweeps: tuple[object, list[Fitting]] | None = None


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

    def regression(self) -> RegressionView:
        key = self.outline["columns"], self.scene.view.offset, self.scene.view.formula, self.scene.spec()
        if self.memory.fitted is None or self.memory.fitted[0] != key:
            self.memory.fitted = key, Fitted(self.scene)
        return RegressionView(self.scene, self.memory.fitted[1])

    def pairs(self) -> Searching[PairsView]:
        view = self.scene.view
        key = self.outline["columns"], view.offset, view.force, view.exclude, view.max_pairs
        if self.memory.search is None or self.memory.search[0] != key:
            self.memory.search = key, Search(find_pairs(self.scene))
        return self.memory.search[1].finish()
