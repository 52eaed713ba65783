"""Runs inside the page's Python just before its memory is snapshotted. The last line is the value given back."""

import gc
import json
import sys

from tallyhill.page.opening import opening

report = {
    "opening": opening(),
    "imported": [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())],
}
libraries = [path for path in report["imported"] if path.endswith(".so")]
if len(libraries) != 2:
    raise RuntimeError(f"Only NumPy's two linked libraries may be imported with the core, not {libraries}")
gc.collect()
gc.freeze()
json.dumps(report)
