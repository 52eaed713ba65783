/** What an activity's step does to the rest of the page. */

import type { State, Switch } from "../state";

/** Until the prediction is made, nothing can be tried that would give its answer away. */
export const awaitsPrediction = (activeStep: State["activeStep"]) =>
  !!activeStep?.step.task && activeStep.phase === "ask";

/** The switches that the step holds on. A task may reveal the fit, and its explanation shows the diagnosis too. */
export function switchesForcedBy(activeStep: State["activeStep"]): Record<Switch, boolean> {
  const step = activeStep?.step;
  const phase = step?.task ? activeStep?.phase : "ask";
  return {
    locked: !!step?.lock || awaitsPrediction(activeStep),
    fitHidden: !!step?.hide_fit && phase === "ask",
    diagnosisHidden: !!step?.hide_diagnosis && phase !== "why",
  };
}
