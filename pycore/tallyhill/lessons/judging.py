"""Whether a step's task is done and, if it is not, what is missing."""

import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypedDict

from tallyhill.lessons.activity import Condition, Relation
from tallyhill.lessons.facts import FACTS, Facts
from tallyhill.lessons.places import former_names
from tallyhill.notes import InputError, Note
from tallyhill.strict_json import plain

_RELATIONS: dict[Relation, Callable[[Any, Any], bool]] = {
    "is": operator.eq,
    "is not": operator.ne,
    "at least": lambda fact, least: isinstance(fact, int | float) and fact >= least,
    "at most": lambda fact, most: isinstance(fact, int | float) and fact <= most,
    "one of": lambda fact, choices: fact in choices,
}


class Judgement(TypedDict):
    passed: bool
    missing: int | None
    """The position of the first condition that fails."""
    obstacle: Note | None
    """Why the task cannot be judged as the scene stands."""
    figures: Note
    """Its arguments are those of the quoted facts that have a value."""


def judge(check: Sequence[Condition], quotes: Sequence[str], facts: Facts) -> Judgement:
    """A fit that is out of date, or has no top, passes nothing: an explanation must quote what is on screen."""
    missing, obstacle = None, None
    try:
        missing = next((at for at, condition in enumerate(check) if not _holds(condition, facts)), None)
        # An empty map is where a task begins, so its own hint says more.
        if facts["status"] == "no_mle" and (missing is None or facts["observed_total"]):
            obstacle = Note("player.no_fit")
    except InputError as refusal:
        obstacle = refusal.note
    if facts["edited"]:
        missing, obstacle = None, Note("player.refit")
    figures = {}
    for name in FACTS.keys() & quotes:
        with suppress(InputError):
            figures[name] = facts[name]
    passed = missing is None and obstacle is None
    return {"passed": passed, "missing": missing, "obstacle": obstacle, "figures": Note("", **figures)}


def _holds(condition: Condition, facts: Facts) -> bool:
    """A file has lists where the view has tuples."""
    fact, value = facts[condition["fact"]], condition["value"]
    if condition["fact"] == "tab":
        # A stored check may call the open tab by a former name.
        named = value if isinstance(value, list) else [value]
        fact = next((name for name in former_names(fact, facts["part"]) if name in named), fact)
    return _RELATIONS[condition["relation"]](plain(fact) if isinstance(fact, tuple) else fact, value)
