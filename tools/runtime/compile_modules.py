"""Runs inside stock Pyodide: compile the modules that the core can reach, and only those, into /out."""

import ast
import importlib
import importlib.util
import marshal
import pkgutil
import runpy
import shutil
import sys
import zipfile
from collections.abc import Container
from pathlib import Path
from types import CodeType

OUT = Path("/out")
LIBRARY = Path("library")
CORE = Path("/pycore/tallyhill")
MODELS = Path("chardet/models")
# Imported on first use by the core or by its libraries, so importing the core does not reveal them.
LATE = [
    *("numpy.ma", "numpy.rec", "numpy.strings", "numpy._core._methods"),
    *("chardet", "openpyxl", "csv", "gzip", "inspect", "ast", "traceback", "_strptime"),
]
NOT_IN_THE_PAGE = (
    "tallyhill.cli",
    "tallyhill.__main__",
    "tallyhill.data.frames",
    "tallyhill.sklearn",
    "tallyhill.plot",
)
# Beside the modules that the editor promises. NumPy imports these on first use.
FOR_STUDENTS = ["numpy.random", "numpy.polynomial", "numpy.typing", "pprint", "string", "textwrap"]
READS_ITS_TYPES = (".operations", ".sandbox")
DOCUMENTATION = ("numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars")


def import_everything() -> None:
    for wheel in Path("/wheels").glob("*.whl"):
        zipfile.ZipFile(wheel).extractall("/packages")
    sys.path[:0] = ["/packages", str(CORE.parent)]
    sys.dont_write_bytecode = True
    # By their files: `pkgutil.walk_packages` would import the packages that are to be left out.
    paths = (path.relative_to(CORE.parent).with_suffix("") for path in sorted(CORE.rglob("*.py")))
    core = [".".join(path.parts).removesuffix(".__init__") for path in paths]
    for name in LATE + [name for name in core if not name.startswith(NOT_IN_THE_PAGE)]:
        importlib.import_module(name)
    # chardet imports more when it first loads its models.
    sys.modules["chardet"].detect("지역별 방문 건수".encode("cp949"))
    for codec in pkgutil.iter_modules(sys.modules["encodings"].__path__):
        if codec.name not in ("mbcs", "oem", "_win_cp_codecs"):  # these exist on Windows alone
            importlib.import_module(f"encodings.{codec.name}")


def write(path: Path, content: bytes) -> None:
    (OUT / path).parent.mkdir(parents=True, exist_ok=True)
    (OUT / path).write_bytes(content)


def without_line_numbers(code: CodeType) -> CodeType:
    constants = (
        without_line_numbers(item) if isinstance(item, CodeType) else item for item in code.co_consts
    )
    units = len(code.co_code) // 2
    # Each byte of the table says "no location" for up to eight code units.
    table = bytes(0xF8 | min(7, units - start - 1) for start in range(0, units, 8))
    return code.replace(co_consts=tuple(constants), co_linetable=table)


def without_annotations(source: str) -> ast.Module:
    """Python compiles each function's annotations into a second function."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tree


def compile_loaded_modules(skipped: Container[str] = ()) -> set[str]:
    loaded = set(sys.modules)
    for module in [module for name, module in sys.modules.items() if name not in skipped]:
        spec = getattr(module, "__spec__", None)
        if spec is None or not spec.has_location:
            continue
        parts = spec.name.split(".")
        if spec.origin.endswith(".so"):
            write(LIBRARY.joinpath(*parts[:-1], Path(spec.origin).name), Path(spec.origin).read_bytes())
            continue
        path = LIBRARY.joinpath(*parts, *(["__init__"] if spec.submodule_search_locations else []))
        source, is_core = spec.loader.get_source(spec.name), parts[0] == "tallyhill"
        # The page shows the core's source, docstrings and all. It is kept apart so that imports pass it by.
        shown = Path("source", path.relative_to(LIBRARY)).with_suffix(".py")
        kept: str | ast.Module = "" if spec.name in DOCUMENTATION else source
        if is_core and not spec.name.endswith(READS_ITS_TYPES):
            kept = without_annotations(source)
        code = compile(kept, f"/{shown}", "exec", dont_inherit=True, optimize=0 if is_core else 2)
        dumped = marshal.dumps(without_line_numbers(code))
        write(path.with_suffix(".pyc"), importlib.util.MAGIC_NUMBER + bytes(12) + dumped)
        if is_core:
            write(shown, source.encode())
    return loaded


def compile_for_students() -> None:
    """Called once the rest has been collected. What it adds is unpacked only in the sandbox."""
    for name in [*sys.modules["tallyhill.student.running"].MODULES, *FOR_STUDENTS]:
        importlib.import_module(name)
    compile_loaded_modules(skipped=compiled)


import_everything()
compiled = compile_loaded_modules()
runpy.run_path("/runtime/chardet_models.py")["write_models"](
    Path("/packages", MODELS), OUT / LIBRARY / MODELS
)
shutil.copytree(
    CORE,
    OUT / LIBRARY / CORE.name,
    dirs_exist_ok=True,
    ignore=shutil.ignore_patterns("*.py", "__pycache__", "locales"),
)
