/** Edits to rows. Each gives new columns and leaves the old ones as they were. */
import type { Column, Range } from "../../core";
import { extent } from "../../plot/scales";
import { rounded } from "./axes";
import { newRowIds, rowIds, succeeding } from "./ids";

/** Cells by column name. */
export type Row = Map<string, number>;

function joined(first: Float64Array, second: Float64Array): Float64Array {
  const values = new Float64Array(first.length + second.length);
  values.set(first);
  values.set(second, first.length);
  return values;
}

/** With this row added so many times. A new row stands for itself alone, so its weight is 1. */
export function withRow(columns: Column[], row: Row, times = 1): Column[] {
  const ids = joined(rowIds(columns), newRowIds(times));
  return columns.map((column) => {
    const value = column.role === "weight" ? 1 : (row.get(column.name) ?? Number.NaN);
    const added = new Float64Array(times).fill(value);
    return succeeding(column, { ...column, values: joined(column.values, added) }, ids);
  });
}

export function withoutRow(columns: Column[], row: number): Column[] {
  const rest = (values: Float64Array) => joined(values.subarray(0, row), values.subarray(row + 1));
  const ids = rest(rowIds(columns));
  return columns.map((column) => {
    const aside = column.aside?.filter((other) => other !== row).map((other) => other - Number(other > row));
    return succeeding(column, { ...column, aside, values: rest(column.values) }, ids);
  });
}

/** Gives the same columns back if nothing differs. */
export function withCells(columns: Column[], row: number, cells: Row): Column[] {
  const changed = columns.map((column) => {
    const value = cells.get(column.name);
    if (value === undefined || Object.is(value, column.values[row])) return column;
    return succeeding(column, { ...column, values: column.values.with(row, value) }, rowIds(columns));
  });
  return changed.some((column, i) => column !== columns[i]) ? changed : columns;
}

/** With other values in one column. Gives the same columns back if nothing differs. */
export function withValues(columns: Column[], changed: Column, values: Float64Array): Column[] {
  if (values.every((value, row) => Object.is(value, changed.values[row]))) return columns;
  return columns.map((column) =>
    column === changed ? succeeding(column, { ...column, values }, rowIds(columns)) : column,
  );
}

/** The exact ends are two of the rows' values, so they are rounded outwards, and a lone value leaves no range. */
function roughRange({ values, range }: Column): Range | null {
  const ends = extent(values, range);
  if (!ends || ends[0] === ends[1] || String(ends) === String(range)) return range;
  return rounded(ends);
}

/** Each column remembers its range, for the axes and for the points that come next. */
export function withNoRows(columns: Column[]): Column[] {
  return columns.map((column) => {
    const range = column.kind === "text" ? null : roughRange(column);
    return succeeding(column, { ...column, range, aside: [], values: new Float64Array() }, newRowIds(0));
  });
}

/** The columns carry the rows that are set aside, so that the history, the lock and the fits follow them as they do cells. */
export function withAside(columns: Column[], rows: Iterable<number>): Column[] {
  const aside = [...rows].sort((a, b) => a - b);
  return columns.map((column) => ({ ...column, aside }));
}
