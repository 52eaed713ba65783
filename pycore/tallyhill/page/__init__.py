"""The page's door into the core: JSON in, JSON out. Each folder here is a feature, with an `operations` module."""

import importlib
import pkgutil

from tallyhill.page.wire import Bridge

__all__ = ["Bridge"]

for feature in pkgutil.iter_modules(__path__):
    if feature.ispkg:
        importlib.import_module(f"{__name__}.{feature.name}.operations")
