"""The operations of the Table. For an edit, the request's scene holds only the columns that are to change."""

from dataclasses import replace
from typing import TypedDict

from tallyhill.data.table import Column, Table
from tallyhill.notes import Note
from tallyhill.page.documents import for_page
from tallyhill.page.request import Request
from tallyhill.page.table import summaries
from tallyhill.page.wire import operation
from tallyhill.scene import editing
from tallyhill.scene.document import ColumnDocument
from tallyhill.scene.editing import Form
from tallyhill.scene.model import Role, Scene


class Edited(TypedDict):
    columns: list[ColumnDocument]
    notes: list[Note]


def _edited(scene: Scene, changed: list[tuple[Column, Role]], notes: list[Note]) -> Edited:
    table, roles = Table(tuple(c for c, _ in changed)), {c.name: role for c, role in changed}
    ranges = {name: ends for name, ends in scene.ranges.items() if table[name].kind == scene.table[name].kind}
    return {
        "columns": for_page(replace(scene, table=table, roles=roles, ranges=ranges))["columns"],
        "notes": notes,
    }


@operation
def split_block(request: Request, text: str) -> list[list[str]]:
    return editing.block_of(text)


@operation
def set_cells(request: Request, rows: list[int], texts: list[list[str | None]]) -> Edited:
    """`texts` has, for each column, a text for each of the rows. Null leaves a cell as it is."""
    scene, changed = request.scene, []
    for column, own in zip(scene.table.columns, texts, strict=True):
        typed = {row: text for row, text in zip(rows, own, strict=True) if text is not None}
        changed.append(editing.with_cells(column, scene.roles[column.name], typed))
    notes = [Note("table.now_feature", column=c.name) for c, role in changed if role != scene.roles[c.name]]
    return _edited(scene, changed, notes)


@operation
def set_kind(request: Request, form: Form) -> Edited:
    scene = request.scene
    (column,) = scene.table.columns
    read, role, unread = editing.as_form(column, scene.roles[column.name], form)
    notes = [Note("table.all_read", column=column.name)]
    if unread:
        first = column.label(column.values[unread[0]])
        notes = [Note("table.unread", column=column.name, n=len(unread), row=unread[0] + 1, value=first)]
    if role == "feature":
        notes.append(Note("table.now_feature", column=column.name))
    return _edited(scene, [(read, role)], notes)


@operation
def column_summaries(request: Request) -> summaries.ColumnSummaries:
    return summaries.of_columns(request.scene)


@operation
def response_histogram(request: Request) -> summaries.ResponseHistogram:
    return summaries.of_response(request.scene)


@operation
def group_means(request: Request) -> summaries.GroupMeans:
    """The groups are those of the view's x."""
    return summaries.by_group(request.scene, request.scene.view.x)
