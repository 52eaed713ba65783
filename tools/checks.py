"""Every check, the quick ones first."""

import os
import shutil
import sys

from tools.setup import WEB, node, python_environment, run


def run_all(pytest_arguments: list[str]) -> None:
    python, packages = python_environment(), WEB / "node_modules"
    run(python, "-m", "ruff", "check")
    run(python, "-m", "ruff", "format", "--check")
    run(python, "-m", "mypy")
    run(node(), packages / "@biomejs/biome/bin/biome", "ci", "--error-on-warnings", cwd=WEB)
    run(node(), packages / "typescript/bin/tsc", cwd=WEB)
    run(python, "-m", "tools.browser")
    # A browser test often waits, so three processes fill two cores. In the files' order, the slow ones start first.
    sharing = ["--numprocesses=3", "--dist=loadfile", "--no-loadscope-reorder"]
    run(python, "-m", "pytest", *sharing, *pytest_arguments)


def run_in_other_browsers() -> None:
    python, folder = python_environment(), "tests/other_browsers"
    screen = [] if "DISPLAY" in os.environ else ["xvfb-run", "-a", "-s", "-screen 0 1400x900x24"]
    if screen and not shutil.which("xvfb-run"):
        sys.exit("WebKitGTK needs a screen: on Debian, run `apt install xvfb`.")
    run(python, "-m", "pip", "install", "-q", "-r", f"{folder}/requirements.txt")
    run(*screen, python, "-m", "pytest", "--tb=short", folder)
