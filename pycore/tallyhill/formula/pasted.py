"""R code as it is pasted from a book or a console, made into what would be typed. No character moves."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from tallyhill.formula.tokens import Token, require_length, tokens_of

_TYPESET = re.compile(
    r"""(?P<literal> `(?:[^`\\]|\\.)*` | "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*' )
      | (?P<curly> [“”„][^“”"]*[“”"] | [‘’][^‘’'"]*[‘’'] )
      | (?P<idle> \#.* | \b[A-Za-z][\w.]*:::? )
      | [∼˜−–∗ˆ]""",
    re.VERBOSE,
)
_SIGNS = str.maketrans("∼˜−–∗ˆ", "~~--*^")
_OPERANDS = ("name", "quoted", "number", "text", ".")


def as_typed(text: str) -> str:
    """With a PDF's quotes and signs as on a keyboard, and with comments and `package::` blank."""

    def typed(match: re.Match[str]) -> str:
        found = match.group()
        forms = {"literal": found, "curly": f'"{found[1:-1]}"', "idle": " " * len(found)}
        return forms.get(str(match.lastgroup)) or found.translate(_SIGNS)

    require_length(text)
    return _TYPESET.sub(typed, text)


def outside_brackets(tokens: Sequence[Token]) -> Iterator[Token]:
    depths = accumulate((token.kind in ("(", "[")) - (token.kind in (")", "]")) for token in tokens)
    return (token for token, depth in zip(tokens, depths, strict=True) if depth == 0)


def without_prompts(text: str) -> str:
    """The console's + adds nothing to anything, which tells it from a formula's even once the lines are joined."""
    tokens, characters, follows_operand = tokens_of(text), list(text), False
    prompts = [token for token in outside_brackets(tokens) if token.kind == ">"]
    prompts += [before for before, token in pairwise(tokens) if before.text == "R" and token in prompts]
    for token, after in pairwise(tokens):
        if token.kind == "+" and not (follows_operand and after.kind in (*_OPERANDS, "(", "+", "-")):
            prompts.append(token)
        else:
            follows_operand = token.kind in (*_OPERANDS, ")", "]")
    for token in prompts:
        characters[token.span[0]] = " "
    return "".join(characters)
