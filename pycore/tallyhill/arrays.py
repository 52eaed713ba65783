"""Names for the arrays that the formulas use, and their order."""

from typing import Any

import numpy as np

Vector = np.ndarray[tuple[int, ...], np.dtype[np.floating[Any]]]
Matrix = np.ndarray[tuple[int, ...], np.dtype[np.floating[Any]]]
Indices = np.ndarray[tuple[int, ...], np.dtype[np.intp]]
Mask = np.ndarray[tuple[int, ...], np.dtype[np.bool_]]


def distinct(values: Vector) -> list[float]:
    """In rising order, and without NaN."""
    return sorted(set(values[~np.isnan(values)].tolist()))


def rising_order(values: Vector) -> Indices:
    """In single precision, so that rounding error cannot order equal values differently on another computer."""
    return np.argsort(values.astype(np.float32), kind="stable")
