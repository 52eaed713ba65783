"""The operation that shows the running source."""

from tallyhill.names import as_note
from tallyhill.page.code import source
from tallyhill.page.progress import Searching
from tallyhill.page.request import Request
from tallyhill.page.wire import operation


@operation
def running_source(request: Request, panel: str) -> Searching[source.Running]:
    values = {}
    if len(request.scene.table) and panel in source.ABOUT_PAIRS:
        values = source.pair_values((yield from request.pairs()).found)
    elif len(request.scene.table):
        values = source.regression_values(request.regression().fit)
    return {
        "functions": source.functions(panel, request.scene.view),
        "values": [(as_note(name), figures) for name, figures in values.items()],
    }
