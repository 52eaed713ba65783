/** The matrix at the moment shown: blank, then with FAST's scores, and then with each pair as it joins. */

import { computed } from "@preact/signals";
import type { PairCell, SearchedCell } from "../../core";
import { note } from "../../text/language";
import { shown } from "../../work/fit/shown";
import { resting, stages } from "../../work/fit/stages";
import { now, view } from "../../work/state";

interface Progress {
  scored: boolean;
  joined: number;
}

/**
 * Whether the pairs keep their result to themselves, since the climb has yet to reach them.
 * Outside presenter mode, a climb that rests at an earlier stop shows them whole. So does a canvas that draws the GA²M anyway.
 */
function isStillToCome(): boolean {
  if (shown.value?.kind === "iterate") return true;
  if (now.moment.kind === "climb" && resting.value === "ga2m") return true;
  return now.presenting && !now.activeStep && !view.value.show_ga2m && stages.value.includes("ga2m");
}

const progress = computed<Progress>(() => {
  const later = shown.value?.later;
  if (later?.which === "ga2m") return { scored: true, joined: later.isLast ? Infinity : later.model.pairs };
  return isStillToCome() ? { scored: false, joined: 0 } : { scored: true, joined: Infinity };
});

// Each is a plain value, so that the cells are not drawn again at every frame of a climb.
export const isScored = computed(() => progress.value.scored);
export const joined = computed(() => progress.value.joined);
export const isWhole = computed(() => joined.value === Number.POSITIVE_INFINITY);
export const isOnCanvas = computed(() => shown.value?.stage === "ga2m");

export function cellAt(cell: SearchedCell, { scored, joined }: Progress): PairCell {
  if (joined >= (cell.order ?? Number.POSITIVE_INFINITY)) return cell;
  return {
    ...cell,
    order: null,
    verdict: "left",
    strength: scored ? cell.first_strength : 0,
    why: scored ? note("pairs.round.score", { score: cell.gain }) : note("pairs.status.unscored"),
  };
}
