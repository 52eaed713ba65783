"""`web/src/core.d.ts`: pydantic writes a JSON Schema, and json-schema-to-typescript translates it."""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

import tallyhill.page.code.sandbox  # noqa: F401 (importing it offers its operation)
from tallyhill.page.opening import Opening
from tallyhill.page.wire import OPERATIONS
from tools.setup import WEB, node
from tools.wire.forms import on_wire, signature

DECLARATIONS = WEB / "src" / "core.d.ts"
_HERE = Path(__file__).parent


class _ForTranslation(GenerateJsonSchema):
    """The schema as the translator reads best: whatever has a title becomes a named type."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: Any, parent_key: str | None = None) -> Any:
        return value

    def tuple_schema(self, schema: Any) -> Any:
        written = super().tuple_schema(schema)
        written["items"] = written.pop("prefixItems")
        return written

    def typed_dict_field_schema(self, schema: Any) -> Any:
        """A reference with a remark beside it would become a second type."""
        written = super().typed_dict_field_schema(schema)
        return {"allOf": [written]} if "$ref" in written else written


def _schema() -> dict[str, Any]:
    forms = {(op, part): form for op, f in sorted(OPERATIONS.items()) for part, form in signature(f).items()}
    forms["opening", "embedded"] = on_wire(Opening)
    written, shared = TypeAdapter.json_schemas(
        [(key, "validation", TypeAdapter(form)) for key, form in forms.items()],
        schema_generator=_ForTranslation,
    )
    parts = ("args", "result", "progress")
    operations = {
        op: _object({part: written[(op, part), "validation"] for part in parts}) for op in sorted(OPERATIONS)
    }
    return {"title": "Operations", **_object(operations), **shared}


def _object(properties: dict[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


def typescript() -> str:
    command = [
        node(_HERE),
        str(_HERE / "node_modules/json-schema-to-typescript/dist/src/cli.js"),
        "--unreachableDefinitions",
        "--bannerComment=// Generated from the core's declarations by `python build.py types`. Do not edit.",
        "--style.printWidth=110",
    ]
    written = subprocess.check_output(command, input=json.dumps(_schema()).encode()).decode()
    # The translator raises any letter that follows a digit.
    return _without_asides(written).replace("Ga2M", "Ga2m")


def _without_asides(written: str) -> str:
    """The translator's comments on the schema say nothing about the types."""
    written = re.sub(
        r"(?m)^( *\*\n)? *\* (@m..Items|This interface was referenced|via the `definition`).*\n", "", written
    )
    written = re.sub(r" */\*\*\n *\*/\n", "", written)
    return re.sub(r"/\*\*\n *\* (.*)\n *\*/", r"/** \1 */", written)
