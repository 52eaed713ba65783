"""R's grammar. Formulas, calls and subsets all become a tree here, and nothing is ever run."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tallyhill.formula.tokens import FormulaError, Span, Token, require_length, tokens_of

DEEPEST = 20
"""Brackets within brackets. A textbook has three or four."""
_MOST_SIGNS = 50
"""In a row, in one piece of arithmetic. Each takes whatever reads the tree one level deeper."""

COMPARISON_SIGNS = ("==", "!=", "<", "<=", ">", ">=")
_LOOSEST_FIRST = (
    ("=",),
    ("<-", "->"),
    ("~",),
    ("|", "||"),
    ("&", "&&"),
    COMPARISON_SIGNS,
    ("+", "-"),
    ("*", "/"),
    ("%in%", "%%", "%/%", "%*%", "%>%", "|>"),
    (":",),
    ("^",),
    ("$", "["),
)
_PRECEDENCE = {sign: rank for rank, signs in enumerate(_LOOSEST_FIRST, 1) for sign in signs}
_REACH_OF_PREFIX = {
    "~": _PRECEDENCE["~"],
    "!": _PRECEDENCE["&"],
    "+": _PRECEDENCE[":"],
    "-": _PRECEDENCE[":"],
}
"""A sign before an operand takes in whatever binds more tightly than this."""
_CLOSING = {"(": ")", "[": "]"}
_ATOMS = ("name", "quoted", "number", "text", ".")


@dataclass(frozen=True, eq=False)
class Node:
    """An atom, or a sign with its operands, or a call with its arguments. A named argument is the sign =."""

    kind: str
    """Its token's kind, or else "call", "list" for Python's [1, 2], or "empty" for the gap in d[1, ]."""
    token: Token
    operands: tuple["Node", ...]
    span: Span
    source: str
    height: int

    def __str__(self) -> str:
        """As it was written, on one line."""
        return " ".join(self.source[slice(*self.span)].split())

    @property
    def is_name(self) -> bool:
        return self.kind in ("name", "quoted")

    @property
    def word(self) -> str | None:
        """If it is one name, or one text in quotes, even within c()."""
        if self.function == "c" and [operand.kind for operand in self.operands] == ["text"]:
            return self.operands[0].word
        return self.token.text if self.is_name or self.kind == "text" else None

    @property
    def function(self) -> str | None:
        return self.token.text if self.kind == "call" else None

    def is_between(self, *signs: str) -> bool:
        """Whether it is one of these signs, between two operands."""
        return self.kind in signs and len(self.operands) == 2

    def chain(self, *signs: str) -> list[tuple[str, "Node"]]:
        """The operands of a + b - c, each with the sign before it. The first has none."""
        node, later = self, []
        while node.is_between(*signs):
            later.append((node.kind, node.operands[1]))
            node = node.operands[0]
        return [("", node), *reversed(later)]

    def walk(self) -> Iterator["Node"]:
        """Itself and all within it, from left to right."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.operands)

    def unexpected(self) -> FormulaError:
        return _unexpected(self.token, self.source)

    def require_short(self) -> None:
        if self.height > _MOST_SIGNS:
            raise _too_many_signs(self.span)

    def arguments(self, formals: Sequence[str]) -> tuple[dict[str, "Node"], "Node | None"]:
        """R's matching: by whole name, then by its beginning, then by position. Also any argument that fits nowhere.

        Those that follow "..." in `formals` are matched by their whole names alone.
        """
        leading = formals[: formals.index("...")] if "..." in formals else formals
        named = [each for each in self.operands if each.kind == "="]
        found: dict[str, Node] = {}
        for argument in sorted(named, key=lambda each: each.operands[0].word not in formals):
            name = str(argument.operands[0].word)
            begun = [formal for formal in leading if formal.startswith(name) and formal not in found]
            matches = [name] if name in formals else begun
            if len(matches) != 1 or matches[0] in found:
                return found, argument
            found[matches[0]] = argument.operands[1]
        free = (formal for formal in leading if formal not in found)
        for argument in (each for each in self.operands if each.kind != "="):
            if formal := next(free, None):
                found[formal] = argument
            elif argument.kind != "empty":
                return found, argument
        return {formal: node for formal, node in found.items() if not _is_absent(node)}, None


def _is_absent(argument: Node) -> bool:
    return argument.kind == "empty" or str(argument) == "NULL"


def _unexpected(token: Token, source: str) -> FormulaError:
    return FormulaError("formula.unexpected", token.span, text=source[slice(*token.span)])


