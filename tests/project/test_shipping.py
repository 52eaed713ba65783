"""What the package says of its contents, and how its page reaches a browser."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
import webbrowser
from pathlib import Path

import chardet
import pytest

from tallyhill.cli import page
from tests.paths import ROOT
from tools.notices import notices
from tools.runtime.chardet_models import write_models


@pytest.mark.parametrize(
    "name", ["Emscripten", "musl", "libffi", "libmpdec", "Expat", "HACL", "bzip2", "Zstandard"]
)
def test_what_is_linked_into_python_has_its_licence_text(name):
    text = " ".join(notices().split(f"===== {name} =====")[1].split("\n===== ")[0].split())
    assert "copyright" in text.lower() and "AS IS" in text
    assert re.search("Permission is hereby granted|Redistribution and use", text)


def test_the_licence_expression_names_every_bundled_packages():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["license"].split(" AND ")
    packages = json.loads((ROOT / "web" / "package-lock.json").read_bytes())["packages"]
    bundled = [package["license"] for name, package in packages.items() if name and not package.get("dev")]
    assert {part for each in bundled for part in each.split(" AND ")} <= set(declared)


@pytest.mark.parametrize(
    ("folder", "has_snap", "is_copied"),
    [
        ("home/.local/lib", True, True),
        ("opt/lib", True, True),
        ("home/course/.venv", True, False),
        ("home/.local/lib", False, False),
    ],
)
def test_a_snap_browser_is_given_a_page_that_it_may_read(tmp_path, monkeypatch, folder, has_snap, is_copied):
    package, home, opened = tmp_path / folder, tmp_path / "home", []
    package.mkdir(parents=True)
    (package / "index.html").write_text("the page")
    (home / "snap" / ("browser" if has_snap else "editor")).mkdir(parents=True)
    monkeypatch.setattr(page, "SNAP_BROWSERS", ("browser",))
    monkeypatch.setattr(page, "PACKAGE", package)
    monkeypatch.setattr(Path, "home", lambda: home)
    monkeypatch.setattr(webbrowser, "open", opened.append)
    page.open_page()
    expected = home / "tallyhill-page.html" if is_copied else package / "index.html"
    assert opened == [expected.as_uri()] and expected.read_text() == "the page"


_DETECT = """
import json, sys
sys.path[:0] = sys.argv[1:]
import chardet
from tallyhill.data.reader.sources import ENCODINGS
found = (chardet.detect(bytes.fromhex(line), include_encodings=ENCODINGS) for line in sys.stdin)
print(json.dumps([[each["encoding"], each["confidence"]] for each in found]))
"""


@pytest.mark.slow
def test_the_pages_share_of_chardets_models_detects_as_all_of_them_do(tmp_path):
    whole = Path(chardet.__file__).parent
    shutil.copytree(whole, tmp_path / "chardet")
    write_models(whole / "models", tmp_path / "chardet" / "models")
    assert (tmp_path / "chardet/models/models.bin").stat().st_size < (
        whole / "models/models.bin"
    ).stat().st_size / 4
    korean = list(json.loads((ROOT / "pycore/tallyhill/locales/ko/labels.json").read_bytes()).values())
    western = ["Größe", "année", "niño", "São João", "Århus", "€", "µg/m³", "città", "Ærø", "Zürich – Genève"]
    files = [
        f"{word},n\n1,2\n3,4\n".encode(encoding, "replace").hex()
        for words, legacy in ((korean, "cp949"), (western, "cp1252"))
        for word in words
        for encoding in (legacy, "utf-8", "utf-16-le")
    ]

    def detected(*paths):
        command = [sys.executable, "-W", "error", "-c", _DETECT, *paths, ROOT / "pycore"]
        return json.loads(subprocess.check_output(command, input="\n".join(files), text=True))

    assert detected(tmp_path) == detected()
