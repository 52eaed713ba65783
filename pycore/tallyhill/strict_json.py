"""Results as strict JSON: arrays become lists, and what is undefined becomes null."""

import math
from typing import Any

import numpy as np

from tallyhill.notes import Note

Json = dict[str, Any]


def plain(value: Any) -> Any:
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist() if np.isfinite(value).all() else plain(value.tolist())
    if isinstance(value, Note):
        return {"key": value.key, "args": plain(value.args)}
    return value
