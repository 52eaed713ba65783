/** The stops of the trace: where each stands, and the figures that it may show. */

import type { Figure as Value } from "../../core";
import { playing, position } from "../../work/fit/playback";
import { type Leg, legAt, legs, shown } from "../../work/fit/shown";
import { heldOutOf, resting, type Stage, stages, stepsOf } from "../../work/fit/stages";
import { isPredicting } from "../../work/screen/visibility";
import { now } from "../../work/state";

/** The trace runs this far past its last stop, in stages, so that the stop's name can stand under it. */
const TAIL = 0.55;
/** The first stage is shorter than the others, as no name stands at its start. */
const FIRST = 0.75;

/** How far across the trace a stage's iterate lies, from 0 to 1. `share` is 1 at the stage's stop. */
export function across(stage: Stage, share = 1): number {
  const [index, n] = [stages.value.indexOf(stage), stages.value.length];
  if (n === 1) return 0.85 * share;
  return (index ? FIRST + index - 1 + share : FIRST * share) / (FIRST + n - 1 + TAIL);
}

/** The regression's early steps move furthest, so they get the most room. */
export function acrossAt(at: number): number {
  const { stage, first, last } = legAt(at);
  if (stage !== "regression") return across(stage, (at - first + 1) / (last - first + 1));
  return across(stage, last ? Math.log1p(at) / Math.log1p(last) : 1);
}

export const legOf = (stage: Stage) =>
  (legs.value.find((leg) => leg.stage === stage) ?? legs.value[0]) as Leg;

export const isAfter = (stage: Stage, other: Stage) =>
  stages.value.indexOf(stage) > stages.value.indexOf(other);

/** While the class predicts, the stops ahead keep their figures to themselves. */
const isSecret = (stage: Stage) => now.fitHidden || (isPredicting.value && isAfter(stage, resting.value));

export function loglikOf(stage: Stage): Value {
  if (isSecret(stage)) return null;
  return (stage === "regression" ? shown.value?.fit.final : stepsOf(stage)?.at(-1))?.loglik ?? null;
}

export const heldOutLoglik = (stage: Stage) => (isSecret(stage) ? null : (heldOutOf(stage)?.loglik ?? null));

/** While the climb plays, a stop's figures appear as it is reached. */
export function isAwaited(stage: Stage): boolean {
  const leg = legs.value.find((each) => each.stage === stage);
  return playing.value && !isAfter(stage, resting.value) && position.value < (leg?.last ?? Infinity);
}
