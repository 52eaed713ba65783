/** The map's squares, and the rows of the table that lie in each. */

import { computed } from "@preact/signals";
import type { Axis, Column, Layout, Scene } from "../../../core";
import { stillDuringDrag } from "../../../work/fit/dragging";
import { onCanvas, regression } from "../../../work/fit/queries";
import { cell, label, named, withRole } from "../../../work/scene/columns";
import { now, scene, view } from "../../../work/state";
import type { Square } from "../state";

export const isMap = computed(() => view.value.y !== null);

let latest: { layout: Layout; origin: Scene } | null = null;

/** A fit that is refused leaves the squares as they were, so that painting can go on. */
export const layout = stillDuringDrag(() => {
  const [found, { origin }, { x, y }] = [onCanvas(regression), now.work, view.value];
  if (found) latest = found.squares && { layout: found.squares, origin };
  const isOfThisMap =
    latest?.origin === origin && latest.layout.across.name === x && latest.layout.up.name === y;
  return latest && isOfThisMap ? latest.layout : null;
});

export const isPaintable = computed(() => layout.value?.unpaintable === null);

/** The bin that holds a value of the column, or −1. */
function binOf({ kind, labels, edges }: Axis, column: Column, value: number): number {
  if (kind === "text") return labels.indexOf(label(column, value));
  const bin = edges.findLastIndex((edge) => edge <= value);
  return bin < edges.length - 1 ? bin : -1;
}

/** The square of a row that has these cells, if it lies on the map. */
export function squareOf(
  table: Scene,
  { across, up }: Layout,
  cellOf: (column: Column) => number,
): Square | null {
  const [i = -1, j = -1] = [across, up].map((axis) => {
    const column = named(table, axis.name);
    return column ? binOf(axis, column, cellOf(column)) : -1;
  });
  return i < 0 || j < 0 ? null : [i, j];
}

export interface Contents {
  rows: number[];
  /** The mean over those of its rows that have a count, or NaN. */
  count: number;
}

/** [across][up]. */
export function contentsOf(table: Scene, squares: Layout): Contents[][] {
  const rowsIn = squares.rows.map((column) => column.map((): number[] => []));
  const counts = withRole(table, "count")?.values ?? [];
  for (const row of counts.keys()) {
    const square = squareOf(table, squares, (column) => cell(column, row));
    if (square) rowsIn[square[0]]?.[square[1]]?.push(row);
  }
  return rowsIn.map((column) =>
    column.map((rows) => {
      const known = rows.map((row) => counts[row] ?? Number.NaN).filter(Number.isFinite);
      return { rows, count: known.reduce((sum, count) => sum + count, 0) / known.length };
    }),
  );
}

/** Of the table as it is now, so that a stroke shows before any fit does. */
export const contents = computed(() => (layout.value ? contentsOf(scene.value, layout.value) : []));

export const contentsAt = ([i, j]: Square): Contents =>
  contents.value[i]?.[j] ?? { rows: [], count: Number.NaN };
