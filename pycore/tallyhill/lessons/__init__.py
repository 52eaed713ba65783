"""Lessons are the JSON files in this folder. docs/teaching.md describes them."""

import json
import operator
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from tallyhill.lessons.facts import Facts
from tallyhill.notes import InputError, Note
from tallyhill.strict_json import Json

_RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "is": operator.eq,
    "is not": operator.ne,
    "at least": operator.ge,
    "at most": operator.le,
    "one of": lambda fact, choices: fact in choices,
}


@cache
def load_all() -> list[Json]:
    """In the order of their files' names. `1-line.json` is the lesson `line`."""
    files = sorted(Path(__file__).parent.glob("*.json"))
    return [{"name": file.stem.partition("-")[2], **json.loads(file.read_bytes())} for file in files]


def judge(lesson: str, number: int, facts: Facts) -> Json:
    """Whether the step's task is done, and if so what happened, in the numbers on screen."""
    step = next(each for each in load_all() if each["name"] == lesson)["steps"][number]
    try:
        conditions = [("edited", "is", False), ("status", "is not", "no_mle"), *step["check"]]
        if all(_RELATIONS[relation](facts[name], wanted) for name, relation, wanted in conditions):
            figures = {name: facts[name] for name in step["figures"]}
            return {"passed": True, "why": Note(f"lessons.{lesson}.{number + 1}.why", **figures)}
    except InputError:  # the student has left nothing to fit
        pass
    return {"passed": False, "why": None}
