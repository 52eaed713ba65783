"""What a file that a user opens turns out to be: an activity, a scene or a table."""

from dataclasses import dataclass, field

from tallyhill.data.reader import Options, Reading, read_table
from tallyhill.lessons import activity_storage
from tallyhill.lessons.activity import Activity
from tallyhill.notes import Note
from tallyhill.scene import storage
from tallyhill.scene.guess import guess_scene
from tallyhill.scene.model import Scene


@dataclass(frozen=True)
class SceneInFile:
    scene: Scene
    notes: list[Note] = field(default_factory=list)
    reading: Reading | None = None
    """How a table was read. None for a stored scene."""


def read_file(content: bytes, name: str, options: Options) -> Activity | SceneInFile:
    if activity := activity_storage.found_in(content):
        return activity
    if storage.is_scene_file(content):
        return SceneInFile(storage.from_file(content))
    if storage.is_page(content):
        return SceneInFile(storage.from_page(content))
    reading = read_table(content, options)
    scene, notes = guess_scene(reading.table, name, reading.doubts)
    return SceneInFile(scene, [*notes, *reading.notes], reading)
