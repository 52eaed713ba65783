"""Questions put to the core as the page puts them. Each question and reply is held to its declaration."""

import json
from dataclasses import replace
from functools import cache

import numpy as np
from pydantic import TypeAdapter

import tallyhill.page.code.sandbox  # noqa: F401 (importing it offers its operation)
from tallyhill import examples
from tallyhill.data.table import Column, Table
from tallyhill.notes import Note
from tallyhill.page import Bridge
from tallyhill.page.wire import OPERATIONS
from tallyhill.scene.document import to_document
from tallyhill.scene.model import Scene, View
from tallyhill.strict_json import plain
from tools.wire.forms import signature


def example(name, **view):
    scene = examples.load(name)
    return replace(scene, view=replace(scene.view, **view))


def scene_of(counts, view=None, categorical=(), **features):
    """The first feature is x."""
    columns = [
        Column(name, np.array(values, float)) for name, values in {**features, "cases": counts}.items()
    ]
    roles = {name: "categorical" if name in categorical else "feature" for name in features}
    return Scene(Table(tuple(columns)), roles | {"cases": "count"}, View(next(iter(features)), **view or {}))


def said(sent):
    """A note from the wire, in English."""
    if isinstance(sent, list):
        return [said(each) for each in sent]
    return (
        str(Note(sent["key"], **{k: said(v) for k, v in sent["args"].items()}))
        if isinstance(sent, dict)
        else sent
    )


@cache
def declared(op, part):
    return TypeAdapter(signature(OPERATIONS[op])[part])


class Asker:
    def __init__(self):
        self.bridge = Bridge()

    def reply(self, op, scene=None, content=b"", **args):
        """The last reply: a result or a refusal. `content` is block 0."""
        if content:
            args["content"] = {"$bytes": 0}
        declared(op, "args").validate_json(json.dumps(args), strict=True)
        question = {"op": op, "holds": [0], "args": args}
        if scene is not None:
            question["scene"] = plain(to_document(scene))
        self.bridge.receive(0, memoryview(content))
        for text, _ in self.bridge.answer(json.dumps(question)):
            reply = json.loads(text)
            assert "fault" not in reply, reply
            for part in reply.keys() - {"error"}:
                declared(op, part).validate_json(json.dumps(reply[part]), strict=True)
        return reply

    def __call__(self, op, scene=None, **args):
        return self.reply(op, scene, **args)["result"]
