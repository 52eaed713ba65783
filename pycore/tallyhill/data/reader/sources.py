"""Rows of cells, from delimited text or JSON records."""

import codecs
import csv
import gzip
import io
import re
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice, tee
from typing import Any

from tallyhill.data import limits
from tallyhill.data.cells import is_number
from tallyhill.notes import InputError
from tallyhill.strict_json import from_json

Row = tuple[int, list[str]]
"""A line number, from 1, and the cells."""

ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949", "cp1252")
_RULE = re.compile(r"(?=.*(--|==|:-|-:))[-=:+| ]+|(\|-)+\|")
"""A line drawn across a table, as in Markdown."""
_SAMPLED_ROWS = 200
_JSON = re.compile(r'\s*(\[\s*[{\[]|\{\s*")')


def gunzipped(content: bytes) -> bytes:
    try:
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError("data.damaged_gzip") from None
    limits.check_bytes(len(unpacked))
    return unpacked


def decode(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text and its encoding."""
    if encoding is None:
        import chardet

        guess = chardet.detect(
            content, max_bytes=len(content) + 1, include_encodings=ENCODINGS, compat_names=False
        )["encoding"]
        if guess is None:
            raise InputError("data.not_text")
        encoding = codecs.lookup(guess).name.replace("-", "_")
    try:
        return content.decode(encoding), encoding
    except LookupError:
        raise InputError("data.no_such_encoding", encoding=encoding) from None
    except ValueError:
        raise InputError("data.wrong_encoding", encoding=encoding) from None


def text_rows(text: str) -> tuple[Iterator[Row], str | None]:
    """The rows, and the delimiter between their cells. A space stands for any run of spaces and tabs."""
    if "\0" in text:
        raise InputError("data.not_text")
    text = unicodedata.normalize("NFC", text.replace("\ufeff", "").rstrip("\x1a"))
    text = re.sub(r'\A"?sep=."?', "", text)
    if _JSON.match(text):
        return _record_rows(from_json(text.encode(), "data.not_records")), None
    delimiter = _delimiter(text[:200_000])
    return _rows(text, delimiter), delimiter


def cell_of(value: object) -> str:
    """With é as one character, however it was stored, so that it makes one level."""
    return "" if value is None else unicodedata.normalize("NFC", str(value))


def _record_rows(records: Any) -> Iterator[Row]:
    """The keys, and then a row for each record."""
    if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
        raise InputError("data.not_records")
    names = list(dict.fromkeys(chain.from_iterable(records)))
    limits.check_shape(len(records), len(names))
    rows = chain([names], (map(record.get, names) for record in records))
    for line, values in enumerate(rows, 1):
        cells = list(map(cell_of, values))
        if re.search("[\0\ud800-\udfff]", "".join(cells)):  # JSON can spell what no text holds
            raise InputError("data.not_records")
        yield line, cells


def _delimiter(text: str) -> str:
    """The one that splits the most rows evenly."""
    samples = {mark: _sample(text, mark) for mark in "\t;,| "}
    evenness = {mark: _evenness(rows) for mark, rows in samples.items()}
    best = max("\t;,|", key=evenness.__getitem__)
    # Titles, names and dates hold spaces too, so spaces must do much better, or else reveal numbers.
    if evenness[" "] * (0.75 if best == "\t" else 0.4) > evenness[best]:
        return " "
    if evenness[" "] >= evenness[best] > 0 and _words(samples[" "]) < _words(samples[best]):
        return " "
    return best


def _sample(text: str, delimiter: str) -> list[list[str]]:
    try:
        return list(islice(filter(None, _reader(_lines(text), delimiter)), _SAMPLED_ROWS))
    except csv.Error:
        return []


def _evenness(rows: list[list[str]]) -> int:
    """How many rows have the same number of cells, if that is at least two."""
    widths = Counter(map(len, rows))
    even = max((n for width, n in widths.items() if width > 1), default=0)
    return even if even >= max(min(2, len(rows)), widths[1] / 3) else 0


def _words(rows: list[list[str]]) -> int:
    """How many cells hold something other than a number, in a few rows from the middle."""
    cells = map(str.strip, chain.from_iterable(rows[len(rows) // 2 :][:10]))
    return sum(not is_number(cell) for cell in cells if cell)


def _lines(text: str) -> Iterator[str]:
    for line, found in enumerate(re.finditer(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n", text), 1):
        if len(found[0]) > limits.LINE:
            raise InputError("data.line_too_long", line=line, most=limits.LINE)
        yield found[0]


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Any:
    if delimiter == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    lines, again = tee(_lines(text))
    reader, line = _reader(lines, delimiter), 1
    try:
        for cells in reader:
            written = list(islice(again, reader.line_num + 1 - line))
            if len(written) > 1:
                # A stray quotation mark would swallow the rows after it, so this one must close as it should.
                closed = (re.sub(rf'" +(?=[{delimiter}\r\n]|$)', '"', part) for part in written)
                list(_reader(closed, delimiter, strict=True))
            if delimiter not in "| " or not _RULE.fullmatch(written[0].strip()):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError("data.open_quote", line=line) from None
