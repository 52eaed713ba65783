"""The scene as a JSON document. docs/formats.md describes it."""

from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from typing import Annotated, Any, Final, Literal, NotRequired, TypedDict

import numpy as np

from tallyhill.data import limits
from tallyhill.data.table import Column, Kind, Table
from tallyhill.formula.tokens import FormulaError
from tallyhill.scene.migration import bases_before_version_4, model_before_version_4
from tallyhill.scene.model import SOLE_ROLES, Exercise, Role, Scene, View
from tallyhill.schema import Format, is_number, is_text
from tallyhill.strict_json import (
    Block,
    Json,
    Range,
    Sent,
)

FORMAT: Final = "tallyhill-scene"
VERSION = 4
_SCENE = Format(FORMAT, VERSION, "scene.not_a_scene", "scene.newer", "scene.damaged")
_require, _read = _SCENE.require, _SCENE.read
LONGEST_CODE = 100_000
"""Characters in one exercise."""
# 0001-01-01 and 10000-01-01.
DAYS = (-719_162, 2_932_897)


class ColumnDocument(TypedDict):
    name: str
    kind: Kind
    """Text is a position in `levels`, and a date is days since 1970-01-01. NaN is a missing cell."""
    role: Role
    levels: Sequence[str]
    order: NotRequired[Sequence[int]]
    """The user's own order of display, as positions in `levels`."""
    natural: NotRequired[Sequence[int]]
    """The order of display otherwise. It is worked out for the page, and is never stored or read."""
    aside: NotRequired[Sequence[int]]
    """Rows that are set aside. A row is, if any column lists it."""
    range: Range | None
    values: Block


class SceneDocument(TypedDict):
    format: Literal["tallyhill-scene"]
    version: int
    title: str
    example: str | None
    columns: list[ColumnDocument]
    view: Annotated[Json, Sent(View)]
    code: NotRequired[dict[str, str]]
    """The student's Python, by the name of its exercise."""


def to_document(scene: Scene) -> SceneDocument:
    """Values are left as arrays, for the caller to write as it needs."""
    columns: list[ColumnDocument] = [
        {
            "name": column.name,
            "kind": column.kind,
            "role": scene.roles[column.name],
            "levels": column.levels,
            "range": scene.ranges.get(column.name),
            "values": column.values,
        }
        for column in scene.table.columns
    ]
    for entry, column in zip(columns, scene.table.columns, strict=True):
        if column.is_categorical:
            entry["natural"] = column.natural
        if column.order is not None:
            entry["order"] = column.order
        if scene.aside:
            entry["aside"] = scene.aside
    document: SceneDocument = {
        "format": FORMAT,
        "version": VERSION,
        "title": scene.title,
        "example": scene.example,
        "columns": columns,
        "view": asdict(scene.view),
    }
    if scene.code:
        document["code"] = {str(exercise): text for exercise, text in scene.code.items()}
    return document


def from_document(stored: Any) -> Scene:
    document = _SCENE.opened(stored)
    version, entries = document["version"], _read(document.get("columns"), list[dict[str, Any]], "columns")
    _require(entries, "columns")
    limits.check_shape(0, len(entries))
    if version == 1:
        # A key that a version did not know was passed over, whatever it held.
        entries = [entry | {"order": None, "aside": []} for entry in entries]
    table = Table(tuple(map(_column, entries)))
    _require(len(set(table.names)) == len(table.names), "name")
    _require(all(len(column.values) == len(table) for column in table.columns), "values")
    roles = {entry["name"]: _read(entry.get("role"), Role, "role") for entry in entries}
    _require(all(list(roles.values()).count(role) <= 1 for role in SOLE_ROLES), "role")
    limits.check_in_use(sum(role != "ignored" for role in roles.values()))
    ranges = {entry["name"]: _range(entry["range"]) for entry in entries if entry.get("range") is not None}
    title = _read(document.get("title", ""), str, "title")
    example = _read(document.get("example"), str | None, "example")
    code = _read(document.get("code", {}), dict[Exercise, str], "code") if version >= 3 else {}
    _require(all(len(text) <= LONGEST_CODE for text in code.values()), "code")
    scene = Scene(table, roles, View(), ranges, title, example, _aside(entries, len(table)), code)
    scene = with_view(scene, document.get("view", {}))
    if version < 4:
        scene = replace(scene, view=replace(scene.view, bases=bases_before_version_4(scene)))
    return scene


