/** Rows that are set aside. The columns carry them, so that the history, the lock and the fits follow them as they do cells. */
import type { Column } from "../../core";

export const asideRows = (columns: Column[]) => new Set(columns.flatMap((column) => column.aside ?? []));

export function withAside(columns: Column[], rows: Iterable<number>): Column[] {
  const aside = [...rows].sort((a, b) => a - b);
  return columns.map((column) => ({ ...column, aside }));
}
