/** Refit, fitting by hand, and the replay of every stage's iterates. */

import { batch, computed, effect, untracked } from "@preact/signals";
import type { Place } from "../../core";
import { clamp } from "../../plot/scales";
import { askAgain } from "../../python/query";
import { reducedMotion } from "../../ui/settings";
import { refitted, withView } from "../history";
import { switchesForcedBy } from "../screen/stepRules";
import { edited, isTemporary, now, THE_FIT, update } from "../state";
import { isInPairs } from "./chosenStage";
import { glideTo } from "./glide";
import { byHand, regression } from "./queries";
import { hasClimb, legAt, legs, restingLeg, shown, timeline } from "./shown";
import { isDue, resting, type Stage, stages } from "./stages";

/** How long each stage plays for. All four take about six seconds, as the last iterate is not waited on. */
const MILLISECONDS = { regression: 1800, linear: 1100, gam: 1100, ga2m: 1600 };
const REGRESSION_ALONE = 3000;
/** Many pairs take longer, so that their cells are seen to light one after another. */
const [FOR_A_PAIR, FOR_MANY_PAIRS] = [220, 4000];
/** The climb stays at each stop, so that one stage can be told from the next. */
const AT_A_STOP = 350;

const end = () => legs.value.at(-1)?.last ?? 0;

export const position = computed(() =>
  now.moment.kind === "climb" ? Math.min(now.moment.position, end()) : restingLeg.value.last,
);
export const playing = computed(() => now.moment.kind === "climb" && now.moment.playing);
/** From the press of Refit to the end of its climb. */
export const climbing = computed(() => now.moment.kind === "starting" || playing.value);

/** With `again`, the climb sets out from where the last one did, as another climber's should. */
function setOut(again: boolean) {
  const { moment, work } = now;
  if (switchesForcedBy(now.activeStep).fitHidden) return update({ work: refitted(work) });
  const keepsStart = again || moment.kind === "starting";
  batch(() => {
    update({
      work: refitted(work),
      moment: { kind: "starting", meanwhile: now.fitHidden ? null : shown.value },
      climbStart: moment.kind === "hand" ? moment.at : keepsStart && !edited.value ? now.climbStart : null,
      pickedPair: null,
      fitHidden: false,
      announcement: "",
    });
    askAgain();
  });
}

export const refit = () => setOut(false);
export const climbAgain = () => setOut(true);

export function placeHand(at: Place) {
  const meanwhile = shown.value;
  batch(() => {
    if (now.moment.kind !== "hand") byHand.forget();
    update({ moment: { kind: "hand", at, meanwhile } });
  });
}

export function seek(to: number, isPlaying = false) {
  if (!hasClimb() || now.moment.kind === "starting") return;
  update({ moment: { kind: "climb", position: clamp(to, 0, end()), playing: isPlaying } });
}

/** The scene rests at this stage from now on, and it is shown at once. */
export function restAt(stage: Stage) {
  const isOfScene = isTemporary.value || !isInPairs();
  update({ chosenStage: stage, moment: THE_FIT, ...(isOfScene && { work: withView(now.work, { stage }) }) });
}

/** A stop that lies ahead is climbed to, unless the climber fails on the way. */
export function goToStage(stage: Stage, from = now.moment.kind === "hand" ? end() : position.value) {
  batch(() => {
    restAt(stage);
    if (from < restingLeg.value.last && (stage === "regression" || !hasFailed())) playFrom(from);
  });
}

/** Sweep 0 is the fit before the first. */
export function showSweep(sweep: number) {
  batch(() => {
    restAt("gam");
    const { stage, first, last } = restingLeg.value;
    if (stage === "gam" && first + sweep <= last) seek(first + sweep - 1);
  });
}

/** What a presenter's clicker does. After the last stop, the climb begins again. */
export function nextStop(forward: boolean) {
  if (climbing.value) return interrupt();
  if (forward && (edited.value || now.moment.kind === "hand")) return refit();
  const { stage, last } = legAt(position.value);
  const at = stages.value.indexOf(stage);
  const next = stages.value[forward ? at + Number(position.value === last) : at - 1];
  if (next) goToStage(next);
  else if (forward) goToStage("regression", 0);
  else seek(0);
}

/** How long the present iterate stays. */
const stepMilliseconds = computed(() => {
  const { stage, first, last } = legAt(position.value);
  const stay = position.value === last ? AT_A_STOP : 0;
  const n = last - first + 1;
  if (stage === "ga2m") return stay + clamp(FOR_A_PAIR * n, MILLISECONDS.ga2m, FOR_MANY_PAIRS) / n;
  if (stage !== "regression") return stay + MILLISECONDS[stage] / n;
  // Early steps move furthest, so they get the most time: the clock runs on log(position + 3).
  const whole = resting.value === "regression" ? REGRESSION_ALONE : MILLISECONDS.regression;
  return stay + (whole * Math.log1p(1 / (position.value + 3))) / Math.log1p(Math.max(last, 1) / 3);
});

const hasFailed = () => regression.value.value?.climbs[0]?.arrived === false;

/** A climber that has failed stays where it ended. */
function finish() {
  const hasArrived = regression.value.value?.climbs.every(({ arrived }) => arrived);
  const stays = resting.value === "regression" || hasFailed();
  const moment =
    stays && hasClimb() && timeline.value.length > 1
      ? { kind: "climb" as const, position: timeline.value.length - 1, playing: false, hasArrived }
      : THE_FIT;
  update({ moment, refits: now.refits + 1 });
}

function interrupt() {
  if (playing.value) finish();
}

function playFrom(start: number) {
  if (!hasClimb() || document.hidden || reducedMotion.matches) finish();
  else update({ moment: { kind: "climb", position: start, playing: true } });
}

/** Whether the climb has come to a stop, and the next stage has yet to be fitted to these points. */
const isWaiting = computed(() => {
  const { stage, last } = legAt(position.value);
  const next = stages.value[stages.value.indexOf(stage) + 1];
  return position.value === last && stage !== resting.value && !!next && next !== "regression" && isDue(next);
});

const hasEnded = computed(() => {
  const isAtFailure = hasFailed() && position.value === timeline.value.length - 1;
  return isAtFailure || (position.value >= restingLeg.value.last && !isWaiting.value);
});

export function followPlayback() {
  effect(() => {
    if (now.moment.kind === "starting" && regression.fresh.value) untracked(() => playFrom(0));
  });
  effect(() => {
    if (playing.value && (hasEnded.value || edited.value)) untracked(interrupt);
  });
  // When the present step was due. Counting from this, and not from now, a slow device skips the waits.
  let due = 0;
  effect(() => {
    const next = position.value + 1;
    due = playing.value && !isWaiting.value ? (due || performance.now()) + stepMilliseconds.value : 0;
    if (!due) return;
    const timer = setTimeout(() => seek(next, true), due - performance.now());
    const stopGliding = glideTo(next, due, stepMilliseconds.value);
    return () => {
      clearTimeout(timer);
      stopGliding();
    };
  });
  // Nobody watches a hidden tab, so its climb ends at once.
  document.addEventListener("visibilitychange", () => document.hidden && interrupt());
  // A press ends the climb too. The trace and a clicker's keys take it up from where it is.
  const onPress = (event: Event) => {
    const isPassedOver = /^(Page|Shift|Control|Alt|Meta|Tab)/.test((event as KeyboardEvent).key ?? "");
    if (!isPassedOver && !(event.target as Element).closest(".trace")) interrupt();
  };
  for (const kind of ["pointerdown", "keydown"]) addEventListener(kind, onPress, { capture: true });
}
