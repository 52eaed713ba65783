"""`tallyhill.show`."""

import os
import sys
from typing import Any

from tallyhill.api.inputs import table_of
from tallyhill.data.reader import Options
from tallyhill.notes import InputError


def show(data: Any) -> None:
    """Open the page in this computer's browser, on a table given as for `fit`, or on the file at a path."""
    if sys.platform == "emscripten":
        raise InputError("api.show_in_page")
    from tallyhill.cli import given

    if isinstance(data, str | os.PathLike):
        given.open_file(os.fspath(data), Options())
    else:
        given.open_table(table_of(data))
