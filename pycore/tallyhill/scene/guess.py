"""A first scene for a table that has just come in: a likely response, and something to plot it against."""

import re
from collections.abc import Mapping

import numpy as np

from tallyhill.data import limits
from tallyhill.data.cells import number, stray_row
from tallyhill.data.table import Column, Table
from tallyhill.notes import Note
from tallyhill.scene.identifiers import is_identifier, may_be_row_number, words_of
from tallyhill.scene.model import Role, Scene, View
from tallyhill.scene.response import likely_response

_EXPOSURE = re.compile(r"exposure( \d)?|노출량")
_AT_RISK = re.compile(
    r"(person|patient) ?(years|months|days|time)|pyears|pop|population|(policy ?)?holders|인구수?|인년"
)
_QUESTIONS = {
    "data.ambiguous_date": "scene.ask_date",
    "data.ambiguous_number": "scene.ask_decimal",
    "data.mixed_decimals": "scene.ask_mixed",
}
_LONGEST_SCALE = 5
_UNREADABLE_NUMBERS = ("scene.ask_decimal", "scene.ask_mixed", "scene.ignored_stray")


def guess_scene(
    table: Table, title: str, doubts: Mapping[str, Note] | None = None
) -> tuple[Scene, list[Note]]:
    """`doubts` are the reader's. No guess refuses a table: the user can change each one."""
    roles: dict[str, Role] = {}
    reasons: dict[str, Note] = {}
    for column in table.columns:
        doubt = (doubts or {}).get(column.name)
        roles[column.name], why = ("ignored", doubt) if doubt else _likely_role(table, column)
        if why:
            reasons[column.name] = Note(_QUESTIONS.get(why.key, why.key), **why.args)
    unreadable = {name for name, why in reasons.items() if why.key in _UNREADABLE_NUMBERS}
    in_use = (column for column in table.columns if column.name not in reasons.keys() - unreadable)
    count = likely_response([_as_numbers(c) if c.name in unreadable else c for c in in_use])
    if count is None:
        verdict = Note("scene.no_likely_count", n=len(table))
    elif count.name in unreadable:
        verdict = Note("scene.count_unreadable", column=count.name)
    else:
        roles[count.name], verdict = "count", Note("scene.count_guessed", column=count.name, n=len(table))
    notes = [verdict, *reasons.values()]
    if exposure := _likely_exposure(
        [c for c in table.columns if roles[c.name] in ("feature", "categorical")]
    ):
        roles[exposure.name] = "exposure"
    features = [column for column in table.columns if roles[column.name] in ("feature", "categorical")]
    # The count and the exposure keep their places, wherever they stand.
    room = limits.COLUMNS_IN_USE - sum(role in ("count", "exposure") for role in roles.values())
    features, beyond = features[:room], features[room:]
    if beyond:
        roles |= {column.name: "ignored" for column in beyond}
        notes.append(
            Note("scene.ignored_beyond", n=len(beyond), column=beyond[0].name, most=limits.COLUMNS_IN_USE)
        )
    x = min(features, key=_rank_as_x, default=None)
    colour = next((c for c in features if c is not x and 1 < len(c.levels) <= 4), None)
    return Scene(
        table, roles, View(x.name if x else None, colour.name if colour else None), title=title
    ), notes


def _rank_as_x(column: Column) -> int:
    """Numbers come first, and row numbers last. A short run such as 1 to 5 may be a scale, so it beats a category."""
    if may_be_row_number(column):
        return 1 if len(column.values) <= _LONGEST_SCALE else 3
    return 2 if column.is_categorical else 0


def _as_numbers(column: Column) -> Column:
    """What can be read of it, so that a cell such as "<5" does not make another column the count."""
    readings = np.array([[number(level, "point"), number(level, "comma")] for level in column.levels], float)
    # 1.234 is taken as the whole number.
    return Column(column.name, column.recoded(np.fmax(*readings.T)))


def _likely_role(table: Table, column: Column) -> tuple[Role, Note | None]:
    if is_identifier(table, column):
        return "ignored", Note("scene.ignored_identifier", column=column.name)
    if not column.is_categorical:
        return "feature", None
    if (row := stray_row(column)) is not None:
        return "ignored", table.refusal(row, "scene.ignored_stray", column.name).note
    if len(column.levels) > limits.LEVELS or len(column.levels) == len(table) > 20:
        return "ignored", Note("scene.ignored_levels", column=column.name, n=len(column.levels))
    if len(column.levels) == len(column.observed) < len(table) / 2:
        return "ignored", Note("scene.ignored_remarks", column=column.name)
    return "categorical", None


def _likely_exposure(predictors: list[Column]) -> Column | None:
    """A population is taken as one only if it can be in every row, is no code for a group, and leaves a predictor."""
    numbers = [column for column in predictors if column.kind == "number"]
    named = [c for c in numbers if _EXPOSURE.fullmatch(words_of(c.name)) and not (c.values < 0).any()]
    at_risk = [
        c
        for c in numbers
        if _AT_RISK.fullmatch(words_of(c.name))
        and (c.values > 0).all()
        and (c.values > len(set(c.values))).any()
    ]
    return next(iter(named + at_risk if len(predictors) > 1 else named), None)
