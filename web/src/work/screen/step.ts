/** What an activity's step does to the rest of the page. */

import type { State, Switch } from "../state";

/** Until the prediction is made, nothing can be tried that would give its answer away. */
export const predicts = (staged: State["staged"]) => !!staged?.step.task && staged.phase === "ask";

/** The switches that the step holds on. A task may reveal the fit, and its explanation shows the diagnosis too. */
export function heldBy(staged: State["staged"]): Record<Switch, boolean> {
  const step = staged?.step;
  const phase = step?.task ? staged?.phase : "ask";
  return {
    locked: !!step?.lock || predicts(staged),
    fitHidden: !!step?.hide_fit && phase === "ask",
    diagnosisHidden: !!step?.hide_diagnosis && phase !== "why",
  };
}
