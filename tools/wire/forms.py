"""The core's declarations as pydantic types, in the forms that they have on the wire.

The core cannot import pydantic, which is not in the page, and its results hold arrays and notes where the
wire has lists and objects.
"""

import ast
import inspect
from collections import abc
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from itertools import pairwise
from types import UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from pydantic import ConfigDict, Field, WithJsonSchema, with_config
from typing_extensions import TypeAliasType, TypedDict

from tallyhill import notes
from tallyhill.formula import Model
from tallyhill.glm.climb.climbers import Climber, Outcome
from tallyhill.scene.document import ColumnDocument, SceneDocument
from tallyhill.scene.model import Role
from tallyhill.strict_json import Sent

EXACT = ConfigDict(extra="forbid", strict=True, allow_inf_nan=False)
_CHOICES: dict[Any, str] = {Model: "Model", Climber: "Climber", Outcome: "Outcome", Role: "Role"}
_RENAMED: dict[Any, str] = {SceneDocument: "Scene", ColumnDocument: "Column"}

Argument = TypeAliasType("Argument", "str | float | Note | list[str | Note] | None")


@with_config(EXACT)
class Note(TypedDict):
    """A sentence from the core: a key into `locales/`, and the values for its blanks."""

    key: str
    args: dict[str, Argument]


def _shown_as(form: Any, typescript: str) -> Any:
    return Annotated[form, WithJsonSchema({"tsType": typescript})]


_FIXED: dict[Any, Any] = {
    notes.Note: Note,
    memoryview: _shown_as(dict[Literal["$numbers"], int], "Float64Array"),
    bytes: _shown_as(dict[Literal["$bytes"], int], "Uint8Array<ArrayBuffer>"),
    Any: _shown_as(Any, "unknown"),
}
_NO_ARGUMENTS = _shown_as(Annotated[dict[str, Any], Field(max_length=0)], "Record<string, never>")
_NO_PROGRESS = _shown_as(None, "never")

# These build types at run time, which a type checker cannot follow.
_alias: Any = TypeAliasType
_typed_dict: Any = TypedDict


def record(name: str, fields: dict[str, Any], about: str | None = None) -> Any:
    made = _typed_dict(name, fields)
    made.__doc__ = about
    return with_config(EXACT)(made)


@cache
def on_wire(declared: Any) -> Any:
    origin, inner = get_origin(declared), get_args(declared)
    if declared in _FIXED:
        return _FIXED[declared]
    if declared in _CHOICES:
        return _alias(_CHOICES[declared], declared)
    if origin is Annotated:
        return _as_sent(inner[1]) if isinstance(inner[1], Sent) else on_wire(inner[0])
    if is_typeddict(declared) or is_dataclass(declared):
        return _record_of(declared, _RENAMED.get(declared, declared.__name__))
    if origin is None or origin is Literal:
        return declared
    plainer: dict[Any, Any] = {abc.Sequence: list, abc.Mapping: dict, UnionType: Union}
    if inner[-1] is Ellipsis:
        origin, inner = list, inner[:1]
    forms = tuple(map(on_wire, inner))
    return plainer.get(origin, origin)[forms if len(forms) > 1 else forms[0]]


def _as_sent(sent: Sent) -> Any:
    if sent.name and sent.partial:
        return _record_of(sent.form, sent.name, partial=True)
    return _alias(sent.name, on_wire(sent.form)) if sent.name else on_wire(sent.form)


def _record_of(declared: Any, name: str, partial: bool = False) -> Any:
    remarks, fields = _field_remarks(declared), {}
    for field, hint in get_type_hints(declared, include_extras=True).items():
        form: Any = Annotated[on_wire(hint), Field(description=remarks.get(field))]
        fields[field] = NotRequired[form] if partial else form
    return record(name, fields, ast.get_docstring(_definition(declared)))


def _definition(declared: Any) -> Any:
    return ast.parse(inspect.getsource(declared)).body[0]


def _field_remarks(declared: Any) -> dict[str, str]:
    """The strings that stand under the fields, in the class and in those that it extends."""
    definition = _definition(declared)
    remarks: dict[str, str] = {}
    for base in definition.bases:
        if is_typeddict(extended := vars(inspect.getmodule(declared)).get(ast.unparse(base))):
            remarks |= _field_remarks(extended)
    for field, after in pairwise(definition.body):
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr):
            remarks[ast.unparse(field.target)] = ast.literal_eval(after.value)
    return remarks


def signature(operation: Callable[..., Any]) -> dict[str, Any]:
    """The forms of an operation's `args`, `result` and `progress`."""
    _request, *parameters = inspect.signature(operation).parameters.values()
    args: dict[str, Any] = {}
    for parameter in parameters:
        form = on_wire(parameter.annotation)
        args[parameter.name] = form if parameter.default is parameter.empty else NotRequired[form]
    result, progress = inspect.signature(operation).return_annotation, None
    if get_origin(result) is abc.Generator:
        progress, _, result = get_args(result)
    return {
        "args": record(operation.__name__.title().replace("_", "") + "Args", args) if args else _NO_ARGUMENTS,
        "result": on_wire(result),
        "progress": on_wire(progress) if progress else _NO_PROGRESS,
    }
