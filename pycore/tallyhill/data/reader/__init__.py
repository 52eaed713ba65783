"""One reader for the page and the command: CSV, TSV, xlsx, JSON records and pasted cells."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np

from tallyhill.data import limits
from tallyhill.data.cells import (
    NO_NUMBER,
    Decimal,
    as_text,
    lookalikes,
    number,
    read_column,
)
from tallyhill.data.reader.decimals import decimal_marks
from tallyhill.data.reader.header import is_same_name
from tallyhill.data.reader.layout import Layout, lay_out, long_row
from tallyhill.data.reader.signatures import refuse_other_formats
from tallyhill.data.reader.sources import Row, decode, gunzipped, text_rows
from tallyhill.data.reader.totals import total_rows, unnamed_totals
from tallyhill.data.reader.workbook import Sheet, sheets_of
from tallyhill.data.table import Column, Table
from tallyhill.data.times import DateOrder, hours, looks_like_time, quarter
from tallyhill.notes import InputError, Note


@dataclass(frozen=True)
class Options:
    """What the user has said about a file. None leaves it to the reader."""

    sheet: str | None = None
    encoding: str | None = None
    decimal: Decimal | None = None
    dates: DateOrder | None = None
    header: int | None = None
    """The header's line, from 1. With 0 there is no header, and the columns are numbered."""
    totals: bool | None = None
    """True keeps the rows of totals."""
    na: Sequence[str] | None = None
    """Further ways in which the file writes a missing value."""


@dataclass(frozen=True)
class Needs:
    """The columns that a command names. It has nobody to ask, so a doubt about one of them is a refusal."""

    target: str
    named: Collection[str] = ()
    categorical: Collection[str] = ()
    all_others: bool = True
    glances_at_others: bool = False
    """The other columns are read too, but a doubt about one is no refusal."""

    @property
    def names(self) -> list[str]:
        """With the columns that a term such as x^2, log(x) or a:b may be made of."""
        inside = (
            re.sub(r"^log\((.*)\)$|\^2$", r"\1", part.strip())
            for term in self.named
            for part in term.split(":")
        )
        return [self.target, *self.named, *self.categorical, *inside]


@dataclass(frozen=True)
class Reading:
    table: Table
    notes: tuple[Note, ...]
    doubts: Mapping[str, Note] = field(default_factory=dict)
    """The columns to ignore, each with the reason: it is hidden, or it has two readings and is left as text."""
    header: int = 0
    first_rows: tuple[Row, ...] = ()
    totals: tuple[int, ...] = ()
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()


def read_table(content: bytes, options: Options, needs: Needs | None = None) -> Reading:
    limits.check_bytes(len(content))
    if content.startswith(b"\x1f\x8b"):
        content = gunzipped(content)
    refuse_other_formats(content)
    if content.startswith(b"PK\x03\x04"):
        return _from_workbook(sheets_of(content), options, needs)
    text, encoding = decode(content, options.encoding)
    rows, delimiter = text_rows(text)
    layout = lay_out(rows, needs.target if needs else None, options.header)
    if options.encoding is None and not encoding.startswith(("utf", "ascii")):
        name = encoding.upper().replace("CP1252", "Windows-1252")
        layout.notes.append(Note("data.encoding_guessed", encoding=name))
    return replace(_read(layout, options, needs, delimiter=delimiter), encoding=encoding)


def _from_workbook(sheets: dict[str, Sheet], options: Options, needs: Needs | None) -> Reading:
    """Without a sheet's name, take the first that holds a table: a cover sheet often comes before it."""
    if options.sheet is not None and options.sheet not in sheets:
        raise InputError("data.no_such_sheet", sheet=options.sheet, sheets=list(sheets))
    target = needs.target if needs else None
    found: list[tuple[str, Layout]] = []
    refusals = []
    for name in sheets if options.sheet is None else [options.sheet]:
        try:
            found.append((name, lay_out(sheets[name].rows(), target, options.header)))
        except InputError as refusal:
            if refusal.note.key not in ("data.empty", "data.no_rows", "data.no_such_line"):
                raise
            refusals.append(InputError("data.unsaved_sheet") if sheets[name].unsaved else refusal)
            continue
        if _is_the_table(found[-1][1], target, options):
            found = found[-1:]
            break
    if not found:
        raise next(iter(refusals), InputError("data.empty"))
    name, layout = max(found, key=lambda each: len(each[1].lines))
    if len(sheets) > 1 and options.sheet is None:
        layout.notes.append(Note("data.sheet_taken", sheet=name, sheets=list(sheets)))
    return replace(_read(layout, options, needs, sheet=sheets[name]), sheet=name, sheets=tuple(sheets))


def _is_the_table(layout: Layout, target: str | None, options: Options) -> bool:
    if target:
        return any(is_same_name(name, target) for name in layout.names)
    # A cover sheet may have a few lines of two cells, such as an author and a date.
    return len(layout.lines) > 4 and (
        sum(map(bool, layout.names)) > 1 and (layout.header > 0 or options.header == 0)
    )


