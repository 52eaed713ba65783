"""The one operation that runs a student's code. Only the sandbox imports it, so the page's own Python cannot."""

from tallyhill.page.request import Request
from tallyhill.page.wire import operation
from tallyhill.scene.model import Exercise
from tallyhill.student.run import Ran, run


@operation
def run_code(request: Request, code: str, exercise: Exercise) -> Ran:
    return run(code, exercise, request.regression())
