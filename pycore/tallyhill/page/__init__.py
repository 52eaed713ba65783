"""The page's door into the core: JSON in, JSON out. Importing a module here offers its operations."""

import tallyhill.page.authoring.operations
import tallyhill.page.fits
import tallyhill.page.lessons.operations
import tallyhill.page.marking.operations
import tallyhill.page.pairs.operations
import tallyhill.page.regression.arrivals_operations
import tallyhill.page.regression.deviance_operations
import tallyhill.page.regression.formula_operations
import tallyhill.page.regression.points_operations
import tallyhill.page.sharing.operations
import tallyhill.page.table.operations
import tallyhill.page.tabs  # noqa: F401
from tallyhill.page.wire import Bridge

__all__ = ["Bridge"]
