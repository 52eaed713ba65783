"""Scenes and activities on their way to the page."""

from typing import TypedDict

import numpy as np

from tallyhill.lessons.activity import Activity
from tallyhill.scene.document import SceneDocument, from_document, to_document
from tallyhill.scene.model import Scene


class Link(TypedDict):
    text: str | None
    """Null if the scene is too large for a link."""


def for_page(scene: Scene) -> SceneDocument:
    """The scene's document, with each column's values travelling as a block."""
    document = to_document(scene)
    for column in document["columns"]:
        column["values"] = np.ascontiguousarray(column["values"]).data
    return document


def activity_for_page(activity: Activity) -> Activity:
    return {**activity, "scenes": [for_page(from_document(scene)) for scene in activity["scenes"]]}
