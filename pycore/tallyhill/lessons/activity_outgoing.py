"""What goes with an activity that is handed out: its tables as `outgoing` gives them, and its answers or none."""

from dataclasses import asdict
from typing import cast

from tallyhill.export.outgoing import Outgoing, Ticked, outgoing
from tallyhill.lessons.activity import Activity, ActivityStep
from tallyhill.lessons.activity_reader import from_document
from tallyhill.notes import InputError
from tallyhill.scene.document import from_document as scene_from
from tallyhill.scene.document import to_document
from tallyhill.strict_json import Json

_GIVING_AWAY = ("why", "check", "show_me")
"""The hints are inside `check`."""


def outgoing_tables(activity: Activity, ticked: Ticked) -> list[Outgoing]:
    """In the order of `scenes`. A level that a step's moves add points to is there on purpose."""
    tables = []
    for position, scene in enumerate(map(scene_from, activity["scenes"])):
        steps = [step for step in activity["steps"] if step.get("scene") == position]
        moves = [move for step in steps for move in step.get("show_me", [])]
        views = [asdict(scene.view) | step.get("view", {}) for step in steps]
        views += [move.get("view", {}) for move in moves]
        cells = [cell for move in moves for row in move.get("add", []) for cell in row.values()]
        tables.append(outgoing(scene, ticked, views, [cell for cell in cells if isinstance(cell, str)]))
    return tables


def with_outgoing_tables(activity: Activity, ticked: Ticked) -> Activity:
    tables = outgoing_tables(activity, ticked)
    steps = [
        cast(ActivityStep, _staged({**step}, tables[step["scene"]])) if "scene" in step else step
        for step in activity["steps"]
    ]
    return {**activity, "scenes": [to_document(table.scene) for table in tables], "steps": steps}


def handed_out(draft: Activity, ticked: Ticked, with_answers: bool) -> Activity:
    activity = with_outgoing_tables(from_document(draft), ticked)
    if with_answers:
        return activity
    return {**activity, "stripped": True, "steps": list(map(_stripped, activity["steps"]))}


def _staged(staging: Json, table: Outgoing) -> Json:
    """A step or one of its moves, naming nothing that stays behind."""
    staging, names = table.screen(staging), table.contents["columns"]
    if "view" in staging:
        staging["view"] = table.view(staging["view"])
    if "add" in staging:
        staging["add"] = [{name: row[name] for name in row if name in names} for row in staging["add"]]
    if "show_me" in staging:
        staging["show_me"] = [_staged(move, table) for move in staging["show_me"]]
    return staging


def _stripped(step: ActivityStep) -> ActivityStep:
    answer = step["answer"]
    if answer["kind"] == "choice":
        answer = {**answer, "right": None}
    elif answer["kind"] == "number":
        answer = {**answer, "value": None, "tolerance": 0}
    rest = {key: value for key, value in step.items() if key not in _GIVING_AWAY}
    return cast(ActivityStep, rest | {"answer": answer})


def require_answers(activity: Activity) -> None:
    """Marked against the students' copy, a whole class would score nothing out of nothing."""
    if activity.get("stripped"):
        raise InputError("share.stripped", title=str(activity["title"]))
