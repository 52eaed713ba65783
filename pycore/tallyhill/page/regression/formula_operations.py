"""The operations of the formula's field and its buttons."""

from typing import Annotated

from tallyhill.formula import Term
from tallyhill.page.regression.formula import FormulaCheck, checked
from tallyhill.page.request import Request
from tallyhill.page.wire import operation
from tallyhill.scene.document import stored_term
from tallyhill.scene.formulas import edited
from tallyhill.strict_json import Json, Sent


@operation
def check_formula(request: Request, text: str) -> FormulaCheck:
    return checked(request.scene, text)


@operation
def edit_formula(
    request: Request,
    add: Annotated[list[Json], Sent(list[Term])],
    remove: list[str],
    offset: bool | None,
    constant_zero: bool | None,
) -> str:
    terms = [stored_term(entry, request.scene.table.names) for entry in add]
    return edited(request.scene, terms, remove, offset, constant_zero)
