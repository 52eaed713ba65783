"""The page's places and their tabs. `python build.py types` writes this list out for the page."""

PLACES = {
    "climb": ("climb", "score"),
    "model": ("coefficients", "tests", "check", "points", "compare", "simulate", "arrivals"),
    "pairs": ("pairs", "terms", "fast"),
    "table": ("table",),
    "python": ("python", "code"),
}
FORMER_TABS = ("curves",)
"""Stored steps and addresses still name these, and the page leads them to their content."""
TAB_NAMES = (*dict.fromkeys(name for place, tabs in PLACES.items() for name in (place, *tabs)), *FORMER_TABS)
"""What an activity or an address may give as its tab. A place's name stands for its first tab."""
