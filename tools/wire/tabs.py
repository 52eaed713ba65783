"""`web/src/work/screen/tabs.ts`: the places and their tabs, for the page."""

import json

from tallyhill.lessons.places import MOVED, PLACES
from tools.setup import WEB

TABS = WEB / "src" / "work" / "screen" / "tabs.ts"


def tabs() -> str:
    places = "".join(f"  {place}: {json.dumps(names)},\n" for place, names in PLACES.items())
    moved = "".join(f"  {json.dumps(name)}: {json.dumps(place)},\n" for name, place in MOVED.items())
    return f"""\
// Generated from pycore/tallyhill/lessons/places.py by `python build.py types`. Do not edit.
// biome-ignore format: a place keeps to one line, however many tabs it has
export const PLACES = {{
{places}}} as const;

export type PlaceName = keyof typeof PLACES;
export type Tab = (typeof PLACES)[PlaceName][number];

// biome-ignore format: every name is quoted alike
export const MOVED: Record<string, [tab: Tab, part: string]> = {{
{moved}}};
"""
