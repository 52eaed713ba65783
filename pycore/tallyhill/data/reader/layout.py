"""Find the table among a file's rows: its header, its body, and what stands above and below."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from itertools import chain, compress, islice

from tallyhill.data import limits
from tallyhill.data.cells import is_number
from tallyhill.data.reader.header import find_header, is_units
from tallyhill.data.reader.sources import Row
from tallyhill.notes import InputError, Note

_SAMPLED_ROWS = 100
_CHUNK_CELLS = 300_000
_SHOWN_COLUMNS = 60
_SHOWN_ROWS = 12
_SHOWN_CHARACTERS = 40


@dataclass
class Layout:
    names: list[str]
    chunks: list[list[str]]
    """For each column, runs of cells joined by NUL. Ten million separate strings would not fit in the page."""
    header: int
    """Its line, or 0 if there is none."""
    first_rows: list[Row]
    lines: list[int] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    long_rows: list[tuple[int, int]] = field(default_factory=list)
    """The line and the length of each row that is left out for having too many cells."""

    def cells(self, column: int) -> list[str]:
        return "\0".join(self.chunks[column]).split("\0")

    def blank(self, column: int, texts: Collection[str]) -> None:
        self.chunks[column] = ["\0".join("" if cell in texts else cell for cell in self.cells(column))]

    def leave_out(self, rows: set[int]) -> None:
        kept = [row not in rows for row in range(len(self.lines))]
        for j in range(len(self.chunks)):
            self.chunks[j] = ["\0".join(compress(self.cells(j), kept))]
        self.lines = list(compress(self.lines, kept))


def lay_out(source: Iterator[Row], expected: str | None, header: int | None) -> Layout:
    """`expected` is a name that the header is known to hold, and `header` is its line if the user gave one."""
    rows = _filled_rows(source)
    sample = list(islice(rows, _SAMPLED_ROWS + min(max(header or 0, 0), limits.ROWS)))
    if not sample:
        raise InputError("data.empty")
    top, has_header = _top(sample, expected, header)
    line, heading = sample[top] if has_header else (0, [])
    body = sample[top + has_header :]
    notes = [Note("data.title_skipped", n=top, line=sample[top][0])] if top else []
    if not has_header and header is None:
        notes.append(Note("data.header_missing"))
    if has_header and len(body) > 1 and is_units(body[0][1]) and any(map(is_number, body[1][1])):
        notes.append(Note("data.units_skipped", line=body.pop(0)[0]))
    if not body:
        raise InputError("data.no_rows", line=line)
    names = _names(heading, [cells for _, cells in body])
    shown = [(at, [_cut(cell) for cell in cells[:_SHOWN_COLUMNS]]) for at, cells in sample[:_SHOWN_ROWS]]
    layout = Layout(names, [[] for _ in names], line, shown, notes=notes)
    waiting: list[Row] = []
    chunk = min(5000, max(_SAMPLED_ROWS, _CHUNK_CELLS // len(names)))
    for row in chain(body, rows):
        if row[1] != heading:
            waiting.append(row)
        if len(waiting) > 2 * chunk:
            _store(layout, waiting[:chunk])
            del waiting[:chunk]
    remarks = []
    while len(waiting) > 1 and _is_remark(waiting[-1][1], names):
        remarks.append(waiting.pop()[0])
    if remarks:
        notes.append(Note("data.footer_skipped", n=len(remarks), line=remarks[-1]))
    _store(layout, waiting)
    if not layout.lines:
        raise long_row(layout) or InputError("data.no_rows", line=line)
    return layout


def _filled_rows(source: Iterator[Row]) -> Iterator[Row]:
    for line, written in source:
        # A no-break space, as web pages leave them, would make a second level that looks the same.
        cells = [cell.strip().replace("\xa0", " ") for cell in written]
        if filled := len(cells) - cells.count(""):
            limits.check_shape(0, filled)
            yield line, cells


def long_row(layout: Layout) -> InputError | None:
    for line, n in layout.long_rows:
        return InputError("data.long_row", line=line, n=n, expected=len(layout.names))
    return None


def _top(sample: list[Row], expected: str | None, header: int | None) -> tuple[int, bool]:
    if not header:
        top, has_header = find_header([cells for _, cells in sample], expected)
        return top, has_header and header is None
    lines = [line for line, _ in sample]
    if header not in lines:
        raise InputError("data.no_such_line", line=header)
    return lines.index(header), True


def _names(heading: list[str], body: list[list[str]]) -> list[str]:
    """A name for each column, which may be empty."""
    if not heading:
        width = max(j + 1 for cells in body for j, cell in enumerate(cells) if cell)
        used = [any(cells[j : j + 1] not in ([], [""]) for cells in body) for j in range(width)]
        heading = [f"column {j + 1}" * is_used for j, is_used in enumerate(used)]
    names = ["", *heading] if _has_row_names(heading, body) else heading
    # Columns with no name may stand at the right, if the header's line has cells for them.
    return names[: max(j for j, name in enumerate(names) if name) + 1 + limits.NAMELESS_COLUMNS]


def _cut(cell: str) -> str:
    return cell if len(cell) <= _SHOWN_CHARACTERS else cell[: _SHOWN_CHARACTERS - 1] + "…"


def _store(layout: Layout, rows: list[Row]) -> None:
    width = len(layout.names)
    limits.check_shape(len(layout.lines) + len(layout.long_rows) + len(rows), sum(map(bool, layout.names)))
    kept = []
    for line, cells in rows:
        if len(cells) > width and any(cells[width:]):
            layout.long_rows.append((line, len(cells)))
        else:
            kept.append(cells if len(cells) == width else [*cells, *[""] * width][:width])
            layout.lines.append(line)
    for chunks, column in zip(layout.chunks, zip(*kept, strict=True), strict=False):
        chunks.append("\0".join(column))


def _has_row_names(names: list[str], body: list[list[str]]) -> bool:
    """R's write.table puts no cell in the header for them."""
    longer = all(len(cells) == len(names) + 1 and cells[-1] for cells in body)
    return longer and len(body) > 1 and len({cells[0] for cells in body}) == len(body)


def _is_remark(cells: list[str], names: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    is_words = (" " in filled[0] or len(filled) == 1) and not any(map(is_number, filled))
    return is_words and (len(filled) < sum(map(bool, names)) or filled[0].startswith("#"))
