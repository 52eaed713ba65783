"""The operations of the Tests tab."""

from typing import Annotated

from tallyhill.names import column_name
from tallyhill.notes import InputError
from tallyhill.page.request import Request
from tallyhill.page.tabs import Working
from tallyhill.page.wire import operation
from tallyhill.report import deviance
from tallyhill.report.fitted import Fitted
from tallyhill.scene.document import from_document
from tallyhill.scene.model import Role, View
from tallyhill.steps import relayed
from tallyhill.strict_json import Json, Sent


@operation
def term_tests(request: Request) -> Working[deviance.TermTests]:
    return relayed(deviance.term_tests(request.regression().fit), lambda note: {"note": note})


@operation
def kept_test(
    request: Request, view: Annotated[Json, Sent(View)], roles: dict[str, Role]
) -> deviance.KeptTest:
    """The kept model is its view and its columns' roles. It is fitted to the table as that now is."""
    present, document = request.regression().fit, request.document
    if lost := [
        name for name, role in roles.items() if role != "ignored" and name not in request.scene.roles
    ]:
        raise InputError("tests.lost_columns", columns=[column_name(name) for name in lost])
    columns = [{**column, "role": roles.get(column["name"], "ignored")} for column in document["columns"]]
    kept = from_document({**document, "columns": columns, "view": view})
    return deviance.kept_test(Fitted(kept).fit, present)
