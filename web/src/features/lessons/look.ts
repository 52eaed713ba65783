/** What a scene does not hold of the screen. An explanation speaks of it, so it comes back with its step. */

import { computed } from "@preact/signals";
import { openTab } from "../../work/places";
import { climbing, placeHand } from "../../work/playback";
import { type Look, type Moment, now, THE_FIT, update } from "../../work/state";

const restingMoment = computed<Moment>(() => {
  if (climbing.value) return THE_FIT;
  return now.moment.kind === "hand" ? { ...now.moment, meanwhile: null } : now.moment;
});

export const look = computed<Look>(() => {
  const { tab, part, rung, worked, cuts, pickedPair, scoreStep, selectedRow, kept, bell, raw } = now;
  return {
    ...{ tab, part, rung, worked, cuts, pickedPair, scoreStep, selectedRow, kept, bell, raw },
    moment: restingMoment.value,
    arrivals: { ...now.arrivals, playing: false },
    isRaceAsked: now.raced,
  };
});

export function bringBack({ tab, part, moment, ...rest }: Look) {
  openTab(tab, part);
  update(rest);
  if (moment.kind === "hand") placeHand(moment.at);
  else update({ moment });
}
