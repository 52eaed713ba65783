"""The operation of the Arrivals tab."""

from tallyhill.page.regression.arrivals import Arrivals, Watch, arrivals
from tallyhill.page.request import Request
from tallyhill.page.wire import operation


@operation
def watch_arrivals(request: Request, watch: Watch) -> Arrivals:
    return arrivals(watch)
