"""What every plot shares: its look, its grid of panels, and how names and values are set on an axis."""

import math
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
from matplotlib import dates, font_manager, pyplot
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator

# The page's own colours.
INK, SOFT, RULE, BAND = "#1d2330", "#565d6b", "#b9b7b0", "#e4e3df"
BLUE, ORANGE = "#1a5aa8", "#b34d00"
GROUPS = (BLUE, ORANGE, "#14733f", "#7440b0", "#b52a6c", "#00727d", "#726400")

_PANEL = (4.2, 3.3)
_LONE_PANEL = (6.8, 4.2)
"""In inches."""
_LINE = 0.19
"""The height of a line of the caption, in inches."""
_LETTERS_AN_INCH = 12
_LONGEST_NAME, _LONGEST_LEVEL = 36, 18
_MOST_LEVELS_NAMED = 16
_LETTERS_ACROSS = 36
"""So many letters of the levels' names fit side by side under a panel."""
_HANGUL_FONTS = (
    "Apple SD Gothic Neo",
    "Malgun Gothic",
    "Noto Sans CJK KR",
    "Noto Sans CJK JP",
    "NanumGothic",
)
"""matplotlib's own font has no Hangul. Each system has one of these."""

_STYLE: dict[Any, Any] = {
    "axes.facecolor": "white",
    "axes.edgecolor": RULE,
    "axes.grid": False,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.formatter.useoffset": False,
    "font.size": 10.5,
    "legend.frameon": False,
    "text.color": INK,
    "text.usetex": False,
    "xtick.color": SOFT,
    "ytick.color": SOFT,
}


class NotebookFigure(Figure):
    """A figure that a notebook shows once.

    A notebook shows a cell's value, and then every figure that pyplot still has open.
    """

    def _repr_mimebundle_(self, **_: object) -> None:
        if "inline" in mpl.get_backend():
            pyplot.close(self)


@contextmanager
def figure_of_panels(
    panels: int, title: str, caption: Sequence[object], most_across: int = 3
) -> Iterator[tuple[NotebookFigure, list[Axes]]]:
    """Panels in a grid, between a title and a caption. The style holds only inside the `with`."""
    down = math.ceil(panels / most_across)
    across = math.ceil(panels / down) if panels else 1
    width, height = _PANEL if panels > 1 else _LONE_PANEL
    letters = int(across * width * _LETTERS_AN_INCH)
    heading, footing = wrapped(title, int(0.8 * letters)), wrapped(" ".join(map(str, caption)), letters)
    size = (across * width, down * height + _LINE * (heading.count("\n") + footing.count("\n") + 4))
    installed = font_manager.get_font_names()
    fonts = [*mpl.rcParams["font.family"], *(name for name in _HANGUL_FONTS if name in installed)]
    # The first figure starts a notebook's backend, whose settings the end of `rc_context` would undo.
    layout = ConstrainedLayoutEngine(h_pad=0.07, hspace=0.05, wspace=0.05)
    figure = pyplot.figure(figsize=size, facecolor="white", layout=layout, FigureClass=NotebookFigure)
    assert isinstance(figure, NotebookFigure)
    with mpl.rc_context({**_STYLE, "font.family": fonts}):
        margin = 0.1 / size[0]
        figure.suptitle(heading, x=margin, ha="left", fontsize=13, fontweight="bold")
        figure.supxlabel(footing, x=margin, ha="left", fontsize=10, color=SOFT)
        yield figure, [figure.add_subplot(down, across, k + 1) for k in range(panels)]


def literal(text: str) -> str:
    """matplotlib reads what stands between two dollar signs as a formula."""
    return text.replace("$", r"\$")


def wrapped(text: object, letters: int) -> str:
    line = str(text)
    return literal(textwrap.fill(line, max(1, letters * len(line) // max(_width(line), 1))))


def name(text: str, most: int = _LONGEST_NAME) -> str:
    """A long name loses its middle, since names that are alike most often differ at an end."""
    line = " ".join(text.split())
    if _width(line) > most:
        half = max(1, most * len(line) // _width(line) // 2)
        line = f"{line[:half]}…{line[len(line) - half + 1 :]}"
    return literal(line)


def _width(text: str) -> int:
    """In Latin letters. A Korean or Chinese one takes two."""
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def mark_levels(axis: Axis, labels: Sequence[str]) -> None:
    """They stand at 0, 1, 2… Of very many, some at even steps are named, the last among them."""
    places = range(len(labels) - 1, -1, -math.ceil(len(labels) / _MOST_LEVELS_NAMED))[::-1]
    shown = [name(labels[k], _LONGEST_LEVEL) for k in places]
    is_crowded = axis is axis.axes.xaxis and len(shown) * (max(map(_width, shown)) + 1) > _LETTERS_ACROSS
    slant: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if is_crowded else {}
    axis.set_ticks(places, shown, **slant)


def mark_values(axis: Axis, kind: str, whole: bool = False) -> None:
    """Of numbers, or of dates as days since 1970, which is how matplotlib counts them too."""
    if kind == "date":
        locator = dates.AutoDateLocator(minticks=3, maxticks=6)  # type: ignore[no-untyped-call]
        axis.set_major_locator(locator)
        axis.set_major_formatter(dates.ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    else:
        axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=whole))
