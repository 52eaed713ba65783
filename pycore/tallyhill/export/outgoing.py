"""What goes with a scene that leaves the page. Links, pages, activities and hand-ins all ask `outgoing`.

The page keeps a level after its last row is deleted, so that Undo and the brush still have it. Here it is dropped.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import count, pairwise
from typing import TypedDict

import numpy as np

from tallyhill import examples
from tallyhill.data.table import Column, Table
from tallyhill.formula.tokens import Token, names_in, tokens_of
from tallyhill.notes import InputError
from tallyhill.scene.model import Scene
from tallyhill.strict_json import Json

NEW_LEVELS = ("A", "B")
"""The levels that the page gives a new column. They say nothing of any row."""


@dataclass(frozen=True)
class Ticked:
    """What would stay behind, and is to go all the same."""

    columns: Sequence[str] = ()
    """Ignored columns."""
    levels: Sequence[str] = ()
    """Levels that no row has, by their labels."""


NOTHING = Ticked()


class Contents(TypedDict):
    """What a dialog says of one table."""

    title: str
    example: str | None
    rows: int
    columns: list[str]
    """Those that go."""
    ignored: list[str]
    """The columns that go only if they are ticked."""
    empty_levels: list[tuple[str, list[str]]]
    """For columns that go, the levels that go only if they are ticked."""
    has_code: bool


@dataclass(frozen=True)
class Outgoing:
    contents: Contents
    original: Scene
    table: Table
    stand_ins: dict[tuple[str, str], str]
    """The new label of each column's deleted level that a formula names."""

    @property
    def scene(self) -> Scene:
        names, scene = self.table.names, self.original
        if not names:
            raise InputError("share.no_columns")
        named = ("pins", "bases", "formula", "added", "zero_terms")
        view = self.view({name: getattr(scene.view, name) for name in named})
        return replace(
            scene,
            table=self.table,
            roles={name: scene.roles[name] for name in names},
            ranges={name: ends for name, ends in scene.ranges.items() if name in names},
            view=replace(scene.view, **view),
        )

    def view(self, view: Json) -> Json:
        """Some fields of a view of the original, naming nothing that stays behind."""
        view = dict(view)
        if "pins" in view:
            pins = {name: self._pin(name, pin) for name, pin in view["pins"].items()}
            view["pins"] = {name: pin for name, pin in pins.items() if pin is not None}
        if "bases" in view:
            view["bases"] = {name: label for name, label in view["bases"].items() if self._has(name, label)}
        if view.get("formula"):
            view["formula"] = self._formula(view["formula"])
        for part in ("added", "zero_terms"):
            if view.get(part):
                view[part] = tuple(filter(None, map(self._formula, view[part])))
        return view

    def screen(self, screen: Json) -> Json:
        """Without the fields that name something which stays behind."""
        screen, names = dict(screen), set(self.table.names)
        if not names.issuperset(screen.get("pair", ())):
            del screen["pair"]
        if "cut" in screen and not names.issuperset(screen["cut"]["pair"]):
            del screen["cut"]
        if baseline := screen.pop("baseline", None):
            roles = baseline["roles"]
            formulas = [baseline["formula"], baseline["view"].get("formula") or ""]
            in_model = {name for text in formulas for name in _names_in(text) if name in roles}
            in_model |= {name for name, role in roles.items() if role != "ignored"}
            compared = [pair for text in formulas for pair in _comparisons(text)]
            if in_model <= names and all(self._has(name, level.text) for name, level in compared):
                roles = {name: role for name, role in roles.items() if name in names}
                screen["baseline"] = {**baseline, "roles": roles, "view": self.view(baseline["view"])}
        return screen

    def _has(self, name: str, label: str) -> bool:
        return name in self.table.names and label in self.table[name].as_categorical().levels

    def _pin(self, name: str, pin: float) -> float | None:
        before = self.original.table[name]
        if before.is_categorical:
            label = before.label(pin)
            return self.table[name].levels.index(label) if self._has(name, label) else None
        is_deleted = self.original.roles[name] == "categorical" and pin not in before.values
        return None if is_deleted or name not in self.table.names else pin

    def _formula(self, text: str) -> str | None:
        if _names_in(text) & ({*self.original.table.names} - {*self.table.names}):
            return None
        for name, level in reversed(_comparisons(text)):
            if stand_in := self.stand_ins.get((name, level.text)):
                text = f'{text[: level.span[0]]}"{stand_in}"{text[level.span[1] :]}'
        return text


