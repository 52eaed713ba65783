"""Regression on counts. docs/api.md describes these names. Everything else in the package is private."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from tallyhill.api.anova import Anova, anova
from tallyhill.api.fitting import fit
from tallyhill.api.ga2m import Ga2mResult, fit_ga2m
from tallyhill.api.regression import Check, Regression
from tallyhill.notes import InputError
from tallyhill.showing import show

__all__ = ["Anova", "Check", "Ga2mResult", "InputError", "Regression", "anova", "fit", "fit_ga2m", "show"]

if _TYPE_CHECKING:
    from tallyhill import sklearn as sklearn
else:

    def __getattr__(name: str) -> object:
        """scikit-learn is optional, and slow to import, so `tallyhill.sklearn` is loaded on first use."""
        if name == "sklearn":
            return _import_module("tallyhill.sklearn")
        raise AttributeError(f"module 'tallyhill' has no attribute {name!r}")
