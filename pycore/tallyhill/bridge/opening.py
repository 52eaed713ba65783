"""The first example and its fits, computed when the page is built so that there is a picture at once."""

from tallyhill import examples
from tallyhill.bridge.request import Memory, Request
from tallyhill.scene.document import to_document
from tallyhill.strict_json import Json, plain
from tallyhill.views.frame import Frame


def opening() -> Json:
    scene = examples.load(examples.NAMES[0])
    document = plain(to_document(scene))
    request = Request(document, document, Memory())
    search = request.pairs()
    while True:
        try:
            next(search)
        except StopIteration as done:
            found = done.value
            break
    pairs = found.draw()
    first = next(cell for cell in pairs["cells"] if cell["order"] == 1)
    return plain(
        {
            "examples": examples.NAMES,
            "scene": document,
            "regression": request.regression().draw(Frame(scene.ranges[scene.view.x or ""])),
            "pairs": pairs,
            "surface": found.surface(*(pairs["features"][i] for i in first["pair"])),
        }
    )
