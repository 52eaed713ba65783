/** The moment shown. The canvas, the hill and every figure derive from `shown`, so that no two can disagree. */

import { computed } from "@preact/signals";
import type { Climb } from "../core";
import { byHand, onCanvas, regression } from "./fits";
import { now, type Shown, THE_FIT } from "./state";

const result = computed(() => onCanvas(regression));

/** The step numbers at which any climber moves. A position in a climb counts along these. */
export const timeline = computed(() => {
  const numbers = result.value?.climbs.flatMap((climb) => climb.steps.map((step) => step.number));
  return [...new Set(numbers)].sort((a, b) => a - b);
});

/** A climber's steps up to a step number: all of them outside a climb. */
export const stepsUpTo = (climb: Climb | undefined, number: number | null) =>
  climb?.steps.filter((step) => number === null || step.number <= number) ?? [];

/** The hill stands in Climb, and under the editor while a student's climber is on it. */
export const hasHill = (tab = now.tab, part = now.part) =>
  tab === "climb" || (tab === "code" && part === "climber" && now.path !== null);

export const shown = computed<Shown | null>(() => {
  // A climb and the hand are shown only beside the hill. The other places describe the fit.
  const [moment, fit] = [hasHill() ? now.moment : THE_FIT, result.value];
  if (moment.kind === "starting") return moment.meanwhile;
  if (!fit) return null;
  if (moment.kind === "hand") {
    // The hand's curves lie along the fit's grid, so both must have been drawn for one frame.
    const [its, fits] = [byHand, regression].map(({ question }) =>
      JSON.stringify(question.value?.args.frame),
    );
    const step = its === fits ? onCanvas(byHand) : null;
    if (step) return { kind: "hand", fit, step, number: null };
    return moment.meanwhile?.fit === fit
      ? moment.meanwhile
      : { kind: "fit", fit, step: fit.final, number: null };
  }
  const lead = fit.climbs[0];
  if (moment.kind === "fit" || !lead) return { kind: "fit", fit, step: fit.final, number: null };
  const number = timeline.value[moment.position] ?? timeline.value.at(-1) ?? 0;
  const step = stepsUpTo(lead, number).at(-1) ?? null;
  const hasArrived = step === lead.steps.at(-1) && lead.arrived;
  return hasArrived ? { kind: "fit", fit, step: fit.final, number } : { kind: "iterate", fit, step, number };
});
