"""R code cut into names, numbers and signs, and what those show of a formula that may have a mistake."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from tallyhill.formula.writing import quoted
from tallyhill.notes import Argument, InputError

Span = tuple[int, int]

LONGEST = 20_000
"""Characters: room to write out the most coefficients that a model may have."""

_TOKEN = re.compile(
    r"""(?P<number> (?:[0-9]+\.?[0-9]*|\.[0-9]+) (?:[eE][-+]?[0-9]+)? ) (?:L\b)?
      | (?: splines:: | (?:np|numpy)\.(?=\w+\s*\() | (?P<frame> [\w.]+\$ ) )?
        (?: (?P<name> [\w.]+ ) | (?P<quoted> `(?:[^`\\]|\\.)*` ) )
      | (?P<text> "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' )
      | (?P<sign> \*\* | [=!<>]= | <?<- | -> | && | \|[|>] | %(?:in|[/*>])?% | \S )""",
    re.VERBOSE | re.DOTALL,
)
_SYNONYMS = {"**": "^", "←": "<-", "<<-": "<-"}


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
        kind = _SYNONYMS.get(text, text)
    return Token(kind, text, match.span(), match["frame"] or "")


def tokens_of(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    """The last is the end."""
    end = len(text) if end is None else end
    return [*map(_token, _TOKEN.finditer(text, start, end)), Token("end", "", (end, end))]


def require_length(text: str) -> None:
    if len(text) > LONGEST:
        raise FormulaError("formula.too_long", (LONGEST, len(text)), most=LONGEST)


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
