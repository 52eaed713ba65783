"""Reading an activity's document: every part is checked, and keys that are not known are passed over."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, cast, get_args

from tallyhill import examples
from tallyhill.lessons import activity
from tallyhill.lessons.activity import Activity, ActivityStep, Part, Relation, Staging, StepAction
from tallyhill.lessons.facts import is_fact
from tallyhill.lessons.screen_reader import read_screen
from tallyhill.notes import InputError
from tallyhill.scene.document import from_document as scene_from
from tallyhill.scene.document import (
    to_document,
    view_changes,
    with_view,
)
from tallyhill.scene.migration import bases_before_version_4, model_terms_before_version_4
from tallyhill.scene.model import Scene
from tallyhill.schema import is_number, is_text
from tallyhill.strict_json import Json

Test = Callable[[Any], object]
_require = activity.ACTIVITY.require
_BUILT_INTO_OBJECTS = re.compile(
    r"__\w+__|constructor|to(Locale)?String|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable"
)


def from_document(document: Any, is_built_in: bool = False) -> Activity:
    """Raises `InputError`, naming the step and the part that is wrong."""
    document = activity.ACTIVITY.opened(document)
    wording = _wording(activity.LONGEST_TEXT, is_built_in)
    head = _taken(
        document,
        {"id": _is_id, "title": _wording(activity.LONGEST_TITLE, is_built_in)},
        {"ending": wording, "stripped": _is_flag},
    )
    entries = _objects(document.get("steps"), "steps", activity.MOST_STEPS)
    if not entries:
        raise InputError("activity.no_steps")
    tables = _objects(document.get("scenes", []), "scenes", activity.MOST_STEPS)
    scenes = _scenes(tables)
    steps = []
    for number, entry in enumerate(entries, 1):
        try:
            steps.append(_step(entry, scenes, tables, wording))
        except InputError as refusal:
            raise InputError("activity.in_step", step=number, why=refusal.note) from None
    for step in steps:
        if "scene" in step and tables[step["scene"]]["version"] < 4:
            _keep_reference_levels(step, scenes[step["scene"]])
        elif "example" in step and document["version"] == 1:
            _keep_reference_levels(step, _example(step["example"]))
    _require(len({step["id"] for step in steps}) == len(steps), "id")
    whole = {"format": activity.FORMAT, "version": activity.VERSION, **head}
    return cast(Activity, {**whole, "scenes": list(map(to_document, scenes)), "steps": steps})


def _keep_reference_levels(step: ActivityStep, scene: Scene) -> None:
    """For a step that was written when scenes had another default. Its `bases` replace its scene's."""
    view: Json = {**step.get("view", {})}
    if bases := bases_before_version_4(with_view(scene, view)):
        step["view"] = view | {"bases": bases}


def _taken(entry: Json, required: Mapping[str, Test], optional: Mapping[str, Test]) -> Json:
    """The known keys of an object, each of which has passed its test."""
    tests = {**required, **{key: test for key, test in optional.items() if entry.get(key) is not None}}
    for key, test in tests.items():
        _require(test(entry.get(key)), key)
    return {key: entry.get(key) for key in tests}


def _objects(entry: Any, part: str, most: int) -> list[Json]:
    _require(isinstance(entry, list), part)
    _check_count(len(entry), part, most)
    _require(all(isinstance(item, dict) for item in entry), part)
    return list(entry)


def _check_count(n: int, part: str, most: int) -> None:
    if n > most:
        raise InputError("activity.too_many", part=part, n=n, most=most)


def _wording(longest: int, is_built_in: bool) -> Test:
    def test(value: Any) -> bool:
        if isinstance(value, str) and len(value) > longest:
            raise InputError("activity.too_long", start=_whole_characters(value[:20]), most=longest)
        return is_text(value) or (is_built_in and isinstance(value, dict) and is_text(value.get("key")))

    return test


def _whole_characters(text: str) -> str:
    return text.encode(errors="replace").decode()


def _is_id(value: Any) -> bool:
    """The page keeps answers in an object by id, where the names that every object has are no ordinary keys."""
    return (
        is_text(value) and 0 < len(value) <= activity.LONGEST_ID and not _BUILT_INTO_OBJECTS.fullmatch(value)
    )


def _is_flag(value: Any) -> bool:
    return isinstance(value, bool)


def _below(end: float) -> Test:
    return lambda value: type(value) is int and 0 <= value < end


def _one_of(*choices: str) -> Test:
    return lambda value: isinstance(value, str) and value in choices


def _list_of(test: Test) -> Test:
    return lambda value: isinstance(value, list | tuple) and all(map(test, value))


