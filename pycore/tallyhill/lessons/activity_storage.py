"""An activity as a file, inside a saved page, and as the fragment of a link."""

import re

from tallyhill.lessons.activity import FILE_BYTES, FORMAT, Activity
from tallyhill.lessons.activity_reader import from_document
from tallyhill.notes import InputError
from tallyhill.scene import storage
from tallyhill.scene.document import from_document as scene_from
from tallyhill.strict_json import from_json


def to_file(activity: Activity) -> bytes:
    """A step to a line, and then the tables. Raises `InputError` for what could not be read back."""
    checked = from_document(activity)
    head = storage.compact({key: value for key, value in checked.items() if key not in ("steps", "scenes")})
    steps = ",\n".join(map(storage.compact, checked["steps"]))
    scenes = b",".join(storage.to_file(scene_from(scene)) for scene in checked["scenes"])
    content = f'{head[:-1]},"steps":[\n{steps}\n],"scenes":[\n'.encode() + scenes + b"]}\n"
    _check_size(content)
    return content


def from_file(content: bytes) -> Activity:
    _check_size(content)
    return from_document(from_json(content, "activity.damaged_file"))


def _check_size(content: bytes) -> None:
    if len(content) > FILE_BYTES:
        raise InputError("activity.too_large", most=FILE_BYTES // 1_000_000)


def from_page(content: bytes) -> Activity | None:
    """None if the page was saved with a scene alone."""
    document = storage.opening_of(content).get("activity")
    return None if document is None else from_document(document)


def found_in(content: bytes) -> Activity | None:
    """The activity that a file or a saved page holds. None for any other file, such as a scene or a table."""
    if storage.is_page(content):
        return from_page(content)
    if not storage.is_scene_file(content) or FORMAT.encode() not in content:
        return None
    # A file that is cut short cannot be parsed, but still begins with its format.
    if re.match(rb'[^{]*\{\s*"format"\s*:\s*"' + FORMAT.encode() + b'"', content[:200]):
        return from_file(content)
    return from_file(content) if storage.parsed(content).get("format") == FORMAT else None


def to_link(activity: Activity) -> str | None:
    """What follows `#activity=`. None if the activity is too large for a link."""
    return storage.packed(to_file(activity))


def from_link(text: str) -> Activity:
    return from_file(storage.unpacked(text))
