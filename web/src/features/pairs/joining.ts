/** The matrix at the moment shown: blank, then with FAST's scores, and then with each pair as it joins. */

import { computed } from "@preact/signals";
import type { PairCell, SearchedCell } from "../../core";
import { note } from "../../text/language";
import { pairsShown, shown } from "../../work/fit/shown";

// Each is a plain value, so that the cells are not drawn again at every frame of a climb.
export const isScored = computed(() => pairsShown.value.scored);
export const joined = computed(() => pairsShown.value.joined);
export const isWhole = computed(() => joined.value === Number.POSITIVE_INFINITY);
export const isOnCanvas = computed(() => shown.value?.stage === "ga2m");

export function cellAt(cell: SearchedCell, { scored, joined }: typeof pairsShown.value): PairCell {
  if (joined >= (cell.order ?? Number.POSITIVE_INFINITY)) return cell;
  return {
    ...cell,
    order: null,
    verdict: "left",
    strength: scored ? cell.first_strength : 0,
    why: scored ? note("pairs.round.score", { score: cell.gain }) : note("pairs.status.unscored"),
  };
}
