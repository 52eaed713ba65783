/** Reading a scene's columns. */

import type { Column, Range, Role, Scene } from "../../core";
import { levelLabel } from "../../text/labels";
import { formatDate, formatValue } from "../../text/numbers";

export interface Level {
  value: number;
  label: string;
}

/** A column of numbers with no more distinct values than this can colour the points, as in the core. */
const FEW = 6;

export const rowCount = (scene: Scene) => scene.columns[0]?.values.length ?? 0;
export const named = (scene: Scene, name: string | null) => scene.columns.find((c) => c.name === name);
export const withRole = (scene: Scene, role: Role) => scene.columns.find((c) => c.role === role);
export const isCategorical = (column: Column) => column.kind === "text" || column.role === "categorical";
export const features = (scene: Scene) =>
  scene.columns.filter((c) => c.role === "feature" || c.role === "categorical");
export const cell = (column: Column, row: number) => column.values[row] ?? Number.NaN;

export function label(column: Column, value: number): string {
  if (Number.isNaN(value)) return "";
  if (column.kind === "text") return column.levels[value] ?? "";
  return column.kind === "date" ? formatDate(value) : formatValue(value);
}

/** A cell as it is shown. */
export const shownCell = (column: Column, value: number) => levelLabel(column.name, label(column, value));

const levelsSeen = new WeakMap<Column, Level[] | null>();

/** The groups that a column makes, in their order of display, or null if it is continuous. */
export function levels(column: Column): Level[] | null {
  if (!levelsSeen.has(column)) levelsSeen.set(column, findLevels(column));
  return levelsSeen.get(column) ?? null;
}

function findLevels(column: Column): Level[] | null {
  if (column.kind === "text") {
    const shown = column.order ?? column.natural ?? [...column.levels.keys()];
    return shown.map((value) => ({ value, label: label(column, value) }));
  }
  const distinct = new Set<number>();
  for (const value of column.values) {
    if (!Number.isNaN(value)) distinct.add(value);
    if (distinct.size > FEW && !isCategorical(column)) return null;
  }
  return [...distinct].sort((a, b) => a - b).map((value) => ({ value, label: label(column, value) }));
}

/** From a value to its level's position, or to NaN. */
export function positionIn(column: Column): (value: number) => number {
  const positions = new Map(levels(column)?.map((level, position) => [level.value, position]));
  return (value) => positions.get(value) ?? Number.NaN;
}

/** The finest step that a new value needs: whole numbers if the column holds only those, else a hundredth or so. */
export function stepOf(column: Column, [low, high]: Range): number {
  const fine = 10 ** Math.floor(Math.log10((high - low || 1) / 100));
  const whole =
    column.values.length > 3 && column.values.every((v) => Number.isNaN(v) || Number.isInteger(v));
  return whole ? Math.max(1, fine) : fine;
}

export const snap = (value: number, step: number) =>
  Number((Math.round(value / step) * step).toPrecision(15));

/** The names of its levels, were it taken as a category whatever its role. */
export const labelsAsFactor = (column: Column) =>
  levels(isCategorical(column) ? column : { ...column, role: "categorical" })?.map((level) => level.label) ??
  [];

export const columnsInUse = ({ columns }: Scene) => columns.filter(({ role }) => role !== "ignored").length;
