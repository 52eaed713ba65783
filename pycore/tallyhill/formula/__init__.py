"""Which regression is asked for: a model and its terms, and R's notation for them."""

from tallyhill.formula.terms import Model, Spec, Term

__all__ = ["Model", "Spec", "Term"]
