/** Refit, fitting by hand, and the replay of the solver's iterates. */

import { batch, computed, effect, untracked } from "@preact/signals";
import type { Place } from "../core";
import { clamp } from "../plot/scales";
import { askAgain } from "../python/query";
import { byHand, regression } from "./fits";
import { hasHill, shown, timeline } from "./moment";
import { heldBy } from "./screen/step";
import { now, THE_FIT, update } from "./state";
import { refitted } from "./work";

const CLIMB_MILLISECONDS = 3000;

const end = () => timeline.value.length - 1;
/** A climb is shown only beside the hill. */
const hasNoClimb = () => end() < 1 || !hasHill();

/** Along `timeline`. The finished fit stands at its end. */
export const position = computed(() => (now.moment.kind === "climb" ? now.moment.position : end()));
export const playing = computed(() => now.moment.kind === "climb" && now.moment.playing);
/** From the press of Refit to the end of its climb. */
export const climbing = computed(() => now.moment.kind === "starting" || playing.value);

export function refit() {
  const { moment, work } = now;
  if (heldBy(now.staged).fitHidden) return update({ work: refitted(work) });
  const isByHand = moment.kind === "hand";
  batch(() => {
    update({
      work: refitted(work),
      moment: { kind: "starting", meanwhile: now.fitHidden ? null : shown.value },
      start: isByHand ? moment.at : moment.kind === "starting" ? now.start : null,
      pickedPair: null,
      fitHidden: false,
      announcement: "",
    });
    askAgain();
  });
}

export function placeHand(at: Place) {
  const meanwhile = shown.value;
  batch(() => {
    if (now.moment.kind !== "hand") byHand.forget();
    update({ moment: { kind: "hand", at, meanwhile } });
  });
}

export function seek(to: number, isPlaying = false) {
  if (hasNoClimb() || now.moment.kind === "starting") return;
  update({ moment: { kind: "climb", position: clamp(to, 0, end()), playing: isPlaying } });
}

export const play = () => seek(position.value < end() ? position.value : 0, true);
export const pause = () => seek(position.value);
export const stepBy = (steps: number) => seek(position.value + steps);

/** Early steps move furthest, so they get the most time: the clock runs on log(position + 3). */
export const stepMilliseconds = computed(
  () => (CLIMB_MILLISECONDS * Math.log1p(1 / (position.value + 3))) / Math.log1p(Math.max(end(), 1) / 3),
);

/** A climber that has failed stays where it ended. */
function finish() {
  const hasArrived = regression.value.value?.climbs.every(({ arrived }) => arrived);
  const moment = hasNoClimb()
    ? THE_FIT
    : { kind: "climb" as const, position: end(), playing: false, hasArrived };
  update({ moment, refits: now.refits + 1 });
}

function begin() {
  if (hasNoClimb() || document.hidden) finish();
  else update({ moment: { kind: "climb", position: 0, playing: true } });
}

export function followPlayback() {
  effect(() => {
    if (now.moment.kind === "starting" && regression.fresh.value) untracked(begin);
  });
  // When the present step was due. Counting from this, and not from now, a slow device skips the waits.
  let due = 0;
  effect(() => {
    due = playing.value ? (due || performance.now()) + stepMilliseconds.value : 0;
    if (!due) return;
    const next = position.value + 1;
    const timer = setTimeout(() => (next < end() ? seek(next, true) : finish()), due - performance.now());
    return () => clearTimeout(timer);
  });
  // Nobody watches a hidden tab, so its climb ends at once.
  document.addEventListener("visibilitychange", () => document.hidden && playing.value && finish());
}
