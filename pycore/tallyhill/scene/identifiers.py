"""Columns that only say which row is which, and so belong in no model that the user has not asked for."""

import re

import numpy as np

from tallyhill.data.table import Column, Table

# Each pattern is for a name in lower case, with a space between its words: caseNo is "case no".
_UNNAMED = re.compile(r"(unnamed|column) \d+( \d+)?")
_THING = (
    "id|case|row|obs|observation|record|serial|subj|subject|patient|participant|respondent|student|person|user"
    "|customer|host|household|sample|order|account|policy|phone"
)
_IDENTIFIER = re.compile(
    rf"(.* )?(id|uuid|guid|identifier|code)( \d+)?|id .*|({_THING}) ?(id|no|nr|num|number|index|key)"
    r"|row|row ?names?|index|idx|(.* )?(zip|zipcode|postcode|fips)|.*(번호|아이디|코드)|[순연]번"
)
_NUMBERING = re.compile(rf"(.* )?(no|nr)|{_THING}|seq|sn|\d?")
"""These are also the names of answers and of counts, so they need values that never repeat. "#" has no words."""
_SEQUENCE = re.compile(
    r"\b(x|t|time|year|yr|quarter|qtr|month|week|day|date|hour|period|dose|age)s?\b|연도|년|분기|월|주차|일차|용량"
)


def words_of(name: str) -> str:
    parted = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", " ", name)
    return " ".join(re.findall(r"[^\W_]+", parted.lower()))


def is_identifier(table: Table, column: Column) -> bool:
    """Dates and fractions are data under any name, and so is every column of a file with no header."""
    name, values = words_of(column.name), column.observed
    if column.kind == "date":
        return False
    if _UNNAMED.fullmatch(name):
        return not all(_UNNAMED.fullmatch(words_of(other)) for other in table.names)
    if (values != np.floor(values)).any() or (_SEQUENCE.match(name) and column.name != "X"):
        return False
    if _IDENTIFIER.fullmatch(name):
        return True
    # R calls its row names X when it reads them back. Beside a Y, or as the only predictor, X is a variable.
    is_from_r = re.fullmatch(r"X(\.\d+)?", column.name) and "Y" not in table.names and len(table.columns) > 2
    is_numbering = _NUMBERING.fullmatch(name) and "yes" not in map(words_of, table.names)
    return bool(is_from_r or is_numbering) and len(set(values.tolist())) == len(values)


def counts_the_rows(column: Column) -> bool:
    return len(column.values) > 3 and bool((np.diff(column.values) == 1).all())


def may_be_row_number(column: Column) -> bool:
    """It runs 1, 2, 3…, and its name does not say that these are times or doses."""
    is_named_sequence = column.kind == "date" or _SEQUENCE.search(words_of(column.name))
    return counts_the_rows(column) and column.values[0] <= 1 and not is_named_sequence
