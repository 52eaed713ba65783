/** The stages of the climb: which there are, the fits of those after the regression, and where the scene rests. */

import { computed } from "@preact/signals";
import type { View } from "../../core";
import { opening } from "../../python/opening";
import { Query } from "../../python/query";
import { modelOf, searchOf } from "../scene/view";
import { now, view } from "../state";
import { chosen, isInPairs } from "./chosenStage";
import { isLiveDrag } from "./dragging";
import { fitted, frame, onCanvas, pairs, pairsFound, regression, settled } from "./queries";

export type Stage = View["stage"];
export type LaterStage = Exclude<Stage, "regression">;

const STAGES: Stage[] = ["regression", "linear", "gam", "ga2m"];

/** The other places are about the regression, and so is a lesson's step unless it says otherwise. */
const goesOn = computed(
  () =>
    (now.tab === "climb" || isInPairs()) &&
    (chosen.value !== "regression" || (now.activeStep?.step.shows?.includes("switch") ?? true)),
);

/** The stages on the trace, in order. */
export const stages = computed<Stage[]>(
  () => (goesOn.value && onCanvas(regression)?.stages) || ["regression"],
);

/** Where a climb ends. A stage that this table lacks would repeat the one before it, which stands in. */
export const resting = computed(
  () =>
    stages.value.findLast((stage) => STAGES.indexOf(stage) <= STAGES.indexOf(chosen.value)) ?? "regression",
);

function queryOf(stage: LaterStage) {
  const isWanted = computed(() =>
    stage === "ga2m"
      ? pairsFound.value && (stages.value.includes(stage) || view.value.show_ga2m)
      : stages.value.includes(stage),
  );
  // Only the stage on the canvas follows a drag.
  const followsDrag = () => isLiveDrag.value && resting.value === stage;
  function question() {
    const args = { stage, frame: frame.value };
    if (followsDrag()) return { scene: fitted.value, args };
    return isWanted.value ? { scene: settled.value, args } : null;
  }
  return new Query("stage", question, opening.stages[stage], followsDrag);
}

export const later = { linear: queryOf("linear"), gam: queryOf("gam"), ga2m: queryOf("ga2m") };

/** Why a stage has no fit to the present points. */
export const refusalOf = (stage: LaterStage) =>
  later[stage].error.value ?? (stage === "ga2m" ? pairs.error.value : null);

/** Whether the core has yet to answer for the present points. */
export const isDue = (stage: LaterStage) =>
  !refusalOf(stage) && !(later[stage].fresh.value && later[stage].value.value);

/** A stage's iterates. Those of earlier points stay until the new ones arrive. */
export const stepsOf = (stage: LaterStage) => (refusalOf(stage) ? undefined : onCanvas(later[stage])?.steps);

/** It takes longest, so it waits for the fits that the class is watching. */
export const heldOut = new Query(
  "held_out",
  () =>
    stages.value.length > 1 && pairsFound.value
      ? {
          scene: {
            ...settled.value,
            view: { ...modelOf(settled.value.view), ...searchOf(settled.value.view) },
          },
          args: {},
        }
      : null,
  opening.held_out,
);

export const heldOutOf = (stage: Stage) =>
  heldOut.fresh.value && !isLiveDrag.value
    ? heldOut.value.value?.stages.find((each) => each.stage === stage)
    : undefined;

export function followStages() {
  // The worker takes the newest request first.
  for (const query of [heldOut, later.ga2m, later.gam, later.linear]) query.follow();
}
