"""Runs inside the page's Python, in a quick build alone: put today's core in place of the snapshot's."""

import base64
import shutil
import sys
from pathlib import Path


def lay_over(files: dict[str, str]) -> None:
    for name in [name for name in sys.modules if name.partition(".")[0] == "tallyhill"]:
        del sys.modules[name]
    for compiled in list(Path("/library/tallyhill").rglob("*.pyc")):
        compiled.unlink()
    shutil.rmtree("/source/tallyhill")
    for name, content in files.items():
        for path in (Path("/library", name), Path("/source", name)):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(base64.b64decode(content))
    sys.dont_write_bytecode = True
    sys.path_importer_cache.clear()
