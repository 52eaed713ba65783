"""One line on a terminal that says what a long command is doing, and for how long it has run."""

import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from tallyhill.notes import Note
from tallyhill.steps import WATCHER

_TICK = 0.5
"""Seconds. A command that ends sooner shows nothing."""


def announce(stage: Note) -> None:
    WATCHER.get()(stage)


@contextmanager
def progress_shown() -> Iterator[None]:
    """The line is on standard error, and is wiped at the end. A pipe or a file gets none of it."""
    if not sys.stderr.isatty():
        yield
        return
    stage, began, ended = Note("frames.reading"), time.monotonic(), Event()

    def watch(progress: object) -> None:
        nonlocal stage
        if isinstance(note := getattr(progress, "note", progress), Note):
            stage = note

    def draw() -> None:
        width = 0
        while not ended.wait(_TICK):
            line = f"{stage} {time.monotonic() - began:.0f} s"[: shutil.get_terminal_size().columns - 1]
            width = max(width, len(line))
            print(f"\r{line:{width}}", end="", file=sys.stderr, flush=True)
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)

    # A thread keeps the clock going through work that reports no steps.
    drawing, before = Thread(target=draw, daemon=True), WATCHER.set(watch)
    drawing.start()
    try:
        yield
    finally:
        ended.set()
        drawing.join()
        WATCHER.reset(before)
