/** How rows are placed on the canvas. The axes are chosen when a table or a column comes in, never during an edit. */

import { scaleLinear } from "d3-scale";
import type { Range, Scene } from "../../core";
import { extent } from "../../plot/scales";
import { cell, isCategorical, levels, named, positionIn, rowCount, stepOf, withRole } from "./columns";
import { TRAITS } from "./models";

export interface Axes {
  x: Range;
  xStep: number;
  isLogX: boolean;
  top: number;
  /** The foot of a log axis: a power of ten, under every point but the zeros. */
  foot: number;
  /** Rates are shown for this much exposure. */
  per: number;
  /** The exposure of a new point, unless the brush pins another. */
  exposure: number;
}

export const showsRates = (scene: Scene) => scene.view.rates && usesExposure(scene) && hasOffset(scene);

/** Whether the model's offset is the log of the column that has the role of exposure. */
export function usesExposure(scene: Scene): boolean {
  const [column, { formula, formula_exposure, offset }] = [withRole(scene, "exposure"), scene.view];
  return !!column && (formula === null ? offset : formula_exposure === column.name);
}

/** Least squares and logistic regression take no exposure. */
export const hasOffset = (scene: Scene) => TRAITS[scene.view.model].is_of_counts;

/** Each row's place along x: its value, or its level's position. */
export function xPlaces(scene: Scene): Float64Array {
  const column = named(scene, scene.view.x);
  if (!column) return new Float64Array(rowCount(scene));
  return isCategorical(column) ? column.values.map(positionIn(column)) : column.values;
}

/** Each row's height: its count, its rate, or for logistic regression whether the count is above 0. */
export function heights(scene: Scene, per: number): Float64Array {
  const counts = withRole(scene, "count")?.values ?? new Float64Array(rowCount(scene)).fill(Number.NaN);
  const exposure = withRole(scene, "exposure");
  if (TRAITS[scene.view.model].is_binary) return counts.map(Math.sign);
  return exposure && showsRates(scene)
    ? counts.map((count, row) => (count / cell(exposure, row)) * per)
    : counts;
}

export function axesFor(scene: Scene): Axes {
  const column = named(scene, scene.view.x);
  const isLogX = scene.view.log_x && allowsLogX(scene);
  const x = isLogX ? logRange(scene) : xRange(scene);
  const highestRate = extent(heights(scene, 1))?.[1] || 1;
  const per = showsRates(scene) ? 10 ** Math.max(0, Math.ceil(Math.log10(10 / highestRate))) : 1;
  const declared = showsRates(scene) ? 0 : (withRole(scene, "count")?.range?.[1] ?? 0);
  // Among few points the curve can stray well above them.
  const headroom = rowCount(scene) <= 12 ? 1.4 : 1.08;
  const needed = Math.max(declared, headroom * (extent(heights(scene, per))?.[1] ?? 0)) || 10;
  const exposures = withRole(scene, "exposure")?.values.filter((value) => value > 0);
  return {
    x,
    xStep:
      column && !isCategorical(column)
        ? stepOf(column, isLogX ? [0, Math.min(x[1] - x[0], 10 * x[0])] : x)
        : 1,
    isLogX,
    top: TRAITS[scene.view.model].is_binary ? 1.15 : rounded([0, Math.max(needed, 5)])[1],
    foot: footFor(scene, per),
    per,
    exposure: Number((exposures?.sort()[exposures.length >> 1] ?? 1).toPrecision(1)),
  };
}

function footFor(scene: Scene, per: number): number {
  const least = extent(heights(scene, per).filter((height) => height > 0))?.[0] ?? 1;
  return Math.min(1, 10 ** Math.floor(Math.log10(least)));
}

export function allowsLogX(scene: Scene): boolean {
  const column = named(scene, scene.view.x);
  return column?.kind === "number" && !isCategorical(column) && (extent(column.values)?.[0] ?? 0) > 0;
}

function logRange(scene: Scene): Range {
  const [low, high] = extent(xPlaces(scene)) ?? [1, 10];
  const room = low === high ? 3 : (high / low) ** 0.02;
  return [low / room, high * room];
}

function xRange(scene: Scene): Range {
  const column = named(scene, scene.view.x);
  if (!column) return [-0.5, 0.5];
  if (isCategorical(column)) return [-0.5, Math.max(1, levels(column)?.length ?? 1) - 0.5];
  const [low, high] = extent(column.values, column.range) ?? [0, 10];
  const room = Math.max(5, Math.abs(low) * 1e-3);
  if (low === high) return [low - room, high + room];
  return column.range?.[0] === low && column.range[1] === high ? column.range : rounded([low, high]);
}

export const rounded = (range: Range) => scaleLinear().domain(range).nice(20).domain() as Range;

/** What the axes depend on, apart from the points. */
export function plotted(scene: Scene): string {
  const roles = scene.columns.map(
    (c) => c.role !== "ignored" && [c.role, c.kind, c.levels.length, c.order ?? c.natural],
  );
  return JSON.stringify([
    scene.view.x,
    scene.view.y,
    scene.view.log_x,
    showsRates(scene),
    TRAITS[scene.view.model].is_binary,
    roles,
  ]);
}

export function holdsEveryPoint(axes: Axes, scene: Scene): boolean {
  const [low, high] = extent(xPlaces(scene), axes.x) ?? axes.x;
  const top = extent(heights(scene, axes.per))?.[1] ?? 0;
  return low >= axes.x[0] && high <= axes.x[1] && top <= axes.top && footFor(scene, axes.per) >= axes.foot;
}
