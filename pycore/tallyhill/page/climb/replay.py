"""A climb as the page replays it, and how it ended in words."""

from typing import TypedDict, get_args

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.glm.climb import climbers
from tallyhill.glm.climb.climbers import Outcome, Racer
from tallyhill.notes import Note
from tallyhill.page.canvas.step import Step, Steps
from tallyhill.scene.model import View
from tallyhill.strict_json import FigureRows

_MOST_SHOWN = 40


class ClimbStep(Step):
    number: int
    """From 0 at the start."""


class Climb(TypedDict):
    climber: Racer
    steps: list[ClimbStep]
    """Real iterates. A long climb is thinned."""
    outcome: Outcome
    arrived: bool
    """The last step is the best fit, to within 0.005 of log-likelihood or its rounding error."""
    explanation: Note


def _replayed(climb: climbers.Climb, steps: Steps) -> Climb:
    """The first steps are all shown, then ever fewer, and all of those with which Newton finishes."""
    fitted, own = steps.fit, sum(not iterate.by_newton for iterate in climb.iterates)
    most = _MOST_SHOWN if len(fitted.data) < 20_000 else 12
    shown = range(own) if own <= most else np.geomspace(1, own, most + 10).round().astype(int) - 1
    numbers = sorted({*map(int, shown), *range(own, len(climb.iterates))})
    iterates = {number: climb.iterates[number] for number in numbers}
    return {
        "climber": climb.climber,
        "steps": [
            {**steps.at(iterate.coefficients, iterate.log_likelihood), "number": number}
            for number, iterate in iterates.items()
        ],
        "outcome": climb.outcome,
        "arrived": climb.arrived,
        "explanation": _explanation(climb, fitted.log_likelihood),
    }


def _explanation(climb: climbers.Climb, top: float) -> Note:
    first, *taken = climb.iterates
    last, halved = climb.iterates[-1], sum(iterate.halvings > 0 for iterate in taken)
    ending: str = climb.outcome
    if not taken and ending in ("converged", "overflows"):
        ending += "_at_start"
    elif ending == "converged" and halved:
        ending = "converged_halving"
    elif ending == "oscillates" and last.log_likelihood < first.log_likelihood:
        ending = "diverges"
    if climb.climber == "student":
        ending = _of_a_student(climb, ending)
    return Note(
        f"climb.outcome.{ending}",
        climber=Note(f"climb.climber.{climb.climber}"),
        n=sum(not iterate.by_newton for iterate in taken),
        halved=halved,
        short=0 if climb.outcome in ("converged", "capped", "overshot") else top - last.log_likelihood,
    )


def _of_a_student(climb: climbers.Climb, ending: str) -> str:
    """We know where their climber went, but not its rule, so no cause is given."""
    places = [iterate.coefficients for iterate in climb.iterates[-2:]]
    if not climb.arrived and np.array_equal(places[0], places[-1]):
        return "stalls"
    return {"diverges": "falls", "overflows": "breaks_down"}.get(ending, ending)


def climbs(steps: Steps, view: View, start: Vector) -> list[Climb]:
    """The view's climber first, and then the other two if they race."""
    others = [climber for climber in get_args(climbers.Climber) if view.race and climber != view.climber]
    return [
        _replayed(climbers.run(steps.fit, climber, start, view.learning_rate), steps)
        for climber in [view.climber, *others]
    ]


def students_climb(steps: Steps, path: FigureRows | None) -> list[Climb]:
    """Empty unless the path lies on this fit's hill."""
    places = np.array([] if path is None else path, dtype=float)
    is_on_this_hill = climbers.is_poisson(steps.fit) and places.shape[1:] == steps.fit.coefficients.shape
    return [_replayed(climbers.followed(steps.fit, places), steps)] if is_on_this_hill else []
