"""What is on screen besides the scene. Reloads, saved work, an activity's steps and hand-ins all store this.

To store another switch, add it to `Screen`, run `python build.py types`, and give its field in the page's
state the same name as `storedAs`. A function beside a type is a further test for the reader to make.
"""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from tallyhill.data import limits
from tallyhill.lessons.places import TAB_NAMES
from tallyhill.notes import InputError
from tallyhill.scene.model import Role, Scene, View
from tallyhill.strict_json import Json, Sent

VERSION = 1
"""A new field needs no new version. Raise it only if a field changes its meaning."""


def between(least: float, most: float) -> Callable[[Any, Scene], bool]:
    return lambda number, _: least <= number <= most


def _is_tab(name: str, _: Scene) -> bool:
    if name not in TAB_NAMES:
        raise InputError("activity.no_tab", name=name[:64], tabs=list(TAB_NAMES))
    return True


ColumnName = Annotated[str, lambda name, scene: name in scene.table.names]
Row = Annotated[int, lambda row, scene: 0 <= row < len(scene.table)]
Position = Annotated[int, between(0, limits.ROWS - 1)]


class Cuts(TypedDict):
    """FAST's two cuts, as the last bins on their low sides."""

    pair: tuple[ColumnName, ColumnName]
    cut: tuple[Position, Position]


class Working(TypedDict):
    """Where the student is in FAST's worked case."""

    stage: Literal["histogram", "cumulative", "lookups", "sweep"]
    at: tuple[Position, Position]


def _is_in_worked_case(worked: Working, _: Scene) -> bool:
    """Its grid has four bins a side, and so three cuts."""
    return max(worked["at"]) < (4 if worked["stage"] in ("histogram", "cumulative") else 3)


class Clock(TypedDict):
    """Of the Arrivals tab."""

    rate: NotRequired[Annotated[float, between(0.5, 12)]]
    minutes: NotRequired[Annotated[int, between(0, 1000)]]
    seed: NotRequired[Position]
    playing: NotRequired[bool]


class Baseline(TypedDict):
    """The model that the present one is tested against. It is fitted again to the table as that changes."""

    view: Annotated[Json, Sent(View)]
    roles: dict[str, Role]
    formula: str


class Screen(TypedDict):
    """A field that is left out has its default, and one that is not known is passed over."""

    version: NotRequired[int]
    tab: NotRequired[Annotated[str, Sent(Literal[TAB_NAMES]), _is_tab]]
    part: NotRequired[str]
    hide_fit: NotRequired[bool]
    hide_diagnosis: NotRequired[bool]
    lock: NotRequired[bool]
    rung: NotRequired[Literal["line", "linear", "gam", "ga2m"]]
    """The stage that the canvas shows."""
    bell: NotRequired[bool]
    """Least squares' normal density is drawn."""
    raw: NotRequired[bool]
    """The hill's axes are the unstandardised coefficients."""
    pair: NotRequired[tuple[ColumnName, ColumnName]]
    row: NotRequired[Row]
    """The selected row, from 0."""
    hand: NotRequired[tuple[float, float]]
    """A place on the hill: the intercept and the slope, for standardised columns."""
    start: NotRequired[tuple[float, float]]
    """The place that the climb set out from, if that was the hand's."""
    climb: NotRequired[Position]
    """The position at which the climb is paused."""
    guess: NotRequired[list[list[tuple[float, float]]]]
    """The strokes that were drawn while the fit was hidden, in the axes' units."""
    baseline: NotRequired[Baseline]
    arrivals: NotRequired[Clock]
    score_step: NotRequired[Annotated[int, between(0, 999)]]
    worked: NotRequired[Annotated[Working, _is_in_worked_case]]
    cut: NotRequired[Cuts]
    race: NotRequired[bool]
    """FAST races against the exhaustive search."""
