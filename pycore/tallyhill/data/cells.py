"""From a column of cells as people write them to numbers, dates or text."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import UTC, datetime
from itertools import product
from typing import Literal

import numpy as np

from tallyhill.arrays import Vector
from tallyhill.data.table import SECONDS_IN_A_DAY, Column, text_column
from tallyhill.notes import InputError, Note

Decimal = Literal["point", "comma"]
DateOrder = Literal["dmy", "mdy"]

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


_LIKE_A_DATE = re.compile(r"\d{1,4}([-./]) ?\d{1,2}\1 ?\d")
_CLOCK = re.compile(
    r"(-|오[전후] ?)?(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))? ?([ap]\.?m\.?)?", re.IGNORECASE
)
_QUARTERS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        r"(?P<year>[12]\d{3})[-./ ]?Q(?P<quarter>[1-4])",
        r"(?P<year>[12]\d{3})(?:년 ?|[-. ])(?P<quarter>[1-4])(?:(?:/4)? ?분기|Q)",
        r"Q(?P<quarter>[1-4])[-./ ]?(?P<year>[12]\d{3})",
        r"(?P<quarter>[1-4])Q[-./ ]?(?P<year>[12]\d{3})",
    )
]


def _number_pattern(point: str, group: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’\xa0\u202f\u2009]\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}})"
    digits = rf"(?:{whole}(?:{point}\d*)?|{point}\d+)(?:[eE][-+]?\d+)?"
    return re.compile(rf"([-+−]?)(?:[$€£₩]\s?)?({digits})\s?([%$€£₩원]?)")


_NUMBER = {"point": _number_pattern(r"\.", ","), "comma": _number_pattern(",", r"\.")}
_NARROW = str.maketrans("０１２３４５６７８９．，－＋", "0123456789.,-+")
_TO_PLAIN = {
    "point": str.maketrans("", "", ", '’\xa0\u202f\u2009"),
    "comma": str.maketrans(",", ".", ". '’\xa0\u202f\u2009"),
}


def number(cell: str, decimal: Decimal) -> float | None:
    found = _NUMBER[decimal].fullmatch(cell.translate(_NARROW))
    if not found:
        return None
    value = float(found[2].translate(_TO_PLAIN[decimal])) / (100 if found[3] == "%" else 1)
    return -value if found[1] in ("-", "−") else value


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell.translate(_NARROW)) for pattern in _NUMBER.values())


def hours(cell: str) -> float | None:
    """A time of day, or a duration: 1:30 PM is 13.5."""
    if not (found := _CLOCK.fullmatch(cell)):
        return None
    before, hour, minutes, seconds, after = found.groups("")
    half = (before.strip("- ") or after).lower()
    whole = int(hour) % 12 + 12 * half.startswith(("p", "오후")) if half else int(hour)
    return (-1 if before == "-" else 1) * (whole + int(minutes) / 60 + float(seconds or 0) / 3600)


def quarter(cell: str) -> float | None:
    """The first day of a quarter such as 2019 Q3, in days since 1970."""
    for form in _QUARTERS:
        if found := form.fullmatch(cell):
            return days_since_1970(datetime(int(found["year"]), 3 * int(found["quarter"]) - 2, 1))
    return None


def looks_like_time(cell: str) -> bool:
    return bool(_LIKE_A_DATE.match(cell)) or hours(cell) is not None or quarter(cell) is not None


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
        if not _LIKE_A_DATE.match(level):
            return is_number(level) or looks_like_time(level)
        # Trying every form of date is slow, so among many levels the look of one is enough.
        return len(column.levels) > 1000 or is_number(level) or bool(_dates([level], None))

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
    readings = _dates(distinct, order)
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


_TIMES = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_ONE_WAY = (
    "%Y/%m/%d",
    "%Y-%m-%d",
    "%Y.%m.%d",
    "%Y. %m. %d.",
    "%Y. %m. %d",
    "%Y년 %m월 %d일",
    "%Y-%m",
    "%d.%m.%Y",
)
_NAMED = (
    "%d %b %Y",
    "%d %B %Y",
    "%b %d, %Y",
    "%B %d, %Y",
    "%d-%b-%Y",
    "%d-%b-%y",
    "%b %Y",
    "%B %Y",
    "%d.%m.%y",
)
_TWO_WAYS = {
    "dmy": ("%d/%m/%Y", "%d-%m-%Y", "%d/%m/%y"),
    "mdy": ("%m/%d/%Y", "%m-%d-%Y", "%m/%d/%y"),
}


def _dates(cells: Collection[str], order: DateOrder | None) -> list[dict[str, float]]:
    """Each different way to read all the cells as dates, in days since 1970."""
    if not all(re.search(r"\d.*\d.*\d", cell) for cell in cells):
        return []
    readings = {key: _days_of_all(cells, (*_ONE_WAY, *_NAMED, *forms)) for key, forms in _TWO_WAYS.items()}
    first, second = readings.values()
    if first and second and (order or first == second):
        return [readings[order or "dmy"]]
    return [reading for reading in (first, second) if reading]


def _days_of_all(cells: Iterable[str], dates: Sequence[str]) -> dict[str, float]:
    forms, days = ["iso", *(date + time for time, date in product(_TIMES, dates))], {}
    for cell in cells:
        narrow = cell.translate(_NARROW)
        for form in forms:
            try:
                moment = datetime.fromisoformat(narrow) if form == "iso" else datetime.strptime(narrow, form)
            except ValueError:
                continue
            days[cell] = days_since_1970(moment)
            if form != forms[0]:
                forms = [form, *(other for other in forms if other != form)]
            break
        else:
            return {}
    return days


def days_since_1970(moment: datetime) -> float:
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() / SECONDS_IN_A_DAY


def is_value(cell: str) -> bool:
    return is_number(cell) or looks_like_time(cell)
