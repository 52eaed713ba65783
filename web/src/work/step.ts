/** The step that a student is on: how far it has got, and what it does to the rest of the page. */

import type { ActivityStep } from "../core";
import type { Phase, State, StepAnswer, Switch } from "./state";

type Where = Pick<State, "studying" | "work">;

/** Under the ending, the last step stays on screen. */
export function stepOf({ studying }: Pick<State, "studying">): ActivityStep | undefined {
  return studying?.activity.steps[studying.number] ?? studying?.activity.steps.at(-1);
}

/** The step, while the open table is its own and not one that the student has opened since. */
export function stagedStep(state: Where): ActivityStep | undefined {
  const origin = state.studying?.origin;
  return origin && origin.columns === state.work.origin.columns ? stepOf(state) : undefined;
}

/** Answers that came from a hand-in have no phase. */
export function phaseOf(step: ActivityStep, given: StepAnswer | undefined): Phase {
  if (!given || given.phase) return given?.phase ?? "ask";
  if (!given.done && given.answer === null) return "ask";
  return step.task && !given.done ? "do" : "why";
}

/** Until the prediction is made, nothing can be tried that would give its answer away. */
export function predicts(state: Where): boolean {
  const step = stagedStep(state);
  return !!step?.task && phaseOf(step, state.studying?.answers[step.id]) === "ask";
}

/** The switches that the step holds on. A task may reveal the fit, and its explanation shows the diagnosis too. */
export function heldBy(state: Where): Record<Switch, boolean> {
  const step = stagedStep(state);
  const phase = step?.task ? phaseOf(step, state.studying?.answers[step.id]) : "ask";
  return {
    locked: !!step?.lock || predicts(state),
    fitHidden: !!step?.hide_fit && phase === "ask",
    diagnosisHidden: !!step?.hide_diagnosis && phase !== "why",
  };
}
