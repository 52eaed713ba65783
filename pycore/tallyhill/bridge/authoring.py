"""The operations behind writing an activity: handing one out, and opening one to change it."""

from tallyhill.bridge.request import Request
from tallyhill.bridge.scenes import Link, activity_for_page
from tallyhill.bridge.wire import operation
from tallyhill.lessons import activity_storage
from tallyhill.lessons.activity import Activity
from tallyhill.notes import InputError
from tallyhill.scene import storage


@operation
def activity_file(request: Request, activity: Activity) -> bytes:
    return activity_storage.to_file(activity)


@operation
def activity_link(request: Request, activity: Activity) -> Link:
    return {"text": activity_storage.to_link(activity)}


@operation
def open_draft(request: Request, content: bytes) -> Activity:
    """From an activity's file, or from the page that it was handed out as."""
    if storage.is_page(content):
        activity = activity_storage.from_page(content)
    else:
        activity = activity_storage.from_file(content) if storage.is_scene_file(content) else None
    if activity is None:
        raise InputError("activity.not_an_activity")
    return activity_for_page(activity)
