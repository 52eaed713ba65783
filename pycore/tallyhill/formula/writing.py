"""Names and values, as R writes them."""

import re

_BARE_NAME = re.compile(r"[^\W\d_][\w.]*")
_RESERVED_IN_R = re.compile(
    r"if|else|repeat|while|function|for|in|next|break|TRUE|FALSE|NULL|Inf|NaN|NA(_\w+_)?"
)


def quoted(name: str) -> str:
    """A column's name as a formula must have it."""
    is_bare = _BARE_NAME.fullmatch(name) and not _RESERVED_IN_R.fullmatch(name)
    return name if is_bare else _between("`", name)


def _between(quote: str, text: str) -> str:
    return quote + text.replace("\\", "\\\\").replace(quote, "\\" + quote) + quote


def cell_text(cell: bool | float | str) -> str:
    return _between('"', cell) if isinstance(cell, str) else cell_label(cell)


def cell_label(cell: bool | float | str) -> str:
    """The label of the level that a value names."""
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell if isinstance(cell, str) else repr(cell).removesuffix(".0").replace("inf", "Inf")
