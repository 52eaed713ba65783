"""Find or install what the build and the checks need. Each step is skipped while its inputs are unchanged."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WEB = ROOT / "web"
CACHE = ROOT / ".cache"


def run(*command: str | Path, cwd: Path = ROOT) -> None:
    status = subprocess.run(command, cwd=cwd).returncode
    if status:
        sys.exit(f"Failed with status {status}: {' '.join(map(str, command))}")


def when_changed(stamp: Path, inputs: list[Path], step: Callable[[], None]) -> None:
    digest = hashlib.sha256(b"".join(path.name.encode() + path.read_bytes() for path in inputs)).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        stamp.unlink(missing_ok=True)
        step()
        stamp.write_text(digest)


@cache
def node(folder: Path = WEB) -> str:
    """Node, with the folder's packages installed."""
    program, npm = shutil.which("node"), shutil.which("npm")
    version = subprocess.check_output([program, "--version"], text=True) if program else "v0"
    if not program or not npm or int(version[1:].split(".")[0]) < 20:
        sys.exit("Building the page needs Node 20 or later, with npm: get it from https://nodejs.org/.")
    when_changed(
        folder / "node_modules" / ".installed",
        [folder / "package-lock.json"],
        lambda: run(npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder),
    )
    return program


def wasm_wheels() -> Path:
    """The folder of the wheels that go inside the page."""
    folder, pins = CACHE / "wheels", ROOT / "tools" / "runtime" / "requirements.txt"

    def download() -> None:
        shutil.rmtree(folder, ignore_errors=True)
        has_pip = subprocess.run([sys.executable, "-m", "pip", "-V"], capture_output=True).returncode == 0
        target = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--only-binary=:all:"]
        python = sys.executable if has_pip else python_environment()
        run(python, "-m", "pip", "download", "-q", "--no-deps", *target, "-r", pins, "-d", folder)

    when_changed(folder / ".downloaded", [pins], download)
    return folder


def python_environment() -> Path:
    """The Python of `.venv`, which has the tools of the tests and benchmarks."""
    folder, pins = ROOT / ".venv", ROOT / "tools" / "requirements.txt"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def install() -> None:
        if subprocess.run([sys.executable, "-m", "venv", folder]).returncode:
            sys.exit("Python's venv module is missing: on Debian or Ubuntu, run `apt install python3-venv`.")
        run(python, "-m", "pip", "install", "-q", "-r", pins)

    when_changed(folder / ".installed", [pins], install)
    return python
