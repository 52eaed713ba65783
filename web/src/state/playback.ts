/** Refit, and the replay of the solver's iterates. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { attempt } from "../python/query";
import type { Climb, Place, Step } from "../results/regression";
import { byHand, climbStart, hand, pickedPair, regression, shownRegression } from "./fits";
import { fitHidden, reducedMotion } from "./settings";
import { fitPresentRows, fitted } from "./store";

const SECONDS = 3;

/** Along `timeline`, with a fraction between two iterates. Null at rest, where the converged fit is shown. */
export const position = signal<number | null>(null);
export const playing = signal(false);
/** Refit was pressed, and its climb will play as soon as the core has answered. */
export const awaitingClimb = signal(false);
/** How many Refits have run to their end. */
export const refits = signal(0);

export const climbs = computed(() => shownRegression.value?.climbs ?? []);

/** The step numbers at which any climber moves. */
export const timeline = computed(() =>
  [...new Set(climbs.value.flatMap((climb) => climb.steps.map((step) => step.number)))].sort((a, b) => a - b),
);

/** Where a climber is now: its latest iterate, and how far the picture has moved on towards the next. */
export function progressOf(climb: Climb): { index: number; onward: number } {
  if (position.value === null) return { index: climb.steps.length - 1, onward: 0 };
  const whole = Math.floor(position.value);
  const index = climb.steps.findLastIndex((step) => step.number <= (timeline.value[whole] ?? 0));
  const moves = climb.steps[index + 1]?.number === timeline.value[whole + 1];
  return { index, onward: moves && !reducedMotion.matches ? position.value - whole : 0 };
}

/** The coefficients that the readouts describe: the hand's, an iterate's, or the converged ones. */
export const shownStep = computed<Step | null>(() => {
  const lead = climbs.value[0];
  if (hand.value && byHand.value.value) return byHand.value.value;
  if (lead && position.value !== null) return lead.steps[progressOf(lead).index] ?? null;
  return shownRegression.value?.final ?? null;
});

export function refit() {
  batch(() => {
    climbStart.value = hand.peek();
    pickedPair.value = null;
    rest();
    fitHidden.value = false;
    fitPresentRows();
    attempt.value++;
    awaitingClimb.value = true;
  });
}

export function placeHand(at: Place) {
  batch(() => {
    rest();
    hand.value = at;
  });
}

export function rest() {
  batch(() => {
    playing.value = false;
    position.value = null;
    hand.value = null;
  });
}

export function play() {
  seek(position.peek() ?? 0);
  playing.value = position.peek() !== null;
}

export function pause() {
  if (position.peek() !== null) seek(Math.round(position.peek() ?? 0));
}

export function seek(to: number) {
  batch(() => {
    rest();
    if (Math.max(to, 0) < timeline.peek().length - 1) position.value = Math.max(to, 0);
  });
}

export const stepBy = (steps: number) =>
  seek(Math.round(position.peek() ?? timeline.peek().length - 1) + steps);

/** Early steps move furthest, so they get the most time: the clock runs on log(position + 3). */
function advanced(from: number, seconds: number): number {
  const span = Math.log((timeline.peek().length + 2) / 3);
  return (from + 3) * Math.exp((span * seconds) / SECONDS) - 3;
}

function finish() {
  batch(() => {
    rest();
    refits.value++;
  });
}

function animate() {
  let before = performance.now();
  let request = requestAnimationFrame(function tick() {
    const now = performance.now();
    const next = advanced(position.peek() ?? 0, (now - before) / 1000);
    before = now;
    if (next >= timeline.peek().length - 1) return finish();
    position.value = next;
    request = requestAnimationFrame(tick);
  });
  // A hidden tab gets no frames, so the climb ends at once.
  const hide = () => document.hidden && finish();
  document.addEventListener("visibilitychange", hide);
  return () => {
    cancelAnimationFrame(request);
    document.removeEventListener("visibilitychange", hide);
  };
}

/** A place on the hill means nothing on the hill of another table or model. */
const hillIdentity = computed(() => {
  const { x, model, adjust, terms, offset, constant_zero } = fitted.value.view;
  return JSON.stringify([
    fitted.value.title,
    fitted.value.example,
    x,
    model,
    adjust,
    terms,
    offset,
    constant_zero,
  ]);
});
const fittedColumns = computed(() => fitted.value.columns);

export function followPlayback() {
  effect(() => (playing.value ? animate() : undefined));
  effect(() => {
    void [hillIdentity.value, fittedColumns.value];
    if (awaitingClimb.peek()) return;
    untracked(rest);
    climbStart.value = null;
  });
  effect(() => {
    if (!awaitingClimb.value || !regression.fresh.value) return;
    awaitingClimb.value = false;
    untracked(timeline.peek().length > 1 && !document.hidden ? play : finish);
  });
}
