"""From a column of cells as people write them to numbers, dates or text."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Literal

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.table import Column, text_column
from tallyhill.data.times import (
    LIKE_A_DATE,
    NARROW,
    DateOrder,
    date_readings,
    hours,
    looks_like_time,
    quarter,
)
from tallyhill.notes import InputError, Note

Decimal = Literal["point", "comma"]


_SPREADSHEET_ERRORS = (
    "#N/A",
    "#DIV/0!",
    "#VALUE!",
    "#REF!",
    "#NAME?",
    "#NUM!",
    "#NULL!",
    "#SPILL!",
    "#CALC!",
)
MISSING = frozenset(
    ["", ".", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "\\N", *_SPREADSHEET_ERRORS]
)
# These could be a category's name, so they count as missing only among numbers and dates.
NO_NUMBER = MISSING | {"-", "–", "—", "?", "na", "n.a.", "None"}


def _number_pattern(point: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’\xa0\u202f\u2009]\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}})"
    digits = rf"(?:{whole}(?:{point}\d*)?|{point}\d+)(?:[eE][-+]?\d+)?"
    return re.compile(rf"([-+−]?)(?:[$€£₩]\s?)?({digits})\s?([%$€£₩원]?)")


_NUMBER = {"point": _number_pattern(r"\.", ","), "comma": _number_pattern(",", r"\.")}

_TO_PLAIN = {
    "point": str.maketrans("", "", ", '’\xa0\u202f\u2009"),
    "comma": str.maketrans(",", ".", ". '’\xa0\u202f\u2009"),
}


def number(cell: str, decimal: Decimal) -> float | None:
    found = _NUMBER[decimal].fullmatch(cell.translate(NARROW))
    if not found:
        return None
    value = float(found[2].translate(_TO_PLAIN[decimal])) / (100 if found[3] == "%" else 1)
    return -value if found[1] in ("-", "−") else value


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell.translate(NARROW)) for pattern in _NUMBER.values())


def decimal_shown_by(cells: Iterable[str]) -> Decimal | None:
    """The mark shown by the first cell that can be read in one way only. 1,234 and 1.234 show nothing."""
    for cell in cells:
        if "," in cell or "." in cell:
            point, comma = (bool(pattern.fullmatch(cell)) for pattern in _NUMBER.values())
            if point != comma:
                return "point" if point else "comma"
    return None


def stray_row(column: Column) -> int | None:
    """In a column that is mostly numbers or dates, the first row that holds something else."""

    def reads_as_value(level: str) -> bool:
        if not LIKE_A_DATE.match(level):
            return is_number(level) or looks_like_time(level)
        # Trying every form of date is slow, so among many levels the look of one is enough.
        return len(column.levels) > 1000 or is_number(level) or bool(date_readings([level], None))

    values = list(map(reads_as_value, column.levels))
    if not any(values):
        return None
    is_word = ~np.array(values) & [level not in NO_NUMBER for level in column.levels]
    rows = np.flatnonzero(~np.isnan(column.values))
    words = rows[is_word[column.values[rows].astype(np.intp)]]
    return int(words[0]) if 0 < len(words) < len(rows) / 2 else None


def lookalikes(column: Column) -> tuple[str, str] | None:
    """Two levels that differ only in case, width, spacing or a full stop, and may be meant as one."""
    seen: dict[str, str] = {}
    for level in column.levels:
        plain = "".join(unicodedata.normalize("NFKC", level).casefold().split()).rstrip(".")
        if seen.setdefault(plain, level) != level:
            return seen[plain], level
    return None


def read_column(
    name: str,
    cells: Sequence[str],
    decimal: Decimal | None,
    order: DateOrder | None,
    where: Callable[[int], Note],
    typed: Collection[str] = (),
) -> Column:
    """`decimal` and `order` settle the cells that can be read in two ways. Without them such cells are refused.

    `typed` are the cells that a workbook holds as numbers, as Python writes them.
    """

    def ambiguous(key: str, cell: str) -> InputError:
        return InputError(key, column=name, where=where(cells.index(cell)), value=cell)

    plain = plain_numbers(cells) if decimal == "point" else None
    if plain is not None:
        return Column(name, plain)
    distinct = [cell for cell in dict.fromkeys(cells) if cell not in NO_NUMBER]
    if all(map(is_number, distinct)):
        written = [cell for cell in distinct if cell not in typed]
        mark = decimal_shown_by(written) or decimal
        marked = next((cell for cell in written if "," in cell or "." in cell), None)
        if mark is None and marked:
            raise ambiguous("data.ambiguous_number", marked)
        values = {cell: float(cell) if cell in typed else number(cell, mark or "point") for cell in distinct}
        for cell, value in values.items():
            if value is None:
                raise ambiguous("data.mixed_decimals", cell)
        return Column(name, np.array([values.get(cell, np.nan) for cell in cells], dtype=float))
    for read in (hours, quarter):
        if all(read(cell) is not None for cell in distinct):
            values = {cell: read(cell) for cell in distinct}
            times = np.array([values.get(cell, np.nan) for cell in cells], dtype=float)
            return Column(name, times, "number" if read is hours else "date")
    readings = date_readings(distinct, order)
    if len(readings) > 1:
        raise ambiguous("data.ambiguous_date", next(c for c in distinct if readings[0][c] != readings[1][c]))
    if readings:
        return Column(name, np.array([readings[0].get(cell, np.nan) for cell in cells]), "date")
    return as_text(name, cells)


def as_text(name: str, cells: Sequence[str]) -> Column:
    return text_column(name, [None if cell in MISSING else cell for cell in cells])


def plain_numbers(cells: Sequence[str]) -> Vector | None:
    """The usual column, read at the speed of C."""
    if re.search(r"[^-+.\deE]", "".join(cell for cell in cells if cell not in MISSING)):
        return None
    try:
        return np.array([np.nan if cell in MISSING else float(cell) for cell in cells])
    except ValueError:
        return None


def is_value(cell: str) -> bool:
    return is_number(cell) or looks_like_time(cell)
