"""The scene as a JSON document. docs/formats.md describes it."""

from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from typing import Annotated, Any, Final, Literal, NotRequired, TypedDict, get_args

import numpy as np

from tallyhill.data import limits
from tallyhill.data.table import Column, Kind, Table
from tallyhill.formula import Model
from tallyhill.formula.tokens import FormulaError
from tallyhill.ga2m.stages import Stage
from tallyhill.glm.climb.climbers import Climber
from tallyhill.notes import InputError
from tallyhill.scene.migration import bases_before_version_4, model_before_version_4
from tallyhill.scene.model import SOLE_ROLES, Exercise, Role, Scene, View
from tallyhill.strict_json import (
    Block,
    Json,
    Range,
    Sent,
)

FORMAT: Final = "tallyhill-scene"
VERSION = 4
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


def from_document(document: Any) -> Scene:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("scene.not_a_scene")
    version = document.get("version")
    _require(type(version) is int and version >= 1, "version")
    if document["version"] > VERSION:
        raise InputError("scene.newer", version=document["version"], known=VERSION)
    entries, title, example = document.get("columns"), document.get("title", ""), document.get("example")
    _require(is_text(title) and (example is None or is_text(example)), "title")
    _require(isinstance(entries, list) and entries and all(isinstance(e, dict) for e in entries), "columns")
    limits.check_shape(0, len(document["columns"]))
    if version == 1:
        document = _from_version_1(document)
    table = Table(tuple(map(_column, document["columns"])))
    _require(len(set(table.names)) == len(table.names), "name")
    _require(all(len(column.values) == len(table) for column in table.columns), "values")
    roles = {entry["name"]: entry.get("role") for entry in document["columns"]}
    _require(all(role in get_args(Role) for role in roles.values()), "role")
    _require(all(list(roles.values()).count(role) <= 1 for role in SOLE_ROLES), "role")
    limits.check_in_use(sum(role != "ignored" for role in roles.values()))
    ranges = {e["name"]: _range(e["range"]) for e in document["columns"] if e.get("range") is not None}
    aside = _aside(document["columns"], len(table))
    code = _code(document.get("code", {})) if document["version"] >= 3 else {}
    scene = Scene(table, roles, View(), ranges, title, example, aside, code)
    scene = with_view(scene, document.get("view", {}))
    if document["version"] < 4:
        scene = replace(scene, view=replace(scene.view, bases=bases_before_version_4(scene)))
    return scene


def _code(entry: Any) -> dict[Exercise, str]:
    _require(isinstance(entry, dict) and set(entry) <= set(get_args(Exercise)), "code")
    _require(all(is_text(text) and len(text) <= LONGEST_CODE for text in entry.values()), "code")
    return entry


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


def _from_version_1(document: Json) -> Json:
    """Version 2 only adds optional keys. Version 1 passed over any key that it did not know."""
    known = ("name", "kind", "role", "levels", "range", "values")
    columns = [{key: entry[key] for key in known if key in entry} for entry in document["columns"]]
    return {**document, "version": 2, "columns": columns}


def _require(holds: object, part: str) -> None:
    if not holds:
        raise InputError("scene.damaged", part=part)


def is_text(value: Any) -> bool:
    """JSON can hold half of a character, which no file can."""
    return isinstance(value, str) and (value.isascii() or not any("\ud800" <= c <= "\udfff" for c in value))


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= limits.MAGNITUDE


def _column(entry: Json) -> Column:
    name, kind, levels = entry.get("name"), entry.get("kind"), entry.get("levels", [])
    _require(is_text(name) and name, "name")
    _require(kind in get_args(Kind), "kind")
    _require(isinstance(levels, list | tuple) and all(map(is_text, levels)), "levels")
    _require(len(set(levels)) == len(levels), "levels")
    _require(isinstance(entry.get("values"), list | np.ndarray), "values")
    values = entry["values"]
    limits.check_shape(len(values), 0)
    _require(isinstance(values, np.ndarray) or all(v is None or is_number(v) for v in values), "values")
    values = np.asarray(values, dtype=float)
    low, high = {"text": (0, len(levels) - 1), "date": DAYS}.get(entry["kind"], (-np.inf, np.inf))
    _require(not ((values < low) | (values > high)).any(), "values")
    _require(kind != "text" or not (values > np.floor(values)).any(), "values")
    if kind != "text":
        return Column(entry["name"], values, entry["kind"])
    return Column(entry["name"], values, "text", tuple(levels), _order(entry.get("order"), len(levels)))


def _order(order: Any, n: int) -> tuple[int, ...] | None:
    if order is None:
        return None
    _require(isinstance(order, list | tuple) and all(type(k) is int for k in order), "order")
    _require(sorted(order) == list(range(n)), "order")
    return tuple(order)


def _range(ends: Any) -> tuple[float, float]:
    _require(isinstance(ends, list | tuple) and len(ends) == 2 and all(map(is_number, ends)), "range")
    _require(ends[0] <= ends[1], "range")
    return float(ends[0]), float(ends[1])


def _view(entry: Json, table: Table, features: list[str]) -> View:
    view = {field.name: entry[field.name] for field in fields(View) if field.init}
    for field in fields(View):
        _require(field.type is not bool or isinstance(view[field.name], bool), field.name)
    for name in ("x", "y", "colour"):
        _require(view[name] is None or view[name] in features, name)
    if view["x"] in (None, view["y"]):
        view["y"] = None
    _require(view["model"] in get_args(Model), "model")
    _require(view["stage"] in get_args(Stage), "stage")
    _require(view["climber"] in get_args(Climber), "climber")
    _require(is_number(view["learning_rate"]) and view["learning_rate"] > 0, "learning_rate")
    _require(is_number(view["smoothing"]) and view["smoothing"] >= 0, "smoothing")
    # The page writes 1.0 as 1.
    view |= {name: float(view[name]) for name in ("learning_rate", "smoothing")}
    _require(isinstance(view["pins"], dict), "pins")
    for name, pin in view["pins"].items():
        _require(name in table.names and is_number(pin), "pins")
        _require(not table[name].is_categorical or pin in range(len(table[name].levels)), "pins")
    view["added"] = _texts(view["added"], "added")
    if view["zero_terms"] is not None:
        view["zero_terms"] = _texts(view["zero_terms"], "zero_terms")
    _require(view["formula"] is None or is_text(view["formula"]), "formula")
    _require(isinstance(view["bases"], dict) and all(map(is_text, view["bases"].values())), "bases")
    _require(all(name in table.names for name in view["bases"]), "bases")
    for name in ("force", "exclude"):
        view[name] = _pairs(view[name], features, name)
    _require(not {*map(frozenset, view["force"])} & {*map(frozenset, view["exclude"])}, "exclude")
    _require(
        view["max_pairs"] is None or (type(view["max_pairs"]) is int and view["max_pairs"] >= 0), "max_pairs"
    )
    return View(**view)


def _texts(entry: Any, part: str) -> tuple[str, ...]:
    _require(isinstance(entry, list | tuple) and all(is_text(text) and text for text in entry), part)
    return tuple(entry)


def _pairs(entry: Any, features: list[str], part: str) -> tuple[tuple[str, str], ...]:
    _require(isinstance(entry, list | tuple), part)
    for pair in entry:
        _require(isinstance(pair, list | tuple) and len(pair) == 2 and pair[0] != pair[1], part)
        _require(all(name in features for name in pair), part)
    return tuple((first, second) for first, second in entry)
