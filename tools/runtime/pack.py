"""Pack Python, NumPy and the core for the page. The work is done again only when its inputs change."""

import gzip
from pathlib import Path

from tools.bundle import bundle, node_script
from tools.setup import CACHE, ROOT, WEB, node, run, wasm_wheels, when_changed

FOLDER = CACHE / "runtime"
ASSETS = ("worker", "wasm", "files", "snapshot", "extras")


def pack(quick: bool) -> Path:
    """The folder that holds `opening.json` and the assets. `quick` makes them larger, in less time."""
    sources = [
        ROOT / "pycore",
        ROOT / "tools" / "runtime",
        WEB / "runtime",
        WEB / "src" / "python" / "worker",
    ]
    inputs = [path for folder in sources for path in sorted(folder.rglob("*")) if _is_input(path)]
    level = "3" if quick else "19"
    when_changed(FOLDER / ".packed", [*inputs, WEB / "package-lock.json"], lambda: _pack(level), level)
    return FOLDER


def _is_input(path: Path) -> bool:
    """Strings are not among them: in the page, Python gives only their keys."""
    return path.is_file() and path.suffix != ".pyc" and "locales" not in path.parts[-3:]


def _pack(level: str) -> None:
    print("Packing Python for the page…", flush=True)
    wasm_wheels()
    FOLDER.mkdir(parents=True, exist_ok=True)
    run(node(), node_script("pack"), FOLDER, level)
    # Pyodide refuses a classic worker, where it could not import its parts. Here they are bundled already.
    classic = ["--format=iife", "--banner:js='use strict';self.importScripts=undefined;"]
    worker = bundle("src/python/worker/main.ts", *classic, "--minify", "--external:node:*", "--external:ws")
    (FOLDER / "worker").write_bytes(gzip.compress(worker, mtime=0))
