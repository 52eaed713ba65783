"""Which regression is asked for: a model and its terms, and R's notation for them."""

from tallyhill.formula.models import Model
from tallyhill.formula.terms import Spec, Term

__all__ = ["Model", "Spec", "Term"]
