"""Rows of cells from an xlsx workbook."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from tallyhill.data import limits
from tallyhill.data.reader.sources import Row, cell_of
from tallyhill.notes import InputError

# openpyxl tells of none of these unless it holds the whole sheet in memory.
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNSAVED = re.compile(
    rb'<c r="([A-Z]+)\d+"(?![^>]*t="str")[^>]*><f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_WRITTEN = re.compile(rb'<(?:\w+:)?c r="([A-Z]+)\d+"[^>]*(?<!/)>')
_HIDDEN = re.compile(rb'<(?:\w+:)?(?:col|row)\b[^<>]* hidden="(?:1|true)"[^<>]*>')
_OTHER_WORKBOOKS = {
    "OpenDocument": ("mimetype", b"opendocument"),
    "Strict Open XML": ("_rels/.rels", b"purl.oclc.org/ooxml"),
    "Excel Binary Workbook": ("_rels/.rels", b"workbook.bin"),
    "Numbers": ("Index/Document.iwa", b""),
}
"""A part of the archive, and what it holds in that format."""


class Sheet:
    """Once its rows are read, it knows what the cells' text does not show. Columns count from 0.

    `numbers` has the cells that the workbook holds as numbers, and `unsaved` the columns in which
    a formula has no saved value.
    """

    def __init__(self, sheet: Any) -> None:
        self._sheet = sheet
        self.numbers: defaultdict[int, set[str]] = defaultdict(set)
        self.unsaved: set[int] = set()
        self.hidden_columns: list[range] = []
        self.hidden_lines: set[int] = set()

    def rows(self) -> Iterator[Row]:
        from openpyxl.utils import column_index_from_string, range_boundaries

        # The size that a sheet declares is often wrong.
        self._sheet.reset_dimensions()
        try:
            with self._sheet._get_source() as source:
                xml = source.read()
            self.unsaved = {column_index_from_string(c.decode()) - 1 for c in set(_UNSAVED.findall(xml))}
            width = max((column_index_from_string(c.decode()) for c in set(_WRITTEN.findall(xml))), default=0)
            merged = [range_boundaries(cells.decode()) for cells in _MERGED.findall(xml)]
            for tag in _HIDDEN.findall(xml):
                place = {name: int(at) for name, at in re.findall(rb' (r|min|max)="(\d+)"', tag)}
                if b"r" in place:
                    self.hidden_lines.add(place[b"r"])
                elif place:
                    self.hidden_columns.append(range(place[b"min"] - 1, place[b"max"]))
            del xml
            for line, values in _filled(self._sheet.iter_rows(values_only=True), merged):
                for j, value in enumerate(values):
                    if isinstance(value, float):
                        self.numbers[j].add(str(value))
                # A row ends at its last cell, so a column with no name would make other rows look too long.
                blanks = [""] * min(width - len(values), limits.NAMELESS_COLUMNS)
                yield line, [*map(_cell_text, values), *blanks]
        except MemoryError:
            raise
        except Exception:
            raise InputError("data.damaged_workbook") from None


def sheets_of(content: bytes) -> dict[str, Sheet]:
    """Hidden sheets come last."""
    import warnings
    import zipfile

    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = archive.infolist()
            too_large = sum(part.file_size for part in parts) > limits.WORKBOOK_UNPACKED_BYTES
            sheets = (archive.read(part) for part in parts if "worksheets/" in part.filename)
            if too_large or sum(xml.count(b"</c>") for xml in sheets) > limits.WORKBOOK_CELLS:
                raise InputError("data.workbook_too_large", most=limits.WORKBOOK_CELLS)
            for name, (part, mark) in _OTHER_WORKBOOKS.items():
                if part in archive.namelist() and mark in archive.read(part):
                    raise InputError("data.other_workbook", format=name)
            if "[Content_Types].xml" not in archive.namelist():
                raise InputError("data.archive", format="ZIP")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        ordered = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
        return {sheet.title: Sheet(sheet) for sheet in ordered}
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise InputError("data.damaged_workbook") from None


def _filled(rows: Iterator[Any], merged: list[Any]) -> Iterator[tuple[int, list[object]]]:
    """A merged cell fills its range, unless it is alone in its row, as a title or a remark is."""
    starting = defaultdict(list)
    for left, top, right, bottom in merged:
        starting[top].append((left - 1, min(right, left + limits.COLUMNS), bottom))
    running: dict[int, tuple[int, object]] = {}
    for line, row in enumerate(rows, 1):
        values = list(row)
        filled = sum(value is not None for value in values)
        for left, right, bottom in starting.get(line, ()):
            if left < len(values) and filled > 1:
                running |= dict.fromkeys(range(left, right), (bottom, values[left]))
        running = {j: cell for j, cell in running.items() if line <= cell[0]}
        for j, (_, value) in running.items() if filled else ():
            values += [None] * (j + 1 - len(values))
            values[j] = value
        yield line, values


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, timedelta):
        minutes, seconds = divmod(abs(value.total_seconds()), 60)
        return (
            f"{'-' * (value.days < 0)}{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}".removesuffix(
                ".000"
            )
        )
    return cell_of(value)
