"""Rows of cells, from delimited text or from a workbook."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from tallyhill.data import limits
from tallyhill.notes import InputError

Row = tuple[int, list[str]]
"""A line number, from 1, and the cells."""

ENCODINGS = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp949", "cp1252")
_SAMPLED_ROWS = 200


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text and its encoding."""
    if encoding is None:
        from charset_normalizer import from_bytes

        guess = from_bytes(content, cp_isolation=list(ENCODINGS), threshold=1.0).best()
        if guess is None:
            raise InputError("data.not_text")
        return str(guess), guess.encoding
    try:
        return content.decode(encoding), encoding
    except LookupError:
        raise InputError("data.no_such_encoding", encoding=encoding) from None
    except ValueError:
        raise InputError("data.wrong_encoding", encoding=encoding) from None


def text_rows(text: str) -> tuple[Iterator[Row], str]:
    """The rows, and the delimiter between their cells."""
    if "\0" in text:
        raise InputError("data.not_text")
    text = unicodedata.normalize("NFC", text.replace("\ufeff", "").rstrip("\x1a"))
    text = re.sub(r'\A"?sep=."?', "", text)
    start = text[:200_000]
    delimiter = max("\t;,| ", key=lambda mark: _evenness(start, mark))
    if not _evenness(start, delimiter):
        delimiter = "\t"
    return _rows(text, delimiter), delimiter


def _evenness(text: str, delimiter: str) -> float:
    """How many rows this delimiter splits into the same number of cells, if that is at least two."""
    try:
        sample = islice(filter(None, _reader(text, delimiter)), _SAMPLED_ROWS)
        widths = Counter(len(cells) for cells in sample)
    except csv.Error:
        return 0
    split = [(rows, width) for width, rows in widths.items() if width > 1]
    rows = max(split, default=(0, 0))[0]
    # Titles, names and dates hold spaces too, so a space is the last choice.
    return (
        0
        if rows < min(2, widths.total())
        else rows * (0.4 if delimiter == " " else 1) * (rows >= widths[1] / 3)
    )


def _reader(text: str, delimiter: str) -> Any:
    lines = (line[0] for line in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    reader, line, unpaired = _reader(text, delimiter), 1, text.count('"') % 2
    try:
        for cells in reader:
            if unpaired and reader.line_num > line:
                raise InputError("data.open_quote", line=line)
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError("data.open_quote", line=line) from None


def workbook_sheets(content: bytes) -> dict[str, Iterator[Row]]:
    """Each sheet's rows, read when they are asked for. Hidden sheets come last."""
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
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        ordered = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
        return {sheet.title: _sheet_rows(sheet) for sheet in ordered}
    except (InputError, MemoryError):
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise InputError("data.damaged_workbook") from None


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    # The size that a sheet declares is often wrong.
    sheet.reset_dimensions()
    try:
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            yield line, [_cell_text(value) for value in values]
    except MemoryError:
        raise
    except Exception:
        raise InputError("data.damaged_workbook") from None


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return "" if value is None else str(value)
