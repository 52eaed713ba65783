"""Assemble `dist/index.html`: what is seen comes first in the file, and Python last."""

import base64
import gzip
import hashlib
import html
import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.bundle import bundle, node_script, script_and_style
from tools.notices import notices
from tools.poster import poster
from tools.runtime.pack import pack
from tools.setup import ROOT, WEB, node

PAGE = ROOT / "dist" / "index.html"
LOCALES = ROOT / "pycore" / "tallyhill" / "locales"
OLDEST_BROWSERS = "Chrome 114, Edge 114, Firefox 125, Safari 17"
"""The first with popovers, the newest of the features that `web/src/gate.ts` asks for."""


def build(quick: bool = False) -> Path:
    PAGE.parent.mkdir(exist_ok=True)
    draft = PAGE.with_suffix(".draft")  # a browser may be reading the page
    draft.write_bytes(assemble(quick).encode())
    return draft.replace(PAGE)


def assemble(quick: bool, source_maps: bool = False) -> str:
    form = "--sourcemap=inline" if source_maps else "--minify"
    gated = ['--banner:js=if(document.documentElement.dataset.gate==="open")(function(){', "--footer:js=})()"]
    node()  # which installs what the threads need
    with ThreadPoolExecutor() as meanwhile:
        packing, typesetting = meanwhile.submit(pack, quick), meanwhile.submit(formulas)
        gate = bundle("src/gate.ts", "--minify", "--format=iife", target="es5").decode()
        script, style = script_and_style("src/main.tsx", form, "--format=iife", *gated)
        # The editor is unpacked, and the sandbox's frame made, when they are first needed.
        editor = bundle("src/features/code/editor/main.ts", form, "--format=iife")
        frame = bundle("src/python/worker/frame.ts", "--minify", "--format=iife")
    packed = packing.result()
    opening = json.loads(packed.pop("opening.json"))
    for name, content in (("frame", frame), ("editor", editor)):
        packed[name] = gzip.compress(content, 1 if quick else 9, mtime=0)
    assets = {name: base64.b64encode(content).decode() for name, content in packed.items()}
    parts = {
        "policy": _policy(gate, script, editor.decode(), frame.decode()),
        "gate": gate,
        "fallback": _fallback(),
        "style": style,
        "strings": _embedded(strings()),
        "formulas": _embedded(typesetting.result()),
        "opening": _embedded(opening),
        "poster": poster(opening),
        "script": script,
        "notices": html.escape(notices(), quote=False),
        "assets": "\n".join(
            f'<script type="text/plain" id="asset-{n}">{a}</script>' for n, a in assets.items()
        ),
    }
    template = (WEB / "index.html").read_text(encoding="utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda blank: parts[blank[1]], template)


def script_source(script: str) -> str:
    """How a content security policy names one script."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _policy(*scripts: str) -> str:
    """No source names a host, so nothing can leave the page. Only the page's own scripts may run."""
    allowed = " ".join(map(script_source, scripts))
    return (
        f"default-src 'none'; script-src {allowed} 'wasm-unsafe-eval'; worker-src blob:; "
        "style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'"
    )


def _fallback() -> str:
    """Why the page has not started, for each verdict of the gate. No script can choose a language, so all are given."""
    return "".join(
        f'<p class="{verdict}" lang="{language}"{"" if verdict == "blocked" else " hidden"}>'
        f"{html.escape(str(texts[f'app.gate.{verdict}']).format(browsers=OLDEST_BROWSERS))}</p>"
        for verdict in ("blocked", "old", "open")
        for language, texts in strings().items()
    )


def strings() -> dict[str, dict[str, object]]:
    return {
        folder.name: {
            key: text
            for file in sorted(folder.glob("*.json"))
            for key, text in json.loads(file.read_bytes()).items()
        }
        for folder in sorted(LOCALES.iterdir())
        if folder.is_dir()
    }


def _embedded(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def formulas() -> dict[str, str]:
    return json.loads(subprocess.check_output([node(), node_script("formulas")]))
