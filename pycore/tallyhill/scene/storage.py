"""A scene as a file, inside a saved page, and as the fragment of a link."""

import base64
import json
import re
import zlib
from typing import Any

from tallyhill.data import limits
from tallyhill.notes import InputError
from tallyhill.scene.document import from_document, to_document
from tallyhill.scene.model import Scene
from tallyhill.strict_json import Json, from_json, plain

LONGEST_LINK = 8000
"""Characters. Mail programs and course sites cut longer ones."""
_MOST_IN_A_LINK = 2_000_000
"""Bytes, once unpacked."""
FILE_BYTES = 5 * limits.BYTES
"""A number can be longer here than in the table that it came from."""


def to_file(scene: Scene) -> bytes:
    document: Json = {**to_document(scene)}
    texts = []
    for column in document.pop("columns"):
        column.pop("natural", None)
        cells = ("null" if v != v else repr(v).removesuffix(".0") for v in column.pop("values").tolist())
        texts.append(f'{compact(column)[:-1]},"values":[{",".join(cells)}]}}')
    return (compact(document)[:-1] + ',"columns":[\n' + ",\n".join(texts) + "\n]}\n").encode()


def compact(value: Any) -> str:
    return json.dumps(plain(value), ensure_ascii=False, separators=(",", ":"))


def is_scene_file(content: bytes) -> bool:
    return content[:64].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def is_page(content: bytes) -> bool:
    return bool(re.match(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html)", content[:200], re.IGNORECASE))


def from_page(content: bytes) -> Scene:
    return from_document(opening_of(content).get("scene"))


def opening_of(content: bytes) -> Json:
    """The page's script spells the same tag, but with no JSON after it. Nothing in the page is run."""
    found = re.search(rb'<script type="application/json" id="opening">(\{"[^<]*)', content)
    if not found:
        raise InputError("scene.not_a_saved_page")
    return dict(parsed(found[1]))


def from_file(content: bytes) -> Scene:
    return from_document(parsed(content))


def parsed(content: bytes) -> Any:
    limits.check_bytes(len(content), FILE_BYTES)
    return from_json(content, "scene.damaged_file")


def to_link(scene: Scene) -> str | None:
    """None if the scene is too large for a link."""
    if 2 * len(scene.table) * len(scene.table.columns) > _MOST_IN_A_LINK / 20:
        return None
    return packed(to_file(scene))


def packed(content: bytes) -> str | None:
    """A file as text for a link, if it fits in one."""
    text = base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")
    return text if len(text) <= LONGEST_LINK and len(content) < _MOST_IN_A_LINK else None


def from_link(text: str) -> Scene:
    return from_file(unpacked(text))


def unpacked(text: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(text + "=="), _MOST_IN_A_LINK)
    except (ValueError, zlib.error):
        raise InputError("scene.damaged_link") from None
    if not unpacker.eof:
        raise InputError("scene.link_too_large" if len(content) == _MOST_IN_A_LINK else "scene.damaged_link")
    return content
