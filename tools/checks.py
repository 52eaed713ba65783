"""The checks: the quick ones, which need no build and no browser, and the whole suite."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools import page
from tools.setup import ROOT, WEB, node, python_environment, run, wasm_wheels

Command = tuple[Path, list[str | Path]]
"""The folder in which it runs, and its words."""


def _without_pytest() -> list[Command]:
    python, packages = python_environment(), WEB / "node_modules"
    return [
        (ROOT, [python, "-m", "mypy"]),
        (WEB, [node(), packages / "vitest/vitest.mjs", "run"]),
        (ROOT, [python, "-m", "ruff", "check"]),
        (ROOT, [python, "-m", "ruff", "format", "--check"]),
        (ROOT / "pycore", [python.with_name("lint-imports"), ROOT / "pyproject.toml"]),
        (WEB, [node(), packages / "@biomejs/biome/bin/biome", "ci", "--error-on-warnings"]),
        (WEB, [node(), packages / "typescript/bin/tsc"]),
    ]


def _passes(command: Command) -> bool:
    """Checks run side by side, so each one's output is held back, and shown only if it fails."""
    folder, words = command
    done = subprocess.run(words, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    name = " ".join(Path(word).name for word in words if word not in ("-m", node(), python_environment()))
    print(f"{done.stdout.decode(errors='replace')}FAILED" if done.returncode else "passed", name, flush=True)
    return done.returncode == 0


def _run_side_by_side(commands: list[Command]) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        if not all(list(pool.map(_passes, commands))):
            sys.exit("Some checks failed.")


def run_quick() -> None:
    tests = ["pytest", "-q", "-mnot slow", "tests/core", "tests/project"]
    _run_side_by_side([(ROOT, [python_environment(), "-m", *tests]), *_without_pytest()])


def run_all(pytest_arguments: list[str]) -> None:
    node()
    wasm_wheels()  # these two install what both threads need
    with ThreadPoolExecutor() as meanwhile:
        building = meanwhile.submit(page.build)
        _run_side_by_side(_without_pytest())
        run(python_environment(), "-m", "tools.browser")
        building.result()
    # A browser test often waits, so three processes fill two cores. In the files' order, the slow ones start first.
    sharing = ["--numprocesses=3", "--dist=loadfile", "--no-loadscope-reorder"]
    run(python_environment(), "-m", "pytest", *sharing, "-mnot exhaustive", *pytest_arguments)


def run_in_other_browsers() -> None:
    python, folder = python_environment(), "tests/other_browsers"
    screen = [] if "DISPLAY" in os.environ else ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24"]
    if screen and not shutil.which("xvfb-run"):
        sys.exit("WebKitGTK needs a screen: on Debian, run `apt install xvfb`.")
    run(python, "-m", "pip", "install", "-q", "-r", f"{folder}/requirements.txt")
    run(*screen, python, "-m", "pytest", "--tb=short", folder)
