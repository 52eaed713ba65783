"""Times, quarters and dates as people write them."""

import re
from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, datetime
from itertools import product
from typing import Literal

from tallyhill.data.table import SECONDS_IN_A_DAY

DateOrder = Literal["dmy", "mdy"]

NARROW = str.maketrans("０１２３４５６７８９．，－＋", "0123456789.,-+")
"""Korean and Japanese keyboards have wide digits too."""
LIKE_A_DATE = re.compile(r"\d{1,4}([-./]) ?\d{1,2}\1 ?\d")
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
    return bool(LIKE_A_DATE.match(cell)) or hours(cell) is not None or quarter(cell) is not None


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


def date_readings(cells: Collection[str], order: DateOrder | None) -> list[dict[str, float]]:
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
        narrow = cell.translate(NARROW)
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
