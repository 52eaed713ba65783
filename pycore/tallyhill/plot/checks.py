"""The four diagnostic plots, from the figures in `Check.diagnostics`."""

import numpy as np
from matplotlib.axes import Axes

from tallyhill.notes import Note
from tallyhill.plot.figure import BAND, BLUE, INK, ORANGE, SOFT, NotebookFigure, figure_of_panels, mark_values
from tallyhill.strict_json import Json

_LOG_FROM = 30
"""Means that differ by this factor are drawn on log axes, or the small ones would run together."""


def checks_figure(diagnostics: Json, headline: str, evidence: str) -> NotebookFigure:
    draws = {"rootogram": _rootogram, "residuals": _residuals, "variance": _variance, "zeros": _zeros}
    with figure_of_panels(len(draws), headline, [evidence, Note("plot.checks_key")], most_across=2) as (
        figure,
        panels,
    ):
        for axes, (key, draw) in zip(panels, draws.items(), strict=True):
            figures = {name: np.array(value, dtype=float) for name, value in diagnostics[key].items()}
            hint = draw(axes, figures)
            axes.set_title(str(Note(f"checks.panel.{key}")), fontweight="bold", pad=20)
            axes.annotate(
                str(hint), (0, 1), (0, 6), "axes fraction", "offset points", color=SOFT, fontsize=10
            )
    return figure


def _colours(plot: Json) -> list[str]:
    return [ORANGE if k in plot["outside"] else BLUE for k in range(len(plot["low"]))]


def _rootogram(axes: Axes, plot: Json) -> Note:
    # A bar for the counts from a up to b stands over a − ½ to b − ½.
    edges = plot["edges"] - 0.5
    middles, widths = edges[:-1] + np.diff(edges) / 2, 0.8 * np.diff(edges)
    axes.stairs(plot["high"], edges, baseline=plot["low"], fill=True, color=BAND)
    axes.axhline(0, color=SOFT, linewidth=0.8)
    axes.bar(middles, plot["top"] - plot["bottom"], widths, plot["bottom"], color=_colours(plot), alpha=0.6)
    axes.plot(middles, plot["top"], color=INK, linewidth=1.2)
    # A count that no row has makes no bar, so its dot must carry the colour.
    axes.scatter(middles, plot["top"], 12, _colours(plot), zorder=3)
    axes.use_sticky_edges = False
    axes.set(xlabel=Note("plot.count"), ylabel=Note("checks.panel.root_frequency"))
    mark_values(axes.xaxis, "number", whole=True)
    return Note("checks.panel.rootogram_hint")


def _residuals(axes: Axes, plot: Json) -> Note:
    normal = plot["normal"]
    axes.fill_between(normal, plot["low"], plot["high"], color=BAND, linewidth=0)
    axes.plot(normal, normal, color=SOFT, linewidth=0.8)
    axes.scatter(
        normal, plot["sorted"], 22 if len(normal) < 60 else 9, _colours(plot), linewidths=0, zorder=3
    )
    axes.set(xlabel=Note("checks.panel.normal"), ylabel=Note("checks.panel.residual"))
    if plot["beyond"]:
        return Note("checks.panel.residuals_beyond", n=int(plot["beyond"]), edge=int(plot["edge"]))
    return Note("checks.panel.residuals_hint")


def _variance(axes: Axes, plot: Json) -> Note:
    mean = plot["mean"]
    axes.vlines(mean, plot["low"], plot["high"], color=BAND, linewidth=9)
    axes.plot(mean, plot["model"], "_-", color=INK, linewidth=1.2)
    axes.scatter(mean, plot["observed"], 30, _colours(plot), linewidths=0, zorder=3)
    axes.set(xlabel=Note("checks.panel.mean"), ylabel=Note("checks.panel.variance_axis"))
    if mean.max() > _LOG_FROM * mean.min() > 0 and plot["observed"].min() > 0:
        axes.loglog()
    else:
        axes.set_ylim(bottom=0)
        axes.set_xlim(0, 1.08 * mean.max())
    return Note("plot.variance_hint")


def _zeros(axes: Axes, plot: Json) -> Note:
    axes.axhspan(plot["low"], plot["high"], color=BAND, linewidth=0)
    heights = [float(plot["observed"]), float(plot["expected"])]
    labels = [str(Note("checks.panel.observed")), str(Note("checks.panel.expected"))]
    bars = axes.bar(labels, heights, 0.5, color=[ORANGE if plot["flagged"] else BLUE, SOFT])
    axes.bar_label(bars, [f"{heights[0]:,.0f}", f"{heights[1]:,.1f}"], padding=2)
    axes.set(
        ylabel=Note("plot.rows_with_zero"),
        xlim=(-0.6, 1.6),
        ylim=(0, 1.15 * max(*heights, plot["high"], 1)),
    )
    mark_values(axes.yaxis, "number", whole=True)
    return Note("checks.panel.zeros_hint", low=int(plot["low"]), high=int(plot["high"]))
