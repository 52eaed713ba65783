/** The student's answers, and the move from question to task to explanation. */

import { batch, computed, effect } from "@preact/signals";
import type { Activity, ActivityStep, Scene } from "../../core";
import { ask, noteOf } from "../../python/query";
import { stepScreen } from "../../work/screen/screen";
import { stepOnScreen } from "../../work/screen/visibility";
import { now, scene, update } from "../../work/state";
import { type Answers, type Given, phaseOf, type StepAnswer, type Studying } from "./state";

const UNANSWERED: StepAnswer = { first: null, answer: null, done: false };

/** The step that the card asks. There is none at the ending. */
export const step = computed(() => now.studying?.activity.steps[now.studying.number]);
export const given = computed(() => (step.value && now.studying?.answers[step.value.id]) ?? UNANSWERED);
export const phase = computed(() => step.value && phaseOf(step.value, given.value));

const isSame = (a: Scene, b: Scene) =>
  a.columns === b.columns &&
  JSON.stringify([a.view, a.code ?? null]) === JSON.stringify([b.view, b.code ?? null]);

const isEqual = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** With the scene and the screen of the open step, where the student has changed them. */
export function answersSoFar(): Answers {
  if (!now.studying || !stepOnScreen.value) return now.studying?.answers ?? {};
  const [{ answers, origin, originScreen }, { id }] = [now.studying, stepOnScreen.value];
  const { scene: sceneBefore, screen: screenBefore, ...rest } = answers[id] ?? UNANSWERED;
  const changed = {
    ...(!isSame(scene.value, origin) && { scene: scene.value }),
    ...(!isEqual(stepScreen.value, originScreen) && { screen: stepScreen.value }),
  };
  const isAsBefore = changed.scene === sceneBefore && isEqual(changed.screen, screenBefore);
  return isAsBefore ? answers : { ...answers, [id]: { ...rest, ...changed } };
}

/** When the student opens another table in the middle of a step, the step keeps the scene and the screen that it had. */
export function keepStepWhileAway() {
  let last: { studying: Studying | null; answers: Answers } | undefined;
  effect(() => {
    const { studying } = now;
    if (stepOnScreen.value) last = { studying, answers: answersSoFar() };
    else if (studying && last?.studying === studying)
      update({ studying: { ...studying, answers: last.answers } });
  });
}

/** Whether the student has done more than look around. */
export const hasBegun = (answers: Answers) =>
  Object.values(answers).some(({ answer, phase, done, scene }) => answer !== null || phase || done || scene);

/** What was given to the `earlier` copy of a step, in this one's terms. A choice goes by its words. */
function carriedOver({ answer }: ActivityStep, earlier: ActivityStep, value: Given): Given {
  if (value === null || answer.kind !== earlier.answer.kind) return null;
  if (answer.kind !== "choice" || earlier.answer.kind !== "choice")
    return typeof value === (answer.kind === "text" ? "string" : "number") ? value : null;
  const words = JSON.stringify(earlier.answer.choices[Number(value)]);
  const at = [Number(value), ...answer.choices.keys()].find(
    (k) => k in answer.choices && JSON.stringify(answer.choices[k]) === words,
  );
  return at ?? null;
}

/** A teacher may have changed the activity since. A question whose answer is no longer offered is asked again. */
export function matchedToSteps({ steps }: Activity, answers: Answers, earlier?: Activity): Answers {
  const entries = steps.flatMap((each) => {
    const found = Object.hasOwn(answers, each.id) && answers[each.id];
    if (!found) return [];
    const before = earlier?.steps.find(({ id }) => id === each.id) ?? each;
    const [first, answer] = [found.first, found.answer].map((value) => carriedOver(each, before, value));
    const isLost = answer === null && found.answer !== null;
    return [[each.id, isLost ? { ...UNANSWERED, first, scene: found.scene } : { ...found, first, answer }]];
  });
  return Object.fromEntries(entries);
}

export function record(change: Partial<StepAnswer>) {
  if (!now.studying || !step.value) return;
  const answers = { ...now.studying.answers, [step.value.id]: { ...given.value, ...change } };
  update({ studying: { ...now.studying, answers } });
}

/** A typed number as the core reads it, or why it cannot. */
export const readNumber = (text: string) =>
  ask("read_number", { args: { text } }).then(({ value }) => value, noteOf);

/** What is typed counts at once, since Next or Hand in may come with no Enter before it. */
export const draft = (answer: Given) => record({ answer, phase: "ask" });

const submitted = ({ task }: ActivityStep, before: StepAnswer, answer: Given): StepAnswer => ({
  ...before,
  first: before.first ?? answer,
  answer,
  done: task ? before.done : answer !== null,
  phase: task ? "do" : "why",
  figures: undefined,
});

export function withTypedSubmitted({ steps }: Activity, answers: Answers): Answers {
  const typed = steps.flatMap((each) => {
    const found = answers[each.id];
    const isTyped = found?.phase === "ask" && found.answer !== null;
    return isTyped ? [[each.id, submitted(each, found, found.answer)]] : [];
  });
  return { ...answers, ...Object.fromEntries(typed) };
}

/** With null, as from a clicker, the step goes on unanswered. */
export function submit(answer: Given) {
  const { fitHidden } = now;
  batch(() => {
    if (step.value) record(submitted(step.value, given.value, answer));
    // Revealing the fit is left to the task.
    update({ fitHidden, enlarged: null });
  });
}

export const reopen = () => record({ phase: "ask", figures: undefined });

export function explain(change: Partial<StepAnswer>) {
  batch(() => {
    record({ ...change, phase: "why" });
    update({ fitHidden: false, enlarged: null });
  });
}
