/** The probe of the Predict tab: the marker at whose predictor values a prediction is made. */

import { computed } from "@preact/signals";
import { Query } from "../../python/query";
import { now, update } from "../state";
import { frame, settled } from "./queries";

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
