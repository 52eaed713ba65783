"""What is slow to work out, and depends only on a scene's columns and its model."""

from functools import cached_property

from tallyhill.checks.finding import Verdict
from tallyhill.checks.verdict import verdict
from tallyhill.glm.fit import Fit, fit
from tallyhill.glm.line import StraightLine
from tallyhill.notes import InputError
from tallyhill.scene.model import Scene


class Fitted:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    @cached_property
    def fit(self) -> Fit:
        if len(self._scene.table) == 0:
            raise InputError("glm.no_points")
        return fit(self._scene.dataset(), self._scene.spec())

    @cached_property
    def verdict(self) -> Verdict:
        return verdict(self.fit)

    @cached_property
    def line(self) -> StraightLine:
        return StraightLine.beside(self.fit)
