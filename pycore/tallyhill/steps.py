"""Long work is a generator: it yields its progress, and returns its result."""

from collections.abc import Callable, Generator
from typing import TypeVar

Progress = TypeVar("Progress")
Shown = TypeVar("Shown")
Result = TypeVar("Result")


def finish(work: Generator[Progress, None, Result], watch: Callable[[Progress], object] = id) -> Result:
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
