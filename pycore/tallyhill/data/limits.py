"""How much Tallyhill takes in. Past a limit it refuses at once."""

from tallyhill.notes import InputError

ROWS = 250_000
COLUMNS = 1000
COLUMNS_IN_USE = 60
"""Those that are not ignored. The GA²M ranks every pair of them."""
NAMELESS_COLUMNS = 60
"""To the right of the last name in a header."""
CELLS = ROWS * COLUMNS_IN_USE
LINE = 1_000_000
"""Characters on one line of a text file."""
BYTES = 60_000_000
WORKBOOK_CELLS = 600_000
WORKBOOK_UNPACKED_BYTES = 100_000_000
LEVELS = 250
"""Of a categorical feature in the page or in a GA²M. A regression limits its coefficients instead."""
MAGNITUDE = 1e100
"""Of any number, so that its square is finite."""
COUNT = 1e15
"""Whole numbers are exact up to here."""


def check_shape(rows: int, columns: int) -> None:
    if rows > ROWS:
        raise InputError("data.too_many_rows", most=ROWS)
    if columns > COLUMNS:
        raise InputError("data.too_many_columns", n=columns, most=COLUMNS)
    if rows * columns > CELLS:
        raise InputError("data.too_many_cells", most=CELLS)


def check_in_use(columns: int) -> None:
    if columns > COLUMNS_IN_USE:
        raise InputError("data.too_many_in_use", n=columns, most=COLUMNS_IN_USE)


def check_bytes(size: int, most: int = BYTES) -> None:
    if size > most:
        raise InputError("data.too_large", most=most // 1_000_000)
