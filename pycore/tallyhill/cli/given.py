"""`tallyhill open` and `tallyhill.show`: a copy of the page with a file inside, which it opens as Open would."""

import base64
import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np

from tallyhill.cli import page
from tallyhill.cli.files import content_of
from tallyhill.cli.progress import progress_shown
from tallyhill.data import limits
from tallyhill.data.columns import joined
from tallyhill.data.reader import Options
from tallyhill.data.roles import unit_notes
from tallyhill.data.table import Table
from tallyhill.files import read_file
from tallyhill.marking import handin
from tallyhill.notes import InputError, Note
from tallyhill.scene import storage
from tallyhill.scene.document import DAYS
from tallyhill.scene.guess import guess_scene
from tallyhill.strict_json import plain


def open_file(path: str | Path, options: Options) -> None:
    path = Path(path)
    most = storage.FILE_BYTES if path.suffix.lower() in (".json", ".html", ".htm") else limits.BYTES
    with progress_shown():
        content = content_of(path, most)
        limits.check_bytes(len(content), most)
        _require_readable(content, path.name, options)
    _open(content, path.name, options)


def open_table(table: Table) -> None:
    """As a scene file, which keeps each column's kind and order, and every digit."""
    if len(table) == 0:
        raise InputError("data.empty")
    limits.check_shape(len(table), len(table.columns))
    table = joined(*(replace(c, name=c.name or f"column {j}") for j, c in enumerate(table.columns, 1)))
    for column in table.columns:
        low, high = DAYS if column.kind == "date" else (-limits.MAGNITUDE, limits.MAGNITUDE)
        for row in np.flatnonzero((column.values < low) | (column.values > high)):
            raise table.refusal(int(row), "data.out_of_range", column.name)
    scene, notes = guess_scene(table, "")
    content = storage.to_file(scene)
    limits.check_bytes(len(content), storage.FILE_BYTES)
    _open(content, "table.json", Options(), [*notes, *unit_notes(table.columns)])


def _require_readable(content: bytes, name: str, options: Options) -> None:
    """The page's own code reads the file here first, so that what it would refuse is refused at the terminal."""
    if handin.is_hand_in(content):
        handin.from_file(content)
    else:
        read_file(content, name, options)


def _open(content: bytes, name: str, options: Options, notes: Sequence[Note] = ()) -> None:
    given = {
        "name": name,
        "options": {key: value for key, value in asdict(options).items() if value is not None},
        "notes": plain(list(notes)),
        "content": base64.b64encode(content).decode(),
    }
    text = json.dumps(given).replace("<", "\\u003c")
    page.open_page_with(f'<script type="application/json" id="given">{text}</script>\n'.encode())
