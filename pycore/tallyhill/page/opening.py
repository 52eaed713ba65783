"""The first example and its fits, computed when the page is built so that there is a picture at once."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict, get_args

from tallyhill import examples, lessons
from tallyhill.data import limits
from tallyhill.lessons import activity
from tallyhill.lessons.activity import Activity
from tallyhill.marking import handin, marks
from tallyhill.page.climb.stages import Later, LaterStage, later_stage
from tallyhill.page.held_out.operations import HeldOutStages, held_out
from tallyhill.page.pairs.heatmap import Pairs, heatmap
from tallyhill.page.pairs.surface import Surface, surface
from tallyhill.page.regression.comparison import Diagnosis, diagnosis
from tallyhill.page.regression.summary import Regression, summary
from tallyhill.page.request import Memory, Request
from tallyhill.report.grid import Frame
from tallyhill.scene.document import LONGEST_CODE, SceneDocument, to_document
from tallyhill.scene.storage import FILE_BYTES
from tallyhill.steps import finish
from tallyhill.strict_json import Json, plain


class Limits(TypedDict):
    rows: int
    columns: int
    columns_in_use: int
    levels: int
    bytes: int
    scene_bytes: int
    hand_ins: int
    hand_in_bytes: int
    code: int


class ActivityLimits(TypedDict):
    steps: int
    choices: int
    title: int
    text: int


class Opening(TypedDict):
    """The scene that the page opens with, and its fits. The page turns each column's list into an array."""

    examples: Sequence[str]
    lessons: list[Activity]
    activity: NotRequired[Activity]
    """What a page that was handed out begins with."""
    limits: Limits
    activity_limits: ActivityLimits
    saved: NotRequired[float]
    """When the page was saved with this scene. Its autosaves are kept apart from any other page's."""
    scene: SceneDocument
    regression: Regression | None
    diagnosis: Diagnosis | None
    pairs: Pairs | None
    surface: Surface | None
    stages: dict[str, LaterStage | None]
    held_out: HeldOutStages | None


def opening() -> Json:
    request = Request({"columns": None}, dict(to_document(examples.load(examples.NAMES[0]))), Memory())
    scene, view, pairs = request.scene, request.regression(), finish(request.pairs())
    model, frame = pairs.found.model, Frame(scene.ranges[scene.view.x or ""])
    first: Opening = {
        "examples": examples.NAMES,
        "lessons": lessons.load_all(),
        "limits": {
            "rows": limits.ROWS,
            "columns": limits.COLUMNS,
            "columns_in_use": limits.COLUMNS_IN_USE,
            "levels": limits.LEVELS,
            "bytes": limits.BYTES,
            "scene_bytes": FILE_BYTES,
            "hand_ins": marks.FILES,
            "hand_in_bytes": handin.BYTES,
            "code": LONGEST_CODE,
        },
        "activity_limits": {
            "steps": activity.MOST_STEPS,
            "choices": activity.MOST_CHOICES,
            "title": activity.LONGEST_TITLE,
            "text": activity.LONGEST_TEXT,
        },
        "scene": to_document(scene),
        "regression": summary(view, frame),
        "diagnosis": diagnosis(view),
        "pairs": heatmap(pairs.search),
        "surface": surface(pairs, list(model.names(model.pairs[0]))),
        "stages": {stage: finish(later_stage(request, stage, frame)) for stage in get_args(Later)},
        "held_out": finish(held_out(request)),
    }
    return plain(first)
