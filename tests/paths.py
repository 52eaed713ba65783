"""Where the tests find their data."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"


PAGE = ROOT / "dist" / "index.html"


def reference(relative):
    """A file of the reference data: the shipped copy, or else the one beside the clone, or else a skip."""
    for folder in (DATA, ROOT.parent / "shared" / "data"):
        if (folder / relative).exists():
            return folder / relative
    pytest.skip(f"{relative} may not be shipped, and there is no copy beside the clone")
