"""The operations of the canvas."""

import numpy as np

from tallyhill.page.canvas.likelihood import Likelihood
from tallyhill.page.canvas.likelihood import likelihood as of_one_row
from tallyhill.page.canvas.row import Cells
from tallyhill.page.request import Request
from tallyhill.page.wire import operation
from tallyhill.report.grid import Frame


@operation
def likelihood(request: Request, beta: list[float], cells: Cells, frame: Frame, bell: bool) -> Likelihood:
    return of_one_row(request.regression(), np.array(beta, dtype=float), cells, frame, bell)