def _scenes(entries: list[Json]) -> list[Scene]:
    scenes, cells = [], 0
    for entry in entries:
        scenes.append(scene_from(entry))
        cells += len(scenes[-1].table) * len(scenes[-1].table.columns)
        if cells > activity.MOST_CELLS:
            raise InputError("activity.too_many_cells", most=activity.MOST_CELLS)
    return scenes


@cache
def _example(name: str) -> Scene:
    if not examples.exists(name):
        raise InputError("activity.no_example", name=name[: activity.LONGEST_ID])
    return examples.load(name)


def _step(entry: Json, scenes: list[Scene], tables: list[Json], wording: Test) -> ActivityStep:
    step = _taken(
        entry,
        {"id": _is_id, "ask": wording},
        {"example": is_text, "scene": _below(len(scenes)), "shows": _list_of(_one_of(*get_args(Part)))}
        | {"task": wording, "why": wording},
    )
    _require(("example" in step) != ("scene" in step), "scene")
    scene = _example(step["example"]) if "example" in step else scenes[step["scene"]]
    stored = {} if "example" in step else tables[step["scene"]].get("view", {})
    entry, stored = _with_old_model(entry, stored)
    step |= _staging(entry, scene)
    step["answer"] = _answer(entry.get("answer"), wording)
    if entry.get("check") is not None:
        conditions = _objects(entry["check"], "check", activity.MOST_CONDITIONS)
        step["check"] = [_condition(each, scene, wording) for each in conditions]
    if entry.get("show_me") is not None:
        actions = _objects(entry["show_me"], "show_me", activity.MOST_ACTIONS)
        step["show_me"], scene = [], with_view(scene, step.get("view", {}))
        for action in actions:
            action, stored = _with_old_model(action, stored)
            step["show_me"].append(_action(action, scene))
            scene = with_view(scene, step["show_me"][-1].get("view", {}))
    return cast(ActivityStep, step)


def _with_old_model(entry: Json, before: Json) -> tuple[Json, Json]:
    """How an old view's product is written depends on x and `adjust`, so a change to those writes it again."""
    view = entry.get("view")
    if not isinstance(view, dict):
        return entry, before
    if before.get("terms") and view.keys() & {"x", "adjust"}:
        view = {"terms": before["terms"]} | view
    return entry | {"view": view}, before | view


def _staging(entry: Json, scene: Scene, form: type = Staging) -> Json:
    staging = read_screen(entry, scene, form)
    if "view" in staging:
        staging["view"] = view_changes(scene, staging["view"])
    return staging


def _answer(entry: Any, wording: Test) -> Json:
    _require(isinstance(entry, dict) and entry.get("kind") in ("choice", "number", "text"), "answer")
    if entry["kind"] == "choice":
        choices = entry.get("choices")
        _require(isinstance(choices, list) and choices, "choices")
        _check_count(len(choices), "choices", activity.MOST_CHOICES)
        own = _taken(entry, {"choices": _list_of(wording)}, {"right": _below(len(choices))})
        return {"kind": "choice", "right": None} | own
    if entry["kind"] == "number":
        own = _taken(entry, {}, {"value": is_number, "tolerance": lambda t: is_number(t) and t >= 0})
        return {"kind": "number", "value": None, "tolerance": 0} | own
    return {"kind": "text"}


def _condition(entry: Json, scene: Scene, wording: Test) -> Json:
    def is_plain(value: Any) -> bool:
        return value is None or _is_flag(value) or is_number(value) or is_text(value)

    def is_value(value: Any) -> bool:
        return is_plain(value) or bool(_list_of(is_plain)(value))

    condition = _taken(entry, {"fact": is_text, "relation": _one_of(*get_args(Relation))}, {"hint": wording})
    if not is_fact(condition["fact"]):
        raise InputError("activity.no_fact", name=condition["fact"][: activity.LONGEST_ID])
    suits = {"at least": is_number, "at most": is_number, "one of": _list_of(is_value)}
    condition |= _taken(entry, {"value": suits.get(condition["relation"], is_value)}, {})
    if condition["fact"] == "model_terms":
        condition["value"] = model_terms_before_version_4(condition["value"], scene.features)
    return condition


def _action(entry: Json, scene: Scene) -> Json:
    action = _staging(entry, scene, StepAction)
    if entry.get("add") is not None:
        action["add"] = _objects(entry["add"], "add", activity.MOST_POINTS)
        _require(all(_is_cell(scene, *cell) for row in action["add"] for cell in row.items()), "add")
    return action


def _is_cell(scene: Scene, name: str, value: Any) -> bool:
    if name not in scene.table.names:
        return False
    column = scene.table[name]
    return value in column.levels if column.is_categorical else is_number(value)
