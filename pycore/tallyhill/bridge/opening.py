"""The first example and its fits, computed when the page is built so that there is a picture at once."""

from tallyhill import examples, lessons
from tallyhill.data import limits
from tallyhill.scene.document import to_document
from tallyhill.scene.storage import FILE_BYTES
from tallyhill.steps import finish
from tallyhill.strict_json import Json, plain
from tallyhill.views.frame import Frame
from tallyhill.views.pairs import find_pairs
from tallyhill.views.regression import RegressionView


def opening() -> Json:
    scene = examples.load(examples.NAMES[0])
    pairs = finish(find_pairs(scene))
    model = pairs.found.model
    return plain(
        {
            "examples": examples.NAMES,
            "lessons": lessons.load_all(),
            "limits": {
                "rows": limits.ROWS,
                "columns": limits.COLUMNS,
                "levels": limits.LEVELS,
                "bytes": limits.BYTES,
                "scene_bytes": FILE_BYTES,
            },
            "scene": to_document(scene),
            "regression": RegressionView(scene).draw(Frame(scene.ranges[scene.view.x or ""])),
            "pairs": pairs.draw(),
            "surface": pairs.surface(list(model.names(model.pairs[0]))),
        }
    )
