/** The probe of the Predict tab, and the rows that are set aside. */

import { computed } from "@preact/signals";
import { Query } from "../python/query";
import { changeScene } from "./changes";
import { frame, settled } from "./fits";
import { asideRows, withAside } from "./scene/aside";
import { now, scene, update } from "./state";

export const isProbing = computed(() => now.tab === "predict");

export const probe = new Query("probe", () =>
  isProbing.value
    ? { scene: settled.value, args: { cells: now.probe, exposure: frame.value.exposure } }
    : null,
);

export const setProbe = (name: string, value: number) => update({ probe: { ...now.probe, [name]: value } });

/** What the user has set, or else where the core holds that column. */
export function probedValue(name: string): number {
  const set = Object.hasOwn(now.probe, name) ? now.probe[name] : undefined;
  return set ?? probe.value.value?.cells.find(([column]) => column === name)?.[1] ?? Number.NaN;
}

export const aside = computed(() => asideRows(scene.value.columns));

export const setAside = (rows: Iterable<number>) =>
  changeScene({ ...scene.value, columns: withAside(scene.value.columns, rows) });

export function toggleAside(row: number) {
  const others = [...aside.value].filter((other) => other !== row);
  if (setAside(aside.value.has(row) ? others : [...others, row])) update({ selectedRow: row });
}
