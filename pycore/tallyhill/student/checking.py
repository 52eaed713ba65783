"""Check a student's function against the core on several inputs, and recognise the usual mistakes."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypedDict, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from tallyhill.arrays import Vector
from tallyhill.notes import Note

Case = TypeVar("Case")
Verdict = Literal["right", "wrong", "unwritten"]


Judged = tuple[Verdict, Note]
Check = Callable[[Mapping[str, Any]], Judged]
"""Judges one function among the names that the student's code has made."""


class Mark(TypedDict):
    name: str
    verdict: Verdict
    note: Note


class Unusable(Exception):
    """What the function gave cannot be compared with an answer."""

    def __init__(self, verdict: Verdict, note: Note) -> None:
        self.verdict, self.note = verdict, note


@dataclass(frozen=True)
class Signature:
    name: str
    parameters: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    def called(self, names: Mapping[str, Any], case: object, shape: tuple[int, ...]) -> Vector:
        """The student's function, on copies of the case's attributes, so that it can spoil nothing."""
        function, arguments = names.get(self.name), [deepcopy(getattr(case, p)) for p in self.parameters]
        if not callable(function):
            raise Unusable("unwritten", Note("code.mark.missing", signature=str(self)))
        try:
            inspect.signature(function).bind(*arguments)
        except (TypeError, ValueError):
            raise Unusable("wrong", Note("code.mark.parameters", signature=str(self))) from None
        return _as_numbers(function(*arguments), shape)


def _as_numbers(value: Any, shape: tuple[int, ...]) -> Vector:
    if value is ... or (isinstance(value, tuple) and any(part is ... for part in value)):
        raise Unusable("unwritten", Note("code.mark.unwritten"))
    if value is None:
        raise Unusable("wrong", Note("code.mark.no_return"))
    try:
        numbers = np.array(value, dtype=float)
    except (TypeError, ValueError):
        raise Unusable("wrong", Note("code.mark.not_numbers", kind=type(value).__name__)) from None
    if numbers.shape != shape:
        kind = "not_one_number" if not shape else "shape" if numbers.ndim else "one_number"
        raise Unusable("wrong", Note(f"code.mark.{kind}", got=str(numbers.shape), wanted=str(shape)))
    return numbers


def agree(first: ArrayLike, second: ArrayLike) -> bool:
    """Loose enough for a sum in another order, or a small number added inside a log."""
    return bool(np.allclose(first, second, rtol=1e-6, atol=1e-7))


@dataclass(frozen=True)
class OneAnswer(Generic[Case]):
    """A function with one right answer."""

    signature: Signature
    answer: Callable[[Case], ArrayLike]
    mistakes: Mapping[str, Callable[[Case], ArrayLike]]
    """What each usual mistake would give, under the name of its hint."""
    parts: Sequence[str] = ()
    """The names of the answer's numbers, if they have any."""

    def check(self, names: Mapping[str, Any], cases: Sequence[Case]) -> Judged:
        wanted = [np.asarray(self.answer(case)) for case in cases]
        got = [self.signature.called(names, c, w.shape) for c, w in zip(cases, wanted, strict=True)]
        if all(map(agree, got, wanted)):
            return "right", Note("code.mark.right", n=len(cases))
        for hint, mistaken in self.mistakes.items():
            if all(map(agree, got, map(mistaken, cases))):
                return "wrong", Note(f"code.hint.{self.signature.name}.{hint}")
        return "wrong", self._first_difference(got, wanted)

    def _first_difference(self, got: list[Vector], wanted: list[Vector]) -> Note:
        theirs, ours = (np.concatenate([each.ravel() for each in side]) for side in (got, wanted))
        at = next(k for k in range(len(ours)) if not agree(theirs[k], ours[k]))
        figures = {"got": f"{theirs[at]:.7g}", "wanted": f"{ours[at]:.7g}"}
        if self.parts:
            return Note("code.mark.part_differs", part=self.parts[at % len(self.parts)], **figures)
        return Note("code.mark.differs", **figures)
