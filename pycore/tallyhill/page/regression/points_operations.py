"""The operations of the Points tab."""

from tallyhill.page.regression.probe import Probe, probe_at
from tallyhill.page.regression.residuals import Residuals, residuals_of
from tallyhill.page.request import Request
from tallyhill.page.wire import operation


@operation
def probe(request: Request, cells: dict[str, float], exposure: float) -> Probe:
    """`exposure` is that of the canvas's curves, for a probe that has none of its own."""
    return probe_at(request.scene, request.regression().fit, cells, exposure)


@operation
def residuals(request: Request, most: int, also: int | None) -> Residuals:
    """Of about `most` rows at the most, and of the row `also`."""
    return residuals_of(request.scene, request.regression().fit, most, also)
