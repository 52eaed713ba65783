"""Text that remembers which of its parts name a column or a level, so that the page can show their labels.

To Python it is the text with the stored names. `strict_json` sends the parts of one that stands in a note.
"""

from collections.abc import Iterable

from tallyhill.notes import Note


class Named(str):
    parts: tuple[str | Note, ...]


def _named(text: str, *parts: str | Note) -> Named:
    named = Named(text)
    named.parts = parts
    return named


INTERCEPT = _named("(Intercept)", Note("names.intercept"))


def column_name(column: str, written: str | None = None) -> str:
    """`written` is how the name stands in the text, if a formula has to quote it."""
    text = str(written or column)
    return _named(text, Note("names.column", column=str(column), text=text))


def level_name(column: str, level: str) -> str:
    return _named(level, Note("names.level", column=str(column), text=str(level)))


def joined(pieces: Iterable[str], between: str = "") -> str:
    """`between.join(pieces)`, which would forget the names."""
    texts = [text for piece in pieces for text in (between, piece) if text][bool(between) :]
    parts = (part for text in texts for part in (text.parts if isinstance(text, Named) else (text,)))
    return _named("".join(texts), *parts)


def product_name(factors: Iterable[str]) -> str:
    return joined(factors, " × ")


def as_note(text: str) -> Note:
    return Note("names.text", text=str(text), parts=text.parts if isinstance(text, Named) else (text,))
