/** Setting rows aside: they stay in the table, and every fit leaves them out. */

import { computed } from "@preact/signals";
import { withAside } from "../scene/rowEdits";
import { scene, update } from "../state";
import { changeScene } from "./scene";

export const rowsSetAside = computed(
  () => new Set(scene.value.columns.flatMap((column) => column.aside ?? [])),
);

export const setAside = (rows: Iterable<number>) =>
  changeScene({ ...scene.value, columns: withAside(scene.value.columns, rows) });

export function toggleSetAside(row: number) {
  const others = [...rowsSetAside.value].filter((other) => other !== row);
  if (setAside(rowsSetAside.value.has(row) ? others : [...others, row])) update({ selectedRow: row });
}
