"""Reading a screen from a file, by the types that `Screen` declares."""

from typing import Annotated, Any, Literal, NotRequired, get_args, get_origin, get_type_hints, is_typeddict

from tallyhill.lessons.screen import VERSION, Screen
from tallyhill.notes import InputError
from tallyhill.scene.document import is_number, is_text, view_changes
from tallyhill.scene.model import Scene
from tallyhill.strict_json import Json


def read_screen(entry: Any, scene: Scene, form: Any = Screen) -> Json:
    """The fields of `Screen`, or of a form that extends it. Raises `InputError`, naming the one that is wrong."""
    screen: Json = _read(entry, form, scene, "screen")
    _require(screen.get("version", VERSION) <= VERSION, "version")
    if "baseline" in screen:
        try:
            screen["baseline"]["view"] = view_changes(scene, screen["baseline"]["view"])
        except InputError:
            # The user has removed one of its columns since keeping it, so it can no longer be fitted.
            del screen["baseline"]
    return screen


def _read(value: Any, form: Any, scene: Scene, key: str) -> Any:
    origin, inner = get_origin(form), get_args(form)
    if origin is NotRequired:
        return _read(value, inner[0], scene, key)
    if origin is Annotated:
        value = _read(value, inner[0], scene, key)
        _require(all(test(value, scene) for test in inner[1:] if callable(test)), key)
        return value
    if is_typeddict(form):
        _require(isinstance(value, dict), key)
        return {
            name: _read(value.get(name), field, scene, name)
            for name, field in get_type_hints(form, include_extras=True).items()
            if name in form.__required_keys__ or value.get(name) is not None
        }
    if origin is dict:
        _require(isinstance(value, dict) and all(map(is_text, value)), key)
        return {name: _read(item, inner[1], scene, key) for name, item in value.items()}
    if origin in (list, tuple):
        _require(isinstance(value, list | tuple) and (origin is list or len(value) == len(inner)), key)
        return [_read(item, inner[k if origin is tuple else 0], scene, key) for k, item in enumerate(value)]
    if origin is Literal:
        _require(value in inner, key)
    elif form in (str, float):
        _require(is_text(value) if form is str else is_number(value), key)
    else:
        _require(form is Any or type(value) is form, key)
    return value


def _require(holds: object, key: str) -> None:
    if not holds:
        raise InputError("activity.damaged", part=key)
