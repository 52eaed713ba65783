"""The page's imports point down its layers, and it keeps its state in one place."""

import re

import pytest

from tests.paths import ROOT

SOURCE = ROOT / "web" / "src"
# A folder may import from its own layer and those under it. `core` holds only the generated types.
LAYERS = [
    "main",
    "app",
    "panels lessons share",
    "state",
    "python worker",
    "scene plot ui text editor",
    "core modules",
]
DEPTH = {folder: depth for depth, layer in enumerate(LAYERS) for folder in layer.split()}
FILES = sorted(SOURCE.rglob("*.ts*"))


def folder_of(path):
    return path.resolve().relative_to(SOURCE.resolve()).parts[0].partition(".")[0]


@pytest.mark.parametrize("folder", sorted({folder_of(path) for path in FILES}))
def test_a_folder_imports_only_from_its_own_layer_or_a_lower_one(folder):
    imported = {
        (path.name, folder_of(path.parent / name))
        for path in FILES
        if folder_of(path) == folder
        for name in re.findall(r'(?:from|import) "(\.[^"]*)"', path.read_text(encoding="utf-8"))
        if "node_modules" not in name
    }
    assert [(name, other) for name, other in imported if DEPTH[other] < DEPTH[folder]] == []


def test_only_the_state_the_worker_and_the_viewers_settings_hold_signals():
    holders = {
        path.relative_to(SOURCE).as_posix()
        for path in FILES
        if re.search(r"\bsignal(<.*>)?\(", path.read_text(encoding="utf-8"))
    }
    assert holders == {"state/state.ts", "python/client.ts", "python/query.ts", "ui/settings.ts"}
