"""An activity: the one format of the built-in lessons and a teacher's own. docs/formats.md describes it."""

from typing import Annotated, Any, Final, Literal, NotRequired, TypedDict

from tallyhill.examples.shapes import Shape
from tallyhill.lessons.screen import Row, Screen, between
from tallyhill.scene.document import SceneDocument
from tallyhill.scene.model import View
from tallyhill.schema import Format
from tallyhill.strict_json import Json, Sent

FORMAT: Final = "tallyhill-activity"
VERSION = 2
ACTIVITY = Format(FORMAT, VERSION, "activity.not_an_activity", "activity.newer", "activity.damaged")

MOST_STEPS = 100
MOST_CHOICES = 10
MOST_CONDITIONS = 20
MOST_ACTIONS = 20
MOST_POINTS = 500
"""That one action adds."""
MOST_CELLS = 2_000_000
"""In all of an activity's tables together."""
LONGEST_ID = 64
LONGEST_TITLE = 200
LONGEST_TEXT = 5000
FILE_BYTES = 50_000_000


class StringKey(TypedDict):
    """A string in `locales/`. Only a built-in lesson has these."""

    key: str


Wording = Annotated[str | StringKey, Sent(str | StringKey, "Wording")]
Relation = Literal["is", "is not", "at least", "at most", "one of"]
Part = Literal[
    "canvas",
    "hill",
    "pairs",  # the pairs under the hill
    "panel",  # whatever any other tab holds
    "places",  # the five places in the header
    "tabs",  # the open place's tabs
    "model",  # the bar with the model and its formula
    "switch",  # the trace, with every stage
    "climber",  # the climber's menu, Refit, and the trace of the regression
    "axes",  # the menus in the axes' titles
    "brush",  # the tools, the group and the pins under the canvas
    "options",
    "refit",
    "standing",  # deviance/df and "Check the fit"
]


class ChoiceAnswer(TypedDict):
    kind: Literal["choice"]
    choices: list[Wording]
    right: int | None
    """A position in `choices`. Null if the question is not marked."""


class NumberAnswer(TypedDict):
    kind: Literal["number"]
    value: float | None
    """Null if the question is not marked."""
    tolerance: float


class TextAnswer(TypedDict):
    kind: Literal["text"]


Answer = ChoiceAnswer | NumberAnswer | TextAnswer


class Condition(TypedDict):
    fact: str
    relation: Relation
    value: Any
    hint: NotRequired[Wording]
    """Shown when this is the first condition that fails."""


class Staging(Screen):
    """A step begins with these, and an action changes them. A step holds the screen's three switches on."""

    view: NotRequired[Annotated[Json, Sent(View, "ViewChanges", partial=True)]]


class StepAction(Staging):
    """One move of a task. Its keys take effect in this order, and the next move waits for the page to rest."""

    add: NotRequired[list[Annotated[Json, Sent(dict[str, float | str])]]]
    """New rows, as cells by column name. A level is given by its name. Other cells are the brush's."""
    shape: NotRequired[Shape]
    """A map's counts become this shape's simulated events."""
    keep: NotRequired[bool]
    """Keep the present model, to test the next against it."""
    point: NotRequired[Row]
    """Point at this row."""
    sweep: NotRequired[Annotated[int, between(0, 999)]]
    refit: NotRequired[bool]


class ActivityStep(Staging):
    id: str
    example: NotRequired[str]
    scene: NotRequired[int]
    """A position in the activity's `scenes`. A step has this or `example`."""
    shows: NotRequired[list[Part]]
    """Only these panels and controls. Without it, all."""
    ask: Wording
    answer: Answer
    task: NotRequired[Wording]
    """With a task, the answer is a prediction, made before the task is shown."""
    check: NotRequired[list[Condition]]
    """The task is done when all of these hold. Without any, the student says when."""
    show_me: NotRequired[list[StepAction]]
    why: NotRequired[Wording]
    """It may quote a fact, as {ratio}. So may a hint."""


class Activity(TypedDict):
    format: Literal["tallyhill-activity"]
    version: int
    id: str
    title: Wording
    ending: NotRequired[Wording]
    stripped: NotRequired[bool]
    """It was handed out without its answers, so nothing is marked against it."""
    scenes: list[SceneDocument]
    steps: list[ActivityStep]
