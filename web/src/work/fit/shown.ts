/** The moment shown. The canvas, the hill and every figure derive from `shown`, so that no two can disagree. */

import { computed } from "@preact/signals";
import type { Climb, Regression } from "../../core";
import { note } from "../../text/language";
import { type LaterShown, now, type Shown, THE_FIT } from "../state";
import { isInPairs } from "./chosenStage";
import { byHand, onCanvas, regression } from "./queries";
import { isDue, resting, type Stage, stages, stepsOf } from "./stages";

const result = computed(() => onCanvas(regression));

/** The step numbers at which any of the regression's climbers moves. */
export const timeline = computed(() => {
  const numbers = result.value?.climbs.flatMap((climb) => climb.steps.map((step) => step.number));
  return [...new Set(numbers)].sort((a, b) => a - b);
});

/** A position in the climb counts along `timeline`, and then along each later stage's iterates. */
export interface Leg {
  stage: Stage;
  first: number;
  last: number;
}

/** The stages that have arrived, up to the first that has not. */
export const legs = computed(() => {
  let last = Math.max(timeline.value.length - 1, 0);
  const arrived: Leg[] = [{ stage: "regression", first: 0, last }];
  for (const stage of stages.value) {
    if (stage === "regression") continue;
    const steps = stepsOf(stage);
    if (!steps && isDue(stage)) break;
    if (steps) arrived.push({ stage, first: last + 1, last: last + steps.length });
    last += steps?.length ?? 0;
  }
  return arrived;
});

export const legAt = (position: number) => legs.value.findLast(({ first }) => first <= position) as Leg;

/** The leg at whose end the scene rests, or the latest before it while that has not arrived. */
export const restingLeg = computed(() => {
  const reached = stages.value.slice(0, stages.value.indexOf(resting.value) + 1);
  return legs.value.findLast(({ stage }) => reached.includes(stage)) as Leg;
});

/** A climber's steps up to a step number: all of them outside a climb. */
export const stepsUpTo = (climb: Climb | undefined, number: number | null) =>
  climb?.steps.filter((step) => number === null || step.number <= number) ?? [];

/** The hill stands in Climb, and under the editor while a student's climber is on it. */
export const hasHill = (tab = now.tab, part = now.part) =>
  tab === "climb" || (tab === "code" && part === "climber" && now.studentPath !== null);

/** The other places describe the finished regression. */
export const hasClimb = (tab = now.tab, part = now.part) => hasHill(tab, part) || isInPairs(tab);

function laterAt(position: number): LaterShown | null {
  const { stage, first, last } = legAt(position);
  if (stage === "regression") return null;
  const index = Math.min(position, last) - first;
  const model = stepsOf(stage)?.[index];
  return model ? { which: stage, model, index, isLast: position >= last } : null;
}

function finished(fit: Regression, after: LaterShown | null = null): Shown {
  return {
    kind: "fit",
    fit,
    step: fit.final,
    number: null,
    stage: after?.which ?? "regression",
    later: after,
  };
}

export function shownAt(position: number): Shown | null {
  const [fit, after] = [result.value, laterAt(position)];
  const lead = fit?.climbs[0];
  if (!fit || !lead || after) return fit && finished(fit, after);
  const number = timeline.value[position] ?? timeline.value.at(-1) ?? 0;
  const step = stepsUpTo(lead, number).at(-1) ?? null;
  const hasArrived = step === lead.steps.at(-1) && lead.arrived;
  return { ...finished(fit), number, ...(!hasArrived && { kind: "iterate", step }) };
}

export const shown = computed<Shown | null>(() => {
  const [moment, fit] = [hasClimb() ? now.moment : THE_FIT, result.value];
  if (moment.kind === "starting") return moment.meanwhile;
  if (!fit) return null;
  if (moment.kind === "climb") return shownAt(moment.position);
  if (moment.kind === "hand" && hasHill()) {
    // The hand's curves lie along the fit's grid, so both must have been drawn for one frame.
    const [its, fits] = [byHand, regression].map(({ question }) =>
      JSON.stringify(question.value?.args.frame),
    );
    const step = its === fits ? onCanvas(byHand) : null;
    if (step) return { ...finished(fit), kind: "hand", step };
    return moment.meanwhile?.fit === fit ? moment.meanwhile : finished(fit);
  }
  return finished(fit, laterAt(restingLeg.value.last));
});

/** Such as "Poisson regression": its one name on the canvas, over the hill and in a picture. */
export const regressionName = ({ model }: Regression) =>
  note("stages.curve.regression", { model: note(`regression.model.${model}`) });

/** The model on the canvas, when that is a later stage's. */
export const additive = computed(() => shown.value?.later ?? null);

/** A moment's model on the squares, when the canvas is a map. */
export const fieldOf = (moment: Shown | null) =>
  (moment?.later ? moment.later.model : moment?.step)?.map ?? null;

/** Says at what values the canvas holds the columns that it does not plot. */
export const heldAt = (moment: Shown | null) =>
  (fieldOf(moment) ?? moment?.later?.model ?? (moment?.step && moment.fit))?.held ?? null;

/** How many sweeps of backfitting are done. */
export const sweepShown = computed(() => {
  const { which, index = 0 } = additive.value ?? {};
  return which === "ga2m" ? Infinity : which === "gam" ? index + 1 : 0;
});
