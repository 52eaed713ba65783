"""The file that a command names, and the flags that say how to read it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import get_args

from tallyhill.data.cells import Decimal
from tallyhill.data.reader import Options
from tallyhill.data.times import DateOrder
from tallyhill.notes import InputError


def content_of(path: str | Path, most: int) -> bytes:
    """One byte past `most` is read, so that the caller can refuse a larger file."""
    try:
        with Path(path).open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise InputError("data.cannot_read", path=str(path), reason=error.strerror or str(error)) from None


def add_reading_options(command: ArgumentParser, sheet_with: str) -> None:
    add = command.add_argument
    add("--sheet", help=f"of a workbook; default: the first with {sheet_with}")
    add("--encoding", help="of a text file, such as cp1252; default: a guess")
    add("--decimal", choices=get_args(Decimal), help="the decimal mark, where 1.234 is ambiguous")
    add("--dates", choices=get_args(DateOrder), help="the order, where 01/02/2024 is ambiguous")
    add("--header", type=int, metavar="LINE", help="the header's line, or 0 for none; default: a guess")
    add("--na", action="append", metavar="TEXT", help="a missing value, such as 9999; may be repeated")
    add("--keep-totals", action="store_true", help="fit rows of totals as data")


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
