"""The operations behind writing an activity: handing one out, and opening one to change it."""

from tallyhill.export.outgoing import Contents, Ticked
from tallyhill.lessons import activity_storage
from tallyhill.lessons.activity import Activity
from tallyhill.lessons.activity_outgoing import handed_out, outgoing_tables, with_outgoing_tables
from tallyhill.notes import InputError
from tallyhill.page.documents import Link, activity_for_page
from tallyhill.page.request import Request
from tallyhill.page.wire import operation
from tallyhill.scene import storage


@operation
def activity_contents(request: Request, activity: Activity, ticked: Ticked) -> list[Contents]:
    return [table.contents for table in outgoing_tables(activity, ticked)]


@operation
def outgoing_draft(request: Request, activity: Activity, ticked: Ticked) -> Activity:
    """For the browser's own record of it. Its questions may be unfinished."""
    return activity_for_page(with_outgoing_tables(activity, ticked))


@operation
def activity_file(request: Request, activity: Activity, ticked: Ticked, with_answers: bool) -> bytes:
    return activity_storage.to_file(handed_out(activity, ticked, with_answers))


@operation
def activity_link(request: Request, activity: Activity, ticked: Ticked, with_answers: bool) -> Link:
    return {"text": activity_storage.to_link(handed_out(activity, ticked, with_answers))}


@operation
def open_draft(request: Request, content: bytes) -> Activity:
    """From an activity's file, or from the page that it was handed out as."""
    if storage.is_page(content):
        activity = activity_storage.from_page(content)
    else:
        activity = activity_storage.from_file(content) if storage.is_scene_file(content) else None
    if activity is None:
        raise InputError("activity.not_an_activity")
    activity.pop("stripped", None)  # the teacher can give it its answers again
    return activity_for_page(activity)
