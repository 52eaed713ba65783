"""Reading a screen from a file, by the types that `Screen` declares."""

from typing import Any

from tallyhill.lessons.activity import ACTIVITY
from tallyhill.lessons.screen import VERSION, Screen
from tallyhill.notes import InputError
from tallyhill.scene.document import view_changes
from tallyhill.scene.model import Scene
from tallyhill.strict_json import Json


def read_screen(entry: Any, scene: Scene, form: Any = Screen) -> Json:
    """The fields of `Screen`, or of a form that extends it. Raises `InputError`, naming the one that is wrong."""
    screen: Json = ACTIVITY.read(entry, form, "screen", scene)
    ACTIVITY.require(screen.get("version", VERSION) <= VERSION, "version")
    if "baseline" in screen:
        try:
            screen["baseline"]["view"] = view_changes(scene, screen["baseline"]["view"])
        except InputError:
            # The user has removed one of its columns since keeping it, so it can no longer be fitted.
            del screen["baseline"]
    return screen
