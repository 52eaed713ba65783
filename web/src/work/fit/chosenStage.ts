/** The stage that the user has asked for, which depends on no fit. */

import { computed } from "@preact/signals";
import type { View } from "../../core";
import { PLACES, type Tab } from "../screen/tabs";
import { isTemporary, now, view } from "../state";

export const isInPairs = (tab = now.tab) => (PLACES.pairs as readonly Tab[]).includes(tab);

/** Pairs has a choice of its own, which leaves the scene's alone. */
export const chosen = computed<View["stage"]>(() => {
  if (now.chosenStage && (isTemporary.value || isInPairs())) return now.chosenStage;
  if (!isInPairs()) return view.value.stage;
  // The sweeps are the GAM's.
  if (now.part === "backfitting") return "gam";
  return isTemporary.value ? view.value.stage : "ga2m";
});
