"""The page that was built into the package: opening it, and writing copies of it."""

import shutil
import tempfile
import time
import webbrowser
from pathlib import Path

from tallyhill.notes import InputError

PACKAGE = Path(__file__).parent.parent
SNAP_BROWSERS = ("firefox", "chromium", "brave", "opera", "vivaldi")
_SECONDS_TO_LOAD = 5.0
"""What a browser is given to read one table's page, before the next takes its place."""
_OPENING = b'<script type="application/json" id="opening">'


def open_page() -> None:
    page = _page()
    # Only where it must: Firefox keeps saved work by the file's path, and would not find it from a copy.
    if _has_snap_browser() and not _is_open_to_snaps(page):
        page = Path.home() / "tallyhill-page.html"
        write_page(page)
    _browse(page)


def open_page_with(element: bytes) -> None:
    """Opens a copy that holds the user's data, and that only they can read.

    It has one path whatever the data, as Firefox keeps saved work by the file's path.
    """
    page = Path.home() / ("tallyhill-table.html" if _has_snap_browser() else ".tallyhill/table.html")
    content = _page().read_bytes().replace(_OPENING, element + _OPENING, 1)
    try:
        page.parent.mkdir(mode=0o700, exist_ok=True)
        if page.exists() and 0 <= (age := time.time() - page.stat().st_mtime) < _SECONDS_TO_LOAD:
            time.sleep(_SECONDS_TO_LOAD - age)
        with tempfile.TemporaryDirectory(dir=page.parent) as folder:
            draft = Path(folder, page.name)
            draft.touch(mode=0o600)
            draft.write_bytes(content)
            draft.replace(page)
    except OSError as error:
        raise _cannot_write(page, error) from error
    _browse(page)


def _browse(page: Path) -> None:
    print(f"Opening {page}")
    if not webbrowser.open(page.as_uri()):
        print("Open that file in a browser. It needs no server.")


def write_page(path: str | Path) -> None:
    try:
        shutil.copyfile(_page(), path)
    except OSError as error:
        raise _cannot_write(path, error) from error


def _cannot_write(path: str | Path, error: OSError) -> InputError:
    return InputError("cli.cannot_write", path=str(path), reason=error.strerror or str(error))


def _has_snap_browser() -> bool:
    folders = (Path("/snap/bin"), Path.home() / "snap")
    return any((folder / name).exists() for folder in folders for name in SNAP_BROWSERS)


def _is_open_to_snaps(page: Path) -> bool:
    """A snap may read the home folder, but not the hidden folders at its top, such as `.local`."""
    home = Path.home().resolve()
    return page.is_relative_to(home) and not page.relative_to(home).parts[0].startswith(".")


def _page() -> Path:
    """An installed package holds the page. A checkout has it in `dist`."""
    for page in (PACKAGE / "index.html", PACKAGE.parent.parent / "dist" / "index.html"):
        if page.exists():
            return page.resolve()
    raise InputError("cli.not_built")
