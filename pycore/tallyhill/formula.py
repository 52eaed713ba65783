"""Which regression is asked for: a model and its terms."""

from dataclasses import dataclass
from typing import Literal

Model = Literal["poisson", "quasipoisson", "negbin", "zip", "zinb", "hurdle", "ols", "logistic"]
TermKind = Literal["column", "square", "log", "product"]


@dataclass(frozen=True)
class Term:
    """A column as it is, its square or its log, or the product of two columns."""

    kind: TermKind
    columns: tuple[str, ...]


@dataclass(frozen=True)
class Spec:
    """`zero_terms` are those of the zero part, in the models that have one. Each part has an intercept."""

    model: Model
    terms: tuple[Term, ...]
    zero_terms: tuple[Term, ...] = ()
