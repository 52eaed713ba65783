"""A formula's text, cut into names, numbers and signs."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from tallyhill.formula.writing import quoted
from tallyhill.notes import Argument, InputError

Span = tuple[int, int]

LONGEST = 20_000
"""Characters: room to write out the most coefficients that a model may have."""
DEEPEST = 20
"""Brackets within brackets. A textbook has three or four."""

_TOKEN = re.compile(
    r"""(?P<number> (?:[0-9]+\.?[0-9]*|\.[0-9]+) (?:[eE][-+]?[0-9]+)? ) (?:L\b)?
      | (?: splines:: | (?:np|numpy)\.(?=\w+\s*\() | (?P<frame> [\w.]+\$ ) )?
        (?: (?P<name> [\w.]+ ) | (?P<quoted> `(?:[^`\\]|\\.)*` ) )
      | (?P<text> "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' )
      | (?P<sign> \*\* | [=!<>]= | %in% | \S )""",
    re.VERBOSE | re.DOTALL,
)


class FormulaError(InputError):
    """A mistake, and the characters that it is in."""

    def __init__(self, key: str, span: Span = (0, 0), /, **args: Argument) -> None:
        super().__init__(key, **args)
        self.span = span


@dataclass(frozen=True)
class Token:
    kind: str
    """number, name, quoted, text or end; or else the sign itself."""
    text: str
    """Without its quotes, or the np. of np.log, or the d$ of d$x."""
    span: Span
    frame: str = ""
    """That d$."""


def _token(match: re.Match[str]) -> Token:
    kind = str(match.lastgroup)
    text = match[kind]
    if kind in ("quoted", "text"):
        text = re.sub(r"\\(.)", r"\1", text[1:-1], flags=re.DOTALL)
    elif kind == "sign" or text == ".":
        kind = "^" if text == "**" else text
    return Token(kind, text, match.span(), match["frame"] or "")


def tokens_of(text: str) -> list[Token]:
    """The last is the end."""
    return [*map(_token, _TOKEN.finditer(text)), Token("end", "", (len(text), len(text)))]


def names_in(text: str) -> list[Token]:
    """Where it names columns. This needs no table, and serves for a formula with a mistake too."""
    tokens = tokens_of(text)
    return [
        token
        for before, token, after in zip([tokens[-1], *tokens], tokens, tokens[1:], strict=False)
        if token.kind in ("name", "quoted")
        and after.kind not in ("(", "=")
        and not _is_constant(token, before)
    ]


def _is_constant(token: Token, before: Token) -> bool:
    """T may be a column, unless it is an argument's value."""
    is_value = before.kind in ("=", ",") and token.text in ("T", "F", "True", "False")
    return token.kind == "name" and (is_value or token.text in ("TRUE", "FALSE", "Inf"))


def response_in(text: str, example: str = "y") -> tuple[Token, bool]:
    """The response's column, and whether it is written y > 0. This needs no table."""
    tokens = tokens_of(text)
    kinds = [token.kind for token in tokens]
    if "~" not in kinds[1:]:
        raise FormulaError("formula.no_count", (0, text.find("~") + 1 or len(text)), count=quoted(example))
    left = tokens[: kinds.index("~", 1)]
    span = left[0].span[0], left[-1].span[1]
    if len(left) == 6 and left[0].text in ("I", "as.numeric") and left[1].kind == "(":
        left = left[1:]
    if len(left) == 5 and (left[0].kind, left[-1].kind) == ("(", ")"):
        left = left[1:-1]
    rest = [text[slice(*token.span)] for token in left[1:]]
    if left[0].kind not in ("name", "quoted") or rest not in ([], [">", "0"]):
        raise FormulaError("functions.response", span, text=text[slice(*span)])
    return left[0], bool(rest)


def renamed(text: str, new_names: Mapping[str, str]) -> str:
    for token in reversed(names_in(text)):
        if token.text in new_names:
            start, end = token.span
            text = text[:start] + quoted(new_names[token.text]) + text[end:]
    return text


def exposure_in(text: str) -> str | None:
    """t, if the text has offset(log(t))."""
    tokens = tokens_of(text)
    texts = [token.text for token in tokens]
    for k, token in enumerate(tokens[4:-1], 4):
        if texts[k - 4 : k] == ["offset", "(", "log", "("] and texts[k + 1] == ")":
            return token.text
    return None


class Tokens:
    """Read from left to right."""

    def __init__(self, text: str) -> None:
        if len(text) > LONGEST:
            raise FormulaError("formula.too_long", (LONGEST, len(text)), most=LONGEST)
        self.text = text
        self._tokens = tokens_of(text)
        self.position = 0
        self._depth = 0

    @property
    def next(self) -> Token:
        return self._tokens[self.position]

    def at_call(self) -> bool:
        return self.next.kind == "name" and self._tokens[self.position + 1].kind == "("

    def has(self, *kinds: str) -> bool:
        """Whether tokens of these kinds come next."""
        return tuple(token.kind for token in self._tokens[self.position :][: len(kinds)]) == kinds

    def ahead(self) -> list[Token]:
        """The next token and all after it."""
        return self._tokens[self.position :]

    def take(self, *kinds: str) -> Token | None:
        token = self.next
        if token.kind not in kinds:
            return None
        self.position += 1
        return token

    def expect(self, *kinds: str) -> Token:
        if (token := self.take(*kinds)) is None:
            raise self.unexpected()
        return token

    def since(self, first: Token) -> Span:
        """From that token to the last one taken."""
        return first.span[0], self._tokens[self.position - 1].span[1]

    def unexpected(self) -> FormulaError:
        token, last = self.next, self._tokens[self.position - 1]
        if token.kind == "end":
            return FormulaError("formula.unfinished", last.span, text=self.text[slice(*last.span)])
        if token.kind == "`":
            return FormulaError("formula.unclosed", token.span, text=token.text)
        if {token.kind, last.kind} <= {"name", "quoted", "number"}:
            return FormulaError("formula.no_sign", (last.span[0], token.span[1]))
        return FormulaError("formula.unexpected", token.span, text=self.text[slice(*token.span)])

    @contextmanager
    def brackets(self, left: str = "(", right: str = ")") -> Iterator[None]:
        opening = self.expect(left)
        self._depth += 1
        if self._depth > DEEPEST:
            raise FormulaError("formula.too_deep", opening.span, most=DEEPEST)
        yield
        if self.next.kind == "end":
            raise FormulaError("formula.unclosed", opening.span, text=opening.text)
        self.expect(right)
        self._depth -= 1
