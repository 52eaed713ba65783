"""`web/src/work/scene/models.ts`: the traits of the core's models, for the page."""

import json

from tallyhill.glm.models import MODELS
from tools.setup import WEB

REGISTRY = WEB / "src" / "work" / "scene" / "models.ts"
_TRAITS = ("is_of_counts", "is_binary", "is_linear", "has_zero_part")


def registry() -> str:
    lines = [
        "// Generated from the core's models by `python build.py types`. Do not edit.",
        "export const TRAITS = {",
    ]
    for name, model in MODELS.items():
        traits = (f"    {t}: {json.dumps(getattr(model, t), ensure_ascii=False)}," for t in _TRAITS)
        lines += [f"  {name}: {{", *traits, "  },"]
    return "\n".join([*lines, "};", ""])
