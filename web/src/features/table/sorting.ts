/** The order in which rows are shown. The table itself, and so each row's number, stays as it is. */
import type { Column } from "../../core";
import { positionIn } from "../../work/scene/columns";
import { findRows, rowIds } from "../../work/scene/ids";

/** The rows' ids by one column, with empty cells last. Sorting is done once, so that no row jumps from under an edit. */
export function sortedIds(columns: Column[], by: Column, direction: 1 | -1): number[] {
  const keys = by.kind === "text" ? by.values.map(positionIn(by)) : by.values;
  return Array.from(rowIds(columns), (id, row) => ({ id, key: direction * (keys[row] ?? Number.NaN) }))
    .sort((a, b) => Number(Number.isNaN(a.key)) - Number(Number.isNaN(b.key)) || a.key - b.key || 0)
    .map(({ id }) => id);
}

/** The sorted rows that are still there, and then the others. */
export function shownRows(columns: Column[], sorted: number[]): number[] {
  const first = findRows(columns, sorted).filter((row) => row >= 0);
  const placed = new Set(first);
  return first.concat([...rowIds(columns).keys()].filter((row) => !placed.has(row)));
}
