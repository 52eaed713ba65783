"""R code as it is pasted from a book or a console, cut at its brackets and commas. It is never run."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tallyhill.formula.tokens import DEEPEST, LONGEST, FormulaError, Span, Token, tokens_of

_TYPESET = re.compile(
    r"""(?P<literal> `(?:[^`\\]|\\.)*` | "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' )
      | (?P<curly> [“”„][^“”"]*[“”"] | [‘’][^‘’'"]*[‘’'] )
      | (?P<idle> \#.* | \b[A-Za-z][\w.]*:::? )
      | [∼˜−–∗ˆ←]""",
    re.VERBOSE,
)
_SIGNS = str.maketrans("∼˜−–∗ˆ←", "~~--*^=")
_CLOSING = {"(": ")", "[": "]"}
_OPERANDS = ("name", "quoted", "number", "text", ".")


def as_typed(text: str) -> str:
    """With a PDF's quotes and signs as on a keyboard, and comments and `package::` blank. No character moves."""

    def typed(match: re.Match[str]) -> str:
        found = match.group()
        forms = {"literal": found, "curly": f'"{found[1:-1]}"', "idle": " " * len(found)}
        return forms.get(str(match.lastgroup)) or found.translate(_SIGNS)

    if len(text) > LONGEST:
        raise FormulaError("formula.too_long", (LONGEST, len(text)), most=LONGEST)
    return _TYPESET.sub(typed, text)


def without_continuations(text: str) -> str:
    """The console's + adds nothing to anything, which tells it from a formula's even once the lines are joined."""
    characters, follows_operand = list(text), False
    for token, after in pairwise(tokens_of(text)):
        if token.kind == "+" and not (follows_operand and after.kind in (*_OPERANDS, "(", "+")):
            characters[token.span[0]] = " "
        else:
            follows_operand = token.kind in (*_OPERANDS, ")", "]")
    return "".join(characters)


@dataclass(frozen=True)
class Code:
    """A run of tokens, which know their places in `source`."""

    source: str
    tokens: Sequence[Token]

    @classmethod
    def of(cls, source: str, start: int = 0, end: int | None = None) -> "Code":
        return cls(source, tokens_of(" " * start + source[start:end])[:-1])

    def __getitem__(self, part: slice) -> "Code":
        return Code(self.source, self.tokens[part])

    def __len__(self) -> int:
        return len(self.tokens)

    def __str__(self) -> str:
        return " ".join(self.source[slice(*self.span)].split())

    @property
    def span(self) -> Span:
        return (self.tokens[0].span[0], self.tokens[-1].span[1]) if self else (0, len(self.source))

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(token.kind for token in self.tokens)

    @property
    def word(self) -> str | None:
        """If it is one name, or one text in quotes."""
        return self.tokens[0].text if self.kinds in (("name",), ("quoted",), ("text",)) else None

    def depths(self) -> Iterator[int]:
        """How many brackets are open after each token."""
        depth = 0
        for token in self.tokens:
            depth += (token.kind in _CLOSING) - (token.kind in _CLOSING.values())
            yield depth

    def places_of(self, *kinds: str) -> list[int]:
        """Of such tokens, outside all brackets."""
        pairs = enumerate(zip(self.kinds, self.depths(), strict=True))
        return [k for k, (kind, depth) in pairs if kind in kinds and depth == 0]

    def split(self, sign: str) -> list["Code"]:
        cuts = [-1, *self.places_of(sign), len(self)]
        return [self[start + 1 : end] for start, end in pairwise(cuts)]

    def inside(self, opening: str = "(") -> "Code | None":
        """If it is all within one pair of these brackets."""
        is_enclosed = self.kinds[:1] == (opening,) and self.places_of(")", "]") == [len(self) - 1]
        return self[1:-1] if is_enclosed else None

    @property
    def function(self) -> str | None:
        """If it is one call."""
        return self.tokens[0].text if self.kinds[:1] == ("name",) and self[1:].inside() is not None else None

    def arguments(self, formals: Sequence[str]) -> dict[str, "Code"]:
        """R's matching: by whole name, then by its beginning, then by position. NULL is as good as nothing.

        Those that follow "..." in `formals` are matched by their whole names alone.
        """
        given = self[2:-1].split(",")
        leading = formals[: formals.index("...")] if "..." in formals else formals
        named = [code for code in given if code[:1].word and code.kinds[1:2] == ("=",)]
        found: dict[str, Code] = {}
        for code in sorted(named, key=lambda code: code[:1].word not in formals):
            name = code.tokens[0].text
            begun = [formal for formal in leading if formal.startswith(name) and formal not in found]
            matches = [name] if name in formals else begun
            if len(matches) != 1 or matches[0] in found:
                key = "calls.unclear_argument" if matches else "calls.unknown_argument"
                raise FormulaError(key, code[:1].span, function=str(self.function), argument=name)
            found[matches[0]] = code[2:]
        free = (formal for formal in leading if formal not in found)
        for code in (code for code in given if code not in named):
            if formal := next(free, None):
                found[formal] = code
            elif code:
                raise FormulaError(
                    "calls.unknown_argument", code.span, function=str(self.function), argument=str(code)
                )
        return {formal: code for formal, code in found.items() if code and str(code) != "NULL"}

    def require_balanced(self) -> None:
        opened: list[Token] = []
        for token in self.tokens:
            if token.kind in _CLOSING:
                opened.append(token)
            elif token.kind in _CLOSING.values() and not (
                opened and _CLOSING[opened.pop().kind] == token.kind
            ):
                raise FormulaError("formula.unexpected", token.span, text=token.text)
            if token.kind in ("`", '"', "'"):
                raise FormulaError("formula.unclosed", token.span, text=token.text)
            if len(opened) > DEEPEST:
                raise FormulaError("formula.too_deep", token.span, most=DEEPEST)
        if opened:
            raise FormulaError("formula.unclosed", opened[-1].span, text=opened[-1].text)
