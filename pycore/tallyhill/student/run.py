"""One press of Run: the code, then its climber on the table, then the checks of its functions."""

import io
import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from typing import Any, TypedDict

import numpy as np

from tallyhill.glm.climb import climbers
from tallyhill.notes import InputError, Note
from tallyhill.report.fitted import FittedScene
from tallyhill.scene.model import Exercise
from tallyhill.strict_json import FigureRows
from tallyhill.student import climber, quadrants
from tallyhill.student.checking import Check, Judged, Mark, Unusable
from tallyhill.student.given import given
from tallyhill.student.running import Failure, execute, failure

_ADVICE: dict[climbers.Outcome, str] = {
    "crawls": "too_short",
    "oscillates": "too_long",
    "overflows": "too_long",
}


class Ran(TypedDict):
    failure: Failure | None
    marks: list[Mark]
    path: FigureRows | None
    """The coefficients of the standardised columns, at the flat start and after each of the student's steps."""
    of_race: Note | None
    """Why a step that is right had no race, or what to change if it did not reach the top."""


def run(code: str, exercise: Exercise, regression: FittedScene) -> Ran:
    ran: Ran = {"failure": None, "marks": [], "path": None, "of_race": None}
    names = given(regression.scene.table)
    try:
        execute(code, names)
        with np.errstate(all="ignore"):
            if exercise == "climber":
                _climber(ran, code, names, regression)
            elif exercise == "quadrants":
                ran["marks"] = _marks(ran, names, quadrants.CHECKS)
    except BaseException as error:
        if isinstance(error, MemoryError):
            names.clear()
        ran["failure"] = failure(error)
    sys.stdout.flush()
    return ran


def _afresh(code: str, regression: FittedScene) -> Mapping[str, Any]:
    """The student's names as their code first leaves them. What it prints has been shown already."""
    names = given(regression.scene.table)
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        execute(code, names)
    return names


def _marks(ran: Ran, names: Mapping[str, Any], checks: Mapping[str, Check]) -> list[Mark]:
    return [_mark(ran, name, partial(check, names)) for name, check in checks.items()]


def _mark(ran: Ran, name: str, judge: Callable[[], Judged]) -> Mark:
    """An error in one function leaves the others to be checked. The first error is the one that is shown."""
    try:
        verdict, note = judge()
    except Unusable as unusable:
        verdict, note = unusable.verdict, unusable.note
    except Exception as error:
        ran["failure"] = ran["failure"] or failure(error)
        verdict, note = "wrong", Note("code.mark.error")
    return {"name": name, "verdict": verdict, "note": note}


def _climber(ran: Ran, code: str, names: Mapping[str, Any], regression: FittedScene) -> None:
    of_race, error = _why_no_race(regression), None
    try:
        of_race = of_race or _race(ran, names, regression)
    except Unusable as unusable:
        of_race = Note("code.race.unusable", why=unusable.note)
    except Exception as met:
        error = failure(met)
    marks = _marks(ran, names, climber.CHECKS)
    # What a step prints about the checks' tables would pass for the end of its climb.
    with redirect_stdout(io.StringIO() if ran["path"] is not None else sys.stdout):
        last = _mark(ran, "step", lambda: climber.judged_step(partial(_afresh, code, regression)))
    unready = [m["name"] for m in marks if m["name"] != "log_likelihood" and m["verdict"] != "right"]
    if last["verdict"] == "wrong" and unready:
        last = {**last, "verdict": "unwritten", "note": Note("code.mark.waits", names=unready)}
    ran["marks"], ran["failure"] = [*marks, last], ran["failure"] or error
    ran["of_race"] = of_race if last["verdict"] == "right" else None


def _race(ran: Ran, names: Mapping[str, Any], regression: FittedScene) -> Note | None:
    climb = climbers.followed(regression.fit, climber.path(names, regression.fit))
    ran["path"] = [iterate.coefficients for iterate in climb.iterates]
    return Note(f"code.race.{_ADVICE[climb.outcome]}") if climb.outcome in _ADVICE else None


def _why_no_race(regression: FittedScene) -> Note | None:
    try:
        if not climbers.is_poisson(regression.fit):
            return Note("code.race.not_poisson")
        return None if regression.has_hill else Note("code.race.no_hill")
    except InputError:
        return Note("code.race.no_hill")
