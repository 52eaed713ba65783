"""The layout of the source, beyond what import-linter holds."""

import re
import sys
from collections import Counter

import grimp

from tests.paths import ROOT

MOST_FILES = 20


def test_no_folder_has_more_than_twenty_source_files():
    files = [*(ROOT / "pycore").rglob("*.py"), *(ROOT / "web" / "src").rglob("*.ts*")]
    sizes = Counter(file.parent for file in files if ".test." not in file.name)
    assert {folder: n for folder, n in sizes.items() if n > MOST_FILES} == {}


def test_the_core_needs_no_other_library():
    graph = grimp.build_graph("tallyhill", include_external_packages=True, cache_dir=None)
    libraries = {module.partition(".")[0] for module in graph.modules} - {
        "tallyhill",
        *sys.stdlib_module_names,
    }
    assert libraries == {"numpy", "chardet", "openpyxl", "narwhals", "matplotlib", "sklearn"}


def test_every_file_that_the_architecture_page_names_exists():
    text = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    paths = re.findall(r"`([\w.]+/[\w./]+)`", text)
    roots = (ROOT, ROOT / "web" / "src", ROOT / "pycore" / "tallyhill")
    assert len(paths) > 20
    assert [path for path in paths if not any((root / path).exists() for root in roots)] == []
