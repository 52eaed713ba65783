"""The core knows no browser, and the doors depend on the core and never the reverse."""

import ast
import sys

import pytest

from tests.paths import ROOT

CORE = ROOT / "pycore" / "tallyhill"
# A part may import those before it. `cli` also imports the package itself, which offers the API.
ORDER = (
    "arrays notes names steps strict_json special formula data glm ga2m "
    "checks scene examples export lessons marking plot api student"
)
MAY_IMPORT = {part: ORDER.split()[: k + 1] for k, part in enumerate(ORDER.split())} | {
    "bridge": [*(part for part in ORDER.split() if part not in ("plot", "api")), "bridge"],
    "cli": [*ORDER.split(), "bridge", "cli"],
    "showing": [*ORDER.split(), "cli"],
    "sklearn": ORDER.split(),
    "__init__": ["api", "notes", "showing", "sklearn"],
    "__main__": ["cli"],
}
# These files are not in the page.
ALSO_NEEDS = {"data/frames.py": "narwhals", "sklearn.py": "sklearn"} | {
    f"plot/{path.name}": "matplotlib" for path in (CORE / "plot").glob("*.py")
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize("part", sorted({path.relative_to(CORE).parts[0] for path in CORE.rglob("*.py")}))
def test_a_part_imports_only_what_lies_under_it(part):
    for path in [CORE / part] if part.endswith(".py") else (CORE / part).rglob("*.py"):
        for package, *inner in imports(path):
            if package == "tallyhill":
                assert (inner or ["api"])[0] in MAY_IMPORT[part.removesuffix(".py")], (path, inner)
            elif package != ALSO_NEEDS.get(path.relative_to(CORE).as_posix()):
                assert package in {*sys.stdlib_module_names, "numpy", "openpyxl", "chardet"}, path
