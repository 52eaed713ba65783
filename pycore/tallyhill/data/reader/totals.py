"""Rows of totals and summaries. A label, or the lack of one, marks a candidate, and arithmetic decides."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np

from tallyhill.arrays import Indices, Mask, Vector
from tallyhill.data import limits
from tallyhill.data.cells import (
    NO_NUMBER,
    decimal_shown_by,
    is_number,
    is_value,
    number,
    plain_numbers,
)
from tallyhill.data.reader.layout import Layout
from tallyhill.data.table import Column, Table
from tallyhill.notes import Note

_TOTAL = (
    r"(?:grand |sub[- ]?)?totals?|totale|sum|(?:zwischen)?summe|(?:ins)?gesamt"
    r"|[합총소]\s*계|총합계?|계|[合総总小][計计]"
)
# These also name real things, so their rows must always add up.
_ALL = r"all|overall|both|전체|전국"
_MEAN = r"average|mean|mittelwert|평균"
_LABEL = re.compile(rf"(?<!\w)(?:{_TOTAL}|{_ALL}|{_MEAN})(?!\w)", re.IGNORECASE)
_BARE = re.compile(rf"\W*(?:{_TOTAL})\W*", re.IGNORECASE)
_STATISTICS: dict[str, Callable[[Vector], float]] = {
    r"median|중앙값": np.median,
    r"s\.?d\.?|std?\.? ?(dev)?\.?|standard deviation|표준 ?편차": lambda x: x.std(ddof=1),
    r"s\.?e\.?m?|std\.? err(or)?|standard error|표준 ?오차": lambda x: x.std(ddof=1) / len(x) ** 0.5,
    r"var|variance|분산": lambda x: x.var(ddof=1),
    r"min(imum)?|최솟값|최소값?": np.min,
    r"max(imum)?|최댓값|최대값?": np.max,
    r"n|count|개수": len,
    r"avg\.?": np.mean,
}
"""Max and SD are also a person and a state, so these count only under the table."""
_TRIED = 15
"""Rows with the same label stand or fall together, so a few of them are enough to add up."""
_PAST_CHANCE = 4
"""So many rows seldom add up to another by chance."""


def total_rows(layout: Layout) -> list[int]:
    labelled = _labelled(layout)
    named = {row for rows in labelled.values() for row in rows}
    statistics = _named_as_statistics(layout, named)
    unlabelled = _unlabelled(layout, named | set(statistics))
    if not (labelled or statistics or unlabelled):
        return []
    sums = _Sums(layout, [*named, *statistics])
    found = set(sums.closing_blocks(unlabelled))
    sums.plain[list(found)] = False
    found.update(sums.summaries(statistics))
    sums.plain[list(set(statistics) - found)] = True
    for (j, label), rows in labelled.items():
        # Among numbers or dates, "Total" cannot be a level.
        is_certain = _BARE.fullmatch(label) and sums.holds_values[j]
        tried = rows[:: -(-len(rows) // _TRIED)]
        votes = [vote for row in tried if (vote := sums.is_total(row, label, len(rows) == 1)) is not None]
        if is_certain or sum(votes) > len(votes) / 2 or (not votes and _BARE.fullmatch(label)):
            found.update(rows)
        elif _BARE.fullmatch(label) and len(rows) == 1:
            layout.notes.append(Note("data.total_kept", line=layout.lines[rows[0]]))
    return sorted(found) if len(found) < len(layout.lines) else []


def unnamed_totals(table: Table) -> Iterator[Note]:
    """A first or last row that adds up the rest, as a country does its regions. It stays, with a note."""
    for row in (0, len(table) - 1) if len(table) > _PAST_CHANCE else ():
        columns = [column.name for column in table.columns if _is_sum_of_rest(column, row)]
        if len(columns) > 1:
            yield Note("data.like_total", where=table.where(row), columns=columns)


def _is_sum_of_rest(column: Column, row: int) -> bool:
    given = column.values[row]
    if column.kind != "number" or not 0 < given < limits.COUNT or (column.values > 0).sum() <= _PAST_CHANCE:
        return False
    return bool(np.isclose(2 * given, np.nansum(column.values), rtol=1e-9, atol=0))


def _labelled(layout: Layout) -> dict[tuple[int, str], list[int]]:
    """The rows by the column and the form of their label. "North Total" and "South Total" have one form."""
    labelled = defaultdict(list)
    for j, chunks in enumerate(layout.chunks):
        if not _has_words(chunks):
            continue
        cells = layout.cells(j)
        words = {cell: found[0] for cell in set(cells) if (found := _LABEL.search(cell))}
        for row, cell in enumerate(cells if words else ()):
            if cell in words:
                labelled[j, words[cell].casefold() + " of" * bool(_rest(cell))].append(row)
    return labelled


def _has_words(chunks: list[str]) -> bool:
    return any(re.search(r"[^\0-@]", chunk) for chunk in chunks)


def _first_column(layout: Layout) -> int:
    return next((j for j, chunks in enumerate(layout.chunks) if any(c.strip("\0") for c in chunks)), 0)


def _named_as_statistics(layout: Layout, totals: set[int]) -> dict[int, Callable[[Vector], float]]:
    """The rows under the table, among its totals, whose first cell names a statistic.

    A statistic is given once. A label that repeats is a level, such as N for "no".
    """
    found, labels = {}, layout.cells(_first_column(layout))
    for row, label in reversed(list(enumerate(labels))):
        names = [name for name in _STATISTICS if re.fullmatch(name, label.rstrip(":"), re.IGNORECASE)]
        if row not in totals:
            if not names or labels.count(label) > 1:
                break
            found[row] = _STATISTICS[names[0]]
    return found


def _unlabelled(layout: Layout, labelled: set[int]) -> list[int]:
    """If the last row has no label of its column's kind, all such rows: blanks, or "2010-2019" among years."""
    rows, first = [row for row in range(len(layout.lines)) if row not in labelled], _first_column(layout)
    for j in (j for j, chunks in enumerate(layout.chunks) if rows and (j == first or _has_words(chunks))):
        cells = layout.cells(j)
        among_values = j == first and is_value(cells[rows[0]])
        if cells[rows[-1]] and (not among_values or is_value(cells[rows[-1]])):
            continue
        odd = [row for row in rows if not (is_value(cells[row]) if among_values else cells[row])]
        if len(odd) < len(rows) / 2:
            return odd
    return []


