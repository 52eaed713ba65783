"""Which regression is asked for: a model and its terms."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

Model = Literal["poisson", "quasipoisson", "negbin", "zip", "zinb", "hurdle", "ols", "logistic"]
TermKind = Literal["column", "square", "log", "product"]


@dataclass(frozen=True)
class Term:
    """A column as it is, its square or its log, or the product of two columns."""

    kind: TermKind
    columns: tuple[str, ...]

    def __str__(self) -> str:
        """As it is typed: x, x^2, log(x) or a:b."""
        first = self.columns[0]
        return {"square": f"{first}^2", "log": f"log({first})"}.get(self.kind, ":".join(self.columns))

    @property
    def label(self) -> str:
        """As it is shown: x, x², log(x) or a × b."""
        first = self.columns[0]
        return {"square": f"{first}²", "log": f"log({first})"}.get(self.kind, " × ".join(self.columns))


def parse_term(text: str, columns: Collection[str]) -> Term:
    """Text that is no term of these columns is taken as a column's name, which may then not be found."""
    readings = [
        Term("column", (text,)),
        Term("square", (text.removesuffix("^2"),)),
        Term("log", (text.removeprefix("log(").removesuffix(")"),)),
        *(Term("product", (text[:at], text[at + 1 :])) for at, mark in enumerate(text) if mark == ":"),
    ]
    fitting = (term for term in readings if str(term) == text and all(n in columns for n in term.columns))
    return next(fitting, readings[0])


@dataclass(frozen=True)
class Spec:
    """`zero_terms` are those of the zero part, in the models that have one. Each part has an intercept."""

    model: Model
    terms: tuple[Term, ...]
    zero_terms: tuple[Term, ...] = ()
