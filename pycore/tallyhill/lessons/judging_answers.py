"""One answer: a number as it was typed, and whether an answer is right."""

from decimal import Decimal

from tallyhill.data import limits
from tallyhill.data.cells import number
from tallyhill.lessons.activity import Answer
from tallyhill.notes import InputError

Given = int | float | str | None
"""A choice's position, a number, free text, or no answer."""


def mark(answer: Answer, given: Given) -> bool | None:
    """None if there is nothing to mark: no answer, free text, or a question with no right answer."""
    if given is None or answer["kind"] == "text":
        return None
    if answer["kind"] == "choice":
        return None if answer["right"] is None else type(given) is not bool and given == answer["right"]
    if answer["value"] is None:
        return None
    if isinstance(given, str | bool) or not abs(given) <= limits.MAGNITUDE:
        return False
    # In decimals, as they were typed: in binary 1.1 − 1.0 is more than 0.1.
    return abs(Decimal(str(given)) - Decimal(str(answer["value"]))) <= Decimal(str(answer["tolerance"]))


def typed_number(text: str) -> float:
    """1.5 and 1,5 are one number, and 1 000 is a thousand. 1,500 and 50% have two readings, and are refused."""
    text = text.strip()
    if text.endswith("%"):
        figure = typed_number(text.rstrip("%"))
        raise InputError(
            "player.two_readings", value=text, point=f"{figure:.12g}", comma=f"{figure / 100:.12g}"
        )
    point, comma = number(text, "point"), number(text, "comma")
    if point is not None and comma is not None and point != comma and "." not in text:
        raise InputError("player.two_readings", value=text, point=f"{point:.12g}", comma=f"{comma:.12g}")
    value = comma if point is None else point
    if value is None or not abs(value) <= limits.MAGNITUDE:
        raise InputError("player.not_a_number")
    return value
