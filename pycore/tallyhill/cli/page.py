"""`tallyhill` and `tallyhill page`: the page that was built into the package."""

import shutil
import webbrowser
from pathlib import Path

from tallyhill.notes import InputError

PACKAGE = Path(__file__).parent.parent


def open_page() -> None:
    page = _page()
    print(f"Opening {page}")
    if not webbrowser.open(page.as_uri()):
        print("Open that file in a browser. It needs no server.")


def write_page(path: str | Path) -> None:
    try:
        shutil.copyfile(_page(), path)
    except OSError as error:
        raise InputError(
            "bridge.cannot_write", path=str(path), reason=error.strerror or str(error)
        ) from error


def _page() -> Path:
    """An installed package holds the page. A checkout has it in `dist`."""
    for page in (PACKAGE / "index.html", PACKAGE.parent.parent / "dist" / "index.html"):
        if page.exists():
            return page.resolve()
    raise InputError("bridge.not_built")