def _read(
    layout: Layout,
    options: Options,
    needs: Needs | None,
    delimiter: str | None = None,
    sheet: Sheet | None = None,
) -> Reading:
    _report_long_rows(layout, needs)
    na = {text.strip() for text in options.na or ()}
    for j in range(len(layout.names)) if na else ():
        layout.blank(j, na)
    rows = total_rows(layout)
    totals = tuple(layout.lines[row] for row in rows)
    if totals and not options.totals:
        layout.leave_out(set(rows))
        layout.notes.append(Note("data.totals_skipped", n=len(totals), line=totals[0]))
    names = _named_columns(layout, needs, sheet.unsaved if sheet else ())
    limits.check_shape(len(layout.lines), len(names))
    hidden = _report_hidden(layout, names, needs, sheet) if sheet else {}
    marks = decimal_marks(layout, names, delimiter, sheet) if options.decimal is None else {}
    places = Table((), np.array(layout.lines))
    columns, doubts = [], {} if needs else dict(hidden)
    shown = {j: name for j, name in names.items() if not (needs and name in hidden)}
    for j, name in _wanted(layout, shown, needs).items():
        cells = layout.cells(j)
        first = next((cell for cell in cells if cell not in NO_NUMBER), "")
        if needs and name in needs.categorical and (hours(first) is not None or quarter(first) is not None):
            columns.append(as_text(name, cells))
            continue
        try:
            mark, typed = marks.get(j, options.decimal), sheet.numbers[j] if sheet else ()
            column = read_column(name, cells, mark, options.dates, places.where, typed)
        except InputError as doubt:
            if needs and (needs.all_others or name in needs.names):
                raise
            column, doubts[name] = as_text(name, cells), hidden.get(name, doubt.note)
        columns.append(_without_codes(column, na, mark or "point"))
        if column.kind == "number" and hours(first) is not None:
            layout.notes.append(Note("data.read_as_hours", column=name))
        if marks.get(j) == "comma":
            layout.notes.append(Note("data.comma_taken", column=name))
        if alike := lookalikes(column):
            layout.notes.append(Note("data.lookalikes", column=name, first=alike[0], second=alike[1]))
    table = replace(places, columns=tuple(columns))
    layout.notes.extend(() if options.totals else unnamed_totals(table))
    return Reading(table, tuple(layout.notes), doubts, layout.header, tuple(layout.first_rows), totals)


def _without_codes(column: Column, na: Collection[str], mark: Decimal) -> Column:
    """Among numbers, the code 9999 is also 9999.0."""
    codes = [code for text in na if (code := number(text, mark) or number(text, "point")) is not None]
    if column.kind != "number" or not codes:
        return column
    return replace(column, values=np.where(np.isin(column.values, codes), np.nan, column.values))


def _report_hidden(
    layout: Layout, names: dict[int, str], needs: Needs | None, sheet: Sheet
) -> dict[str, Note]:
    """Gives the hidden columns that nobody has asked for. Hidden rows stay, as they do in the sheet's own sums."""
    if lines := sorted(sheet.hidden_lines.intersection(layout.lines)):
        layout.notes.append(Note("data.hidden_rows", n=len(lines), line=lines[0]))
    hidden = {
        name: Note("data.hidden_column", column=name)
        for j, name in names.items()
        if any(j in span for span in sheet.hidden_columns) and not (needs and name in needs.names)
    }
    layout.notes.extend(hidden.values() if needs else ())
    return hidden


def _report_long_rows(layout: Layout, needs: Needs | None) -> None:
    if refusal := long_row(layout):
        if needs:
            raise refusal
        layout.notes.append(
            Note("data.long_rows_skipped", n=len(layout.long_rows), line=layout.long_rows[0][0])
        )


def _wanted(layout: Layout, names: dict[int, str], needs: Needs | None) -> dict[int, str]:
    if needs is None:
        return names
    if needs.target not in names.values() and not layout.header:
        raise InputError("data.no_header")
    asked = set(needs.names)
    used = [j for j, name in names.items() if needs.all_others or name in asked]
    limits.check_in_use(len(used))
    if needs.glances_at_others:
        used = list(dict.fromkeys([*used, *names]))[: limits.COLUMNS_IN_USE]
    elif not asked <= set(names.values()):
        return names  # for the refusal to list
    return {j: names[j] for j in sorted(used)}


def _named_columns(layout: Layout, needs: Needs | None, unsaved: Collection[int]) -> dict[int, str]:
    """The columns that hold anything, without the row names that R and pandas write."""
    written = [" ".join(name.splitlines()) for name in layout.names]
    for asked in needs.names if needs else ():
        matches = [j for j, name in enumerate(written) if is_same_name(name, asked)]
        if len(matches) == 1:
            written[matches[0]] = asked
    names: dict[int, str] = {}
    for j, name in enumerate(written):
        is_empty = not any(chunk.strip("\0") for chunk in layout.chunks[j])
        if name in ("", "Unnamed: 0") and (is_empty or (not names and _are_row_names(layout.cells(j)))):
            continue
        name = name or f"column {j + 1}"
        is_named = needs is not None and name in needs.names
        if is_empty and is_named and written.count(name) == 1:
            raise InputError("data.unsaved_formulas" if j in unsaved else "data.column_is_empty", column=name)
        if j in unsaved or is_empty:
            layout.notes.append(
                Note("data.unsaved_formulas" if j in unsaved else "data.empty_column", column=name)
            )
        if is_empty:
            continue
        if name in names.values():
            if needs and (is_named or needs.all_others):
                raise InputError("data.same_name", column=name)
            taken = {*written, *names.values()}
            free = next(new for k in count(2) if (new := f"{name} ({k})") not in taken)
            layout.notes.append(Note("data.renamed", column=free, name=name))
            name = free
        names[j] = name
    if not names:
        raise InputError("data.empty")
    return names


def _are_row_names(cells: list[str]) -> bool:
    """An index of dates is data."""
    return len(set(cells)) == len(cells) and not looks_like_time(cells[0])
