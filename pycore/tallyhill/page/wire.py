"""Requests and replies as text, with columns and files beside them as numbered blocks of bytes."""

import json
from collections.abc import Callable, Generator, Iterator
from dataclasses import is_dataclass
from functools import cache
from typing import Any, TypeVar, get_type_hints

import numpy as np

from tallyhill.notes import InputError, Note
from tallyhill.page.request import Memory, Request
from tallyhill.steps import relayed
from tallyhill.strict_json import Json, plain

Reply = tuple[str, list[bytes]]
Operation = TypeVar("Operation", bound=Callable[..., Any])
OPERATIONS: dict[str, Callable[..., Any]] = {}


def operation(function: Operation) -> Operation:
    """Offer `function(request, **args)` to the page. A generator yields progress and returns its result.

    The page's types are generated from the signature, by `python build.py types`.
    """
    OPERATIONS[function.__name__] = function
    return function


class Bridge:
    def __init__(self) -> None:
        self._blocks: dict[int, memoryview] = {}
        self._memory = Memory()

    def receive(self, number: int, content: memoryview) -> None:
        """A block is sent once, and serves for as long as each request names it in `holds`."""
        self._blocks[number] = content

    def answer(self, text: str) -> Iterator[Reply]:
        """Any number of `progress` replies, then one `result` or `error`. The work is done as they are taken."""
        message = json.loads(text)
        self._blocks = {number: self._blocks[number] for number in message["holds"]}
        return self._replies(message, json.loads(text, object_hook=self._with_blocks))

    def _with_blocks(self, value: Json) -> Any:
        if isinstance(value.get("$numbers"), int) and len(value) == 1:
            return np.frombuffer(self._blocks[value["$numbers"]], dtype=float)
        if isinstance(value.get("$bytes"), int) and len(value) == 1:
            return bytes(self._blocks[value["$bytes"]])
        return value

    def _replies(self, outline: Json, message: Json) -> Iterator[Reply]:
        try:
            request = Request(outline.get("scene", {}), message.get("scene", {}), self._memory)
            function = OPERATIONS[message["op"]]
            result = function(request, **_as_declared(function, message["args"]))
            if isinstance(result, Generator):
                result = yield from relayed(result, lambda progress: _encode({"progress": progress}))
            yield _encode({"result": result})
        except InputError as refusal:
            yield _encode({"error": refusal.note})
        except MemoryError:
            raise  # the worker is replaced
        except Exception as fault:
            yield _encode({"error": Note("python.fault", detail=repr(fault)), "fault": repr(fault)})


_declared = cache(get_type_hints)


def _as_declared(function: Callable[..., Any], args: Json) -> Json:
    """An argument that is declared as a dataclass arrives as its fields."""
    types = _declared(function)
    return {
        name: types[name](**value) if is_dataclass(types[name]) else value for name, value in args.items()
    }


def _encode(reply: Json) -> Reply:
    blocks: list[bytes] = []

    def set_aside(content: bytes | memoryview) -> Json:
        blocks.append(bytes(content))
        return {"$bytes" if isinstance(content, bytes) else "$numbers": len(blocks) - 1}

    return json.dumps(plain(reply), default=set_aside, allow_nan=False), blocks
