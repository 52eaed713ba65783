"""The page's places and their tabs. `python build.py types` writes this list out for the page."""

PLACES = {
    "climb": ("climb", "score"),
    "model": ("coefficients", "tests", "check", "predict", "simulate"),
    "pairs": ("pairs", "terms", "fast"),
    "table": ("table",),
    "python": ("python", "code"),
}
MOVED = {
    "arrivals": ("simulate", "arrivals"),
    "compare": ("tests", "compare"),
    "curves": ("terms", "backfitting"),
    "points": ("predict", ""),
    "points/residuals": ("check", "residuals"),
    "terms/ladder": ("terms", "importance"),
}
"""Where the content of a former tab, or tab/part, now is. Stored steps and addresses still name these."""
FORMER_TABS = tuple(name for name in MOVED if "/" not in name)
TAB_NAMES = (*dict.fromkeys(name for place, tabs in PLACES.items() for name in (place, *tabs)), *FORMER_TABS)
"""What an activity or an address may give as its tab. A place's name stands for its first tab."""


def former_names(tab: str, part: str) -> list[str]:
    """The tabs that once held what this part of this tab holds."""
    return [name.partition("/")[0] for name, place in MOVED.items() if place == (tab, part)]