def _rest(label: str) -> str:
    return _LABEL.sub("", label).strip(" :-–,()[]*")


class _Sums:
    """The table as numbers to add, and as the words that say which rows belong together."""

    def __init__(self, layout: Layout, labelled: list[int]) -> None:
        self.plain = np.ones(len(layout.lines), bool)
        self.plain[labelled] = False
        self.holds_values: list[bool] = []
        self.words: list[tuple[list[str], Indices]] = []
        numbers = []
        for j in range(len(layout.names)):
            cells = layout.cells(j)
            position = {cell: k for k, cell in enumerate(dict.fromkeys(cells))}
            levels, codes = list(position), np.array([position[cell] for cell in cells], np.intp)
            sample = [levels[k] for k in codes[self.plain][:200] if levels[k] not in NO_NUMBER]
            self.holds_values.append(bool(sample) and all(map(is_value, sample)))
            if sum(map(is_number, sample)) > len(sample) / 2:
                # Where 1.234 could be either number, it is taken as the whole one: counts are what add up.
                mark = decimal_shown_by(levels) or ("comma" if "." in "".join(sample) else "point")
                values = plain_numbers(levels) if mark == "point" else None
                if values is None:
                    values = np.array([number(level, mark) for level in levels], float)
                numbers.append(values[codes])
            else:
                self.words.append((levels, codes))
        self.numbers = np.array(numbers).reshape(len(numbers), len(layout.lines)).T
        self.numbers[np.abs(self.numbers) > 1e100] = np.nan

    def is_total(self, row: int, label: str, is_sole: bool) -> bool | None:
        """None if there is nothing to add up."""
        if not np.nan_to_num(self.numbers[row]).any():
            return None
        if re.match(_MEAN, label):
            return any(self._summarises(row, parts, np.mean, is_sole) for parts in self._possible_parts(row))
        return any(self._adds_up(row, parts) for parts in self._possible_parts(row))

    def closing_blocks(self, candidates: list[int]) -> list[int]:
        """Those that add up the block above them, or all the blocks. Together they must leave no row over."""
        found: list[int] = []
        data, start, failures, is_telling = self.plain.copy(), 0, 0, False
        for row in candidates:
            block = start + np.flatnonzero(data[start:row])
            adds_up = self._adds_up(row, block if len(block) else np.flatnonzero(data[:row]), exactly=True)
            # A block of one row, or of zeros, has a subtotal too, but that proves nothing.
            if adds_up or np.array_equal(
                np.nansum(self.numbers[block], axis=0), np.nan_to_num(self.numbers[row])
            ):
                found.append(row)
                data[row], start, is_telling = False, row + 1, is_telling or adds_up
            elif (failures := failures + 1) > _TRIED:
                break
        return found if is_telling and data.sum() >= _PAST_CHANCE and not data[start:].any() else []

    def summaries(self, statistics: dict[int, Callable[[Vector], float]]) -> list[int]:
        """Those that are right. One whole number alone, straight under the data, may be right by chance."""
        found = [row for row, statistic in statistics.items() if self._summarises(row, self.plain, statistic)]
        given = self.numbers[found][~np.isnan(self.numbers[found])]
        is_chance = len(given) == 1 and given[0].is_integer() and self.plain[found[0] - 1]
        return [] if is_chance else found

    def _possible_parts(self, row: int) -> Iterator[Mask]:
        """Every row; the block above; the block below; and the rows that share its other labels."""
        yield self.plain
        block = np.cumsum(~self.plain)
        yield self.plain & (block == block[row] - 1)
        yield self.plain & (block == block[row])
        alike = self.plain.copy()
        for levels, codes in self.words:
            label = levels[codes[row]]
            key = _rest(label) if _LABEL.search(label) else label
            if key not in NO_NUMBER and key in levels:
                alike &= codes == levels.index(key)
        yield alike
        for column in self.numbers.T:  # such as a year
            yield alike & (column == column[row])

    def _summarises(
        self, row: int, rows: Mask, statistic: Callable[[Vector], float], is_sole: bool = True
    ) -> bool:
        """Whether each of its numbers is that statistic of these rows', rounded at most to one decimal.

        Whole numbers agree by chance more easily. They need a label that no other row has, and more to go by.
        """
        is_telling = is_sole and rows.sum() >= 2 * _PAST_CHANCE and np.isfinite(self.numbers[row]).sum() > 1
        columns = [(column[row], column[rows & ~np.isnan(column)]) for column in self.numbers.T]
        agree = [
            len(parts) > 1
            and abs(given - statistic(parts)) <= (0.5 if is_telling and given.is_integer() else 0.051)
            for given, parts in columns
            if not np.isnan(given)
        ]
        return bool(agree) and all(agree)

    def _adds_up(self, row: int, rows: Mask | Indices, exactly: bool = False) -> bool:
        """Rates and means do not add up, so only a column of whole numbers speaks against a total."""
        total, parts = self.numbers[row], self.numbers[rows]
        if len(parts) < 2:
            return False
        added, known = np.nansum(parts, axis=0), ~np.isnan(parts)
        is_sum = np.isclose(total, added, rtol=1e-9, atol=0)
        if not exactly:  # A total includes the cells that were withheld.
            is_sum |= ~known.all(axis=0) & (known.sum(axis=0) >= _PAST_CHANCE) & (total > added)
        is_whole = (total == np.floor(total)) & (~known | (parts == np.floor(parts))).all(axis=0)
        against = is_whole & ~is_sum & (parts != total).any(axis=0) & (total != added)
        agreeing = int((is_sum & (added != 0) & ((np.nan_to_num(parts) != 0).sum(axis=0) > 1)).sum())
        return agreeing > int(against.sum()) or (agreeing > 0 and len(parts) >= _PAST_CHANCE and not exactly)
