"""What a file among a class's is: a hand-in, or the teacher's copy of the activity."""

import re
from typing import NotRequired, TypedDict

from tallyhill.lessons import activity_storage
from tallyhill.lessons.activity import Activity
from tallyhill.lessons.activity_outgoing import require_answers
from tallyhill.marking import handin
from tallyhill.marking.handin import HandIn
from tallyhill.notes import InputError
from tallyhill.scene import storage


class ClassFile(TypedDict):
    """One or the other."""

    hand_in: NotRequired[HandIn]
    activity: NotRequired[Activity]


def read(content: bytes) -> ClassFile:
    # Inside a text a quotation mark is escaped, so a student's words cannot pass for this.
    if storage.is_page(content) or re.search(rb'"format"\s*:\s*"tallyhill-activity"', content):
        return {"activity": teachers_copy(content)}
    return {"hand_in": handin.from_file(content)}


def teachers_copy(content: bytes) -> Activity:
    activity = (
        activity_storage.from_page(content)
        if storage.is_page(content)
        else activity_storage.from_file(content)
    )
    if activity is None:
        raise InputError("marks.page_without_activity")
    require_answers(activity)
    return activity