def with_view(scene: Scene, changes: Any) -> Scene:
    _require(isinstance(changes, dict), "view")
    scene = replace(scene, view=_view(asdict(scene.view) | changes, scene.table, list(scene.features)))
    view = replace(scene.view, **model_before_version_4(scene, changes))
    zero_terms = view.zero_terms and _allowed(scene, view.zero_terms, "zero_terms")
    return replace(
        scene, view=replace(view, added=_allowed(scene, view.added, "added"), zero_terms=zero_terms)
    )


def _allowed(scene: Scene, terms: tuple[str, ...], part: str) -> tuple[str, ...]:
    """A term goes once its column is no longer a predictor, or no longer of a kind that it can take."""
    allowed = []
    for text in terms:
        try:
            scene.terms_of([text])
        except FormulaError as mistake:
            _require("column" in mistake.note.args, part)
        else:
            allowed.append(text)
    return tuple(allowed)


def view_changes(scene: Scene, changes: Any) -> Json:
    """Those of the changes that a view knows, once they are found to suit the scene."""
    changed = with_view(scene, changes)
    view = asdict(changed.view)
    names = [*changes, *model_before_version_4(changed, changes)]
    if "formula" in changes:
        names.append("formula_exposure")
    return {name: view[name] for name in names if name in view}


def _aside(entries: list[Json], n: int) -> tuple[int, ...]:
    lists = [entry.get("aside", []) for entry in entries]
    _require(all(isinstance(rows, list | tuple) for rows in lists), "aside")
    _require(all(type(row) is int and 0 <= row < n for rows in lists for row in rows), "aside")
    return tuple(sorted({row for rows in lists for row in rows}))


def _column(entry: Json) -> Column:
    name, kind, levels = entry.get("name"), _read(entry.get("kind"), Kind, "kind"), entry.get("levels", [])
    _require(is_text(name) and name, "name")
    _require(isinstance(levels, list | tuple) and all(map(is_text, levels)), "levels")
    _require(len(set(levels)) == len(levels), "levels")
    _require(isinstance(entry.get("values"), list | np.ndarray), "values")
    values = entry["values"]
    limits.check_shape(len(values), 0)
    _require(isinstance(values, np.ndarray) or all(v is None or is_number(v) for v in values), "values")
    values = np.asarray(values, dtype=float)
    low, high = {"text": (0, len(levels) - 1), "date": DAYS}.get(kind, (-np.inf, np.inf))
    _require(not ((values < low) | (values > high)).any(), "values")
    _require(kind != "text" or not (values > np.floor(values)).any(), "values")
    if kind != "text":
        return Column(entry["name"], values, kind)
    return Column(entry["name"], values, "text", tuple(levels), _order(entry.get("order"), len(levels)))


def _order(order: Any, n: int) -> tuple[int, ...] | None:
    if order is None:
        return None
    _require(isinstance(order, list | tuple) and all(type(k) is int for k in order), "order")
    _require(sorted(order) == list(range(n)), "order")
    return tuple(order)


def _range(ends: Any) -> tuple[float, float]:
    low, high = _read(ends, tuple[float, float], "range")
    _require(low <= high, "range")
    return float(low), float(high)


def _view(entry: Json, table: Table, features: list[str]) -> View:
    view = View(**{f.name: _read(entry[f.name], f.type, f.name) for f in fields(View) if f.init})
    for name in ("x", "y", "colour"):
        _require(entry[name] in (None, *features), name)
    for name in ("force", "exclude"):
        _require(all(a != b and {a, b} <= {*features} for a, b in entry[name]), name)
    _require(not {*map(frozenset, view.force)} & {*map(frozenset, view.exclude)}, "exclude")
    _require(view.learning_rate > 0, "learning_rate")
    _require(view.smoothing >= 0, "smoothing")
    _require((view.max_pairs or 0) >= 0, "max_pairs")
    _require(all(view.added), "added")
    _require(all(view.zero_terms or ()), "zero_terms")
    _require(view.bases.keys() <= {*table.names}, "bases")
    for name, pin in view.pins.items():
        _require(name in table.names, "pins")
        _require(not table[name].is_categorical or pin in range(len(table[name].levels)), "pins")
    y = None if view.x in (None, view.y) else view.y
    # The page writes 1.0 as 1.
    return replace(view, y=y, learning_rate=float(view.learning_rate), smoothing=float(view.smoothing))
