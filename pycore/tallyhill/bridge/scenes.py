"""The operations that give the page a scene."""

import numpy as np

from tallyhill import examples
from tallyhill.bridge.request import Request
from tallyhill.bridge.wire import operation
from tallyhill.scene.document import to_document
from tallyhill.scene.model import Scene
from tallyhill.strict_json import Json


def for_page(scene: Scene) -> Json:
    """The scene's document, with each column's values travelling as a block."""
    document = to_document(scene)
    for column in document["columns"]:
        column["values"] = np.ascontiguousarray(column["values"]).data
    return document


@operation
def example(request: Request, name: str) -> Json:
    return for_page(examples.load(name))
