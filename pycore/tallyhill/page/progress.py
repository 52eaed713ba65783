"""What long work tells the page while it runs."""

from collections.abc import Generator, Sequence
from typing import TypedDict, TypeVar

from tallyhill.ga2m import search
from tallyhill.notes import Note
from tallyhill.steps import relayed
from tallyhill.strict_json import NamePair

Result = TypeVar("Result")


class Progress(TypedDict):
    note: Note


class PairsProgress(TypedDict):
    note: Note
    chosen: Sequence[NamePair]


Searching = Generator[PairsProgress, None, Result]
"""Work that waits for the search for pairs."""


Working = Generator[Progress, None, Result]


SearchingThenWorking = Generator[PairsProgress | Progress, None, Result]


def with_progress(work: Generator[Note, None, Result]) -> Working[Result]:
    return relayed(work, lambda note: {"note": note})


def of_search(progress: search.Progress) -> PairsProgress:
    return {"note": progress.note, "chosen": progress.chosen}
