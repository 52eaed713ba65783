"""Results as strict JSON: arrays become lists, and what is undefined becomes null."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np

from tallyhill.arrays import Indices, Matrix, Vector
from tallyhill.names import Named, as_note
from tallyhill.notes import Note

Json = dict[str, Any]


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
