"""A GA²M's shape functions, its pairs as heatmaps, and the ranking of all pairs."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle
from matplotlib.ticker import FuncFormatter, Locator, MaxNLocator

from tallyhill.arrays import Mask, Vector
from tallyhill.data.table import Column
from tallyhill.ga2m.backfit import Key
from tallyhill.ga2m.bins import Bins, cells_of, histogram
from tallyhill.ga2m.inspection.support import support_of
from tallyhill.ga2m.search import Search
from tallyhill.glm.links import IDENTITY, Link
from tallyhill.notes import Note
from tallyhill.plot.figure import (
    BAND,
    BLUE,
    ORANGE,
    RULE,
    NotebookFigure,
    figure_of_panels,
    mark_levels,
    mark_values,
    name,
)
from tallyhill.special import capped_exp

_MOST_PANELS = 12
_MOST_RANKED = 10
_LEAST_REACH = 0.05
"""On a scale of logs. A term that does nothing must look flat, and not be magnified."""
_DENSITY_HEIGHT = 0.12
"""The share of a panel that the tallest bar of rows takes."""
_DIVERGING = LinearSegmentedColormap.from_list("effect", [BLUE, "#9dbde3", "#f7f5f0", "#eeb583", ORANGE])


def ga2m_figure(found: Search, title: str, kind: str, asked: Sequence[Key] | None) -> NotebookFigure:
    """`kind` is "shapes", "pairs" or "terms", which is both."""
    sizes = {"shapes": (1,), "pairs": (2,), "terms": (1, 2)}[kind]
    has_ranking = kind == "pairs" and bool(found.ranking)
    of_kind = [key for key in found.model.importances() if len(key) in sizes]
    keys = sorted(of_kind[: _MOST_PANELS - has_ranking], key=len) if asked is None else asked
    shapes = [key for key in keys if len(key) == 1]

    caption = [Note("plot.shapes_key")] * bool(shapes)
    if len(shapes) < len(keys):
        caption.append(Note("plot.pairs_key"))
    if any(_is_blank(*found.model.bins(key)).any() for key in keys if len(key) == 2):
        caption.append(Note("additive.blank"))
    if kind != "shapes" and not found.model.pairs:
        caption += [Note("plot.no_pairs"), found.stopped]
    if asked is None and len(keys) < len(of_kind):
        caption.append(Note("plot.most_important", shown=len(keys), total=len(of_kind)))
    if has_ranking and len(found.ranking) > _MOST_RANKED:
        caption.append(Note("plot.ranking_top", shown=_MOST_RANKED, total=len(found.ranking)))
    with figure_of_panels(len(keys) + has_ranking, title, caption or [Note("plot.no_terms")]) as (
        figure,
        panels,
    ):
        if has_ranking:
            _ranking(panels.pop(0), found)
        limits = _shared_limits(found, shapes)
        for axes, key in zip(panels, keys, strict=True):
            if len(key) == 1:
                _shape(axes, found, key[0], limits)
            else:
                _pair(axes, found, key)
    return figure


def _shared_limits(found: Search, shapes: Sequence[Key]) -> tuple[float, float]:
    """They hold every shape. A band may run off the panel where it is far wider than all of them."""
    least = _least_reach(found)
    values = np.concatenate([[-least, least], *(found.model.tables[key] for key in shapes)])
    widths = np.concatenate([[0, 0], *(found.half_widths[key[0]] for key in shapes)])
    widths = np.minimum(np.nan_to_num(widths), np.ptp(values) / 2)
    low, high = (values - widths).min(), (values + widths).max()
    return low - 1.3 * _DENSITY_HEIGHT * (high - low), high + 0.04 * (high - low)


def _least_reach(found: Search) -> float:
    return _LEAST_REACH * (float(found.data.counts.std()) or 1 if found.model.family.link is IDENTITY else 1)


def _shape(axes: Axes, found: Search, feature: int, limits: tuple[float, float]) -> None:
    bins, link = found.model.features[feature].fine, found.model.family.link
    values, reach = found.model.tables[(feature,)][bins.shown], found.half_widths[feature][bins.shown]
    edges = _lay_out(axes.xaxis, bins)
    middles = edges[:-1] + np.diff(edges) / 2
    in_curve = 0 if bins.kind == "text" else len(bins.centres)
    axes.axhline(0, color=RULE, linewidth=0.8)
    if in_curve:
        # The model is a lookup table, so it is drawn in steps.
        middle, half, steps = values[:in_curve], reach[:in_curve], edges[: in_curve + 1]
        axes.stairs(middle + half, steps, baseline=middle - half, fill=True, color=BLUE, alpha=0.15)
        axes.stairs(middle, steps, baseline=None, color=BLUE, linewidth=2)
    if in_curve < bins.size:
        alone = slice(in_curve, None)
        axes.errorbar(middles[alone], values[alone], reach[alone], fmt="o", color=BLUE, markersize=5)
    density = bins.rows[bins.shown] / np.diff(edges)
    heights, widths = _DENSITY_HEIGHT * density / density.max(), np.diff(edges) * (1 if in_curve else 0.6)
    axes.bar(
        middles, heights, widths, color=BAND, linewidth=0, transform=axes.get_xaxis_transform(), zorder=0
    )
    axes.set(xlim=(edges[0], edges[-1]), ylim=limits, ylabel=Note(f"plot.effect.{link.name}"))
    axes.set_title(name(bins.name), fontweight="bold")
    _mark_effects(axes.yaxis, link)


def _pair(axes: Axes, found: Search, pair: Key) -> None:
    (across, up), table, link = found.model.bins(pair), found.model.tables[pair], found.model.family.link
    if found.model.is_transposed(pair):
        across, up, table = up, across, table.T
    cells = np.ma.masked_array(table, _is_blank(across, up))[np.ix_(across.shown, up.shown)]
    reach = max(float(np.abs(cells).max()), _least_reach(found))
    xs, ys = _lay_out(axes.xaxis, across), _lay_out(axes.yaxis, up)
    axes.add_patch(
        Rectangle(
            (xs[0], ys[0]),
            xs[-1] - xs[0],
            ys[-1] - ys[0],
            fill=False,
            hatch="////",
            color=RULE,
            linewidth=0,
            zorder=0,
        )
    )
    mesh = axes.pcolormesh(xs, ys, cells.T, cmap=_DIVERGING, vmin=-reach, vmax=reach)
    if across.has_missing:
        axes.axvline(xs[-2], color="white", linewidth=2)
    if up.has_missing:
        axes.axhline(ys[-2], color="white", linewidth=2)
    axes.set(xlim=(xs[0], xs[-1]), ylim=(ys[0], ys[-1]))
    axes.set_title(f"{name(across.name, 17)} × {name(up.name, 17)}", fontweight="bold")
    key = axes.figure.colorbar(
        mesh, cax=axes.inset_axes((1.03, 0, 0.04, 1)), label=Note(f"plot.effect.{link.name}")
    )
    key.ax.spines[:].set_visible(False)
    _mark_effects(key.ax.yaxis, link)


def _is_blank(across: Bins, up: Bins) -> Mask:
    """The cells that no row is in, or near."""
    rows = histogram(cells_of(across, up), None, (across.size, up.size))
    return support_of(rows, across, up) == 0


def _ranking(axes: Axes, found: Search) -> None:
    pairs, scores = zip(*found.ranking[:_MOST_RANKED], strict=True)
    labels = [" × ".join(name(each, 14) for each in found.model.names(pair)) for pair in pairs]
    colours = [BLUE if pair in found.model.tables else RULE for pair in pairs]
    axes.barh(range(len(pairs)), scores, 0.65, color=colours, tick_label=labels)
    label = Note("plot.score_and_key" if BLUE in colours else "plot.score")
    axes.set(xlabel=label, ylim=(max(len(pairs), 4) - 0.4, -0.6))
    axes.set_title(str(Note("plot.ranking")), fontweight="bold")
    mark_values(axes.xaxis, "number")


def _lay_out(axis: Axis, bins: Bins) -> Vector:
    """Name the axis and its marks, and give the edges of the bins on it. That of missing cells comes last."""
    axis.set_label_text(name(bins.name))
    missing = str(Note("plot.missing"))
    if bins.kind == "text":
        mark_levels(axis, [[*bins.labels, missing][k] for k in bins.shown])
        return np.arange(bins.size + 1) - 0.5
    mark_values(axis, bins.kind, whole=bool((bins.centres % 1 == 0).all()))
    if not bins.has_missing:
        return bins.edges
    first, last = bins.edges[[0, -1]]
    width = (last - first) / 6
    # The marks stop short of the missing cells, whose place is no value.
    axis.set_view_interval(first, last, ignore=True)
    ticks = [tick for tick in axis.get_major_locator()() if first <= tick <= last - width / 2]
    column = Column(bins.name, bins.centres, bins.kind)
    labels = (
        [column.label(t) for t in ticks]
        if bins.kind == "date"
        else axis.get_major_formatter().format_ticks(ticks)
    )
    step = 2 if bins.kind == "date" else 1
    axis.set_ticks([*ticks[::step], last + width / 2], [*labels[::step], missing])
    return np.append(bins.edges, last + width)


def _mark_effects(axis: Axis, link: Link) -> None:
    """The axis is on the link's scale. Under a log or a logit it is marked in multipliers."""
    if link is not IDENTITY:
        axis.set_major_locator(_RoundMultipliers())
        axis.set_major_formatter(FuncFormatter(lambda log, _: f"×{capped_exp(log):.4g}"))


class _RoundMultipliers(Locator):
    """The logs of round numbers: evenly spaced ones over a short range, else 1, 2 and 5, else powers of 10."""

    def __call__(self) -> Sequence[float]:
        assert self.axis is not None
        low, high = np.clip(self.axis.get_view_interval(), -700, 700)
        decades = (high - low) / math.log(10)
        if decades < 0.8:
            rounds = np.array(
                MaxNLocator(6, steps=[1, 2, 2.5, 5, 10]).tick_values(math.exp(low), math.exp(high))
            )
            logs = np.log(rounds[rounds > 0])
        else:
            powers = np.arange(-300, 301) * math.ceil(decades / 6) * math.log(10)
            logs = np.add.outer(powers, np.log([1, 2, 5] if decades < 2.7 else [1])).ravel()
        return logs[(low <= logs) & (logs <= high)].tolist()
