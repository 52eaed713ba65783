"""The operations behind the player: opening an activity, judging a task, and marking an answer."""

from typing import TypedDict

from tallyhill.lessons import activity_reader, activity_storage
from tallyhill.lessons.activity import Activity, Answer, Condition
from tallyhill.lessons.facts import FACTS, Doing, Facts
from tallyhill.lessons.judging import Judgement, judge
from tallyhill.lessons.judging_answers import Given, mark, typed_number
from tallyhill.notes import Note
from tallyhill.page.documents import activity_for_page
from tallyhill.page.progress import Searching
from tallyhill.page.request import Request
from tallyhill.page.wire import operation
from tallyhill.strict_json import Json


class Marked(TypedDict):
    right: list[bool | None]
    """Null where there is nothing to mark."""


class TypedNumber(TypedDict):
    value: float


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
    if not check and not FACTS.keys() & quotes:
        return {"passed": True, "missing": None, "obstacle": None, "figures": Note("")}
    return judge(check, quotes, Facts(request.regression(), (yield from request.pairs()), doing))


@operation
def mark_answers(request: Request, answers: list[Answer], given: list[Given]) -> Marked:
    return {"right": [mark(*pair) for pair in zip(answers, given, strict=True)]}


@operation
def read_number(request: Request, text: str) -> TypedNumber:
    return {"value": typed_number(text)}
