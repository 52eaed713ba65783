"""The built-in lessons are the activities in this folder. docs/teaching.md describes them."""

import json
from functools import cache
from pathlib import Path

from tallyhill.lessons import facts_arrivals, facts_flexibility, facts_map, facts_pairs
from tallyhill.lessons.activity import Activity
from tallyhill.lessons.activity_reader import from_document

# Importing a module of facts offers them to the steps.
__all__ = ["facts_arrivals", "facts_flexibility", "facts_map", "facts_pairs", "load_all"]


@cache
def load_all() -> list[Activity]:
    """In the order of the numbers that begin their files' names."""
    files = sorted(Path(__file__).parent.glob("*.json"), key=lambda file: int(file.stem.partition("-")[0]))
    return [from_document(json.loads(file.read_bytes()), is_built_in=True) for file in files]
