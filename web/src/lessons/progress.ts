/** Where the student is in a lesson, and whether the core finds the step done. */
import { batch, computed, effect, signal } from "@preact/signals";
import { opening } from "../embedded";
import { openTab } from "../panels/tabs";
import { ask, Query } from "../python/query";
import type { Note } from "../results/common";
import type { Scene } from "../scene/types";
import { inTurn, report } from "../state/examples";
import { cuts, races, scoreStep } from "../state/exploring";
import { hand, pickedPair } from "../state/fits";
import { message } from "../state/messages";
import { awaitingClimb, playing, refits, rest } from "../state/playback";
import { fitHidden, part, tab } from "../state/settings";
import { dragging, edited, fitted, openScene, putOwnSceneAside, takeOwnSceneBack } from "../state/store";
import type { Lesson } from "./types";

export const place = signal<{ lesson: Lesson; number: number } | null>(null);
/** The student's prediction, and then the core's account of what happened. */
export const guess = signal<string | null>(null);
export const explanation = signal<Note | null>(null);
/** The tallies as the step's scene came on screen, or null while it has not. */
const begun = signal<{ refits: number; races: number } | null>(null);

export const isSetUp = computed(() => begun.value !== null);

export function startLesson(name: string) {
  const lesson = opening.lessons.find((each) => each.name === name);
  if (!lesson) return;
  putOwnSceneAside();
  goTo(lesson, 0);
}

export function leaveLesson() {
  inTurn();
  batch(() => {
    place.value = begun.value = null;
    fitHidden.value = false;
    takeOwnSceneBack();
    openTab("climb");
  });
}

/** Past the last step comes the next lesson, and past the last lesson the student's own scene. */
export function moveBy(steps: 1 | -1) {
  if (!place.value) return;
  const { lesson, number } = place.value;
  const next = opening.lessons[opening.lessons.indexOf(lesson) + 1];
  if (number + steps < lesson.steps.length) goTo(lesson, Math.max(0, number + steps));
  else if (next) goTo(next, 0);
  else leaveLesson();
}

export function predict(choice: string) {
  guess.value = choice;
}

/** Each step brings its own scene, so that steps can be taken in any order. */
async function goTo(lesson: Lesson, number: number) {
  const [step, isLatest] = [lesson.steps[number], inTurn()];
  batch(() => {
    place.value = { lesson, number };
    guess.value = explanation.value = begun.value = message.value = null;
  });
  const example = await ask<Scene>("example", { args: { name: step?.example } }).catch(report);
  if (!step || !example || !isLatest()) return;
  batch(() => {
    rest();
    openScene({ ...example, view: { ...example.view, ...step.view } });
    openTab(step.tab ?? "climb");
    part.value = step.part ?? "";
    fitHidden.value = step.hide_fit ?? false;
    pickedPair.value = cuts.value = null;
    scoreStep.value = 0;
    begun.value = { refits: refits.value, races: races.value };
  });
}

const judgement = new Query<{ passed: boolean; why: Note | null }>("lesson_step", () => {
  const isMoving = playing.value || awaitingClimb.value || dragging.value;
  if (!place.value || !begun.value || explanation.value || isMoving) return null;
  const doing = {
    edited: edited.value,
    refitted: refits.value > begun.value.refits,
    raced: races.value > begun.value.races,
    tab: tab.value,
    hand: hand.value,
    cut: cuts.value,
    score_step: scoreStep.value,
  };
  return { scene: fitted.value, args: { lesson: place.value.lesson.name, step: place.value.number, doing } };
});

export function followLessons() {
  judgement.follow();
  effect(() => {
    const why = judgement.fresh.value && judgement.value.value?.why;
    if (why) explanation.value = why;
  });
}