def _too_many_signs(span: Span) -> FormulaError:
    return FormulaError("formula.long_term", span, most=2 * _MOST_SIGNS)


def parse(source: str, start: int, end: int | None = None) -> Node:
    """One expression, which is all of the text between those places."""
    parser = _Parser(source, start, end)
    node = parser.expression()
    parser.expect("end")
    return node


def parse_statements(source: str) -> list[Node]:
    """One ends wherever the next token cannot go on with it, since a field of one line loses the line breaks."""
    parser, statements = _Parser(source), []
    while not parser.take("end"):
        if not parser.take(";"):
            statements.append(parser.expression())
    return statements


class _Parser:
    """By precedence climbing."""

    def __init__(self, source: str, start: int = 0, end: int | None = None) -> None:
        require_length(source)
        self._source, self._tokens = source, tokens_of(source, start, end)
        self._position = self._brackets = self._nesting = 0

    @property
    def _next(self) -> Token:
        return self._tokens[self._position]

    @property
    def _last(self) -> Token:
        return self._tokens[self._position - 1]

    def take(self, *kinds: str) -> Token | None:
        if self._next.kind not in kinds:
            return None
        self._position += 1
        return self._last

    def expect(self, *kinds: str) -> Token:
        if token := self.take(*kinds):
            return token
        token, last = self._next, self._last
        if token.kind == "end":
            raise FormulaError("formula.unfinished", last.span, text=self._source[slice(*last.span)])
        if token.kind in ("`", '"', "'"):
            raise FormulaError("formula.unclosed", token.span, text=token.text)
        if {token.kind, last.kind} <= {"name", "quoted", "number"}:
            raise FormulaError("formula.no_sign", (last.span[0], token.span[1]))
        raise _unexpected(token, self._source)

    def expression(self, looser: int = 0) -> Node:
        """As far as its signs bind more tightly than that."""
        self._nesting += 1
        if self._nesting > 2 * _MOST_SIGNS:
            raise _too_many_signs(self._next.span)
        node = self._operand()
        while _PRECEDENCE.get(self._next.kind, 0) > looser:
            node = self._continued(node)
        self._nesting -= 1
        return node

    def _continued(self, left: Node) -> Node:
        sign = self._next
        if sign.kind == "[":
            return self._node("[", sign, [left, *self._bracketed()], left.span[0])
        is_misplaced = sign.kind == "=" and left.word is None
        if is_misplaced or (sign.kind in COMPARISON_SIGNS and left.kind in COMPARISON_SIGNS):
            raise _unexpected(sign, self._source)
        self.expect(sign.kind)
        groups_from_right = sign.kind in ("^", "<-")
        right = (
            self._item() if sign.kind == "=" else self.expression(_PRECEDENCE[sign.kind] - groups_from_right)
        )
        return self._node(sign.kind, sign, [left, right], left.span[0])

    def _operand(self) -> Node:
        first = self._next
        kind, operands = first.kind, []
        if self.take(*_REACH_OF_PREFIX):
            operands = [self.expression(_REACH_OF_PREFIX[kind])]
        elif kind == "[":
            kind, operands = "list", self._bracketed()
        elif kind == "(":
            operands = self._bracketed(is_list=False)
        elif self.expect(*_ATOMS).kind == "name" and self._next.kind == "(":
            kind, operands = "call", self._bracketed()
        return self._node(kind, first, operands, first.span[0])

    def _bracketed(self, is_list: bool = True) -> list[Node]:
        opening = self.expect(*_CLOSING)
        self._brackets += 1
        if self._brackets > DEEPEST:
            raise FormulaError("formula.too_deep", opening.span, most=DEEPEST)
        inside = [self._item() if is_list else self.expression()]
        while is_list and self.take(","):
            inside.append(self._item())
        if self._next.kind == "end":
            raise FormulaError("formula.unclosed", opening.span, text=opening.text)
        self.expect(_CLOSING[opening.kind])
        self._brackets -= 1
        return inside

    def _item(self) -> Node:
        if self._next.kind in (",", *_CLOSING.values()):
            return Node("empty", self._next, (), self._next.span, self._source, 0)
        return self.expression()

    def _node(self, kind: str, token: Token, operands: list[Node], start: int) -> Node:
        height = max((operand.height + 1 for operand in operands), default=0)
        return Node(kind, token, tuple(operands), (start, self._last.span[1]), self._source, height)
