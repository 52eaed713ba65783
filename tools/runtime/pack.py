"""Pack Python, NumPy and the core for the page. The work is done again only when its inputs change.

A quick build keeps its snapshot while the core changes, and its worker imports today's core afresh.
"""

import base64
import gzip
import json
import os
import re
import subprocess
import sys
from pathlib import Path

from tools.bundle import bundle, node_script
from tools.setup import CACHE, ROOT, WEB, node, python_environment, run, wasm_wheels, when_changed

CORE, HERE = ROOT / "pycore", Path(__file__).parent
_PACKED = ("wasm", "numpy", "snapshot", "files", "extras", "opening.json")
_OPENING = "import json; from tallyhill.page.opening import opening; print(json.dumps(opening()))"


def pack(quick: bool) -> dict[str, bytes]:
    """The assets, in the order of the page, and `opening.json`."""
    folder, core = CACHE / ("quick" if quick else "runtime"), _files(CORE)
    makers = [path for path in _files(HERE) if path.name not in ("pack.py", "overlay.py")]
    makers += [WEB / "runtime" / "pack.ts", WEB / "package-lock.json"]
    makers += [WEB / "src/python/worker" / name for name in ("assets.ts", "boot.ts")]
    if quick:
        # The page has only the modules that the core imported at the time, so a further one needs a new snapshot.
        listed = folder / "libraries"
        if not listed.exists() or not _libraries() <= set(listed.read_text().split()):
            (folder / ".packed").unlink(missing_ok=True)
        when_changed(folder / ".packed", makers, lambda: _snapshot(folder, 3))
        when_changed(folder / ".opened", [*core, folder / "snapshot"], lambda: _open_natively(folder))
    else:
        when_changed(folder / ".packed", [*makers, *core], lambda: _snapshot(folder, 19))
    packed = {name: (folder / name).read_bytes() for name in _PACKED}
    worker = _worker(_overlay(core) if quick else None)
    return {"worker": gzip.compress(worker, 1 if quick else 9, mtime=0), **packed}


def _files(folder: Path) -> list[Path]:
    """Strings are not among them: in the page, Python gives only their keys."""
    found = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.suffix != ".pyc")
    return [path for path in found if "locales" not in path.relative_to(folder).parts]


def _libraries() -> set[str]:
    source = "\n".join(path.read_text(encoding="utf-8") for path in CORE.rglob("*.py"))
    statements = re.findall(r"^ *(?:from ([\w.]+) import |import ([\w.]+))", source, re.MULTILINE)
    return {a or b for a, b in statements if not (a or b).startswith("tallyhill")}


def _snapshot(folder: Path, level: int) -> None:
    print("Packing Python for the page…", flush=True)
    wasm_wheels()
    folder.mkdir(parents=True, exist_ok=True)
    run(node(), node_script("pack"), folder, str(level))
    (folder / "libraries").write_text(" ".join(_libraries()))


def _open_natively(folder: Path) -> None:
    environment = {**os.environ, "PYTHONPATH": str(CORE)}
    done = subprocess.run([python_environment(), "-c", _OPENING], env=environment, stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit("Could not fit the first example.")
    (folder / "opening.json").write_bytes(done.stdout)


def _overlay(core: list[Path]) -> str:
    files = {path.relative_to(CORE).as_posix(): base64.b64encode(path.read_bytes()).decode() for path in core}
    return f"{(HERE / 'overlay.py').read_text(encoding='utf-8')}\nlay_over({files})"


def _worker(overlay: str | None) -> bytes:
    # Pyodide refuses a classic worker, where it could not import its parts. Here they are bundled already.
    classic = ["--format=iife", "--banner:js='use strict';self.importScripts=undefined;"]
    flags = [
        "--minify",
        "--external:node:*",
        "--external:ws",
        *([] if overlay else ["--define:OVERLAY=null"]),
    ]
    script = bundle("src/python/worker/main.ts", *classic, *flags)
    return script + f"var OVERLAY={json.dumps(overlay)};".encode() if overlay else script
