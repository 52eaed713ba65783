"""The scenes that ship with Tallyhill. `tools/examples.py` makes them."""

from pathlib import Path

from tallyhill.scene.model import Scene
from tallyhill.scene.storage import from_file

NAMES = (
    "stall",
    "empty",
    "map",
    "nests",
    "aids",
    "doctors",
    "bikes",
    "spread",
    "zeros",
    "ships",
    "insurance",
    "admissions",
)
"""Those in the menu. The lessons have a few more."""


def exists(name: str) -> bool:
    return name in {file.stem for file in Path(__file__).parent.glob("*.json")}


def load(name: str) -> Scene:
    return from_file((Path(__file__).parent / f"{name}.json").read_bytes())