def outgoing(
    scene: Scene, ticked: Ticked, views: Sequence[Json] | None = None, declared: Sequence[str] = ()
) -> Outgoing:
    """An activity's table is shown in its steps' `views`, and `declared` levels are there for points to come."""
    own = asdict(scene.view)
    formulas = [_formulas_of(view) for view in ([own] if views is None else views)]
    in_model = {name for text in formulas for name in _names_in(text)}
    ignored = [name for name in scene.named("ignored") if name not in in_model]
    going = [c for c in scene.table.columns if c.name not in ignored or c.name in ticked.columns]
    public = _levels_of_example(scene.example) | set(declared)
    empty = {column.name: _empty_levels(column, public) for column in going}
    gone = {name: set(labels) - set(ticked.levels) for name, labels in empty.items()}
    stand_ins = _stand_ins(going, gone, [*formulas, _formulas_of(own)])
    contents: Contents = {
        "title": scene.title,
        "example": scene.example,
        "rows": len(scene.table),
        "columns": [column.name for column in going],
        "ignored": ignored,
        "empty_levels": [(name, labels) for name, labels in empty.items() if labels],
        "has_code": bool(scene.code),
    }
    table = Table(tuple(_without(column, gone[column.name], stand_ins) for column in going))
    return Outgoing(contents, scene, table, stand_ins)


def _formulas_of(view: Json) -> str:
    return " + ".join([*view.get("added", ()), *(view.get("zero_terms") or ()), view.get("formula") or ""])


def _names_in(formula: str) -> set[str]:
    return {token.text for token in names_in(formula)}


def _comparisons(formula: str) -> list[tuple[str, Token]]:
    """Each value that may name a level, with the last column before it, as in g == "a" or relevel(g, "a")."""
    columns, column, found = set(names_in(formula)), "", []
    for before, token in pairwise(tokens_of(formula)):
        column = before.text if before in columns else column
        if token.kind == "text" or before.kind in ("==", "!="):
            found.append((column, token))
    return found


def _levels_of_example(name: str | None) -> set[str]:
    """They ship with every page, so a cleared example keeps its groups."""
    columns = examples.load(name).table.columns if name is not None and examples.exists(name) else ()
    return {label for column in columns for label in column.levels}


def _empty_levels(column: Column, public: set[str]) -> list[str]:
    if set(column.levels) <= set(NEW_LEVELS):
        return []
    in_use = set(column.levels_in_use())
    return [label for code, label in enumerate(column.levels) if code not in in_use and label not in public]


def _stand_ins(
    columns: Sequence[Column], gone: dict[str, set[str]], formulas: Sequence[str]
) -> dict[tuple[str, str], str]:
    """A formula may compare a column only with a level that it has, so such a level stays under another name."""
    named = {(name, level.text) for text in formulas for name, level in _comparisons(text)}
    labels = {c.name: c.as_categorical().levels for c in columns if c.name in dict(named)}
    lost = [
        (name, label) for name, label in named if name in labels and label not in {*labels[name]} - gone[name]
    ]
    taken = {label for levels in labels.values() for label in levels}
    free = (label for label in map("deleted {}".format, count(1)) if label not in taken)
    return dict(zip(sorted(lost), free, strict=False))


def _without(column: Column, gone: set[str], stand_ins: dict[tuple[str, str], str]) -> Column:
    """The other levels keep their order. A column that loses all gets new ones, so that points can be added."""
    if not gone:
        return column
    kept = [
        k for k, label in enumerate(column.levels) if label not in gone or (column.name, label) in stand_ins
    ]
    if not kept:
        return Column(column.name, column.values, "text", NEW_LEVELS)
    labels = tuple(stand_ins.get((column.name, column.levels[k]), column.levels[k]) for k in kept)
    values = np.where(np.isnan(column.values), np.nan, np.searchsorted(kept, column.values))
    codes = {old: new for new, old in enumerate(kept)}
    order = tuple(codes[k] for k in column.shown if k in codes)
    fewer = Column(column.name, values, "text", labels)
    return fewer if column.order is None and fewer.natural == order else replace(fewer, order=order)
