"""The constants that a function of a formula is given after its column, such as df = 4 or c(20, 24, 27)."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from tallyhill.formula.tokens import FormulaError, Span, Token, Tokens
from tallyhill.formula.writing import cell_text

Cell: TypeAlias = bool | float | str

LONGEST_LIST = 300
"""As many as a model may have coefficients."""
_WORDS: dict[str, Cell] = {
    **dict.fromkeys(("TRUE", "T", "True"), True),
    **dict.fromkeys(("FALSE", "F", "False"), False),
    "Inf": math.inf,
}


@dataclass(frozen=True)
class Constant:
    """As in R, a single value is a list of one."""

    cells: tuple[Cell, ...]
    text: str
    """Spaced as R prints it."""


@dataclass(frozen=True)
class Arguments:
    """Those of one call, by their parameters' names. Asking for one as what it is not raises `FormulaError`."""

    function: str
    given: Mapping[str, Constant]
    texts: tuple[str, ...]
    """As they are written, with any names."""
    span: Span

    def refusal(self, name: str, wanted: str, most: int = LONGEST_LIST) -> FormulaError:
        key = f"functions.wants.{wanted}"
        return FormulaError(key, self.span, function=self.function, name=name, most=most)

    def cells(self, name: str) -> tuple[Cell, ...]:
        return self.given[name].cells if name in self.given else ()

    def is_flag(self, name: str) -> bool:
        return [type(cell) for cell in self.cells(name)] == [bool]

    def flag(self, name: str, default: bool) -> bool:
        if name in self.given and not self.is_flag(name):
            raise self.refusal(name, "flag")
        return bool(self.cells(name)[0]) if name in self.given else default

    def numbers(self, name: str, infinite: bool = False) -> tuple[float, ...]:
        """In rising order."""
        cells = self.cells(name)
        if not all(isinstance(cell, float) and (infinite or math.isfinite(cell)) for cell in cells):
            raise self.refusal(name, "numbers")
        return tuple(sorted(map(float, cells)))

    def whole(self, name: str, default: int, most: int = LONGEST_LIST) -> int:
        match self.cells(name):
            case ():
                return default
            case (float(number),) if number in range(1, most + 1):
                return int(number)
        raise self.refusal(name, "whole", most)


def read_arguments(tokens: Tokens, function: Token, parameters: Sequence[str]) -> Arguments:
    """Up to the closing bracket. As in R, a name may be cut short, and those without one fill the places left."""
    given: dict[str, Constant] = {}
    unnamed: list[Constant] = []
    texts: list[str] = []
    while comma := tokens.take(","):
        name = tokens.take("name") if tokens.has("name", "=") else None
        meant = [each for each in parameters if name is None or each.startswith(name.text)]
        if len(texts) == len(parameters) or (name and (len(meant) != 1 or meant[0] in given)):
            key = "functions.other_argument" if parameters else "functions.one_argument"
            raise FormulaError(key, (name or comma).span, function=function.text, known=list(parameters))
        if name:
            tokens.expect("=")
            given[meant[0]] = read_constant(tokens)
            texts.append(f"{name.text} = {given[meant[0]].text}")
        else:
            unnamed.append(read_constant(tokens))
            texts.append(unnamed[-1].text)
    given.update(zip([name for name in parameters if name not in given], unnamed, strict=False))
    return Arguments(function.text, given, tuple(texts), tokens.since(function))


def read_constant(tokens: Tokens) -> Constant:
    """A value, 1:4, c(…) or seq(…); or patsy's […] or Treatment(…)."""
    first = tokens.next
    if tokens.at_call() and first.text in ("c", "seq", "Treatment"):
        tokens.expect("name")
        with tokens.brackets():
            inside = _INSIDE[first.text](tokens, first)
        found = Constant(inside.cells, f"{first.text}({inside.text})")
    elif first.kind == "[":
        with tokens.brackets("[", "]"):
            inside = _list(tokens, first)
        found = Constant(inside.cells, f"[{inside.text}]")
    else:
        found = _single(tokens)
        if tokens.take(":"):
            last = _single(tokens)
            cells = _steps(found.cells + last.cells, tokens.since(first))
            found = Constant(cells, f"{found.text}:{last.text}")
    if len(found.cells) > LONGEST_LIST:
        raise FormulaError("functions.sequence", tokens.since(first), most=LONGEST_LIST)
    return found


def _single(tokens: Tokens) -> Constant:
    token = tokens.next
    if tokens.take("text"):
        return Constant((token.text,), cell_text(token.text))
    sign = -1 if tokens.take("-") else 1
    token = tokens.expect("number", "name", "quoted")
    if token.kind == "number" or token.text == "Inf":
        number = sign * float(token.text)
        return Constant((number,), cell_text(number))
    if token.text not in _WORDS or sign < 0:
        raise FormulaError("functions.not_constant", token.span, text=token.text)
    return Constant((_WORDS[token.text],), token.text)


def _list(tokens: Tokens, _: Token) -> Constant:
    items = [read_constant(tokens)]
    while tokens.take(","):
        items.append(read_constant(tokens))
    cells = tuple(cell for item in items for cell in item.cells)
    return Constant(cells, ", ".join(item.text for item in items))


def _name(tokens: Tokens, name: str) -> str:
    """Passes over `name =`, if that comes next, and gives it as it is written."""
    if not (tokens.has("name", "=") and tokens.next.text == name):
        return ""
    return f"{tokens.expect('name').text} {tokens.expect('=').text} "


def _treatment(tokens: Tokens, _: Token) -> Constant:
    name, reference = _name(tokens, "reference"), _single(tokens)
    return Constant(reference.cells, name + reference.text)


def _sequence(tokens: Tokens, function: Token) -> Constant:
    name, start = _name(tokens, "from"), _single(tokens)
    others = read_arguments(tokens, function, ("to", "by", "length.out"))
    cells = start.cells + others.cells("to")
    if "length.out" in others.given and len(cells) == 2 and "by" not in others.given:
        low, high = _finite(cells, others.span)
        cells = tuple(np.linspace(low, high, others.whole("length.out", 1)).tolist())
    elif len(cells) == 2 and "length.out" not in others.given:
        cells = _steps(cells + others.cells("by"), others.span)
    else:
        raise FormulaError("functions.sequence", others.span, most=LONGEST_LIST)
    return Constant(cells, ", ".join([name + start.text, *others.texts]))


def _finite(cells: Sequence[Cell], span: Span) -> list[float]:
    if not all(isinstance(cell, float) and math.isfinite(cell) for cell in cells):
        raise FormulaError("functions.sequence", span, most=LONGEST_LIST)
    return [float(cell) for cell in cells]


def _steps(cells: Sequence[Cell], span: Span) -> tuple[float, ...]:
    """From the first to the second, in steps of the third or else of 1."""
    start, end, *given = _finite(cells, span)
    step = given[0] if given else math.copysign(1, end - start)
    if len(given) > 1 or step == 0 or not 0 <= (end - start) / step < LONGEST_LIST:
        raise FormulaError("functions.sequence", span, most=LONGEST_LIST)
    # R allows the same for rounding, and never goes past the end.
    steps = start + step * np.arange(int((end - start) / step + 1e-10) + 1)
    return tuple(steps.clip(min(start, end), max(start, end)).tolist())


_INSIDE = {"c": _list, "seq": _sequence, "Treatment": _treatment}
