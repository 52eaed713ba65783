"""R's formulas (Wilkinson and Rogers's notation), expanded into terms. The text is never run."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from tallyhill.formula.expressions import (
    COMPARISONS,
    Call,
    Expression,
    Name,
    basis_of,
    columns_of,
    quoted,
    written,
)
from tallyhill.formula.terms import Model, Offset, Spec, Term
from tallyhill.formula.tokens import FormulaError, Span, Token, Tokens, response_in
from tallyhill.formula.variables import Columns, Variables
from tallyhill.notes import Note

MOST_TERMS = 299
"""With the intercept, as many as a model may have coefficients."""
HIGHEST_POWER = 20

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
    tokens = Tokens(text)
    variables = Variables(tokens, columns)
    target, above_zero = _response(tokens, variables, columns)
    variables.count = target
    offers: list[Offer] = []
    count = _SideReader(tokens, variables, columns, offers).side(takes_offsets=True)
    zero = (
        _SideReader(tokens, variables, columns, offers).side(takes_offsets=True) if tokens.take("|") else None
    )
    tokens.expect("end")
    return Formula(text, target, count, zero, tuple(offers), variables.spans, above_zero)


def parse_terms(text: str, columns: Columns) -> tuple[Term, ...]:
    """One side of a formula alone, with no offset, and with its intercept."""
    tokens = Tokens(text)
    side = _SideReader(tokens, Variables(tokens, columns), columns, offers=[]).side()
    tokens.expect("end")
    if not side.has_intercept:
        raise FormulaError("formula.number", side.span)
    return side.terms


def _response(tokens: Tokens, variables: Variables, columns: Columns) -> tuple[str, bool]:
    name, above_zero = response_in(tokens.text, columns.count or "y")
    target = variables.named_by(name)
    if columns.count not in (None, target):
        raise FormulaError("formula.other_count", name.span, column=target, count=str(columns.count))
    while not tokens.take("~"):
        tokens.expect(tokens.next.kind)
    return target, above_zero


def _compares(tokens: Iterable[Token]) -> bool:
    """Whether the brackets that these tokens begin with hold a comparison, and not terms."""
    depth = 0
    for token in tokens:
        depth += (token.kind == "(") - (token.kind == ")")
        if depth == 0 or (depth == 1 and token.kind in (*COMPARISONS, "%in%")):
            break
    return depth == 1 and token.kind != "end"


class _SideReader:
    """From the loosest sign to the tightest: + and -, then * and /, then :, then ^."""

    def __init__(self, tokens: Tokens, variables: Variables, columns: Columns, offers: list[Offer]) -> None:
        self._tokens, self._variables, self._columns, self._offers = tokens, variables, columns, offers
        self._seen: list[Expression] = []
        self._offsets: list[Expression] = []
        self._has_intercept, self._is_removing = True, False

    def side(self, takes_offsets: bool = False) -> Side:
        first = self._tokens.next
        products, pieces = self._sum(takes_offsets)
        products.sort(key=len)
        terms = tuple(self._term(product, products[:k]) for k, product in enumerate(products))
        columns = dict.fromkeys(name for found in self._seen + self._offsets for name in columns_of(found))
        offsets = tuple(dict.fromkeys(self._offsets))
        span = self._tokens.since(first)
        if self._tokens.next.kind in (*COMPARISONS, "%in%"):
            raise FormulaError("functions.bare_comparison", self._tokens.next.span)
        if not self._has_intercept:
            if not terms:
                raise FormulaError("functions.nothing_to_fit", span)
            terms = self._without_intercept(terms)
        return Side(terms, offsets, tuple(columns), tuple(pieces), span, self._has_intercept)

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

    def _sum(self, takes_offsets: bool = False) -> tuple[list[Product], list[Piece]]:
        tokens, begun = self._tokens, self._tokens.next
        products: list[Product] = []
        pieces = []
        sign = tokens.take("+", "-")
        while True:
            first, is_removed = tokens.next, sign is not None and sign.kind == "-"
            if first.kind == "number":
                self._intercept(is_removed)
            elif takes_offsets and not is_removed and tokens.at_call() and first.text == "offset":
                self._offset()
            else:
                self._is_removing ^= is_removed
                found = self._crossing()
                self._is_removing ^= is_removed
                kept = (product for product in products if product not in found)
                products = self._distinct(kept if is_removed else products + found, begun)
                terms = tuple(self._term(product, []) for product in found)
                pieces.append(Piece(tokens.text[slice(*tokens.since(first))], is_removed, terms))
            if (sign := tokens.take("+", "-")) is None:
                return products, pieces

    def _intercept(self, is_removed: bool) -> None:
        """+ 1 and - 0 bring it, and - 1 and + 0 take it out. The last one counts."""
        number = self._tokens.expect("number")
        if self._tokens.next.kind in ("name", "quoted"):
            raise self._tokens.unexpected()
        if float(number.text) not in (0, 1) or self._tokens.next.kind in ("*", "/", ":", "^"):
            raise FormulaError("formula.number", number.span)
        self._has_intercept = (float(number.text) == 1) != (is_removed ^ self._is_removing)

    def _offset(self) -> None:
        first, offset = self._tokens.next, self._variables.variable()
        if self._tokens.next.kind in ("*", "/", ":", "^"):
            raise FormulaError("formula.offset_place", self._tokens.since(first))
        assert isinstance(offset, Call)
        self._offsets.append(offset.argument)

    def _crossing(self) -> list[Product]:
        """a * b is a + b + a:b, and a / b is a + a:b."""
        first, left = self._tokens.next, self._interaction()
        while sign := self._tokens.take("*", "/"):
            right = self._interaction()
            if sign.kind == "*":
                left = self._distinct([*left, *right, *self._pairs(left, right, first)], first)
            else:
                left = self._distinct([*left, *(product.union(*left) for product in right)], first)
        return left

    def _interaction(self) -> list[Product]:
        first, left = self._tokens.next, self._power()
        while self._tokens.take(":"):
            left = self._pairs(left, self._power(), first)
        return left

    def _power(self) -> list[Product]:
        """(a + b + c)^2 is each of them and each pair. So x^2 is just x."""
        first, base = self._tokens.next, self._atom()
        if not self._tokens.take("^"):
            return base
        power = float(self._tokens.expect("number").text)
        span = self._tokens.since(first)
        if power not in range(2, HIGHEST_POWER + 1):
            raise FormulaError("formula.power", span, most=HIGHEST_POWER)
        self._offer_arithmetic(base, int(power), span)
        found = base
        for _ in range(min(int(power), len(base)) - 1):
            found = self._pairs(base, found, first)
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

    def _atom(self) -> list[Product]:
        tokens, first = self._tokens, self._tokens.next
        if first.kind == "(" and not _compares(tokens.ahead()):
            with tokens.brackets():
                return self._sum()[0]
        if first.kind == "number":
            raise FormulaError("formula.number", first.span)
        if tokens.take("."):
            return [self._product(Name(name)) for name in self._columns.dot if name != self._variables.count]
        variable = self._variables.variable()
        if isinstance(variable, Call) and variable.function == "offset":
            raise FormulaError("formula.offset_place", tokens.since(first))
        return [self._product(variable)]

    def _product(self, variable: Expression) -> Product:
        if variable not in self._seen:
            self._seen.append(variable)
        return frozenset({self._seen.index(variable)})

    def _pairs(self, left: list[Product], right: list[Product], first: Token) -> list[Product]:
        return self._distinct((one | other for one in left for other in right), first)

    def _distinct(self, products: Iterable[Product], first: Token) -> list[Product]:
        found: dict[Product, None] = {}
        for product in products:
            found[product] = None
            if len(found) > MOST_TERMS:
                raise FormulaError("formula.too_many_terms", self._tokens.since(first), most=MOST_TERMS)
        return list(found)
