/** What a scene does not hold of the screen. An explanation speaks of it, so it comes back with its step. */

import { computed } from "@preact/signals";
import { openTab } from "../../work/places";
import { climbing, placeHand } from "../../work/playback";
import { type Moment, now, THE_FIT, update } from "../../work/state";
import type { Look } from "./state";

const restingMoment = computed<Moment>(() => {
  if (climbing.value) return THE_FIT;
  return now.moment.kind === "hand" ? { ...now.moment, meanwhile: null } : now.moment;
});

export const look = computed<Look>(() => {
  const { tab, part, worked, cuts, pickedPair, scoreStep, selectedRow } = now;
  return {
    ...{ tab, part, worked, cuts, pickedPair, scoreStep, selectedRow },
    rung: now.stage,
    kept: now.baseline,
    bell: now.normalShown,
    raw: now.unstandardised,
    moment: restingMoment.value,
    arrivals: { ...now.arrivals, playing: false },
    isRaceAsked: now.raced,
  };
});

export function bringBack({ tab, part, moment, rung, kept, bell, raw, ...rest }: Look) {
  openTab(tab, part);
  update({ ...rest, stage: rung, baseline: kept, normalShown: bell, unstandardised: raw });
  if (moment.kind === "hand") placeHand(moment.at);
  else update({ moment });
}
