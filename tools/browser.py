"""Find or install a Chromium for the tests and benchmarks. Run as a module, it makes sure of one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

SHELL = "chromium-headless-shell"
"""Chromium without its own toolbars, which cost a second of processor time in every new window."""
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


def find(playwright: Playwright, lean: bool = False) -> str | None:
    whole = [playwright.chromium.executable_path, *NAMES]
    candidates = [os.environ.get("TALLYHILL_BROWSER", ""), *([SHELL, *whole] if lean else [*whole, SHELL])]
    return next(filter(None, map(shutil.which, candidates)), None)


def launch(playwright: Playwright, lean: bool = False) -> Browser:
    """The browser as people have it, or with `lean` the one that costs the tests least."""
    path = find(playwright, lean)
    # Without this the shell crashes on an access past WebAssembly's memory, where a browser throws an error.
    checked = ["--js-flags=--wasm-enforce-bounds-checks"] if path == shutil.which(SHELL) else []
    return playwright.chromium.launch(executable_path=path, args=[*QUIET, *checked])


def install() -> None:
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"])
        subprocess.run(
            ["apt-get", "install", "-y", "-qq", "--no-install-recommends", SHELL, "fonts-noto-cjk"]
        )
        if shutil.which(SHELL):
            return
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])


if __name__ == "__main__":
    with sync_playwright() as running:
        if not find(running):
            install()
        if not find(running):
            sys.exit("The tests need Chromium or Chrome: install one, or set TALLYHILL_BROWSER to its path.")
