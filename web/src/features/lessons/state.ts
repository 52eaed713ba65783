/** The lesson player's slice of the state. */

import type { Activity, ActivityStep, Note, Scene, Screen } from "../../core";
import type { SuspendedWork } from "../../work/screen/screen";
import { switchesForcedBy } from "../../work/screen/stepRules";
import { declareRule, declareSlice, type Phase, type State, type Switch } from "../../work/state";

/** A choice's position, a number, free text, or no answer. */
export type Given = number | string | null;

export interface StepAnswer {
  /** The first prediction, and the latest answer. */
  first: Given;
  answer: Given;
  /** Whether the task was done. A step with no task is done once it is answered. */
  done: boolean;
  /** The step's scene and the rest of its screen, each only if the student changed it. */
  scene?: Scene;
  screen?: Screen;
  phase?: Phase;
  /** What the explanation quoted when the step was done. */
  figures?: Note["args"];
}

/** By the steps' ids. */
export type Answers = Record<string, StepAnswer>;

export interface Studying {
  activity: Activity;
  /** The step's position. One past the last is the ending. */
  number: number;
  /** A preview stores no progress. */
  isPreview: boolean;
  answers: Answers;
  /** How often the answers were cleared to start afresh. A hand-in says so. */
  restarts: number;
  /** The student's, once it has been given. */
  name: string;
  /** The scene and the screen as the step sets them up. */
  origin: Scene;
  originScreen: Screen;
  own: SuspendedWork;
}

declare module "../../work/slices" {
  interface State {
    studying: Studying | null;
    /** The address names an activity that has yet to start. */
    isAwaitingActivity: boolean;
    /** The page is doing a step's task itself. */
    isShowing: boolean;
    /** In a lesson, the pointer or an arrow key is held down. */
    pressing: boolean;
  }
}

declareSlice({
  studying: { initial: null },
  isAwaitingActivity: { initial: false },
  isShowing: { initial: false },
  pressing: { initial: false },
});

/** Under the ending, the last step stays on screen. */
const stepOf = ({ studying }: Pick<State, "studying">) =>
  studying?.activity.steps[studying.number] ?? studying?.activity.steps.at(-1);

/** Answers that came from an older hand-in have no phase. */
export function phaseOf(step: ActivityStep, given: StepAnswer | undefined): Phase {
  if (!given || given.phase) return given?.phase ?? "ask";
  if (!given.done && given.answer === null) return "ask";
  return step.task && !given.done ? "do" : "why";
}

/** A step is active while the open table is its own, and not one that the student has opened since. */
function activeStepIn({ studying, work, activeStep }: State): State["activeStep"] {
  const step = studying?.origin.columns === work.origin.columns && stepOf({ studying });
  if (!step) return null;
  const phase = phaseOf(step, studying.answers[step.id]);
  return activeStep?.step === step && activeStep.phase === phase ? activeStep : { step, phase };
}

// What a step holds on, no key or menu turns off. It goes off when the step lets go.
declareRule((after, before, change) => {
  const activeStep = activeStepIn(after);
  const [was, is] = [switchesForcedBy(before.activeStep), switchesForcedBy(activeStep)];
  const isOn = (name: Switch) => is[name] || (change[name] ?? (after[name] && !was[name]));
  return {
    activeStep,
    locked: isOn("locked"),
    fitHidden: isOn("fitHidden"),
    diagnosisHidden: isOn("diagnosisHidden"),
  };
});
