"""A regression's rows and fitted mean, along each of its columns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from tallyhill.arrays import Indices, Vector
from tallyhill.data.dataset import scattered
from tallyhill.data.table import Column, Table
from tallyhill.formula.terms import columns_in
from tallyhill.glm import inference
from tallyhill.glm.fit import Fit, as_used
from tallyhill.glm.predict import Prediction
from tallyhill.notes import InputError, Note
from tallyhill.plot.figure import (
    GROUPS,
    INK,
    SOFT,
    NotebookFigure,
    figure_of_panels,
    mark_levels,
    mark_values,
    name,
    wrapped,
)
from tallyhill.report.grid import Frame, Grid, drawn_for, grid_for, groups_of
from tallyhill.scene.model import Scene, View

_MOST_PANELS = 12
_MOST_DOTS = 3000
_MOST_SETTINGS = 3
"""Where more columns than this are held, they are counted and not listed."""
_LETTERS_ACROSS, _LETTERS_UP = 42, 32
_SLOT = 0.7
"""The share of the space between two levels that their dots take."""
_GOLDEN = 0.6180339887498949
_MARKERS = "os^DvPX"


def fit_figure(
    fit: Fit, title: str, exposure: str | None, along: Sequence[str] | None, by: str | None
) -> NotebookFigure:
    """`exposure` is the name of the fit's. By default the colours are those of the first category with few levels."""
    columns = columns_in(fit.terms)
    for asked in (*(along or ()), by):
        if asked is not None and asked not in columns:
            raise InputError("plot.not_in_model", column=str(asked), columns=columns or ["–"])
    scene = Scene(Table(fit.data.features), {})
    if by is None:
        others = [c for c in columns if len(columns) > 1 and (along is None or [c] != list(along))]
        by = next((c for c in others if _has_levels(fit, c) and len(groups_of(scene, fit.data, c)) > 1), None)
    elif not groups_of(scene, fit.data, by):
        raise InputError("plot.too_many_groups", column=by)
    groups = list(groups_of(scene, fit.data, by).values()) if by else []
    drawing = _Drawing(fit, scene, columns, exposure, by, groups)
    shown: Sequence[str | None] = along or columns[:_MOST_PANELS] or [None]

    caption = [Note("plot.fit_key")] if fit.has_fitted_values else []
    if fit.status == "no_mle":
        caption.append(inference.notes(fit)[0])
    if len(fit.data) > _MOST_DOTS:
        caption.append(Note("plot.sampled", shown=_MOST_DOTS))
    if not along and len(columns) > _MOST_PANELS:
        caption.append(Note("plot.columns_shown", shown=_MOST_PANELS, total=len(columns)))
    with figure_of_panels(len(shown), title, caption) as (figure, panels):
        for axes, x in zip(panels, shown, strict=True):
            drawing.panel(axes, x)
        if by:
            keys = [Line2D([], [], color=GROUPS[k], marker=_MARKERS[k]) for k in range(len(groups))]
            labels = [name(fit.data.feature(by).label(value), 18) for value in groups]
            figure.legend(keys, labels, title=name(by, 18), loc="outside right center", alignment="left")
    return figure


def _has_levels(fit: Fit, column: str) -> bool:
    return fit.data.feature(column).is_categorical or column in fit.spec.factors


