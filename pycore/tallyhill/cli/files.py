"""The file that a command names, and the flags that say how to read it."""

from argparse import Namespace
from pathlib import Path

from tallyhill.data.reader import Options
from tallyhill.notes import InputError


def content_of(path: str | Path, most: int) -> bytes:
    """One byte past `most` is read, so that the caller can refuse a larger file."""
    try:
        with Path(path).open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise InputError("data.cannot_read", path=str(path), reason=error.strerror or str(error)) from None


def choices_of(options: Namespace) -> Options:
    return Options(
        options.sheet,
        options.encoding,
        options.decimal,
        options.dates,
        options.header,
        options.keep_totals,
        options.na,
    )
