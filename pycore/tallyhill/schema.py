"""Checking a stored document: its format, its version, and its values against their declared types."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import UnionType
from typing import Annotated, Any, Literal, NotRequired, get_args, get_origin, get_type_hints, is_typeddict

from tallyhill.data import limits
from tallyhill.notes import InputError
from tallyhill.strict_json import Json


def is_text(value: Any) -> bool:
    """JSON can hold half of a character, which no file can."""
    return isinstance(value, str) and (value.isascii() or not any("\ud800" <= c <= "\udfff" for c in value))


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= limits.MAGNITUDE


@dataclass(frozen=True)
class Format:
    """One kind of document, with the keys of the three ways in which it is refused."""

    name: str
    version: int
    other: str
    newer: str
    damaged: str

    def require(self, holds: object, part: str) -> None:
        if not holds:
            raise InputError(self.damaged, part=part)

    def opened(self, document: Any) -> Json:
        """The document, if it is of this kind and of a version that can be read."""
        if not isinstance(document, dict) or document.get("format") != self.name:
            raise InputError(self.other)
        version: Any = document.get("version")
        self.require(type(version) is int and 1 <= version <= limits.COUNT, "version")
        if version > self.version:
            raise InputError(self.newer, version=version, known=self.version)
        return document

    def read(self, value: Any, form: Any, part: str, context: object = None) -> Any:
        """Without the keys that `form` lacks. A function beside a type is a further test, of a value and `context`."""
        origin, inner = get_origin(form), get_args(form)
        if origin in (NotRequired, UnionType):
            return (
                None if value is None and type(None) in inner else self.read(value, inner[0], part, context)
            )
        if origin is Annotated:
            value = self.read(value, inner[0], part, context)
            self.require(all(test(value, context) for test in inner[1:] if callable(test)), part)
            return value
        if is_typeddict(form):
            self.require(isinstance(value, dict), part)
            return {
                name: self.read(value.get(name), field, name, context)
                for name, field in get_type_hints(form, include_extras=True).items()
                if name in form.__required_keys__ or value.get(name) is not None
            }
        if origin in (dict, Mapping):
            self.require(isinstance(value, dict), part)
            keys = (self.read(key, inner[0], part, context) for key in value)
            return {key: self.read(value[key], inner[1], part, context) for key in keys}
        if origin in (list, tuple):
            self.require(isinstance(value, list | tuple), part)
            forms = inner[:1] * len(value) if origin is list or ... in inner else inner
            self.require(len(forms) == len(value), part)
            return origin(self.read(*item, part, context) for item in zip(value, forms, strict=True))
        if origin is Literal:
            self.require(value in inner, part)
        elif form in (str, float):
            self.require(is_text(value) if form is str else is_number(value), part)
        else:
            self.require(form is Any or type(value) is form, part)
        return value
