"""A climb as the page replays it, and how it ended in words."""

from typing import TypedDict

import numpy as np

from tallyhill.glm.climb import climbers
from tallyhill.glm.climb.climbers import Outcome, Racer
from tallyhill.notes import Note
from tallyhill.page.canvas.step import Step, Steps

_MOST_SHOWN = 40


class ClimbStep(Step):
    number: int
    """From 0 at the start."""
    halvings: int
    finisher: bool


class Climb(TypedDict):
    climber: Racer
    steps: list[ClimbStep]
    """Real iterates. A long climb is thinned."""
    outcome: Outcome
    arrived: bool
    """The last step is the best fit, to within 0.005 of log-likelihood or its rounding error."""
    explanation: Note


def replayed(climb: climbers.Climb, steps: Steps) -> Climb:
    """The first steps are all shown, then ever fewer, and all of those with which Newton finishes."""
    fitted, own = steps.on_grid.fit, sum(not iterate.by_newton for iterate in climb.iterates)
    most = _MOST_SHOWN if len(fitted.data) < 20_000 else 12
    shown = range(own) if own <= most else np.geomspace(1, own, most + 10).round().astype(int) - 1
    numbers = sorted({*map(int, shown), *range(own, len(climb.iterates))})
    return {
        "climber": climb.climber,
        "steps": [_step(steps, number, climb.iterates[number]) for number in numbers],
        "outcome": climb.outcome,
        "arrived": climb.arrived,
        "explanation": _explanation(climb, fitted.log_likelihood),
    }


def _step(steps: Steps, number: int, iterate: climbers.Iterate) -> ClimbStep:
    shown = steps.at(iterate.coefficients, iterate.log_likelihood)
    return {**shown, "number": number, "halvings": iterate.halvings, "finisher": iterate.by_newton}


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
        f"views.climb.{ending}",
        climber=Note(f"page.climber.{climb.climber}"),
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
