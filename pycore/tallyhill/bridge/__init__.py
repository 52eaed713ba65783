"""The page's door into the core: JSON in, JSON out. Importing a module here offers its operations."""

from tallyhill.bridge import (
    additive,
    arrivals,
    authoring,
    cells,
    deviance,
    fits,
    formulas,
    lessons,
    marks,
    points,
    scenes,
    tabs,
)
from tallyhill.bridge.wire import Bridge

__all__ = [
    "Bridge",
    "additive",
    "arrivals",
    "authoring",
    "cells",
    "deviance",
    "fits",
    "formulas",
    "lessons",
    "marks",
    "points",
    "scenes",
    "tabs",
]
