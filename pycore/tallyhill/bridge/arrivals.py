"""The operation of the Arrivals tab."""

from tallyhill.bridge.request import Request
from tallyhill.bridge.wire import operation
from tallyhill.views.arrivals import Arrivals, Watch, arrivals


@operation
def watch_arrivals(request: Request, watch: Watch) -> Arrivals:
    return arrivals(watch)
