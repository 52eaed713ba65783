"""Carrying on from a hand-in, in a copy of the activity that may have been edited since."""

from typing import TypedDict

from tallyhill.lessons.activity import Activity
from tallyhill.marking import handin
from tallyhill.marking.handin import Attempt, Workings
from tallyhill.marking.marks import marked_step
from tallyhill.notes import InputError
from tallyhill.scene.document import to_document


class Resumed(TypedDict):
    answers: dict[str, Attempt]
    at: int
    """The position of the step that the student was on."""
    restarts: int
    incomplete: list[int]
    """The steps, from 1, whose work has not all come back."""


def resume(content: bytes, activity: Activity) -> Resumed:
    hand_in, workings = handin.from_file(content), Workings(content, activity)
    answers, incomplete = {}, []
    for number, step in enumerate(activity["steps"], 1):
        handed = hand_in["steps"].get(step["id"])
        if handed is None:
            continue
        marked = marked_step(step, handed)
        first, latest = marked["first"], marked["latest"]
        attempt: Attempt = {
            "first": None if first["mark"] == "outdated" else first["given"],
            "answer": None if latest["mark"] == "outdated" else latest["given"],
            # Another question, or another task, has yet to be done.
            "done": handed["done"] and not marked["reworded"],
        }
        is_whole = "outdated" not in (first["mark"], latest["mark"]) and attempt["done"] == handed["done"]
        if workings.is_only_typed(step["id"]):
            attempt["first"] = None
        try:
            if (phase := workings.phase(step["id"])) and is_whole and not marked["reworded"]:
                attempt["phase"] = phase
            figures = workings.figures(step["id"])
            is_explained = bool(figures) if "phase" in attempt else attempt["done"]
            if is_explained:
                attempt["figures"] = figures
            scene = workings.scene(step["id"]) if handed["has_scene"] else None
            if scene:
                attempt["scene"] = to_document(scene)
            if screen := workings.screen(step, scene):
                attempt["screen"] = screen
        except InputError:
            is_whole = False
        if attempt != {"first": None, "answer": None, "done": False}:
            answers[step["id"]] = attempt
        if not is_whole:
            incomplete.append(number)
    at = next((k for k, step in enumerate(activity["steps"]) if step["id"] == hand_in["at"]), 0)
    return {"answers": answers, "at": at, "restarts": hand_in["restarts"] or 0, "incomplete": incomplete}
