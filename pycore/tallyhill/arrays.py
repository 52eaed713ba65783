"""Names for the arrays that the formulas use."""

from typing import Any

import numpy as np

Vector = np.ndarray[tuple[int, ...], np.dtype[np.floating[Any]]]
Matrix = np.ndarray[tuple[int, ...], np.dtype[np.floating[Any]]]
Indices = np.ndarray[tuple[int, ...], np.dtype[np.intp]]
Mask = np.ndarray[tuple[int, ...], np.dtype[np.bool_]]
