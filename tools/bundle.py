"""esbuild, for the page's scripts and styles and for the build's own steps under Node."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.setup import WEB, node


def bundle(entry: str, *flags: str, target: str = "es2022") -> bytes:
    command = [node(), "node_modules/esbuild/bin/esbuild", entry, "--bundle", "--log-level=error", *flags]
    done = subprocess.run(
        [*command, f"--target={target}", "--legal-comments=none"], cwd=WEB, capture_output=True
    )
    if done.returncode:
        errors = done.stderr.decode().partition("node:child_process")[
            0
        ]  # the rest is its launcher's traceback
        sys.exit(f"{errors}Could not bundle web/{entry}.")
    return done.stdout


def script_and_style(entry: str, *flags: str) -> tuple[str, str]:
    """The script, and the CSS that its modules import, in the order in which they import it."""
    with TemporaryDirectory() as folder:
        script = Path(folder, "page.js")
        bundle(entry, *flags, f"--outfile={script}")
        return script.read_bytes().decode(), script.with_suffix(".css").read_bytes().decode()


def node_script(name: str) -> Path:
    """`web/runtime/NAME.ts`, made ready for Node in a folder from which it finds its packages."""
    script = WEB / "node_modules" / ".cache" / f"{name}.mjs"
    script.parent.mkdir(exist_ok=True)
    draft = script.with_suffix(f".{os.getpid()}")  # the build and the unit tests may both be running it
    draft.write_bytes(bundle(f"runtime/{name}.ts", "--format=esm", "--platform=node", "--packages=external"))
    return draft.replace(script)