@dataclass(frozen=True, eq=False)
class _Drawing:
    fit: Fit
    scene: Scene
    columns: tuple[str, ...]
    exposure: str | None
    by: str | None
    groups: list[float]
    """The values of `by`, in the order of their colours."""

    def panel(self, axes: Axes, x: str | None) -> None:
        fit = self.fit
        column = fit.data.feature(x) if x else Column("", np.zeros(len(fit.data)))
        frame = Frame((column.values.min(), column.values.max()))
        scene = replace(self.scene, view=View(x=x, colour=self.by))
        used = as_used(fit.spec).columns_besides_exposure
        fixed = {
            name: self._typical_exposure
            for name in used
            if name == self.exposure and name not in self.columns
        }
        grid = grid_for(scene, fit.data, used, frame, fit.spec.factors, fixed.items())
        levels = None
        if x is None or _has_levels(fit, x):
            levels = grid.by_group(grid.values[x])[0] if x else np.zeros(1)
            labels = [column.label(v) if x else str(Note("plot.all_rows")) for v in levels[~np.isnan(levels)]]
            mark_levels(axes.xaxis, labels)
            axes.set_xlim(-0.6, len(labels) - 0.4)
        else:
            mark_values(axes.xaxis, column.kind, whole=bool((column.values % 1 == 0).all()))
        self._dots(axes, column, levels)
        if fit.has_curve_along(x):
            self._means(axes, grid, levels)
            axes.set_title(wrapped(self._held(grid) or "", _LETTERS_ACROSS), fontsize=10, color=SOFT)
        axes.set(xlabel=name(column.name), ylabel=wrapped(self._height(), _LETTERS_UP))

    def _height(self) -> Note | str:
        count = self.fit.data.target
        if self.fit.model.is_binary:
            return Note("plot.chance", count=count)
        return Note("plot.per", count=count, exposure=self.exposure) if self.exposure else count

    @property
    def _typical_exposure(self) -> float:
        """A hurdle's mean is not in proportion to the exposure, so its rate is that of a typical row."""
        exposure = self.fit.data.exposure
        return 1.0 if exposure is None else float(np.median(exposure))

    def _held(self, grid: Grid) -> Note | None:
        held = list(grid.settings)
        if len(held) > _MOST_SETTINGS:
            held = [Note("plot.others", n=len(held))]
        if self.exposure and self.exposure not in grid.values and self.fit.model.zero_part == "any":
            held.append(Note("report.setting", column=self.exposure, value=self._typical_exposure))
        return drawn_for(held)

    def _dots(self, axes: Axes, column: Column, levels: Vector | None) -> None:
        data = self.fit.data
        rows = scattered(len(data), _MOST_DOTS)
        heights = (self.fit.response / np.exp(data.offset))[rows]
        group = _positions(data.feature(self.by).values[rows], self.groups) if self.by else 0 * rows
        places = column.values[rows]
        if levels is not None:
            slots = 1 if column.name == self.by else max(len(self.groups), 1)
            jitter = 0.7 * (np.arange(len(rows)) * _GOLDEN % 1 - 0.5)
            places = _positions(places, levels[~np.isnan(levels)]) + _dodged(group % slots + jitter, slots)
        size, alpha = (24, 0.6) if len(rows) <= 200 else (10, 0.35) if len(rows) <= 1000 else (6, 0.2)
        for k in range(max(len(self.groups), 1)):
            own = group == k
            axes.scatter(
                places[own], heights[own], size, GROUPS[k], marker=_MARKERS[k], alpha=alpha, linewidths=0
            )

    @np.errstate(all="ignore")
    def _means(self, axes: Axes, grid: Grid, levels: Vector | None) -> None:
        exposure = self._typical_exposure
        found = replace(Prediction.at(self.fit, grid.values, len(grid)), offset=np.log(exposure))
        curves = [grid.by_group(values / exposure) for values in (found.mean(), *found.mean_interval())]
        lowest, highest = axes.get_ylim()
        for k, (mean, low, high) in enumerate(zip(*curves, strict=True)):
            colour = GROUPS[k] if len(grid.groups) > 1 else INK
            if levels is None:
                axes.fill_between(grid.xs, low, high, color=colour, alpha=0.15, linewidth=0)
                axes.plot(grid.xs, mean, color=colour, linewidth=2)
            else:
                seen = ~np.isnan(levels)
                places = np.arange(seen.sum()) + _dodged(np.array(k), len(grid.groups))
                axes.vlines(places, low[seen], high[seen], color=colour, linewidth=2)
                axes.plot(
                    places,
                    mean[seen],
                    _MARKERS[k],
                    color=colour,
                    markerfacecolor="white",
                    markeredgewidth=1.8,
                )
        # A band that flares where there are no rows would flatten the rest, so it may run off the panel.
        top = float(np.max(curves[0], where=np.isfinite(curves[0]), initial=highest))
        axes.set_ylim(top=min(axes.get_ylim()[1], top + (top - lowest) / 2))
        if not self.fit.model.is_linear:
            axes.set_ylim(bottom=-0.04 * axes.get_ylim()[1])


def _positions(values: Vector, among: Sequence[float] | Vector) -> Indices:
    order = np.argsort(among)
    return order[np.searchsorted(np.asarray(among)[order], values)]


def _dodged(slot: Vector, slots: int) -> Vector:
    """How far from its level's place each of so many groups stands."""
    return _SLOT * ((slot + 0.5) / slots - 0.5)
