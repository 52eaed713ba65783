"""The constants that a function of a formula is given after its column, such as df = 4 or c(20, 24, 27)."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from tallyhill.formula.syntax import Node
from tallyhill.formula.tokens import FormulaError, Span
from tallyhill.formula.writing import cell_text

Cell: TypeAlias = bool | float | str

LONGEST_LIST = 300
"""As many as a model may have coefficients."""
TRUTHS = {"TRUE": True, "T": True, "True": True, "FALSE": False, "F": False, "False": False}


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


def read_arguments(call: Node, parameters: Sequence[str], first: str = "x") -> tuple[Node, Arguments]:
    """What a function is of, and the constants that it is given besides."""
    function, (nodes, stray) = call.token.text, call.arguments([first, *parameters])
    if stray:
        comma = call.source.rfind(",", 0, stray.span[0])
        span = stray.operands[0].span if stray.kind == "=" else (comma, comma + 1)
        key = "functions.other_argument" if parameters else "functions.one_argument"
        raise FormulaError(key, span, function=function, known=list(parameters))
    if first not in nodes:
        raise FormulaError("formula.no_column", call.span, term=str(call))
    subject = nodes.pop(first)
    given = {name: read_constant(node) for name, node in nodes.items()}
    in_order = (each for each in call.operands if _value_of(each) in nodes.values())
    texts = tuple(_name_of(each) + read_constant(_value_of(each)).text for each in in_order)
    return subject, Arguments(function, given, texts, call.span)


def _value_of(argument: Node) -> Node:
    return argument.operands[1] if argument.kind == "=" else argument


def _name_of(argument: Node) -> str:
    return f"{argument.operands[0].word} = " if argument.kind == "=" else ""


def read_constant(node: Node) -> Constant:
    """A value, 1:4, c(…) or seq(…); or patsy's […] or Treatment(…)."""
    if node.function in ("c", "Treatment") or node.kind == "list":
        items = [read_constant(_value_of(each)) for each in node.operands]
        cells = tuple(cell for item in items for cell in item.cells)
        inside = ", ".join(
            _name_of(each) + item.text for each, item in zip(node.operands, items, strict=True)
        )
        found = Constant(cells, f"{node.function}({inside})" if node.function else f"[{inside}]")
    elif node.function == "seq":
        found = _sequence(node)
    elif node.kind == ":":
        first, last = map(_single, node.operands)
        found = Constant(_steps(first.cells + last.cells, node.span), f"{first.text}:{last.text}")
    else:
        found = _single(node)
    if len(found.cells) > LONGEST_LIST:
        raise FormulaError("functions.sequence", node.span, most=LONGEST_LIST)
    return found


def _single(node: Node) -> Constant:
    is_negative = node.kind == "-" and len(node.operands) == 1
    atom = node.operands[0] if is_negative else node
    if atom.kind == "number" or str(atom) == "Inf":
        number = float(atom.token.text) * (-1 if is_negative else 1)
        return Constant((number,), cell_text(number))
    if node.kind == "text":
        return Constant((node.token.text,), cell_text(node.token.text))
    if str(node) not in TRUTHS:
        raise FormulaError("functions.not_constant", node.span, text=str(node))
    return Constant((TRUTHS[str(node)],), str(node))


def _sequence(call: Node) -> Constant:
    start, others = read_arguments(call, ("to", "by", "length.out"), first="from")
    cells = _single(start).cells + others.cells("to")
    if len(cells) != 2 or {"by", "length.out"} <= others.given.keys():
        raise FormulaError("functions.sequence", call.span, most=LONGEST_LIST)
    if "length.out" in others.given:
        low, high = _finite(cells, call.span)
        cells = tuple(np.linspace(low, high, others.whole("length.out", 1)).tolist())
    else:
        cells = _steps(cells + others.cells("by"), call.span)
    texts = (_name_of(each) + read_constant(_value_of(each)).text for each in call.operands)
    return Constant(cells, f"seq({', '.join(texts)})")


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
