"""The notation of `features=`, `--features` and `add_terms`: x, x^2, log(x) and a:b, with no quoting."""

from collections.abc import Collection
from dataclasses import replace

from tallyhill.formula import Term


def term_of(feature: str, columns: Collection[str]) -> Term:
    """Text that is no term of these columns is taken as a column's name, which may then not be found."""
    readings = [
        Term.column(feature),
        Term.square(feature.removesuffix("^2")),
        Term.log(feature.removeprefix("log(").removesuffix(")")),
        *(Term.product(feature[:at], feature[at + 1 :]) for at, mark in enumerate(feature) if mark == ":"),
    ]
    spelt = [as_feature(term) for term in readings]
    fitting = (term for term in spelt if str(term) == feature and set(term.columns) <= set(columns))
    return next(fitting, spelt[0])


def as_feature(term: Term) -> Term:
    """The same term, with its coefficients named in this notation."""
    column = term.columns[0]
    spellings = {"square": (f"{column}^2",), "log": (f"log({column})",)}
    return replace(term, spelling=spellings.get(term.kind, term.names))
