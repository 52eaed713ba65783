"""Whether a file writes 1.5 or 1,5."""

from tallyhill.data.cells import NO_NUMBER, Decimal, decimal_shown_by, is_number
from tallyhill.data.reader.layout import Layout
from tallyhill.data.reader.workbook import Sheet

_SAMPLED_CELLS = 2000


def decimal_marks(
    layout: Layout, names: dict[int, str], delimiter: str | None, sheet: Sheet | None
) -> dict[int, Decimal | None]:
    """For each column, the mark to take if its own cells show none. None leaves 1.234 in doubt.

    A file may be written either way, as its columns of numbers show. A workbook's own numbers show nothing.
    Even so, a column that is all like 1.234 is never made a thousand times larger.
    """
    if delimiter != ";" and not any("," in layout.chunks[j][0] for j in names):
        return dict.fromkeys(names, "point")
    starts = {
        j: set(layout.chunks[j][0].split("\0", _SAMPLED_CELLS)[:_SAMPLED_CELLS]).difference(
            NO_NUMBER, sheet.numbers[j] if sheet else ()
        )
        for j in names
    }
    own = {j: decimal_shown_by(sorted(cells)) for j, cells in starts.items() if all(map(is_number, cells))}
    shown = set(own.values()) - {None}
    if "comma" not in shown:
        return dict.fromkeys(names, "point" if shown or delimiter != ";" else None)
    marks: dict[int, Decimal | None] = dict.fromkeys(names, "point" if delimiter == "," else None)
    for j in (j for j, mark in own.items() if mark is None and shown == {"comma"}):
        has_marks = any("," in cell or "." in cell for cell in starts[j])
        if has_marks and not all("." in cell for cell in starts[j]):
            marks[j] = "comma"
    return marks
