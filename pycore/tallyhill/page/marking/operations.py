"""The operations behind handing in, carrying on, and the class's table."""

from datetime import datetime
from typing import TypedDict

from tallyhill.export.outgoing import Contents, Ticked
from tallyhill.lessons.activity import Activity
from tallyhill.marking import files as marks_files
from tallyhill.marking import handin
from tallyhill.marking.archive import Unpacked, unpack
from tallyhill.marking.files import ClassFile
from tallyhill.marking.handin import Attempt
from tallyhill.marking.histograms import Histogram, histogram
from tallyhill.marking.marks import ClassMarks, HandedFile, mark_class
from tallyhill.marking.resuming import Resumed, resume
from tallyhill.marking.spreadsheet import to_csv
from tallyhill.page.documents import activity_for_page, for_page
from tallyhill.page.request import Request
from tallyhill.page.wire import operation
from tallyhill.scene.document import SceneDocument, from_document


class WrittenHandIn(TypedDict):
    content: bytes
    left_out: list[int]
    """The steps, from 1, whose scenes did not fit."""


class ClassView(ClassMarks):
    first: list[Histogram]
    latest: list[Histogram]


@operation
def hand_in_contents(
    request: Request, activity: Activity, answers: dict[str, Attempt], ticked: Ticked
) -> list[Contents]:
    changed = [step for step in activity["steps"] if "scene" in answers.get(step["id"], {})]
    return [
        handin.outgoing_work(activity, step, answers[step["id"]]["scene"], ticked).contents
        for step in changed
    ]


@operation
def write_hand_in(
    request: Request,
    activity: Activity,
    title: str,
    name: str,
    at: str,
    answers: dict[str, Attempt],
    time: str,
    restarts: int,
    ticked: Ticked,
) -> WrittenHandIn:
    content, left_out = handin.to_file(
        activity, title, name, at, answers, datetime.fromisoformat(time), restarts, ticked
    )
    return {"content": content, "left_out": left_out}


@operation
def unpack_class(request: Request, content: bytes) -> Unpacked:
    return unpack(content)


@operation
def read_class_file(request: Request, content: bytes) -> ClassFile:
    found = marks_files.read(content)
    return {"activity": activity_for_page(found["activity"])} if "activity" in found else found


@operation
def resume_hand_in(request: Request, content: bytes, activity: Activity) -> Resumed:
    resumed = resume(content, activity)
    for attempt in resumed["answers"].values():
        if "scene" in attempt:
            attempt["scene"] = for_page(from_document(attempt["scene"]))
    return resumed


@operation
def students_scene(request: Request, content: bytes, activity: Activity, step: str) -> SceneDocument:
    return for_page(handin.Workings(content, activity).scene(step))


@operation
def class_marks(
    request: Request, activity: Activity, files: list[HandedFile], namesakes: list[int]
) -> ClassView:
    marks = mark_class(activity, files, namesakes)
    columns = [
        (step, [each["steps"][k] for each in marks["students"]]) for k, step in enumerate(activity["steps"])
    ]
    return {
        **marks,
        "first": [histogram(step, [cell["first"] for cell in cells]) for step, cells in columns],
        "latest": [histogram(step, [cell["latest"] for cell in cells]) for step, cells in columns],
    }


@operation
def class_csv(
    request: Request, activity: Activity, files: list[HandedFile], namesakes: list[int], words: dict[str, str]
) -> bytes:
    """`words` has a built-in lesson's choices in the reader's language, by key."""
    marks = mark_class(activity, files, namesakes)
    return to_csv(activity, marks, lambda text: text if isinstance(text, str) else words[text["key"]])
