"""Find the table among a file's rows: its header, its body, and what stands above and below."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from tallyhill.data import limits
from tallyhill.data.cells import NO_NUMBER, is_number
from tallyhill.data.sources import Row
from tallyhill.notes import InputError, Note

_SAMPLED_ROWS = 100
_CHUNK = 5000
_TOTAL = re.compile(r"(grand )?(totals?|sum|summe|gesamt|합계|총계|총합|계):?", re.IGNORECASE)


@dataclass
class Layout:
    names: list[str]
    chunks: list[list[str]]
    """For each column, runs of cells joined by NUL. Ten million separate strings would not fit in the page."""
    lines: list[int]
    notes: list[Note]

    def cells(self, column: int) -> list[str]:
        return "\0".join(self.chunks[column]).split("\0")


def lay_out(source: Iterator[Row], expected: str | None = None) -> Layout:
    """`expected` is a name that the header is known to hold."""
    stripped = ((line, [cell.strip() for cell in cells]) for line, cells in source)
    rows = (row for row in stripped if any(row[1]))
    sample = list(islice(rows, _SAMPLED_ROWS))
    if not sample:
        raise InputError("data.empty")
    top = _header_position([cells for _, cells in sample], expected)
    (line, names), body = sample[top], sample[top + 1 :]
    if not body:
        raise InputError("data.no_rows", line=line)
    if _has_row_names(names, [cells for _, cells in body]):
        names = ["", *names]
    while not names[-1]:
        names = names[:-1]
    limits.check_shape(0, sum(map(bool, names)))
    # A column with no name may stand at the right, if the header's line has a cell for it.
    names = names + [""] * min(len(sample[top][1]) - len(names), limits.COLUMNS)
    layout = Layout(
        names, [[] for _ in names], [], [Note("data.title_skipped", n=top, line=line)] if top else []
    )
    waiting: list[Row] = []
    for row in chain(body, rows):
        if row[1] != sample[top][1]:
            waiting.append(row)
        if len(waiting) > 2 * _CHUNK:
            _store(layout, waiting[:_CHUNK])
            del waiting[:_CHUNK]
    while len(waiting) > 1 and _is_footer(waiting[-1][1], names):
        layout.notes.append(Note("data.footer_skipped", line=waiting.pop()[0]))
    _store(layout, waiting)
    if not layout.lines:
        raise InputError("data.no_rows", line=line)
    return layout


def _store(layout: Layout, rows: list[Row]) -> None:
    width = len(layout.names)
    limits.check_shape(len(layout.lines) + len(rows), 0)
    for line, cells in rows:
        if len(cells) != width:
            if any(cells[width:]):
                raise InputError("data.long_row", line=line, n=len(cells), expected=width)
            cells[:] = [*cells, *[""] * width][:width]
    for chunks, column in zip(layout.chunks, zip(*(cells for _, cells in rows), strict=True), strict=False):
        chunks.append("\0".join(column))
    layout.lines += [line for line, _ in rows]


def _header_position(rows: list[list[str]], expected: str | None) -> int:
    """The last row before the numbers begin that has words over the columns of numbers."""
    named = [i for i, cells in enumerate(rows) if expected in cells]
    lower = rows[len(rows) // 2 :]
    width = Counter(sum(map(bool, cells)) for cells in lower).most_common(1)[0][0]
    wide = [i for i, cells in enumerate(rows) if sum(map(bool, cells)) >= max(min(width, 2), width * 0.6)]
    if set(named) & set(wide):
        return min(set(named) & set(wide))
    numbers = Counter(j for cells in lower for j, cell in enumerate(cells) if is_number(cell))
    numeric = [j for j, count in numbers.items() if count > len(lower) / 3]

    def share_of_words(cells: list[str]) -> float:
        filled = [cells[j] for j in numeric if j < len(cells) and cells[j] not in NO_NUMBER]
        return sum(not is_number(cell) for cell in filled) / len(filled) if filled else 0

    if not numeric:
        return wide[0]
    worded = [i for i in wide[:20] if share_of_words(rows[i]) > 0.5]
    if not worded:
        if all(is_number(cell) or not cell for cell in rows[wide[0]]):
            raise InputError("data.no_header")
        return wide[0]
    last = worded[0]
    while last + 1 in worded and sum(map(bool, rows[last + 1])) >= sum(map(bool, rows[last])):
        last += 1
    return last


def _has_row_names(names: list[str], body: list[list[str]]) -> bool:
    """R's write.table puts no cell in the header for them."""
    longer = all(len(cells) == len(names) + 1 and cells[-1] for cells in body)
    return longer and len(body) > 1 and len({cells[0] for cells in body}) == len(body)


def _is_footer(cells: list[str], names: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    if _TOTAL.fullmatch(filled[0]):
        return True
    is_remark = (" " in filled[0] or len(filled) == 1) and not any(map(is_number, filled))
    return is_remark and (len(filled) < sum(map(bool, names)) or filled[0].startswith("#"))
