"""Numbers as text, where a note's three significant digits would not do."""

import math
from collections.abc import Callable, Sequence
from decimal import ROUND_HALF_UP, Decimal

from tallyhill.special import capped_exp

_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LONGEST = 1e9
"""Beyond this a number is written with an exponent."""
_SMALLEST = 1e-6
"""And so is a probability below this."""
_LEAST_PERCENT = 0.001


def in_full(value: float) -> str:
    """With every digit that it has, and a true minus sign."""
    if abs(value) < _LONGEST:
        return f"{value + 0.0:,.15g}".replace("-", "−")
    digits, exponent = f"{value:.14e}".split("e")
    return f"{digits.rstrip('0').rstrip('.')}e{int(exponent)}".replace("-", "−")


def significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def confirmed(values: Sequence[float], sum_up: Callable[[Sequence[float]], float]) -> list[float]:
    """Rounded no further than lets a calculator reach their result, to its three significant digits."""
    for digits in range(3, 16):
        shown = [significant(value, digits) for value in values]
        if significant(sum_up(shown), 3) == significant(sum_up(values), 3):
            break
    return shown


def to_hundredths(value: float) -> str:
    """A half is rounded up, as in the page's tables."""
    return f"{Decimal(str(value)).quantize(Decimal('0.01'), ROUND_HALF_UP):,}"


def p_in_words(p: float) -> str:
    return "p\u00a0<\u00a00.0001" if p < 1e-4 else f"p\u00a0=\u00a0{p:.3g}"


def to_a_decimal(value: float) -> str:
    """One decimal, or two significant digits where that would say too little or too much."""
    return f"{value:,.1f}".replace("-", "−") if 1 <= abs(value) < _LONGEST else in_full(significant(value, 2))


def probability_from(log: float) -> str:
    """Two significant digits of exp(log), however small it is. Near 1, two of its distance from 1."""
    if log < -1 / _SMALLEST:
        return f"exp({to_a_decimal(log)})"
    if log < math.log(_SMALLEST):
        exponent, fraction = divmod(log / math.log(10), 1)
        digits, carried = f"{10**fraction:.1e}".split("e")
        return f"{digits} × 10{str(int(exponent) + int(carried)).translate(_RAISED)}"
    probability = capped_exp(log)
    shown = 1 - significant(1 - probability, 2) if 0.99 < probability < 1 else significant(probability, 2)
    return f"{shown:,.8f}".rstrip("0").rstrip(".")


def percent_from_one(ratio: float) -> float | str:
    """How far a ratio is from 1. A change too small to matter is not spelled out."""
    percent = significant(100 * abs(ratio - 1), 2 if ratio < 2 else 3)
    return percent if percent >= _LEAST_PERCENT else f"<\u00a0{_LEAST_PERCENT}"
