"""Run a student's code as a notebook would, and tell an error in their own lines."""

import ast
import linecache
import re
import traceback
from typing import Any, TypedDict

import numpy as np

from tallyhill.notes import Note

FILE = "your code"
MODULES = (
    *("numpy", "tallyhill", "math", "statistics", "random", "itertools", "functools", "collections"),
    *("dataclasses", "datetime", "fractions", "decimal", "json", "csv", "re", "time"),
)
"""Those that the page promises. It also has whichever others these need."""
_USUAL_ERRORS = {
    "shape": r"could not be broadcast|matmul:|not aligned",
    "one_number": r"only (0-dimensional|length-1|size-1) arrays",
    "power": r"bitwise_xor|for \^",
    "uncalled": r"unsupported operand.*'function'",
    "whole": r"cannot be interpreted as an integer",
    "character": r"invalid character",
}
"""By the name of their advice: errors whose own words tell a beginner little."""
_MOST_LINES = 4
_LONGEST_MESSAGE = 1000


class Line(TypedDict):
    number: int
    text: str


class Failure(TypedDict):
    lines: list[Line]
    """The student's own calls that led to the error, the innermost last."""
    message: Note
    advice: Note | None
    is_out_of_memory: bool


def execute(code: str, names: dict[str, Any]) -> None:
    """The value of a last expression is printed."""
    linecache.cache[FILE] = (len(code), None, code.splitlines(keepends=True), FILE)
    module = ast.parse(code, FILE)
    last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
    exec(compile(module, FILE, "exec"), names)
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), FILE, "eval"), names)
        if value is not None:
            print(repr(value))


def failure(error: BaseException) -> Failure:
    numbers = [n for frame, n in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE]
    if isinstance(error, SyntaxError) and error.filename == FILE and error.lineno:
        numbers.append(error.lineno)
    # A recursion repeats its lines.
    innermost = list(dict.fromkeys(reversed(numbers)))[:_MOST_LINES]
    return {
        "lines": [{"number": n, "text": linecache.getline(FILE, n).strip()} for n in reversed(innermost)],
        "message": _message(error),
        "advice": _advice(error),
        "is_out_of_memory": isinstance(error, MemoryError),
    }


def _advice(error: BaseException) -> Note | None:
    if isinstance(error, SystemExit):
        return Note("code.advice.exit")
    if isinstance(error, NameError) and error.name in np.__all__:
        return Note("code.advice.numpy", name=error.name or "")
    found = (name for name, words in _USUAL_ERRORS.items() if re.search(words, str(error)))
    return next((Note(f"code.advice.{name}") for name in found), None)


def _message(error: BaseException) -> Note:
    if isinstance(error, MemoryError):
        return Note("code.out_of_memory")
    if isinstance(error, ModuleNotFoundError) and error.name:
        return Note("code.no_module", name=error.name, modules=MODULES)
    if isinstance(error, SyntaxError):
        text = f"{type(error).__name__}: {error.msg}"
    else:
        # This, unlike str(), suggests the name that was meant.
        told = traceback.TracebackException.from_exception(error, lookup_lines=False)
        text = "".join(told.format_exception_only()).strip().removeprefix("tallyhill.notes.")
    return Note("code.error", text=text[:_LONGEST_MESSAGE])
