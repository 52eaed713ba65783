"""Results in a notebook or a terminal. HTML is escaped, and sets no colour, so that any theme can show it."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import numpy as np

from tallyhill.arrays import Matrix
from tallyhill.notes import Note

_MOST_ROWS = 60
_AT_EACH_END = 5
_LONGEST_NAME = 60
_SMALLEST_P = 1e-4
# Without these classes, Jupyter reads what stands between two dollar signs as a formula.
_NO_FORMULAS = "tex2jax_ignore mathjax_ignore"


class Columns(dict[str, Any]):
    """Arrays of one length, by name. pandas and polars take it as it is, and a notebook shows it as a table."""

    def _repr_html_(self) -> str:
        n = len(next(iter(self.values()), ()))

        def rows(positions: range) -> list[list[object]]:
            return [[column[k] for column in self.values()] for k in positions]

        if n <= _MOST_ROWS:
            return block(table(list(self), rows(range(n))))
        gap: list[object] = ["…"] * len(self)
        ends = [*rows(range(_AT_EACH_END)), gap, *rows(range(n - _AT_EACH_END, n))]
        return block(table(list(self), ends), paragraph(Note("api.rows", n=n)))


class NamedMatrix(dict[str, dict[str, float]]):
    """`matrix[a][b]` is one entry. pandas takes it with its names, and NumPy without."""

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Matrix:
        return np.array([list(row.values()) for row in self.values()], dtype=dtype)

    def _repr_html_(self) -> str:
        return block(table(["", *self], [[name, *row.values()] for name, row in self.items()]))


def block(*parts: str) -> str:
    return f'<div class="{_NO_FORMULAS}" style="overflow-x:auto">{"".join(parts)}</div>'


def heading(text: object) -> str:
    return f"<p><strong>{escape(str(text))}</strong></p>"


def paragraph(*sentences: object) -> str:
    return f"<p>{escape(' '.join(map(str, sentences)))}</p>" if sentences else ""


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A column that begins with words stands to the left, and one of figures to the right."""
    body = list(rows)
    sides = ["left" if isinstance(cell, str | Note) else "right" for cell in (body[0] if body else header)]

    def line(tag: str, cells: Sequence[object]) -> str:
        # <bdi> keeps a name that is written from right to left from reordering its neighbours.
        aligned = (
            f'<{tag} style="text-align:{side}"><bdi>{escape(written(cell))}</bdi></{tag}>'
            for side, cell in zip(sides, cells, strict=True)
        )
        return f"<tr>{''.join(aligned)}</tr>"

    lines = "".join(line("td", row) for row in body)
    return f'<table style="margin-left:0"><thead>{line("th", header)}</thead><tbody>{lines}</tbody></table>'


def written(cell: object) -> str:
    """A figure has four significant digits, or every digit before its point. A dash is what is undefined."""
    if cell is None or cell != cell:
        return "–"
    if isinstance(cell, np.datetime64):
        return str(np.datetime_as_string(cell, unit="auto"))
    if isinstance(cell, int | np.integer):
        return f"{cell:,}"
    if isinstance(cell, float):
        return (f"{cell:,.0f}" if 1000 <= abs(cell) < 1e9 else f"{cell + 0.0:.4g}").replace("-", "−")
    return str(cell)


class Figure:
    """A number that is already written, and still stands to the right."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __str__(self) -> str:
        return self._text


def p_value(p: float | None) -> Figure:
    return Figure(f"< {_SMALLEST_P}" if p is not None and p < _SMALLEST_P else written(p))


def to_two_decimals(value: float | None) -> Figure:
    """For figures that are read by their differences, as AICs are."""
    return Figure(written(value) if value is None else f"{value:,.2f}".replace("-", "−"))


def shortened(text: str) -> str:
    """For a `repr`, which is one short line."""
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST_NAME else f"{line[: _LONGEST_NAME - 1]}…"


def text_table(header: list[str], rows: Iterable[Iterable[str | float | None]]) -> list[str]:
    """Lines for a terminal: the first column to the left, the others to the right."""
    cells = [
        header,
        *(
            [c if isinstance(c, str) else "–" if c is None or c != c else f"{c:.6g}" for c in row]
            for row in rows
        ),
    ]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in cells]
