/** Which column and which rows some cells are, through renaming, deleting and undoing. None of it is saved. */
import type { Column } from "../../core";

const columnIdOf = new WeakMap<Float64Array, number>();
const rowIdsOf = new WeakMap<Float64Array, Float64Array>();
let lastId = 0;

export const newRowIds = (n: number) => new Float64Array(n).map(() => ++lastId);

export function columnId({ values }: Column): number {
  if (!columnIdOf.has(values)) columnIdOf.set(values, ++lastId);
  return columnIdOf.get(values) as number;
}

export function rowIds(columns: Column[]): Float64Array {
  const known = columns.map(({ values }) => rowIdsOf.get(values)).find(Boolean);
  const ids = known ?? newRowIds(columns[0]?.values.length ?? 0);
  for (const { values } of columns) rowIdsOf.set(values, ids);
  return ids;
}

/** Marks `next` as what `old` has become, with these rows. */
export function succeeding(old: Column, next: Column, rows: Float64Array): Column {
  columnIdOf.set(next.values, columnId(old));
  rowIdsOf.set(next.values, rows);
  return next;
}

/** Where each of these rows is now, or −1 for one that is gone. */
export function findRows(columns: Column[], wanted: number[]): number[] {
  const places = new Map(wanted.map((id) => [id, -1]));
  rowIds(columns).forEach((id, row) => {
    if (places.has(id)) places.set(id, row);
  });
  return [...places.values()];
}
