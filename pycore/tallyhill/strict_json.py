"""JSON in and out. In results, arrays become lists, and what is undefined becomes null."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated, Any

import numpy as np

from tallyhill.arrays import Indices, Matrix, Vector
from tallyhill.names import Named, as_note
from tallyhill.notes import InputError, Note

Json = dict[str, Any]

_DEEPEST = 100
"""Brackets within brackets. Tallyhill's own files stay far below this."""
_NEXT_BRACKET = re.compile(r'(?:[^][{}"]++|"(?:[^"\\]++|\\.)*+"?)*+([][{}]?)', re.DOTALL)
"""The next one that stands outside any string."""


@dataclass(frozen=True)
class Sent:
    """The form in which a value reaches the page, and the name that its type has there."""

    form: Any
    name: str | None = None
    partial: bool = False
    """Any field of the form may be left out."""


Figure = Annotated[float, Sent(float | None, "Figure")]
"""A number that may be undefined or infinite, and is then null."""
Range = Annotated[Vector | Sequence[float], Sent(tuple[float, float], "Range")]
Place = Annotated[Vector | Sequence[float], Sent(tuple[float, float], "Place")]
"""On the hill: the intercept and the slope, for standardised columns."""
Numbers = Annotated[Vector | Indices | Sequence[float], Sent(list[float])]
NumberRows = Annotated[Matrix | Sequence[Vector], Sent(list[list[float]])]
Figures = Annotated[Vector | Sequence[float], Sent(list[Figure])]
FigureRows = Annotated[Matrix | Sequence[Vector], Sent(list[list[Figure]])]
FigurePair = Annotated[Vector | Sequence[float], Sent(tuple[Figure, Figure])]
NamePair = Annotated[Sequence[str], Sent(tuple[str, str])]
Positions = Annotated[Sequence[int], Sent(tuple[int, int])]
Block = Annotated[Vector | memoryview, Sent(memoryview)]
"""A column's values, which travel beside the text."""


def from_json(content: bytes, damaged: str) -> Any:
    """A user's file. `damaged` is the key of the refusal if it is not JSON."""
    try:
        text = content.decode(json.detect_encoding(content), "surrogatepass")
        # In the page the parser runs out of stack before it can raise an error, and Python dies.
        steps = (1 if found[1] in "[{" else -1 for found in _NEXT_BRACKET.finditer(text) if found[1])
        if all(depth <= _DEEPEST for depth in accumulate(steps)):
            return json.loads(text)
    except ValueError:
        raise InputError(damaged) from None
    raise InputError("data.nested_too_deeply", most=_DEEPEST)


def plain(value: Any) -> Any:
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist() if np.isfinite(value).all() else plain(value.tolist())
    if isinstance(value, Note):
        return {"key": value.key, "args": {name: _argument(each) for name, each in value.args.items()}}
    return value


def _argument(value: Any) -> Any:
    """In a note, a name is there to be read. Anywhere else it says which column or level is meant."""
    if isinstance(value, list | tuple):
        return [_argument(item) for item in value]
    return plain(as_note(value) if isinstance(value, Named) else value)
