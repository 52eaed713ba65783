"""Which of a file's first rows holds the names of the columns."""

import re
from collections import Counter

from tallyhill.data.cells import NO_NUMBER, is_value

Cells = list[str]

_LOWEST_HEADER = 20
_UNIT = re.compile(
    r"[(\[].*[)\]]|[^\W\d]{0,4}\d?/\w{1,5}|[%‰#$€£₩℃]|°\w?|[kcmnµμu]?[gmls][23²³]?|[hdn]|hrs?|min|sec|yrs?|ha|ppm"
    r"|[hk]?pa|kwh?|mph|usd|eur|krw|(hour|minute|second|day|week|month|year|count|person|unit)s|per .*"
    r"|[명건개원회세년일분초]|시간",
    re.IGNORECASE,
)
_IN_PLACE_OF_A_NUMBER = re.compile(
    r"[<>≤≥~] ?[\d.,]+|[\d.,]+[+*]|\*+|unknown|missing|none|suppressed|unreliable|pending|n\.?d\.?|미상|모름|없음",
    re.IGNORECASE,
)


def find_header(rows: list[Cells], expected: str | None) -> tuple[int, bool]:
    """Where the table begins, and whether it begins with a header: words over the columns of numbers.

    `expected` is a name that the header is known to hold.
    """
    # Remarks under the table say nothing of its shape.
    end = max((i for i, cells in enumerate(rows) if _filled(cells) > 1), default=0)
    rows = rows[: end + 1] if end else rows
    lower = rows[len(rows) // 2 :]
    width = Counter(map(_filled, lower)).most_common(1)[0][0]
    has_index = all(cells[0] for cells in lower)
    # pandas gives its index no name.
    widths = [_filled(cells) + (has_index and not cells[0]) for cells in rows]
    wide = [i for i, filled in enumerate(widths) if filled >= max(min(width, 2), width * 0.6)]
    for i in wide if expected else ():
        if any(is_same_name(cell, expected or "") for cell in rows[i]):
            return i, True
    values = Counter(j for cells in lower for j, cell in enumerate(cells) if is_value(cell))
    numeric = [j for j, count in values.items() if count > len(lower) / 3]

    def is_worded(cells: Cells) -> bool:
        filled = [cells[j] for j in numeric if j < len(cells) and cells[j] not in NO_NUMBER]
        return sum(not is_value(cell) for cell in filled) > len(filled) / 2

    worded = [i for i in wide[:_LOWEST_HEADER] if is_worded(rows[i])]
    if not worded:
        words = [(j, cell) for j, cell in enumerate(rows[wide[0]]) if cell and not is_value(cell)]
        is_data = all(cell in NO_NUMBER or _recurs(rows, wide[0], j) for j, cell in words)
        return wide[0], not (numeric and is_data)
    top = worded[0]
    while top + 1 in worded and _is_better_header(rows, top + 1):
        top += 1
    return top, True


def is_same_name(first: str, second: str) -> bool:
    return first.casefold().split() == second.casefold().split()


def is_units(cells: Cells) -> bool:
    """Whether the row under a header gives the units."""
    filled = [cell for cell in cells if cell not in NO_NUMBER]
    units = sum(bool(_UNIT.fullmatch(cell)) for cell in filled)
    return not any(map(is_value, filled)) and units >= max(1, len(filled) / 2)


def _is_better_header(rows: list[Cells], i: int) -> bool:
    """Of two rows of words the upper is a title, unless the lower is units or data."""
    gain = len(set(rows[i]) - {""}) - len(set(rows[i - 1]) - {""})
    if gain > (not rows[i - 1][0]):
        return True
    is_data = any(
        cell and (cell in NO_NUMBER or _IN_PLACE_OF_A_NUMBER.fullmatch(cell) or _recurs(rows, i, j))
        for j, cell in enumerate(rows[i])
    )
    return gain >= 0 and not is_data and not is_units(rows[i])


def _recurs(rows: list[Cells], i: int, j: int) -> bool:
    return any(cells[j : j + 1] == [rows[i][j]] and cells != rows[i] for cells in rows[i + 1 :])


def _filled(cells: Cells) -> int:
    return sum(map(bool, cells))
