"""Long work is a generator: it yields its progress, and returns its result."""

from collections.abc import Callable, Generator
from contextvars import ContextVar
from typing import TypeVar

Progress = TypeVar("Progress")
Shown = TypeVar("Shown")
Result = TypeVar("Result")

WATCHER: ContextVar[Callable[[object], object]] = ContextVar("watcher", default=id)
"""Who hears of progress that the caller has no use for: on a terminal, the command's line of progress."""


def finish(work: Generator[Progress, None, Result]) -> Result:
    watch = WATCHER.get()
    while True:
        try:
            watch(next(work))
        except StopIteration as done:
            return done.value


def relayed(
    work: Generator[Progress, None, Result], show: Callable[[Progress], Shown]
) -> Generator[Shown, None, Result]:
    """The same work, with its progress in another form."""
    while True:
        try:
            yield show(next(work))
        except StopIteration as done:
            return done.value
