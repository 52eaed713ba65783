"""R's formulas (Wilkinson and Rogers's notation), expanded into terms."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from tallyhill.formula.expressions import Call, Expression, Name, basis_of, columns_of, written
from tallyhill.formula.models import Model
from tallyhill.formula.syntax import COMPARISON_SIGNS, Node, parse
from tallyhill.formula.terms import Offset, Spec, Term
from tallyhill.formula.tokens import FormulaError, Span, names_in, response_in, tokens_of
from tallyhill.formula.variables import Columns, Variables
from tallyhill.formula.writing import quoted
from tallyhill.notes import Note

MOST_TERMS = 299
"""With the intercept, as many as a model may have coefficients."""
HIGHEST_POWER = 20
_CROSSING = ("*", "/", ":", "%in%")

Product = frozenset[int]
"""A term, as the numbers of its variables. They are numbered in the order in which they are first written."""


@dataclass(frozen=True)
class Piece:
    """What stands between two of a side's outermost + and - signs."""

    text: str
    is_removed: bool
    terms: tuple[Term, ...]


@dataclass(frozen=True)
class Side:
    """The count part or the zero part."""

    terms: tuple[Term, ...]
    offsets: tuple[Expression, ...]
    columns: tuple[str, ...]
    """Every column that it names. As in R, a row needs them all, even one whose term is taken out again."""
    pieces: tuple[Piece, ...]
    span: Span
    has_intercept: bool


@dataclass(frozen=True)
class Offer:
    """What may have been meant."""

    note: Note
    span: Span
    replacement: str


@dataclass(frozen=True)
class Formula:
    text: str
    target: str
    count: Side
    zero: Side | None
    """What follows a |. Without one, a zero part has the count part's terms."""
    offers: tuple[Offer, ...]
    spans: Mapping[str, Span]
    """Where each column and each function of columns is first written."""
    above_zero: bool
    """The response is written y > 0, which only the logistic model takes."""

    @property
    def columns(self) -> tuple[str, ...]:
        """Those on the right of the ~."""
        return tuple(dict.fromkeys(self.count.columns + (self.zero or self.count).columns))

    @property
    def offset(self) -> Offset | None:
        return Offset(self.count.offsets) if self.count.offsets else None

    @property
    def zero_offset(self) -> Offset | None:
        """Only one that is written after the |."""
        return Offset(self.zero.offsets) if self.zero and self.zero.offsets else None

    @property
    def notes(self) -> list[Note]:
        return [offer.note for offer in self.offers]

    def as_offered(self) -> str:
        text = self.text
        for offer in reversed(self.offers):
            text = text[: offer.span[0]] + offer.replacement + text[offer.span[1] :]
        return text

    def spec(self, model: Model, reference_levels: Mapping[str, str]) -> Spec:
        if self.above_zero and model != "logistic":
            span = 0, self.count.span[0]
            raise FormulaError("functions.needs_logistic", span, column=quoted(self.target))
        zero = self.zero or self.count
        return Spec(
            model,
            self.count.terms,
            zero.terms,
            tuple(reference_levels.items()),
            self.offset,
            zero_offset=self.zero_offset,
            has_intercept=self.count.has_intercept,
            has_zero_intercept=zero.has_intercept,
        )


def parse_formula(text: str, columns: Columns) -> Formula:
    """Raises `FormulaError`, which points at the mistake."""
    variables = Variables(text, columns)
    name, above_zero = response_in(text, columns.count or "y")
    target = variables.response = variables.column(name)
    if columns.count not in (None, target):
        raise FormulaError("formula.other_count", name.span, column=target, count=str(columns.count))
    tilde = next(token for token in tokens_of(text) if token.kind == "~")
    right, offers = _parsed(text, tilde.span[0], variables), list[Offer]()
    if len(right.operands) != 1:
        raise right.unexpected()
    (right,) = right.operands
    count, *zero = (
        _SideReader(variables, offers).side(part, takes_offsets=True)
        for part in (right.operands if right.kind == "|" else [right])
    )
    return Formula(text, target, count, next(iter(zero), None), tuple(offers), variables.spans, above_zero)


