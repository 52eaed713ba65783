"""The operations behind the player: opening an activity, judging a task, and marking an answer."""

from typing import TypedDict

from tallyhill.bridge.request import Request, Searching
from tallyhill.bridge.scenes import for_page
from tallyhill.bridge.wire import operation
from tallyhill.lessons import activity_reader, activity_storage
from tallyhill.lessons.activity import Activity, Answer, Condition
from tallyhill.lessons.facts import Doing, Facts
from tallyhill.lessons.judging import Judgement, judge
from tallyhill.lessons.judging_answers import Given, mark, typed_number
from tallyhill.scene.document import from_document
from tallyhill.strict_json import Json


class Marked(TypedDict):
    is_right: bool | None
    """Null if there is nothing to mark."""


class TypedNumber(TypedDict):
    value: float


def activity_for_page(activity: Activity) -> Activity:
    """With each column's values travelling as a block."""
    return {**activity, "scenes": [for_page(from_document(scene)) for scene in activity["scenes"]]}


@operation
def read_activity(request: Request, document: Json) -> Activity:
    """One from a saved page, a draft or the browser's storage, checked and brought up to the present format."""
    return activity_for_page(activity_reader.from_document(document))


@operation
def open_activity_link(request: Request, text: str) -> Activity:
    return activity_for_page(activity_storage.from_link(text))


@operation
def lesson_step(
    request: Request, check: list[Condition], quotes: list[str], doing: Doing
) -> Searching[Judgement]:
    return judge(check, quotes, Facts(request.regression(), (yield from request.pairs()), doing))


@operation
def mark_answer(request: Request, answer: Answer, given: Given) -> Marked:
    return {"is_right": mark(answer, given)}


@operation
def read_number(request: Request, text: str) -> TypedNumber:
    return {"value": typed_number(text)}
