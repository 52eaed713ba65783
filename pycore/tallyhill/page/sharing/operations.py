"""The operations that bring a scene into the page, and that take things out of it."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from tallyhill import examples
from tallyhill.data.reader import Options, Reading
from tallyhill.export import scripts, tables
from tallyhill.export.outgoing import Contents, Ticked, outgoing
from tallyhill.files import SceneInFile, read_file
from tallyhill.lessons.activity import Activity
from tallyhill.notes import Note
from tallyhill.page.documents import Link, activity_for_page, for_page
from tallyhill.page.progress import Searching
from tallyhill.page.request import Request
from tallyhill.page.wire import operation
from tallyhill.scene import storage
from tallyhill.scene.document import SceneDocument
from tallyhill.strict_json import Sent

ReadOptions = Annotated[Options, Sent(Options, "ReadOptions", partial=True)]


class FileLine(TypedDict):
    line: int
    cells: Sequence[str]


class FileSource(TypedDict):
    encoding: str | None
    sheet: str | None
    sheets: Sequence[str]
    header: int
    """The header's line, or 0 if there is none."""
    first_lines: list[FileLine]
    """The first rows that hold anything, with long cells cut short."""
    totals: Sequence[int]
    """The lines that are totals or subtotals, whether they were kept or not."""


class Opened(TypedDict):
    scene: SceneDocument
    notes: list[Note]
    source: FileSource | None
    """Null for a scene file."""


class OpenedActivity(TypedDict):
    activity: Activity


@operation
def example(request: Request, name: str) -> SceneDocument:
    return for_page(examples.load(name))


@operation
def open_file(request: Request, content: bytes, name: str, options: ReadOptions) -> Opened | OpenedActivity:
    found = read_file(content, name, options)
    if not isinstance(found, SceneInFile):
        return {"activity": activity_for_page(found)}
    source = _source(found.reading) if found.reading else None
    return {"scene": for_page(found.scene), "notes": found.notes, "source": source}


def _source(reading: Reading) -> FileSource:
    return {
        "encoding": reading.encoding,
        "sheet": reading.sheet,
        "sheets": reading.sheets,
        "header": reading.header,
        "first_lines": [{"line": line, "cells": cells} for line, cells in reading.first_rows],
        "totals": reading.totals,
    }


@operation
def open_link(request: Request, text: str) -> SceneDocument:
    return for_page(storage.from_link(text))


@operation
def restore(request: Request) -> SceneDocument:
    """An autosaved scene, checked and brought up to the present format."""
    return for_page(request.scene)


@operation
def scene_contents(request: Request, ticked: Ticked) -> list[Contents]:
    return [outgoing(request.scene, ticked).contents]


@operation
def outgoing_scene(request: Request, ticked: Ticked) -> SceneDocument:
    return for_page(outgoing(request.scene, ticked).scene)


@operation
def link(request: Request, ticked: Ticked) -> Link:
    return {"text": storage.to_link(outgoing(request.scene, ticked).scene)}


@operation
def scene_file(request: Request) -> bytes:
    return storage.to_file(request.scene)


@operation
def fitted_table(request: Request) -> bytes:
    return tables.fitted_table(request.scene, request.regression().fit)


@operation
def lookup_tables(request: Request) -> Searching[bytes]:
    return tables.lookup_tables((yield from request.pairs()).found.model)


@operation
def ga2m_table(request: Request) -> Searching[bytes]:
    return tables.ga2m_table(request.scene.table, (yield from request.pairs()).found)


@operation
def r_script(request: Request) -> bytes:
    return scripts.r_script(request.regression().fit, request.scene.view.robust).encode()


@operation
def statsmodels_script(request: Request) -> bytes:
    return scripts.statsmodels_script(request.regression().fit, request.scene.view.robust).encode()