def parse_terms(text: str, columns: Columns) -> tuple[Term, ...]:
    """One side of a formula alone, with no offset, and with its intercept."""
    variables = Variables(text, columns)
    side = _SideReader(variables, offers=[]).side(_parsed(text, 0, variables), takes_offsets=False)
    if not side.has_intercept:
        raise FormulaError("formula.number", side.span)
    return side.terms


def _parsed(text: str, start: int, variables: Variables) -> Node:
    """A name that lacks its backticks often breaks the grammar, and is then the mistake to point at."""
    try:
        return parse(text, start)
    except FormulaError as mistake:
        names = (token for token in names_in(text[: mistake.span[1]]) if token.span[0] >= start)
        raise next(filter(None, map(variables.unquoted, names)), mistake) from None


def _is_comparison(node: Node) -> bool:
    """Between two terms, %in% nests one in the other."""
    is_membership = node.kind == "%in%" and node.operands[1].function == "c"
    return node.kind in (*COMPARISON_SIGNS, "&", "!") or is_membership


class _SideReader:
    """Expands one side's tree into its terms."""

    def __init__(self, variables: Variables, offers: list[Offer]) -> None:
        self._variables, self._columns, self._offers = variables, variables.columns, offers
        self._seen: list[Expression] = []
        self._offsets: list[Expression] = []
        self._has_intercept, self._is_removing = True, False

    def side(self, node: Node, takes_offsets: bool) -> Side:
        products, pieces = self._sum(node, takes_offsets)
        products.sort(key=len)
        terms = tuple(self._term(product, products[:k]) for k, product in enumerate(products))
        columns = dict.fromkeys(name for found in self._seen + self._offsets for name in columns_of(found))
        offsets = tuple(dict.fromkeys(self._offsets))
        if not self._has_intercept:
            if not terms:
                raise FormulaError("functions.nothing_to_fit", node.span)
            terms = self._without_intercept(terms)
        return Side(terms, offsets, tuple(columns), tuple(pieces), node.span, self._has_intercept)

    def _without_intercept(self, terms: tuple[Term, ...]) -> tuple[Term, ...]:
        """As in R, the first category then has a column for its reference level too."""
        for k, term in enumerate(terms):
            for variable in filter(self._columns.has_levels, term.variables):
                return (*terms[:k], replace(term, full_coding=term.full_coding | {variable}), *terms[k + 1 :])
        return terms

    def _term(self, product: Product, earlier: list[Product]) -> Term:
        """R's rule of marginality: a factor loses its reference level if an earlier term holds the rest of this one."""

        def in_full(k: int) -> bool:
            return len(product) > 1 and not any(product - {k} <= other for other in earlier)

        return Term(
            tuple(self._seen[k] for k in sorted(product)),
            frozenset(self._seen[k] for k in product if in_full(k)),
        )

    def _sum(self, node: Node, takes_offsets: bool = False) -> tuple[list[Product], list[Piece]]:
        products: list[Product] = []
        pieces = []
        for sign, addend in node.chain("+", "-"):
            is_removed = sign == "-"
            while addend.kind in ("+", "-"):
                is_removed, addend = is_removed ^ (addend.kind == "-"), addend.operands[0]
            if addend.kind == "number":
                self._intercept(addend, is_removed)
            elif addend.function == "offset" and takes_offsets and not is_removed:
                offset = self._variables.variable(addend)
                assert isinstance(offset, Call)
                self._offsets.append(offset.argument)
            else:
                self._is_removing ^= is_removed
                found = self._products(addend)
                self._is_removing ^= is_removed
                kept = (product for product in products if product not in found)
                products = _distinct(kept if is_removed else products + found, node)
                terms = tuple(self._term(product, []) for product in found)
                pieces.append(Piece(addend.source[slice(*addend.span)], is_removed, terms))
        return products, pieces

    def _intercept(self, number: Node, is_removed: bool) -> None:
        """+ 1 and - 0 bring it, and - 1 and + 0 take it out. The last one counts."""
        if float(number.token.text) not in (0, 1):
            raise FormulaError("formula.number", number.span)
        self._has_intercept = (float(number.token.text) == 1) != (is_removed ^ self._is_removing)

    def _products(self, node: Node) -> list[Product]:
        if _is_comparison(node):
            raise FormulaError("functions.bare_comparison", node.token.span)
        if node.kind in _CROSSING:
            return self._crossing(node)
        if node.kind == "^":
            return self._power(node)
        if node.kind == "+":
            return self._products(node.operands[0])
        if node.kind == "(" and node.operands[0].kind in ("|", "||"):
            raise FormulaError("calls.random_effects", node.span, text=str(node))
        if node.kind == "(" and not _is_comparison(node.operands[0]):
            return self._sum(node.operands[0])[0]
        if node.kind == ".":
            names = (name for name in self._columns.dot if name != self._variables.response)
            return [self._product(Name(name)) for name in names]
        if node.kind == "number":
            raise FormulaError("formula.number", node.span)
        if node.function == "offset":
            raise FormulaError("formula.offset_place", node.span)
        if not (node.is_name or node.kind in ("call", "(")):
            raise node.unexpected()
        return [self._product(self._variables.variable(node))]

    def _crossing(self, node: Node) -> list[Product]:
        """As in R, one that begins with a minus sign brings nothing."""
        (_, first), *others = node.chain(*_CROSSING)
        found = self._products(first.operands[0] if first.kind == "-" else first)
        for sign, operand in others:
            found = _distinct(_crossed(sign, found, self._products(operand)), node)
        return [] if first.kind == "-" else found

    def _power(self, node: Node) -> list[Product]:
        """(a + b + c)^2 is each of them and each pair. So x^2 is just x."""
        found = base = self._products(node.operands[0])
        exponent = node.operands[1]
        power = float(exponent.token.text) if exponent.kind == "number" else 0
        if power not in range(2, HIGHEST_POWER + 1):
            raise FormulaError("formula.power", node.span, most=HIGHEST_POWER)
        self._offer_arithmetic(base, int(power), node.span)
        for _ in range(min(int(power), len(base)) - 1):
            found = _distinct(_crossed(":", base, found), node)
        return found

    def _offer_arithmetic(self, base: list[Product], power: int, span: Span) -> None:
        if len(base) != 1 or len(base[0]) != 1:
            return
        variable = self._seen[min(base[0])]
        if self._columns.has_levels(variable) or basis_of(variable):
            return
        name = written(variable)
        meant = f"I({name}^{power})"
        self._offers[:] = [offer for offer in self._offers if offer.span[0] < span[0]]
        self._offers.append(Offer(Note("formula.power_of_one", name=name, n=power, meant=meant), span, meant))

    def _product(self, variable: Expression) -> Product:
        if variable not in self._seen:
            self._seen.append(variable)
        return frozenset({self._seen.index(variable)})


def _crossed(sign: str, left: list[Product], right: list[Product]) -> Iterator[Product]:
    """a * b is a + b + a:b, a / b is a + a:b, and a %in% b is a:b."""
    if sign in ("*", "/"):
        yield from left
    if sign == "*":
        yield from right
    if sign == "/":
        yield from (product.union(*left) for product in right)
    elif sign == "%in%":
        yield from (product.union(*right) for product in left)
    else:
        yield from (one | other for one in left for other in right)


def _distinct(products: Iterable[Product], node: Node) -> list[Product]:
    found: dict[Product, None] = {}
    for product in products:
        found[product] = None
        if len(found) > MOST_TERMS:
            raise FormulaError("formula.too_many_terms", node.span, most=MOST_TERMS)
    return list(found)
