/** The canvas's two axes, and the way between a pixel and a row's cells. */

import { computed } from "@preact/signals";
import type { Figure } from "../../core";
import type { Pixel } from "../../plot/input";
import type { Area } from "../../plot/Plot";
import { type AxisSpec, clamp, logTicks, ticksFor } from "../../plot/scales";
import { columnLabel, levelLabel } from "../../text/labels";
import { t } from "../../text/language";
import { formatFigure } from "../../text/numbers";
import { heights, showsRates, xPlaces } from "../../work/scene/axes";
import { isCategorical, levels, named, positionIn, rowCount, snap, withRole } from "../../work/scene/columns";
import { TRAITS } from "../../work/scene/models";
import type { Row } from "../../work/scene/rowEdits";
import { axes, scene, view } from "../../work/state";
import type { Spot } from "./state";

/** The share of the count axis that lies below zero, where the straight line goes wrong. */
const BELOW_ZERO = 0.14;
/** With no such line, there is only room to click on a count of 0. */
const MARGIN_BELOW = 0.04;
/** The largest count that a click can make. Whole numbers are exact far beyond it. */
export const HIGHEST = 1e12;
/** Presses of an arrow key that cross the canvas. */
export const STEPS_ACROSS = 40;

const xColumn = computed(() => named(scene.value, view.value.x));
export const isLog = computed(() => view.value.log_axis && !TRAITS[view.value.model].is_binary);

/** A log axis has no place for 0, so zeros stand on a row of their own, a little under the lowest height that it shows. */
export const zeroHeight = computed(() => 0.35 * axes.value.foot);
export const lowestHeight = computed(() => 0.55 * axes.value.foot);
export const onAxis = (height: Figure) =>
  isLog.value && height !== null && height < lowestHeight.value ? null : height;

export const xAxis = computed<AxisSpec>(() => {
  const column = xColumn.value;
  if (!column) return { domain: axes.value.x, names: [""] };
  const names = isCategorical(column)
    ? levels(column)?.map((level) => levelLabel(column.name, level.label))
    : undefined;
  return {
    domain: axes.value.x,
    label: columnLabel(column.name),
    names,
    kind: axes.value.isLogX ? "log" : column.kind === "date" ? "date" : "value",
    whole: axes.value.xStep >= 1,
    inset: 0.9,
  };
});

export const yAxis = computed<AxisSpec>(() => {
  const { top, foot, per } = axes.value;
  const count = columnLabel(withRole(scene.value, "count")?.name ?? "");
  const exposure = columnLabel(withRole(scene.value, "exposure")?.name ?? "");
  if (TRAITS[view.value.model].is_binary)
    return { domain: [-0.15, top], label: t("canvas.axis.any", { count }) };
  const label = showsRates(scene.value) ? t("canvas.axis.rate", { count, per, exposure }) : count;
  if (isLog.value) {
    const ticks = (n: number) => logTicks([foot, top], n).map((at) => ({ at, text: formatFigure(at) }));
    return {
      domain: [zeroHeight.value, top],
      kind: "log",
      label,
      inset: 0.8,
      ticks: (n) => [{ at: zeroHeight.value, text: "0" }, ...ticks(n)],
    };
  }
  const hasLine = view.value.show_line || view.value.model === "ols";
  const domain: AxisSpec["domain"] = [-(hasLine ? BELOW_ZERO : MARGIN_BELOW) * top, top];
  return { domain, label, ticks: (n) => ticksFor({ domain, kind: "whole" }, n) };
});

/** Each row's place in the axes' units, and its colour group. NaN where a cell is missing. */
export const plotted = computed(() => {
  const colour = named(scene.value, view.value.colour);
  const floor = isLog.value ? zeroHeight.value : Number.NEGATIVE_INFINITY;
  return {
    xs: xPlaces(scene.value),
    ys: heights(scene.value, axes.value.per).map((height) => Math.max(height, floor)),
    groups:
      colour && levels(colour)
        ? colour.values.map(positionIn(colour))
        : new Float64Array(rowCount(scene.value)),
  };
});

export const pixelOf = (area: Area, row: number): Pixel => [
  area.x(plotted.value.xs[row] ?? Number.NaN),
  area.y(plotted.value.ys[row] ?? Number.NaN),
];

/** How high one count stands on the canvas, for a row with this exposure. */
export const heightOfOne = (exposure: number) =>
  showsRates(scene.value) && exposure > 0 ? axes.value.per / exposure : 1;

export function spotAt(area: Area, [px, py]: Pixel, exposure: number): Spot {
  const height = area.y.invert(clamp(py, 0, area.height));
  return onGrid(
    area.x.invert(px),
    isLog.value && height < 1.5 * lowestHeight.value ? 0 : height / heightOfOne(exposure),
  );
}

export function onGrid(x: number, count: number): Spot {
  const { x: range, xStep } = axes.value;
  const inside = clamp(
    snap(x, xStep),
    Math.ceil(range[0] / xStep - 1e-9) * xStep,
    Math.floor(range[1] / xStep + 1e-9) * xStep,
  );
  return { x: snap(inside, xStep) + 0, count: clamp(Math.round(count), 0, HIGHEST) };
}

export function pixelOfSpot(area: Area, { x, count }: Spot, exposure: number): Pixel {
  const height = TRAITS[view.value.model].is_binary ? Math.sign(count) : count * heightOfOne(exposure);
  return [area.x(x), area.y(isLog.value ? Math.max(height, zeroHeight.value) : height)];
}

export function cellsOf({ x, count }: Spot): Row {
  const column = xColumn.value;
  const cells: Row = new Map([[withRole(scene.value, "count")?.name ?? "", count]]);
  if (column) cells.set(column.name, isCategorical(column) ? (levels(column)?.[x]?.value ?? Number.NaN) : x);
  return cells;
}
