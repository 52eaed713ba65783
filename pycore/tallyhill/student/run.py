"""One press of Run: the code, then its climber on the table, then the checks of its functions."""

import contextlib
import sys
from collections.abc import Callable, Mapping
from typing import Any, TypedDict

import numpy as np

from tallyhill.glm import climbers
from tallyhill.notes import InputError, Note
from tallyhill.scene.model import Sheet
from tallyhill.strict_json import FigureRows
from tallyhill.student import climber, quadrants
from tallyhill.student.checking import Mark, Unusable
from tallyhill.student.given import given
from tallyhill.student.running import Failure, execute, failure
from tallyhill.views.regression import RegressionView


class Ran(TypedDict):
    failure: Failure | None
    marks: list[Mark]
    path: FigureRows | None
    """The coefficients of the standardised columns, at the flat start and after each of the student's steps."""
    no_race: Note | None
    """Why a step that can be taken has no hill to climb."""


def run(code: str, sheet: Sheet, regression: RegressionView) -> Ran:
    ran: Ran = {"failure": None, "marks": [], "path": None, "no_race": None}
    names = given(regression.scene.table)
    try:
        execute(code, names)
        with np.errstate(all="ignore"):
            _SHEETS[sheet](ran, names, regression)
    except SystemExit:
        pass
    except BaseException as error:
        if isinstance(error, MemoryError):
            names.clear()
        ran["failure"] = failure(error)
    sys.stdout.flush()
    return ran


def _climber(ran: Ran, names: Mapping[str, Any], regression: RegressionView) -> None:
    """The race comes first, so that a step which remembers its last move starts with a clear memory."""
    why_not = _why_no_race(regression)
    if why_not is None:
        try:
            climb = climbers.followed(regression.fit, climber.path(names, regression.fit))
            ran["path"] = [iterate.coefficients for iterate in climb.iterates]
        except Unusable as unusable:
            why_not = unusable.note
        except Exception:
            # The cause is often a mistake in a function that the step calls, which has a hint.
            with contextlib.suppress(Exception):
                ran["marks"].extend(climber.marks(names))
            raise
    ran["marks"].extend(climber.marks(names))
    ran["no_race"] = why_not if ran["marks"][-1]["verdict"] == "right" else None


def _why_no_race(regression: RegressionView) -> Note | None:
    try:
        if not climbers.is_poisson(regression.fit):
            return Note("code.race.not_poisson")
        return None if regression.has_hill else Note("code.race.no_hill")
    except InputError:
        return Note("code.race.no_hill")


_SHEETS: dict[Sheet, Callable[[Ran, Mapping[str, Any], RegressionView], None]] = {
    "free": lambda ran, names, regression: None,
    "climber": _climber,
    "quadrants": lambda ran, names, regression: ran["marks"].extend(quadrants.marks(names)),
}
