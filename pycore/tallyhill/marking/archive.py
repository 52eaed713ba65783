"""The files in the zip that a course site gives. Nothing is written to disk."""

import io
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, TypedDict

from tallyhill.data import limits
from tallyhill.notes import InputError, Note

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

ENTRIES = 10_000
UNPACKED_BYTES = 100_000_000
_ENTRY_SIGNATURE = b"PK\x01\x02"
_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800
"""Bits of an entry's flags."""
_STORED, _DEFLATED = 0, 8
"""The methods that zipfile unpacks no further than it is asked to."""


class Member(TypedDict):
    file: str
    content: bytes
    time: float
    """When it was saved, in seconds since 1970."""


class Unread(TypedDict):
    file: str
    why: Note


class Unpacked(TypedDict):
    files: list[Member]
    unread: list[Unread]


def is_zip(name: str) -> bool:
    """By its name, since a workbook and a Word document begin with the same bytes."""
    return name.lower().endswith(".zip")


def is_hidden(path_parts: Iterable[str]) -> bool:
    return any(part.startswith(".") or part == "__MACOSX" for part in path_parts)


def unpack(content: bytes) -> Unpacked:
    """Hidden files are passed over. One that cannot be read is named, and the rest still are."""
    found: Unpacked = {"files": [], "unread": []}
    with _opened(content) as archive:
        named = sorted(((_name_of(entry), entry) for entry in archive.infolist()), key=lambda each: each[0])
        for name, entry in named:
            if name.endswith("/") or is_hidden(name.split("/")):
                continue
            try:
                saved = time.mktime((*entry.date_time, 0, 0, -1))
                found["files"].append({"file": name, "content": _content_of(archive, entry), "time": saved})
            except InputError as refusal:
                found["unread"].append({"file": name, "why": refusal.note})
    if not found["files"] and not found["unread"]:
        raise InputError("marks.zip_empty")
    return found


def _opened(content: bytes) -> "ZipFile":
    import zipfile

    limits.check_bytes(len(content))
    # Counted before zipfile reads the list, which for a million entries would take a minute in the page.
    if content.count(_ENTRY_SIGNATURE) > ENTRIES:
        raise InputError("marks.zip_too_many", most=ENTRIES)
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise InputError("marks.zip_damaged") from None
    if sum(entry.file_size for entry in archive.infolist()) > UNPACKED_BYTES:
        raise InputError("marks.zip_too_large", most=UNPACKED_BYTES // 1_000_000)
    if any(entry.flag_bits & _ENCRYPTED for entry in archive.infolist()):
        raise InputError("marks.zip_encrypted")
    return archive


def _name_of(entry: "ZipInfo") -> str:
    """macOS writes UTF-8 and Korean Windows EUC-KR without saying so, and zipfile takes both for code page 437."""
    name = entry.filename
    if not entry.flag_bits & _NAMED_IN_UTF_8:
        for encoding in ("utf_8", "euc_kr"):
            with suppress(UnicodeError):
                name = entry.filename.encode("cp437").decode(encoding)
                break
    return name.replace("\\", "/").removeprefix("./")


def _content_of(archive: "ZipFile", entry: "ZipInfo") -> bytes:
    if is_zip(entry.filename):
        raise InputError("marks.zip_nested")
    if entry.compress_type not in (_STORED, _DEFLATED):
        raise InputError("marks.zip_method")
    try:
        with archive.open(entry) as file:
            # Asked for all, zipfile would unpack far past a size that is declared falsely.
            return file.read(entry.file_size + 1)
    except MemoryError:
        raise
    except Exception:  # zipfile lets the errors of zlib, struct and the stream through
        raise InputError("marks.damaged_file") from None
