"""The licences of everything that the page bundles, gathered from the packages themselves."""

import json
import zipfile
from collections.abc import Iterator
from functools import cache

from tools.setup import ROOT, WEB, wasm_wheels

LICENCE_NAMES = ("LICEN", "COPYING", "AUTHORS")
# Pyodide's package has no licence file, so its notice is kept here. `ws` is used only under Node.
NOT_FROM_PACKAGE = ("pyodide", "ws", "@types/")


@cache
def notices() -> str:
    kept = [(path.stem, path.read_text(encoding="utf-8")) for path in sorted((WEB / "notices").iterdir())]
    sections = [("Tallyhill", (ROOT / "LICENSE").read_text()), *kept, *_npm_packages(), *_wheels()]
    return "\n\n".join(f"===== {name} =====\n\n{text.strip()}" for name, text in sections)


def _npm_packages() -> Iterator[tuple[str, str]]:
    for folder, package in json.loads((WEB / "package-lock.json").read_bytes())["packages"].items():
        name = folder.removeprefix("node_modules/")
        if name and not package.get("dev") and not name.startswith(NOT_FROM_PACKAGE):
            files = [path for path in (WEB / folder).iterdir() if path.name.upper().startswith(LICENCE_NAMES)]
            yield f"{name} {package['version']}", min(files).read_text(encoding="utf-8")


def _wheels() -> Iterator[tuple[str, str]]:
    for path in sorted(wasm_wheels().glob("*.whl")):
        with zipfile.ZipFile(path) as wheel:
            for name in wheel.namelist():
                is_licence = any(word in name.rpartition("/")[2].upper() for word in LICENCE_NAMES)
                if ".dist-info/" in name and is_licence:
                    yield name.replace(".dist-info", ""), wheel.read(name).decode()
