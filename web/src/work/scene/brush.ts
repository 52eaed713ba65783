/** The brush: the cells of a new point that a click does not set. */
import type { Column, Scene } from "../../core";
import { extent } from "../../plot/scales";
import { cell, features, levels, rowCount, snap, stepOf } from "./columns";
import type { Row } from "./rowEdits";

/** With fewer rows than this, copying would make every new point the same. */
const ENOUGH_TO_COPY = 10;

/** A number in [0, 1) that is the same for the same arguments, so that the same clicks give the same table. */
function chance(row: number, column: number): number {
  const wave = Math.sin((row + 1) * 12.9898 + column * 78.233) * 43758.5453;
  return wave - Math.floor(wave);
}

export function pinOf(scene: Scene, column: Column): number | undefined {
  return Object.hasOwn(scene.view.pins, column.name) ? scene.view.pins[column.name] : undefined;
}

/** A value from the column's levels or range. `share` is in [0, 1). */
export function within(column: Column, share: number): number {
  if (column.kind === "text")
    return column.levels.length ? Math.floor(share * column.levels.length) : Number.NaN;
  const range = extent(column.values, column.range) ?? [0, 10];
  return snap(range[0] + share * (range[1] - range[0]), stepOf(column, range));
}

/** The colour of a new point is never left to chance: it is the pinned group, or else the first. */
export const groupToAdd = (scene: Scene, colour: Column) =>
  pinOf(scene, colour) ?? levels(colour)?.[0]?.value;

export function brushedRow(scene: Scene): Row {
  const n = rowCount(scene);
  const source = Math.floor(chance(n, -1) * n);
  const unpinned = (column: Column, i: number) =>
    n >= ENOUGH_TO_COPY || (n > 0 && column.kind !== "text" && !column.range)
      ? cell(column, source)
      : within(column, chance(n, i));
  const chosen = (column: Column) => (column.name === scene.view.colour ? groupToAdd : pinOf)(scene, column);
  return new Map(scene.columns.map((column, i) => [column.name, chosen(column) ?? unpinned(column, i)]));
}

const pinnedGroups = (scene: Scene) =>
  features(scene).filter((c) => c.name !== scene.view.x && pinOf(scene, c) !== undefined && levels(c));

/** Whether a row belongs to every pinned group. Only such rows can be deleted or dragged. */
export function inPinnedGroups(scene: Scene): (row: number) => boolean {
  const pinned = pinnedGroups(scene).map((column) => ({ column, pin: pinOf(scene, column) }));
  return (row) => pinned.every(({ column, pin }) => column.values[row] === pin);
}
