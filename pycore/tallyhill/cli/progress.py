"""One line on a terminal that says what a long command is doing, and for how long it has run."""

import shutil
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from tallyhill.checks.compare import Underway, is_ranked
from tallyhill.formula.models import model_label
from tallyhill.glm.fit import Fit
from tallyhill.notes import Note
from tallyhill.steps import WATCHER

_TICK = 0.5
"""Seconds. A command that ends sooner shows nothing."""


def announce(stage: Note) -> None:
    WATCHER.get()(stage)


def _with_aic(fit: Fit) -> str:
    model = model_label(fit.spec.model)
    return f"{model}: AIC {fit.aic:.6g}" if is_ranked(fit) else str(Note("cli.no_maximum", model=model))


@contextmanager
def progress_shown() -> Iterator[None]:
    """The line is on standard error, and is wiped at the end. A pipe or a file gets none of it.

    Each model of a comparison gets a line above it as it arrives, which stays.
    """
    if not sys.stderr.isatty():
        yield
        return
    stage, began, ended = Note("cli.reading"), time.monotonic(), Event()
    arrived: deque[str] = deque()

    def watch(progress: object) -> None:
        nonlocal stage
        if isinstance(note := getattr(progress, "note", progress), Note):
            stage = note
        if isinstance(progress, Underway) and progress.fits:
            arrived.append(_with_aic(progress.fits[-1]))

    def draw() -> None:
        width = 0

        def keep_arrivals() -> None:
            while arrived:
                print(f"\r{arrived.popleft():{width}}", file=sys.stderr)

        while not ended.wait(_TICK):
            keep_arrivals()
            line = f"{stage} {time.monotonic() - began:.0f} s"[: shutil.get_terminal_size().columns - 1]
            width = max(width, len(line))
            print(f"\r{line:{width}}", end="", file=sys.stderr, flush=True)
        if width:
            keep_arrivals()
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
